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
from turnbook.client import Client, ProofWarning, Unreachable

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
