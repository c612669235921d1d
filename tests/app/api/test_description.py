"""The API against its own OpenAPI description."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from domain import registry
from domain.table.messages import COMMANDS
from tests.helpers.client import play_out, together

GAMES = ["dartmoor", "renature", "shamazantha"]
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_each_command_that_the_table_takes_is_described(nobody):
    described = nobody.get("/openapi.json")["components"]["schemas"]["TableCommand"]["oneOf"]
    servers_own = {"CreateGame", "Join", "Cancel", "TimeOut", "CreditDowntime", "RemovePlayer"}
    servers_own |= {"StandIn", "GiveSeatBack", "CarryVacation"}

    assert len(described) == len({each.__name__ for each in COMMANDS} - servers_own)


def test_the_description_is_valid_and_types_each_game(nobody):
    description = nobody.get("/openapi.json")
    validate(description)
    schemas = description["components"]["schemas"]
    for name in GAMES:
        assert len(schemas[f"{name.title()}Command"]["oneOf"]) == len(registry.find(name).commands)
        assert {f"{name.title()}Event", f"{name.title()}View"} <= set(schemas)


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_games_views_commands_and_events_fit_its_own_types(ada, bo, ruleset):
    components = ada.get("/openapi.json")["components"]

    def fits(value, *names):
        schema = {
            "anyOf": [{"$ref": f"#/components/schemas/{name}"} for name in names],
            "components": components,
        }
        return Draft202012Validator(schema).is_valid(value)

    game, title = play_out(together([ada, bo], ruleset), [ada, bo]), ruleset.title()
    for version in range(2, game["version"], 17):
        for seat in ("0", "all", "spectator"):
            assert fits(ada.game(game, f"?at={version}&seat={seat}")["view"], f"{title}View")
        assert fits(ada.game(game, f"/legal?at={version}&seat=all")["commands"][-1], f"{title}Command")
    for seat in ("0", "all"):
        events = [e for record in ada.game(game, f"/events?seat={seat}")["records"] for e in record["events"]]
        assert all(
            fits(event, f"{title}Event", "TableEvent") for event in {e["type"]: e for e in events}.values()
        )
    assert not fits({"type": "resign"}, f"{title}Command")


def test_schemathesis_finds_no_500_and_no_reply_outside_the_schema(server, ada, bo, cy, tmp_path):
    """With real games' ids in most requests, as made-up ones reach nothing but 404."""
    games = [together([ada, bo], ruleset, hints=True)["id"] for ruleset in GAMES]
    games += [play_out(together([ada, bo]), [ada, bo])["id"], ada.create(seats=["me", "open"])["id"]]
    values = {"id": games, "name": GAMES, "player": [ada.id, bo.id]}
    config = [f"[dictionaries.{name}]\nvalues = {json.dumps(each)}\n" for name, each in values.items()]
    config += ['[parameters]\n"query.wait" = 0\n']
    config += [f'"path.{name}" = {{ dictionary = "{name}", probability = 0.9 }}\n' for name in values]
    (tmp_path / "schemathesis.toml").write_text("".join(config))

    def run(token, *choice):
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
        command += ["--checks", CHECKS, "--phases", "coverage,fuzzing", "--max-examples", "8", "--seed", "1"]
        command += ["--header", f"Authorization: Bearer {token}", "--generation-database", "none", *choice]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]

    run(ada.token, "--exclude-operation-id-regex", "^(replace_token|forget_me|add_channel|test_channel)$")
    # Made-up addresses must never be sent to: only a player with no games adds them, and tests none.
    run(cy.token, "--include-operation-id", "add_channel")
    for operation in ("test_channel", "replace_token", "forget_me"):
        run(ada.register().token, "--include-operation-id", operation)
