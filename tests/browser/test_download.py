"""Downloading one's finished games."""

import zipfile

from rig.client import Client
from rig.games import Game


def test_my_games_saves_the_finished_ones_as_a_zip(visit, ada, bo, server):
    game = Game([Client(server.url, each.token) for each in (ada, bo)], "shamazantha", 0)
    assert game.send(0, game.body(0, {"type": "resign"}))
    page = visit(ada, "/games")
    with page.expect_download() as saving:
        page.click("text=Download my finished games")
    with zipfile.ZipFile(saving.value.path()) as logs:
        assert {name: logs.read(name) for name in logs.namelist()} == {f"{game.id}.jsonl": game.export()}
