"""The check that ends every browser test: a game that was finished exports a log that verifies."""

from replays.verify import verify
from tests.client import Client


def assert_finished_games_verify(server, opened):
    """`opened` holds pairs of a game's id and a token that it was asked for with."""
    done = set()
    for game, token in opened:
        viewer = Client(server.url, token)
        if game in done or (reply := viewer.request("GET", f"/v1/games/{game}")).status != 200:
            continue
        done.add(game)
        if reply.json()["status"] == "finished":
            verification = verify(viewer.get(f"/v1/games/{game}/export"))
            assert verification.sound, f"The export of {game} does not verify: {verification}"
