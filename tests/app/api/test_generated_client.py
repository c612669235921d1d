"""A client that openapi-python-client generates from the description plays whole games."""

import json
import os
import subprocess
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path

import pytest

from app.api.routing import BYTES
from tests.helpers.client import Client
from tests.helpers.games import BUILT_IN


@pytest.fixture(scope="module")
def generated(server, tmp_path_factory):
    """`generated("api.games.create_game")` is that module of the client. A warning fails the generation."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "openapi.json").write_bytes(Client(server.url).request("GET", "/openapi.json").data)
    (folder / "config.json").write_text(json.dumps({"post_hooks": []}))
    command = [Path(sys.executable).with_name("openapi-python-client"), "generate", "--fail-on-warning"]
    command += [
        "--path",
        "openapi.json",
        "--config",
        "config.json",
        "--meta",
        "none",
        "--output-path",
        "made",
    ]
    done = subprocess.run(command, cwd=folder, env=os.environ, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda module: import_module(f"made.{module}")


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_it_creates_plays_exports_and_imports_a_game_in_that_games_own_types(generated, server, ruleset):
    models, clients = generated("models"), generated("client")

    def call(route, *path, **options):
        return generated(f"api.{route}").sync(*path, client=client, **options)

    client = clients.Client(server.url, raise_on_unexpected_status=True)
    token = call("players.register", body=models.RegisterBody(name="Gen")).token
    client = clients.AuthenticatedClient(server.url, token=token, raise_on_unexpected_status=True)
    wish = {"ruleset": ruleset, "seats": ["me", "bot:random"], "options": {"seed": 1}}
    game = call("games.create_game", body=models.CreateGameBody.from_dict(wish))
    assert isinstance(game.view, getattr(models, f"{ruleset.title()}View"))

    # The shortest game is played to its end.
    for _ in range(1000 if ruleset == "shamazantha" else 6):
        legal = call("play.legal_commands", game.id)
        if legal.commands:
            move = models.SendCommandsBody(expected_version=legal.version, command=legal.commands[0])
            game = call("play.send_commands", game.id, body=move)
            assert isinstance(game, getattr(models, f"{ruleset.title()}GameShown")), game
        else:
            call("live.game_events", game.id, after=legal.version, wait=30)
            game = call("play.show_game", game.id)
        if game.status == "finished":
            break
    else:
        game = call("play.resign", game.id)

    assert game.ending == ("played" if ruleset == "shamazantha" else "resigned")
    log = call("replay.export", game.id).payload.read()
    assert call("games.import_game", body=generated("types").File(BytesIO(log))).id == game.id


def test_a_picture_comes_as_plain_bytes_to_whoever_asks_for_those(ada):
    path = f"/v1/games/{ada.create(seats=['me', 'open'])['id']}/board.svg"
    usual, plain = (ada.request("GET", path, headers={"Accept": each}) for each in ("*/*", BYTES))

    assert usual.headers["Content-Type"].startswith("image/svg+xml")
    assert (plain.headers["Content-Type"], plain.data) == (BYTES, usual.data)


def test_the_description_avoids_what_typescript_generators_get_wrong(nobody):
    schemas = nobody.get("/openapi.json")["components"]["schemas"]

    # A field with a default would be typed as required.
    assert '"default":' not in json.dumps(schemas)
    assert schemas["TakeBack"]["required"] == ["type"]
    for ruleset in BUILT_IN:
        own = schemas[schemas["GameShown"]["discriminator"]["mapping"][ruleset].rpartition("/")[2]]
        view = own["allOf"][1]["properties"]["view"]["anyOf"][0]
        assert view == {"$ref": f"#/components/schemas/{ruleset.title()}View"}
