"""`turnbook bot`, against a real server."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from rig.servers import ROOT, wait_until
from tests.helpers.by_post import DAY, PostOffice
from tests.helpers.client import play_out
from turnbook import replay
from turnbook.client import Client

BOT = """
from turnbook.bots import Bot

class Mine(Bot):
    def choose(self, view, legal):
        assert isinstance(view, self.rules.view_type)
        if self.rules.name == "renature" and len(self.rules.board.rows) == 2:
            raise ValueError("This board is too small for me.")
        return self.random.choice(legal)
"""


@pytest.fixture(scope="module")
def server():
    with PostOffice() as office:
        yield office


@pytest.fixture
def running(server, tmp_path):
    """`with running() as (player, said):` starts the bot, always as the same player, and then kills it."""
    (tmp_path / "mine.py").write_text(BOT)
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))

    @contextmanager
    def running(*options, bot="mine:Mine"):
        output = tmp_path / "output"
        command = [sys.executable, "-m", "turnbook", "bot", bot, server.url, "--seconds", "100", *options]
        environment = os.environ | home | {"PYTHONPATH": str(ROOT)}
        with output.open("w") as file:
            process = subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=file, stderr=file)

        def said(pattern):
            def found():
                ended, text = process.poll() is not None, output.read_text()
                match = re.search(pattern, text, re.DOTALL)
                assert match or not ended, text
                return match

            return wait_until(found, f"the bot to say {pattern}")

        try:
            yield said(r"player:\S+(?=\n)")[0], said
        finally:
            process.kill()
            process.wait()

    return running


def status(player, game):
    return player.game(game)["status"]


def test_the_bot_takes_a_challenge_signs_and_survives_restarts_of_either_side(server, running, ada):
    human = Client(server.url, ada.token, keep=False)

    def play(game, versions):
        for shown in human.follow(game["id"]):
            if shown["version"] >= versions:
                return
            if shown["legal"]:
                human.send(shown, shown["legal"][0])

    with running() as (player, said):
        game = human.create("shamazantha", ["me", player], signed_moves=True, sealed_deal=True)
        # Both stops come early, as a game can be over in about twenty versions.
        play(game, 8)
        server.kill()
        said("Waiting for the server")
        server.start()
        play(game, 12)
    with running("--games", "1") as (again, said):
        assert again == player
        human.play(game["id"], lambda shown: shown["legal"][0])
        assert "Warning" not in said(r"won by \w+").string
    assert human.check(game["id"]).strict


def test_the_bot_moves_in_order_of_deadline_and_takes_back_a_seat_that_it_slept_through(server, running, ada):
    def challenge(player, **clock):
        game = ada.create("shamazantha", ["me", player], **({"clock": clock} if clock else {}))
        wait_until(lambda: status(ada, game) == "playing", "the bot to accept")
        return game

    with running(bot="random") as (player, _):
        games = [challenge(player), *(challenge(player, turn_seconds=days * DAY) for days in (9, 3, 6))]
        slept = challenge(player, turn_seconds=DAY, on_timeout="bot_seat")
    versions = [ada.move(game)["version"] for game in (*games, slept)]
    server.beats()
    server.skip(DAY + 3600)
    server.until(lambda: ada.game(slept)["seats"][1]["bot"], "a stand-in")
    with running(bot="random"):
        answers = [
            wait_until(lambda g=game, v=version: ada.game(g, f"/events?after={v}")["records"])[0]["time"]
            for game, version in zip(games, versions, strict=False)
        ]
        wait_until(lambda: not ada.game(slept)["seats"][1]["bot"], "the bot to return")
    assert answers[2] < answers[3] < answers[1] < answers[0]


def test_the_bot_declines_other_games_answers_takebacks_and_resigns_when_it_fails(running, ada, tmp_path):
    with running("--ruleset", "renature") as (player, said):
        other = ada.create("dartmoor", ["me", player])
        said("declined a challenge to dartmoor")
        assert ada.game(other)["ending"] == "cancelled"

        small = ada.create("renature", [player, "me"], board={"rows": ["*.AA..", "......"]})
        file = said(r"raised ValueError.*too small for me.*turnbook replay (\S+)")[1]
        assert ada.game(small)["result"]["winners"] == [1]
        assert replay.load(tmp_path / file).verify().sound
        rematch = ada.post(f"/v1/games/{small['id']}/rematch", expect=201)
        said(f"{rematch['id']}: accepted")

        game = ada.create("renature", ["me", player], rated=False)
        wait_until(lambda: status(ada, game) == "playing", "the bot to accept")
        now = play_out(game, [ada], until=lambda now: now["view"]["turn"] > 2 and now["to_act"] == [0])
        assert ada.send(game, {"type": "take_back"})["takeback"]
        wait_until(lambda: ada.game(game)["view"]["turn"] < now["view"]["turn"], "the bot to agree")


def test_the_bot_is_marked_and_answers_off_turn_also_what_was_asked_while_it_was_away(running, ada):
    with running(bot="random") as (player, _):
        game = ada.create("renature", ["me", player], rated=False)
        wait_until(lambda: status(ada, game) == "playing", "the bot to accept")
        assert ada.move(game)["seats"][1]["bot_account"]
        ada.send(game, {"type": "pause"})
        wait_until(lambda: ada.game(game)["paused"], "the bot to agree to the pause")
        ada.send(game, {"type": "offer_seat", "seat": 0})
        wait_until(lambda: ada.game(game)["seats"][0]["offered"], "the bot to agree to a substitute")
    ada.send(game, {"type": "call_off"})
    with running(bot="random"):
        wait_until(lambda: ada.game(game)["ending"] == "cancelled", "the bot to agree to call it off")
