"""A complaint is answered as it was made: by turn, by name, and with other moves."""

import json
import re
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from app.cli import main
from app.web.pictures import board_svg
from domain import registry
from domain.messages import EVERYTHING, SPECTATOR
from domain.table import messages as m
from domain.table.numbering import turn_numbers
from domain.table.setup import Settings, Setup
from domain.table.story import seat_names
from replays.log.chain import new_chain
from replays.log.forks import Line
from replays.log.log import Log
from replays.log.reader import read_log
from replays.proof.verify import verify
from replays.telling.story import story
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.replays.logs import GAMES, Match, finished, forged, parsed, short
from turnbook.client import Client

every_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))


def run(*arguments, status=0, stdin=None):
    done = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def saved(match):
    Path("game.jsonl").write_bytes(match if isinstance(match, bytes) else match.export())
    return "game.jsonl"


def stepped(match, *lines):
    return run("debug", saved(match), stdin="\n".join([*lines, "quit"]))


@every_game
def test_a_turn_is_one_seats_and_a_fork_counts_on(game):
    match = finished(game)
    turns = turn_numbers(match.table)
    moves = match.table.line()[1:]
    assert turns[moves[0].version] == 1
    for one, then in pairwise(moves):
        assert turns[then.version] == turns[one.version] + one.ended_turn
        assert one.ended_turn or one.actor.seat == then.actor.seat
    for record in match.records[8:12]:
        line = Line.forked(read_log(match.export()), record.version - 1)
        line.play(record.actor.seat, record.command)
        assert list(turn_numbers(line.table).values()) == [turns[record.version]]


@every_game
def test_a_board_that_numbers_the_turn_numbers_it_as_the_story_does(game):
    table, shown = finished(game).table, {}
    turns = turn_numbers(table)
    for version in list(turns)[::7]:
        view = table.rules.view(table.game_at(version - 1), 0)
        if found := re.search(r"\bTurn (\d+)", board_svg(table.rules, view, seat_names(table))):
            shown[version] = int(found[1])
    assert shown.items() <= turns.items() and (shown or game == "shamazantha")


def test_a_turn_that_is_played_again_keeps_its_number():
    file = saved(Match().play(3).take_back().play(1))
    moves = json.loads(run("why", file, "--turn", 3, "--json"))["moves"]
    assert moves[0]["version"] == 5
    assert [move["undone"] for move in moves] == [True, False]
    assert "turns 1 to 3, not 4" in run("why", file, "--turn", 4, status=2)
    assert "no COMMAND" in run("why", file, "end", "--turn", 1, status=2)


def test_a_domino_is_judged_where_it_was_played():
    match = Match("renature").play(20)
    file, laid = saved(match), [r for r in match.records if type(r.command).__name__ == "PlaceDomino"][-1]
    turn = turn_numbers(match.table)[laid.version]
    assert "was legal.\n" in run("why", file, "--turn", turn)
    told = json.loads(run("log", file, "--turn", turn, "--notation", "--json"))["story"]
    assert {passage["turn"] for passage in told} == {turn}
    text = next(passage["notation"] for passage in told if passage["version"] == laid.version)
    for move in (text, msgspec.json.encode(laid.command).decode()):
        answer = run("why", file, "--at", laid.version, move, status=1)
        assert f"this very move as version {laid.version}, in turn {turn}." in answer
        assert re.search(f"^Legal for .* at version {laid.version - 1}", answer, re.MULTILINE)
        assert "very move" not in run("why", file, "--at", laid.version - 1, move)
    assert f'<td class="number">{turn}</td><td class="number">{laid.version}</td>' in run(
        "report", file, "-o", "-"
    )


def test_an_illegal_move_in_a_forged_log_fails_its_turn():
    records = parsed(short().export())
    records[3]["command"]["keep"] = []
    assert "Rule: S10" in run("why", saved(forged(records)), "--turn", 2, status=1)


def test_each_move_is_marked_and_a_stand_ins_is_legal():
    match = Match()
    match.send(m.Actor("player", 0, via="mail"), match.legal[0]).play(1)
    seat = match.table.seat
    match.send(m.SERVER, m.StandIn(seat))
    match.send(m.Actor("bot", seat, match.table.chairs[seat].bot), match.legal[0])
    marks = re.findall(r"  \((.*)\)$", run("log", saved(match), "--from", 3), re.MULTILINE)
    assert marks == ["by mail", "unsigned", "by a stand-in"]
    assert "was legal" in run("why", "game.jsonl", "--turn", 3)


@pytest.mark.parametrize("command", ["log", "explain", "replay"])
def test_a_name_does_what_its_seat_does(command):
    file = saved(short())
    assert run(command, file, "--seat", "zoe") == run(command, file, "--seat", 1)
    assert "0 is Ada and 1 is Zoë" in run(command, file, "--seat", "Cy", status=2)
    assert "0 is Ada and 1 is Zoë" in run(command, file, "--seat", 2, status=2)


