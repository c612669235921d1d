"""The check that ends every browser test: a game that was finished exports a log that verifies."""

import subprocess

from domain import registry
from replays.verify import verify
from tests.client import Client
from tests.servers import ROOT


def assert_finished_games_verify(server, opened):
    """`opened` holds pairs of a game's id and a token that it was asked for with."""
    done = set()
    for game, token in opened:
        viewer = Client(server.url, token)
        if game in done or (reply := viewer.request("GET", f"/v1/games/{game}")).status != 200:
            continue
        done.add(game)
        if reply.json()["status"] != "finished":
            continue
        log = viewer.get(f"/v1/games/{game}/export")
        if reply.json()["ruleset"] in registry.names():
            assert (verification := verify(log)).sound, f"The export of {game} is not sound: {verification}"
        else:
            _assert_verifies_beside(server, log)


def _assert_verifies_beside(server, log):
    """For a game that only the server has installed."""
    (path := server.folder / "export.jsonl").write_bytes(log)
    command = [*server.command, "verify", path]
    said = subprocess.run(command, env=server.environment, cwd=ROOT, capture_output=True, text=True)
    assert said.returncode == 0, said.stdout + said.stderr
