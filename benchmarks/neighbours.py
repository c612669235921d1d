"""How one client's games between bots affect other players' moves, bots and deadlines."""

import json
import time
from collections import defaultdict
from itertools import pairwise
from statistics import median
from typing import Any

import click

from rig.client import Client
from rig.games import Game
from rig.servers import Service

_LOADS = {"none": None, "strong": "bot:strong", "expert": "bot:expert"}
_TURN_SECONDS = 5


def _create(client: Client, ruleset: str, seats: list[str], **options: Any) -> Any:
    return client.insist("POST", "/v1/games", {"ruleset": ruleset, "seats": seats, "options": options}).json


def _second_record(client: Client, game: Any) -> Any:
    while not (found := client.get(f"/v1/games/{game['id']}/events?after=1&wait=30")["records"]):
        pass
    return found[0]


def _one_round(other: Client, waits: dict[str, list[float]]) -> None:
    clock = {"turn_seconds": _TURN_SECONDS, "on_timeout": "forfeit"}
    timed = _create(other, "shamazantha", ["me", "bot:random"], clock=clock)
    watched = _create(other, "shamazantha", ["bot:random", "bot:random"])
    game = Game([other], "shamazantha", 1)
    while (seat := game.wait_for_turn()) is not None:
        body, began = game.choose(seat), time.perf_counter()
        game.send(seat, body)
        waits["a move"].append((time.perf_counter() - began) * 1000)
    for mine, answer in pairwise(map(json.loads, game.export().splitlines())):
        if (mine["actor"]["role"], answer["actor"]["role"]) == ("player", "bot"):
            waits["a bot's answer"].append(answer["time"] - mine["time"])
    waits["a game between bots starts"].append(_second_record(other, watched)["time"] - watched["created_at"])
    waits["a deadline fires"].append(_second_record(other, timed)["time"] - timed["deadline"])


def measure(bot: str | None, games: int, rounds: int) -> dict[str, list[float]]:
    """Another player's waits in milliseconds, while one client has this many games of four such bots."""
    waits: dict[str, list[float]] = defaultdict(list)
    with Service() as service:
        greedy, other = (Client(service.url).sign_up(name) for name in ("Greedy", "Other"))
        _one_round(other, defaultdict(list))  # until every process has started
        for _ in range(games if bot else 0):
            _create(greedy, "dartmoor", [bot or ""] * 4)
        for _ in range(rounds):
            _one_round(other, waits)
        if bot and not greedy.get("/v1/me/games?status=playing")["games"]:
            raise click.ClickException("The load ended before the measuring did. Give more --games.")
    return waits


@click.command()
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=6, show_default=True)
def main(games: int, rounds: int) -> None:
    """Measure on a `turnbook serve` of its own: with no load, with strong bots, and with experts."""
    for name, bot in _LOADS.items():
        for what, waits in measure(bot, games, rounds).items():
            print(f"{name:6} {what}: median {median(waits):.0f} ms, worst {max(waits):.0f} of {len(waits)}")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.neighbours")
