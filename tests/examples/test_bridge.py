"""The bridge, between a real server and a stand-in for the two Matrix calls that it makes."""

import json
import queue
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from threading import Thread

import pytest
from flask import Flask, request
from werkzeug.serving import make_server

from replays.proof.verify import verify
from rig.servers import ROOT

BRIDGE = ROOT / "examples" / "bridge.py"


class Rooms:
    def __init__(self):
        self.typed, self.said, self.app = queue.Queue(), defaultdict(queue.Queue), Flask(__name__)
        for room in ("!club", "!ada", "!bo"):
            self.said[room] = queue.Queue()

        @self.app.get("/_matrix/client/v3/sync")
        def sync():
            assert request.headers["Authorization"] == "Bearer chat"
            joined = {}
            with suppress(queue.Empty):
                room, sender, text = self.typed.get(timeout=0.05)
                event = {"sender": sender, "content": {"msgtype": "m.text", "body": text}}
                joined[room] = {"timeline": {"events": [event]}}
            return {"next_batch": "later", "rooms": {"join": joined}}

        @self.app.put("/_matrix/client/v3/rooms/<room>/send/m.room.message/<transaction>")
        def send(room, transaction):
            self.said[room].put(request.json["body"])
            return {"event_id": transaction}

    def hear(self, room):
        return self.said[room].get(timeout=60)

    def ask(self, who, text):
        self.typed.put(("!club", f"@{who}", text))
        return self.hear(f"!{who}")


@pytest.fixture
def rooms():
    rooms = Rooms()
    listener = make_server("127.0.0.1", 0, rooms.app, threaded=True)
    Thread(target=listener.serve_forever, daemon=True).start()
    rooms.url = f"http://127.0.0.1:{listener.server_port}"
    yield rooms
    listener.shutdown()
    listener.server_close()


def test_a_whole_game_is_played_in_a_room_with_tokens_for_that_game_alone(
    server, rooms, ada, bo, cy, tmp_path
):
    game = cy.create(seats=["open", "open"], visibility="private")
    ada.join(game), bo.join(game)

    def token(player, scope):
        return player.post("/v1/me/devices", {"scope": scope, "game": game["id"]}, expect=201)["token"]

    settings = {
        "server": server.url,
        "game": game["id"],
        "host_token": token(cy, "read"),
        "chat_server": rooms.url,
        "chat_token": "chat",
        "room": "!club",
        "players": {
            f"@{p.name.lower()}": {"token": token(p, "play"), "room": f"!{p.name.lower()}"} for p in (ada, bo)
        },
    }
    (file := tmp_path / "settings.json").write_text(json.dumps(settings))
    first = f"!{ada.game(game, '/legal?describe=true')['notation'][0]}"
    rooms.typed.put(("!club", "@ada", first))
    bridge = subprocess.Popen([sys.executable, BRIDGE, file])
    try:
        assert rooms.hear("!club") == "To move: Ada"
        version = cy.game(game)["version"]
        for ignored in (
            ("!club", "@eve", first),
            ("!elsewhere", "@ada", first),
            ("!club", "@ada", first[1:]),
        ):
            rooms.typed.put(ignored)
        assert "You could type" not in rooms.ask("bo", first)
        assert first in rooms.ask("ada", "!")
        assert "You could type" not in rooms.ask("ada", "!frobnicate")
        assert cy.game(game)["version"] == version == 3
        assert rooms.said["!club"].empty()

        while to_act := cy.game(game)["to_act"]:
            who = ("ada", "bo")[to_act[0]]
            rooms.ask(who, rooms.ask(who, "!").splitlines()[-1].upper())
            assert version < (version := cy.game(game)["version"])
        assert bridge.wait(60) == 0
    finally:
        bridge.kill()
        bridge.wait()

    heard = "\n".join(rooms.said["!club"].queue).splitlines()
    story = cy.game(game, "/story?after=3&seat=spectator")["passages"]
    assert "To move: Bo" in heard
    assert [line for line in heard if not line.startswith("To move")] == [
        sentence["text"] for passage in story for sentence in passage["sentences"]
    ]
    assert verify(cy.game(game, "/export")).sound
