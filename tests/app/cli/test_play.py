import random
import re
import stat
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from click.testing import CliRunner

from app.cli import main, play_menu
from app.platform.store import keys
from app.platform.store.connection import connect
from rig.servers import wait_until
from tests.helpers.by_post import DAY, Receiver, finish_turn
from tests.helpers.client import Client, together
from tests.helpers.club import overdue_game
from tests.helpers.games import BUILT_IN
from turnbook.client import Client as Signing


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("TURNBOOK_TOKEN", raising=False)
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


def play(player, *answers, url=None, status=0):
    arguments = ["play", url or player.url, *(["--token", player.token] if player.token else [])]
    run = CliRunner().invoke(
        main, arguments, "".join(f"{each}\n" for each in answers), catch_exceptions=False
    )
    assert run.exit_code == status, run.output
    return run.output


def token_files(home):
    return sorted(home.glob("**/tokens/*"))


def test_the_token_is_kept_for_its_server_where_only_the_user_can_read_it(nobody, home):
    assert "The name is empty" in play(nobody, "", "Åda")
    [kept] = token_files(home)
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert Client(nobody.url, kept.read_text().strip()).get("/v1/me")["name"] == "Åda"
    assert "You are Åda" in play(nobody, "q", url=f"{nobody.url}/")


def test_another_token_does_not_cost_the_kept_one(nobody, ada, bo, home):
    play(nobody, ada.token)
    assert "You are Bo" in play(bo)
    assert "You are Ada" in play(nobody)
    new = ada.post("/v1/me/token")["token"]
    assert "has been replaced" in play(nobody, new)
    assert [file.read_text().strip() for file in token_files(home)] == [new, ada.token]


def test_a_wrong_url_is_a_clear_error(nobody):
    assert "Give a server as" in play(nobody, url="ftp://a", status=2)
    with Receiver() as other:
        assert "not as Turnbook does" in play(nobody, url=other.url, status=1)
        other.answer = lambda request: None
        assert "cannot be reached" in play(nobody, url=other.url, status=1)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_whole_game_is_played_from_the_menus_and_its_receipts_hold(ada, ruleset, monkeypatch, capsys):
    chance, shown = random.Random(1), []
    opening = iter(["n", ruleset, "1", "2", "random", "1"])

    def answer(question):
        shown.append(screen := capsys.readouterr().out)
        if "To check it" in screen:
            raise EOFError
        if typed := next(opening, None):
            return typed
        if question.startswith("Play it?"):
            return "y"
        numbers = re.findall(r"^ *(\d+)\. ", screen, re.MULTILINE)
        assert numbers, f"Against a bot, every menu offers a move:\n{screen}"
        return chance.choice(numbers)

    monkeypatch.setattr("builtins.input", answer)
    main(["play", ada.url, "--token", ada.token], standalone_mode=False)
    [game] = ada.get("/v1/me/games")["games"]
    assert (game["ruleset"], game["ending"]) == (ruleset, "played")
    assert "cannot draw" not in "".join(shown) and "The game is over" in shown[-1]
    check = re.search("To check it: turnbook (.*)", shown[-1])[1].split()
    assert CliRunner().invoke(main, check).exit_code == 0


def test_a_bot_that_moves_first_is_waited_for(ada):
    game = ada.create("shamazantha", ["bot:strong", "me"])
    output = play(ada, url=game["invite_url"].partition("?")[0])
    assert "your turn" in output and "w: wait" not in output


def test_the_inbox_leads_to_the_news_the_board_and_a_confirmed_move(ada, bo):
    game = finish_turn(ada, together([ada, bo]))
    [waiting] = bo.get("/v1/me/inbox")["games"]
    output = play(bo, "1", "1", "1", "n")
    assert "1. Shamazantha with Ada: your turn" in output and waiting["since"][-1] in output
    assert "Bo: population" in output
    assert bo.game(game)["version"] == game["version"]
    first = bo.game(game, "/legal?describe=true")["descriptions"][0]
    play(bo, "1", first, "1", "y")
    assert bo.game(game)["version"] == game["version"] + 1


def test_a_game_is_made_joined_by_its_link_and_waited_for(ada, bo):
    def join():
        [game] = wait_until(lambda: ada.get("/v1/me/games")["games"])
        bo.join(ada.game(game))

    with ThreadPoolExecutor(1) as pool:
        joined = pool.submit(join)
        output = play(ada, "n", "renature", "1", "2", "1", "n", "48", "w")
        joined.result()
    assert "your turn, by " in output
    game = ada.create(seats=["me", "open"])
    assert "Ada to move" in play(bo, url=game["invite_url"])


