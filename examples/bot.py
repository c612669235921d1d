"""An outside bot that plays every game at random, on `turnbook.client`, which retries and signs for it.

`python bot.py URL` plays one game of each ruleset against the server's own bot. With a token after the
URL, it marks that player as a bot and plays their games until you stop it. Make `choose` clever.

It needs no rules: it reads the API's JSON. A bot that should also play in `turnbook arena` is a
`turnbook.bots.Bot`, as in leader.py.
"""

import json
import math
import random
import sys
from typing import Any

from turnbook.client import Client, Refused


def choose(game: dict[str, Any]) -> Any:
    return random.choice(game["legal"])


def play_the_house(url: str) -> None:
    client = Client(url, keep=False, patience=math.inf)
    client.register("Example bot", bot=True)
    for ruleset in client.get("/v1/rulesets")["rulesets"]:
        opponents = ["bot:random"] * (min(max(2, ruleset["min_players"]), ruleset["max_players"]) - 1)
        game = client.play(client.create(ruleset["name"], ["me", *opponents])["id"], choose)
        print(game["ruleset"], game["id"], json.dumps(game["result"]), flush=True)


def play_for(url: str, token: str) -> None:
    client = Client(url, token, patience=math.inf)
    client.call("PATCH", "/v1/me", {"bot": True})
    for news in client.changes():
        try:
            game = client.answer(news)  # Challenges, takebacks, pauses, call-offs and substitutes.
            if game["legal"]:
                client.send(game, choose(game))
        except Refused as refused:
            if refused.status == 401:
                raise
            # One game must not stop the others. `changes` brings it again when it has moved on.
            print(news["id"], refused, file=sys.stderr)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [url]:
            play_the_house(url)
        case [url, token]:
            play_for(url, token)
        case _:
            sys.exit("Usage: python bot.py URL [TOKEN]")
