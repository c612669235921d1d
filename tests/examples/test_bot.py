import json
import subprocess
import sys

from domain import registry
from rig.servers import ROOT, wait_until
from tests.helpers.client import play_out, together

BOT = ROOT / "examples" / "bot.py"
RUN = [sys.executable, BOT]


def test_the_bot_is_short_and_plays_every_game_to_its_end(server, nobody):
    assert len(BOT.read_text().splitlines()) < 60
    run = subprocess.run([*RUN, server.url], capture_output=True, text=True, timeout=500)
    assert run.returncode == 0, run.stderr
    lines = sorted(line.split(" ", 2) for line in run.stdout.splitlines())
    assert [ruleset for ruleset, _, _ in lines] == registry.names()
    for _, game_id, result in lines:
        game = nobody.game({"id": game_id})
        assert (game["ending"], game["result"]) == ("played", json.loads(result))


def test_given_a_token_the_bot_plays_that_players_games(server, ada, bo, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    game = together([bo, ada])
    bot = subprocess.Popen([*RUN, server.url, bo.token], stdout=subprocess.DEVNULL)
    try:
        assert play_out(game, [ada])["ending"] == "played"
        again = ada.create("renature", ["me", f"player:{bo.id}"])
        wait_until(lambda: ada.game(again)["status"] == "playing", "the bot to accept")
        assert ada.send(again, {"type": "pause"})["seats"][1]["bot_account"]
        wait_until(lambda: ada.game(again)["paused"], "the bot to agree to the pause")
    finally:
        bot.kill()
        bot.wait()