def test_a_public_game_is_joined_from_the_lobby(nobody, bo):
    game = nobody.register("Zebedee").create(seats=["me", "open"], visibility="public")
    play(bo, "j", "", "Zebedee", "1", "y")
    assert bo.game(game)["seat"] == 1


def test_table_commands_and_chat_are_at_hand(ada, bo):
    game = together([ada, bo], clock={"turn_seconds": DAY, "vacation_days": 5})
    finish_turn(ada, game)
    bo.move(game)
    play(ada, "1", "s", "Sorry!", "t", "vacation", "1", "2", "t", "take back", "1")
    assert "[chat] Ada: Sorry!" in play(bo, "1", "agree", "1", "y")
    now = ada.game(game)
    assert (now["to_act"], now["takeback"], now["seats"][0]["vacation_days"]) == ([0], None, 3)
    play(ada, "1", "t", "resign", "1", "", "t", "dispute", "1", "2", "A slip")
    now = ada.game(game)
    assert (now["status"], now["dispute"]["reason"]) == ("playing", "A slip")
    play(ada, "1", "t", "withdraw", "1", "t", "resign", "1", "y", "t", "rematch", "1")
    play(bo, "1", "y")
    assert [game["status"] for game in bo.get("/v1/me/games")["games"]] == ["playing", "finished"]


def test_a_bot_replaces_a_player_whose_turn_is_overdue(server, ada, bo):
    game = overdue_game(server, bo, ada)
    output = play(ada, "1", "1", "y")
    assert "You can replace Bo or call the game off from" in output and "Ada stops waiting for Bo" in output
    assert ada.game(game)["seats"][0]["bot_until"] == "return"


def test_other_peoples_text_cannot_steer_the_terminal(server, ada, bo):
    game = together([ada, bo])
    bo.post(f"/v1/games/{game['id']}/chat", {"text": "Hello\n  1. Resign"}, expect=201)
    # This server refuses such a name, but another might not.
    with connect(server.redis_url) as redis:
        redis.hset(keys.player(bo.id), "name", "Bo\x1b]0;x\x07\r\n\u202e")
    output = play(ada, "1")
    assert not re.search("[\x1b\x07\r\u202e]|^  1. Resign", output, re.MULTILINE)
    assert r"Bo\x1b]0;x\x07\r\n\u202e: population" in output


LINES = [
    f"Lay {a}-{b} on ({row},{column})"
    for (a, b), row, column in product(product(["owl", "frog", "bee"], repeat=2), range(13), range(15))
]


def test_every_one_of_1755_moves_is_a_few_short_menus_away():
    def reached(among, depth):
        groups = play_menu.grouped(LINES, among)
        assert depth <= 3 and len(groups) <= play_menu.PAGE
        return [
            each for _, group in groups for each in (group if len(group) == 1 else reached(group, depth + 1))
        ]

    assert sorted(reached(range(len(LINES)), 1)) == list(range(1755))


@pytest.mark.parametrize(
    "answers, line",
    [
        (["frog-owl 1,12", "1"], "Lay frog-owl on (1,12)"),
        (["nonsense", "99", "be 3,1", "-", "bee bee", "(12,1)", "1"], "Lay bee-bee on (12,1)"),
    ],
)
def test_typed_words_narrow_the_menu(answers, line, monkeypatch):
    typed = iter(answers)
    monkeypatch.setattr("builtins.input", lambda question: next(typed))
    assert LINES[play_menu.choose(LINES, {})] == line


def test_the_link_for_another_device_brings_the_keys_and_a_share_reveals_itself(nobody, ada, bo):
    page = Signing(ada.url, ada.token, keep=False)
    game = page.create("shamazantha", sealed_deal=True, signed_moves=True)
    shown = play(bo, url=game["invite_url"])
    assert "waiting for Ada to reveal a share" in shown and "Invite the others" not in shown
    play(nobody, url=f"{ada.url}/#/me/arrive?token={ada.token}&secret={page.secret}")
    output = play(nobody, "1", "t", "resign", "1", "y")
    assert "You are Ada" in output and "Warning" not in output
    assert page.check(game["id"]).strict
