"""Carries one game between a Matrix chat room and a Turnbook server. Run `python bridge.py SETTINGS.json`.

The room is told what a spectator sees, and whose turn it is. A player types `!` and a move in the game's
notation, or `!` alone to see their position. Answers go to their private room, as they can show a hand.

It holds no account: only the host's `read` token and each player's `play` token. docs/accounts.md shows
the settings.
"""

import json
import math
import secrets
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

import urllib3

from turnbook.client import Client, Refused

MOVES_SHOWN = 20


class Chat:
    """All that is particular to Matrix."""

    def __init__(self, url: str, token: str) -> None:
        self.url, self.since = f"{url}/_matrix/client/v3", ""
        retries = urllib3.Retry(10, backoff_factor=1, status_forcelist=(429, 502, 503, 504))
        self.http = urllib3.PoolManager(
            headers={"Authorization": f"Bearer {token}"}, retries=retries, timeout=30
        )
        self.listen()  # What was typed before the bridge started is not played.

    def call(self, method: str, path: str, **options: Any) -> Any:
        reply = self.http.request(method, self.url + path, **options)
        if reply.status != 200:
            sys.exit(f"The chat server answered {reply.status}: {reply.data[:200]!r}")
        return reply.json()

    def say(self, room: str, text: str) -> None:
        path = f"/rooms/{quote(room, safe='')}/send/m.room.message/{secrets.token_hex(8)}"
        self.call("PUT", path, json={"msgtype": "m.notice", "body": text, "m.mentions": {}})

    def listen(self) -> list[tuple[str, str, str]]:
        """The room, sender and text of each new message. It waits up to a second for one."""
        news = self.call("GET", "/sync", fields={"since": self.since, "timeout": 1000} if self.since else {})
        self.since = news["next_batch"]
        return [
            (room, event["sender"], str(event["content"].get("body")))
            for room, changes in news.get("rooms", {}).get("join", {}).items()
            for event in changes.get("timeline", {}).get("events", [])
            if event["content"].get("msgtype") == "m.text"
        ]


def answer(player: Client, path: str, typed: str) -> str:
    """Plays the move, if one was typed. Gives what only this player may read."""
    try:
        if typed:
            player.post(f"{path}/commands", {"expected_version": player.get(path)["version"], "text": typed})
        moves = player.get(f"{path}/legal", describe=True)["notation"]
        board: str = player.get(f"{path}/board.txt").decode()
    except Refused as refused:
        return "\n".join([str(refused), *refused.problem.get("candidates", [])])
    return "\n!".join([f"{board}\nYou could type:", *moves[:MOVES_SHOWN]]) if moves else board


def run(settings: dict[str, Any]) -> None:
    def client(token: str) -> Client:
        return Client(settings["server"], token, keep=False, patience=math.inf)

    chat, room = Chat(settings["chat_server"], settings["chat_token"]), settings["room"]
    host, path = client(settings["host_token"]), f"/v1/games/{settings['game']}"
    players = {who: (client(own["token"]), own["room"]) for who, own in settings["players"].items()}
    feed, game = host.get("/v1/me/events"), host.get(path)
    told, turn = game["version"], ""
    if game["status"] == "finished":
        sys.exit("That game is over.")
    while True:
        for news in (each for each in feed["games"] if each["id"] == game["id"]):
            story = host.get(f"{path}/story", after=told, until=news["version"], seat="spectator")
            lines = [sentence["text"] for passage in story["passages"] for sentence in passage["sentences"]]
            told, before, turn = news["version"], turn, ", ".join(seat["name"] for seat in news["to_act"])
            if turn and turn != before:
                lines.append(f"To move: {turn}")
            if lines:
                chat.say(room, "\n".join(lines))
            if news["status"] == "finished":
                return
        for where, who, text in chat.listen():
            if text.startswith("!") and who in players and where in (room, players[who][1]):
                player, private = players[who]
                chat.say(private, answer(player, path, text[1:].strip()))
        feed = host.get("/v1/me/events", after=feed["cursor"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    run(json.loads(Path(sys.argv[1]).read_bytes()))
