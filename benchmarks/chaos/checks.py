"""What must be true of a finished game, whatever happened while it was played."""

import json
from collections.abc import Sequence

from benchmarks.chaos.client import Surprise
from benchmarks.chaos.games import Game
from replays.signing import Receipt
from replays.verify import verify


def faults_of(game: Game) -> list[str]:
    export = game.export()
    found = []
    verification = verify(export, [Receipt(**move.receipt) for move in game.moves])
    if not verification.sound:
        found.append(f"Game {game.id} does not verify against its receipts: {verification.sentence}")
    logged = [
        (record["version"], record["actor"]["seat"], record["command"]["type"])
        for record in map(json.loads, export.splitlines())
        if record["actor"]["role"] == "player" and record["command"]["type"] != "join"
    ]
    told = [(move.receipt["version"], move.seat, move.command["type"]) for move in game.moves]
    if lost := [version for version, *_ in sorted(set(told) - set(logged))]:
        found.append(f"Game {game.id} lacks the acknowledged moves of versions {lost}.")
    elif logged != told:
        found.append(f"Game {game.id} holds {len(logged)} moves of people, who made {len(told)}.")
    return found


def faults_of_store(redis_url: str, games: Sequence[Game]) -> list[str]:
    found = []
    for game in games:
        try:
            found += faults_of(game)
        except Surprise as surprise:
            found.append(str(surprise))
    return found