def test_the_stepper_runs_backwards():
    lines = ["goto end", "back until disc_cut", "", "goto end", "b w status", "", "goto turn 3"]
    shown = stepped(short(), *lines)
    assert list(map(int, re.findall(r"^\(v(\d+)\)", shown, re.MULTILINE))) == [1, 8, 3, 3, 8, 2, 2, 4]
    assert 'status: "waiting" -> "playing"' in shown and "No disc_cut comes before version 3." in shown


@every_game
def test_other_moves_are_saved_as_a_fork_that_verifies(game):
    match = Match(game).play(9)
    table = read_log(match.export()).table(7)
    rules, move = table.rules, table.rules.legal(table.game, table.seat)[-1]
    text = rules.notation(rules.view(table.game, table.seat), table.seat).write(move)
    as_json = msgspec.json.encode([move]).decode()
    lines = ["g 7", f"play {text}; nonsense", "save a", f"play {text}", "save a", "save game.jsonl"]
    shown = stepped(match, *lines, "back", f"play {as_json}", "save b", "original")
    assert "no fork to save" in shown and "exists already" in shown and shown.endswith("(v7) quit\n")
    data = Path("a").read_bytes()
    assert data == Path("b").read_bytes() and Path("game.jsonl").read_bytes() == match.export()
    assert verify(data).sound and in_javascript(data)["sound"]
    fork = read_log(data)
    assert (fork.table().parent.version, fork.table().parent.hash) == (7, match.records[6].hash)
    assert fork.records[-1].command == move


@every_game
def test_the_story_repeats_no_sentence_and_names_who_joins(game):
    for viewer in (EVERYTHING, SPECTATOR):
        told = story(read_log(finished(game).export()), viewer)
        assert told[1].sentences[0].text == "Zoë 🦊 joins."
        for passage in told:
            texts = [sentence.text for sentence in passage.sentences]
            assert all(one != then for one, then in pairwise(texts))
            assert not any("This happens" in text and " draws " in text for text in texts)


def test_three_draws_are_one_sentence():
    told = story(read_log(Match("renature").export()), SPECTATOR)
    assert "Ada draws three dominoes." in [sentence.text for sentence in told[1].sentences]


def test_someone_who_left_again_is_not_given_their_successors_name():
    chain, records = new_chain("g", registry.find("shamazantha"), "seed", False), []
    create = m.CreateGame(("me", "open", "open"), Settings(), Setup())
    for seat, command in ((None, create), (1, m.Join()), (1, m.Leave()), (1, m.Join()), (2, m.Join())):
        record, chain = chain.play(m.HOST if seat is None else m.Actor("player", seat), command, 0)
        records.append(record)
    told = story(Log(chain.header, records, None), people=["Ada", "Bo", "Cy"])
    joins = [each.text for passage in told for each in passage.sentences if each.event == "player_joined"]
    assert joins == ["A player joins.", "Bo joins.", "Cy joins."]


def test_a_referee_lists_disputes_and_rules_from_the_terminal(server, ada, bo, referee):
    def rule(*arguments, status=0, token=referee.token):
        return run("referee", *arguments, "--server", server.url, "--token", token, status=status)

    one, two = (Client(server.url, player.token) for player in (ada, bo))
    game = one.create("shamazantha", ["me", "open"], deal=["Luzine", "monts"], visibility="public")["id"]
    assert two.join(game)["view"]["disc"][:2] == [10, 6]
    cut = one.send(one.game(game), "cut at 1 3")["version"]
    assert "(signed)" in run("log", f"{server.url}/v1/games/{game}", "--from", cut, "--token", referee.token)
    one.send(one.game(game), {"type": "open_dispute", "version": cut, "reason": "A slip."})
    listed = rule("disputes")
    assert game in listed and f"disputes version {cut}, in turn 1: A slip." in listed
    assert "referee" in rule("void", game, "--reason", "Mine.", status=1, token=ada.token)
    assert "No move of turn 2" in rule("rewind", game, "--turn", 2, "--reason", "Yes.", status=1)
    assert f"back to step {cut - 1}." in rule("rewind", game, "--turn", 1, "--reason", "Yes.")
    assert game not in rule("disputes")
    assert f"{bo.name} loses 2 points." in rule("adjust", game, bo.name, "--points", -2, "--reason", "Slow.")
    two.send(two.game(game), {"type": "open_dispute", "version": cut, "reason": "Unfair."})
    assert "dismisses" in rule("dismiss", game, "--reason", "No.")
    assert "open to a substitute" in rule("open-seat", game, 1, "--reason", "Gone.")
    assert "void" in rule("void", f"{server.url}/#/games/{game}", "--reason", "Enough.")
