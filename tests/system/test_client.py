import re
import stat

import pytest
import urllib3
from click.testing import CliRunner

from app.cli import main
from rig.servers import ROOT, free_port
from tests.helpers.by_post import DAY, Receiver
from tests.helpers.client import together
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.replays.logs import parsed
from turnbook.client import Client, ProofWarning, Refused, Unreachable

pytestmark = pytest.mark.filterwarnings("error::turnbook.client.ProofWarning")
RESIGN = {"type": "resign"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def client(player, **options):
    return Client(player.url, player.token, **options)


def begun(first, second, **options):
    game = first.create("shamazantha", **options)
    second.join(game["id"], game["invite"])
    return first.game(game["id"])


def test_the_manuals_examples_run_and_their_evidence_holds_in_both_verifiers(nobody, home):
    first, *rest = re.findall(r"```python\n(.*?)```", (ROOT / "docs/client.md").read_text(), re.DOTALL)
    names = {"URL": nobody.url}
    exec(first, names)
    log = names["ada"].export(names["game"]["id"])
    run = CliRunner().invoke(main, ["verify", "--strict", "-", "--receipt", "evidence.json"], log)
    assert run.exit_code == 0 and '"Ada" signed every command' in run.output
    found = in_javascript(log, (home / "evidence.json").read_bytes())
    assert found["trust"]["moves"] in run.output and not found["warnings"]
    for example in rest:
        exec(example, names)


def test_a_client_that_skips_views_still_checks_its_game_and_reads_notation(ada, bo):
    first, second = client(ada), client(bo)
    second.skip_views()
    game = begun(first, second)
    while second.game(game["id"])["legal"] == []:
        game = first.send(game, game["legal"][0])
    game = second.game(game["id"])
    after = second.send(game, game["legal"][0])

    assert "view" in game and "view" not in after
    with pytest.raises(Refused):
        second.read(after, "no such move")


def test_a_lost_reply_is_asked_for_again_and_the_move_counts_once(ada, bo, monkeypatch):
    first = client(ada)
    game, request, keys = begun(first, client(bo)), urllib3.PoolManager.request, []

    def lose_the_first(pool, method, url, *rest, **options):
        reply = request(pool, method, url, *rest, **options)
        keys.append(options["headers"].get("Idempotency-Key"))
        if len(keys) == 1:
            raise urllib3.exceptions.ProtocolError("Connection aborted.")
        return reply

    monkeypatch.setattr(urllib3.PoolManager, "request", lose_the_first)
    assert first.send(game, game["legal"][0])["version"] == game["version"] + 1
    assert keys[0] == keys[1]
    keys.clear()
    first.post(f"/v1/games/{game['id']}/chat", {"text": "Once"})
    assert len(keys) == 2 and len(first.get(f"/v1/games/{game['id']}/chat")["messages"]) == 1
    keys.clear()
    with pytest.raises(Unreachable):
        first.post("/v1/a-route-that-may-not-be-safe-to-repeat", {})
    assert len(keys) == 1


def test_what_is_no_turnbook_is_a_clear_error():
    with pytest.raises(ValueError, match="looks like http"):
        Client("localhost:8000")
    with pytest.raises(Unreachable, match="cannot be reached"):
        Client(f"http://127.0.0.1:{free_port()}", patience=0).get("/v1/rulesets")
    with Receiver() as other, pytest.raises(Unreachable, match="not as Turnbook does"):
        Client(other.url).get("/v1/rulesets")


def test_a_restarted_program_and_a_second_device_sign_on_with_the_same_key(ada, bo, home):
    game = begun(client(ada), client(bo), signed_moves=True)
    client(ada).send(game, game["legal"][0])
    device = client(ada, secret=client(ada).secret, keep=False)
    device.send(device.game(game["id"]), RESIGN)
    found = client(ada).check(game["id"])
    assert found.trust.signed and "3 receipts" in found.signatures.sentence
    secrets = list(home.glob("**/secret"))
    assert [stat.S_IMODE(path.stat().st_mode) for path in secrets] == [0o600] * 2
    assert len({path.read_text() for path in secrets}) == 2


def test_a_lost_key_is_replaced_and_the_game_goes_on(ada, bo):
    game = begun(client(ada, keep=False), client(bo), signed_moves=True)
    with pytest.warns(ProofWarning, match="replaced"):
        after = client(ada).send(game, game["legal"][0])
    assert after["seats"][0]["key_replaced"] and after["to_act"] == [1]


def test_a_seat_that_was_taken_with_no_key_plays_unsigned(ada, bo):
    game = client(ada).game(together([ada, bo])["id"])
    assert client(ada).send(game, RESIGN)["version"] == game["version"] + 1


def test_rematches_forks_vacations_and_leaving_are_signed_too(ada, bo):
    first, second = client(ada), client(bo)
    clock = {"turn_seconds": DAY, "vacation_days": 1}
    game = begun(first, second, signed_moves=True, sealed_deal=True, random_seating=True, clock=clock)
    assert [each["days"] for each in first.vacation(3)["games"]] == [1]
    first.send(first.game(game["id"]), RESIGN)
    first.rematch(game["id"])
    again = second.rematch(game["id"])
    assert next(first.changes())["status"] == "playing"
    second.send(second.game(again["id"]), RESIGN)
    assert first.check(game["id"]).strict and first.check(again["id"]).strict
    fork = first.fork(game["id"], game["version"], ["me", "open"], signed_moves=True)
    assert second.send(second.join(fork["id"], fork["invite"]), RESIGN)["seats"][1]["unsigned"] == 0
    table = first.create("shamazantha", ["me", "open", "open"], signed_moves=True)
    assert second.send(second.join(table["id"], table["invite"]), {"type": "leave"})["seat"] is None
    entropies = [
        seat["key_entropy"] for each in (game, again, table) for seat in each["seats"] if seat["key"]
    ]
    assert len(set(entropies)) == 5


def test_an_evidence_file_that_a_crash_cut_short_still_serves(ada, bo):
    first = client(ada)
    game = begun(first, client(bo))
    path = first.evidence_file(game["id"])
    path.write_bytes(path.read_bytes()[:-9])
    client(ada).send(game, RESIGN)
    run = CliRunner().invoke(main, ["verify", "-", "--receipt", str(path)], first.export(game["id"]))
    assert run.exit_code == 0 and "2 receipts" in run.output, run.output


def test_whatever_a_creator_chooses_is_signed_as_the_log_spells_it(ada, bo):
    first, second = client(ada), client(bo)
    board = ada.get("/v1/rulesets/renature")["components"]
    clock = {"turn_seconds": DAY, "reminder_seconds": 0}
    game = first.create(
        "renature", ["open", "me"], board=board, seed=7, visibility="private", clock=clock, rated=True
    )
    second.send(second.join(game["id"], game["invite"]), RESIGN)
    assert "components of their own" in first.check(game["id"]).trust.deal
    assert first.fork(game["id"], 2, ["bot:random", "me"])["settings"]["visibility"] == "private"
    assert first.rematch(game["id"], clock=None)["components_hash"] == game["components_hash"]
    assert first.create("shamazantha", ["open", "open"])["seat"] is None
    assert "sealed_deal" not in first.create("shamazantha", ["me", "open", "open"])["settings"]

    alone = first.create("shamazantha", [f"player:{ada.id}", "bot:random"], sealed_deal=False)
    first.send(alone, RESIGN)
    log = first.export(alone["id"])
    [order] = [event["order"] for record in parsed(log) for event in record["events"] if "order" in event]
    assert first.create("shamazantha", ["me", "bot:random"], deal=order)["fixed"] == ["deal"]
    assert first.rematch(alone["id"])["seat"] == 1
    imported = second.post("/v1/imports", log)["id"]
    assert second.fork(second.game(imported)["id"], 1, ["me", "open"])["parent"]["game"] == imported


def test_a_substitute_signs_for_the_seat_and_a_list_of_moves_is_checked_whole(ada, bo, nobody):
    first, second, third = client(ada), client(bo), client(nobody.register("Cy"))
    game = first.create("renature", sealed_deal=False)
    second.join(game["id"], game["invite"])
    second.send(second.game(game["id"]), {"type": "offer_seat", "seat": 1})
    offered = first.send(first.game(game["id"]), {"type": "offer_seat", "seat": 1})
    assert third.join(game["id"], offered["invite"])["seat"] == 1
    game = first.game(game["id"])
    move = game["legal"][0]
    after = first.post(f"/v1/games/{game['id']}/preview", {"commands": [move]})["legal"][0]
    assert first.send(game, move, after)["version"] == game["version"] + 2
    third.send(third.game(game["id"]), RESIGN)
    assert all(each.game(game["id"])["result"] for each in (client(ada), second))


def test_the_terminal_asks_about_an_unsigned_command_in_your_seat(ada, bo):
    game = begun(client(ada), client(bo))
    version = ada.send(game, {"type": "pause"})["version"]
    link = f"{ada.url}/#/games/{game['id']}"
    run = CliRunner().invoke(main, ["play", link, "--token", ada.token], "y\nq\nq\n")
    assert f"Did you send the pause of version {version} yourself?" in run.output
    assert client(ada).unconfirmed(game["id"]) == {}
