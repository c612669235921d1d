"""A record has one spelling wherever it is shown, and evidence that holds another one still passes."""

import json

import msgspec
import pytest
from click.testing import CliRunner

from app.cli import main
from domain import registry
from domain.table.messages import HOST, CreateGame
from domain.table.setup import Settings, Setup
from replays.log.chain import new_chain
from replays.log.record import canonical, record_decoder
from replays.proof.evidence import parse_evidence
from replays.proof.verify import verify
from rig.servers import ROOT, Service
from tests.helpers.client import Client
from tests.helpers.operating import LEAN
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.replays.logs import parsed

LOG = ROOT / "tests/fixtures/evidence-1.1.0/against-a-bot.jsonl"
EVIDENCE = LOG.with_suffix(".evidence.json")


def defaults(kind):
    """Every optional field at its default, as JSON data that has been through a request."""
    fields = (field for field in msgspec.structs.fields(kind) if field.default is not msgspec.NODEFAULT)
    return json.loads(canonical({field.encode_name: field.default for field in fields}))


def spelt_out(command, rules):
    kinds = {kind.__struct_config__.tag: kind for kind in rules.commands}
    return defaults(kinds[command["type"]]) | command


@pytest.mark.parametrize("rules", registry.newest(), ids=lambda rules: rules.name)
def test_a_new_record_is_spelt_as_it_will_be_when_read_back(rules):
    wish = CreateGame(("bot:random",) * 2, Settings(**defaults(Settings)), Setup(**defaults(Setup)))
    record, line, chain = new_chain("game", rules, "seed", signed=True).write(HOST, wish, 0)
    assert line == canonical(record) == canonical(record_decoder(type(rules))(line))
    assert canonical(chain.table.settings) == b"{}"


def test_every_route_spells_a_record_alike_before_and_after_a_restart():
    with Service(*LEAN) as service:
        ada, bo = (Client(service.url).register(name) for name in ("Ada", "Bo"))
        told = []
        for rules in registry.newest():
            wish = {"ruleset": rules.name, "seats": ["me", "open"], "options": defaults(Settings)}
            once = {"headers": {"Idempotency-Key": rules.name}, "expect": 201}
            game = ada.post("/v1/games", wish, **once)
            told.append((game, wish, once, {1: game["events"]}))
            bo.join(game)
            for _ in range(4):
                mover = (ada, bo)[ada.game(game)["to_act"][0]]
                reply = mover.send(game, spelt_out(mover.legal(game)["commands"][0], rules))
                if mover is ada:
                    told[-1][3][reply["version"]] = reply["events"]
            last = ada.post(f"/v1/games/{game['id']}/resign")
            told[-1][3][last["version"]] = last["events"]
            options = {"options": defaults(Settings)}
            del options["options"]["variant"]
            for route, more in (("rematch", {}), ("fork", {"at": 2, "seats": ["me", "open"]})):
                other = ada.post(f"/v1/games/{game['id']}/{route}", options | more, expect=201)
                told.append((other, None, None, {1: other["events"]}))

        def check():
            for game, wish, once, replies in told:
                records = ada.game(game, "/events?after=0")["records"]
                assert {version: records[version - 1]["events"] for version in replies} == replies
                assert ada.game(game)["settings"] == game["settings"] == game["events"][0]["settings"]
                if wish:
                    assert ada.post("/v1/games", wish, **once)["events"] == game["events"]
                    assert parsed(ada.game(game, "/export"))[0]["events"] == game["events"]

        check()
        service.restart()
        check()


def test_evidence_that_a_browser_kept_under_release_1_1_0_passes():
    run = CliRunner().invoke(main, ["verify", str(LOG), "--receipt", str(EVIDENCE)])
    assert run.exit_code == 0, run.output
    assert not verify(LOG.read_bytes(), evidence=parse_evidence(EVIDENCE.read_bytes()), now=2**50).warnings
    found = in_javascript(LOG.read_bytes(), EVIDENCE.read_bytes(), now=2**50)
    assert found["sound"] and not found["warnings"]


@pytest.mark.parametrize(
    ("settings", "sound"),
    [(defaults(Settings), True), ({"visibility": "public"}, False), ({"rated": False}, False)],
)
def test_shown_events_are_compared_by_what_they_say(settings, sound):
    kept = json.loads(EVIDENCE.read_bytes())
    kept["shown"][0]["events"][0]["settings"] = settings
    assert verify(LOG.read_bytes(), evidence=parse_evidence(canonical(kept))).sound == sound
