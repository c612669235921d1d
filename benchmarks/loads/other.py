"""Another player, who plays all the while and notes each wait with the time at which it began."""

import time
from collections import defaultdict, deque
from threading import Event
from typing import Any

from rig.client import Client

WAITS = ("move", "bot", "deadline")
TURN_SECONDS = 5
_PAUSE_SECONDS, _CLOCK_EVERY_SECONDS = 0.02, 0.25


class Other:
    def __init__(self, url: str) -> None:
        self._url, self.done = url, Event()
        self._waits: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def between(self, what: str, start: float, end: float) -> list[float]:
        """The waits that were going on at any time in this span, in milliseconds."""
        return [ms for began, ms in self._waits[what] if began < end and began + ms / 1000 >= start]

    def play(self) -> None:
        client = Client(self._url).sign_up("Other")
        while not self.done.is_set():
            game = _create(client)
            path = f"/v1/games/{game['id']}"
            while not self.done.wait(_PAUSE_SECONDS) and game["status"] == "playing":
                legal = client.get(f"{path}/legal")
                body, began = (
                    {"expected_version": legal["version"], "command": legal["commands"][0]},
                    time.time(),
                )
                game = client.insist("POST", f"{path}/commands", body).json
                moved = time.time()
                self._waits["move"].append((began, (moved - began) * 1000))
                if _bot_is_to_move(game):
                    while _bot_is_to_move(game):
                        client.get(f"{path}/events?after={game['version']}&wait=30")
                        game = client.get(path)
                    self._waits["bot"].append((moved, (time.time() - moved) * 1000))

    def let_clocks_run_out(self) -> None:
        client, running = Client(self._url).sign_up("Late"), deque[Any]()
        while not self.done.wait(_CLOCK_EVERY_SECONDS) or running:
            if not self.done.is_set():
                running.append(_create(client, clock={"turn_seconds": TURN_SECONDS, "on_timeout": "forfeit"}))
            while running and (due := running[0]["deadline"]) < time.time() * 1000:
                if not (records := client.get(f"/v1/games/{running[0]['id']}/events?after=1")["records"]):
                    break
                self._waits["deadline"].append((due / 1000, records[0]["time"] - due))
                running.popleft()
            if self.done.is_set():
                time.sleep(_CLOCK_EVERY_SECONDS)


def _create(client: Client, **options: object) -> Any:
    wish = {"ruleset": "shamazantha", "seats": ["me", "bot:random"], "options": options}
    return client.insist("POST", "/v1/games", wish).json


def _bot_is_to_move(game: Any) -> bool:
    return bool(game["status"] == "playing" and game["seat"] not in game["to_act"])
