"""An outside bot that plays every game at random, over plain HTTP and with the standard library only.

`python bot.py URL` plays one game of each ruleset against the server's own bot. With a token after the
URL, it plays that player's games instead, until you stop it. `choose` is the place to make it clever.
"""

import json
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL, TOKEN = sys.argv[1].rstrip("/"), "".join(sys.argv[2:])


def call(path: str, body: object = None) -> Any:
    """The reply, or None if the game has moved on. It waits for a server that is busy or away."""
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urlopen(
                Request(URL + path, data, {"Authorization": f"Bearer {TOKEN}"}), timeout=90
            ) as reply:
                return json.load(reply)
        except OSError as error:
            if isinstance(error, HTTPError) and error.code == 409:
                return None
            if isinstance(error, HTTPError) and error.code not in (429, 502, 503):
                sys.exit(error.read().decode())
            print(f"Trying again: {error}", file=sys.stderr)
            time.sleep(1)


def choose(commands: list[Any]) -> Any:
    return random.choice(commands)


own = None
if not TOKEN:
    TOKEN = call("/v1/players", {"name": "Example bot"})["token"]
    names = [ruleset["name"] for ruleset in call("/v1/rulesets")["rulesets"]]
    own = {call("/v1/games", {"ruleset": name, "seats": ["me", "bot:random"]})["id"] for name in names}

after, over = "", set[str]()
while own is None or not own <= over:
    feed = call(f"/v1/me/events?wait=30{after}")
    after = f"&after={feed['cursor']}"
    for game in feed["games"]:
        path = f"/v1/games/{game['id']}"
        if game["your_turn"] and (legal := call(f"{path}/legal"))["commands"]:
            move = {"expected_version": legal["version"], "command": choose(legal["commands"])}
            call(f"{path}/commands", move)
        elif game["status"] == "finished" and game["id"] not in over:  # The feed may tell a change twice.
            print(game["ruleset"], game["id"], json.dumps(call(path)["result"]), flush=True)
            over.add(game["id"])
