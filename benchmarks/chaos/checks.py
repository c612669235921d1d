"""What must be true of finished games, whatever happened while they were played."""

import json
from collections.abc import Sequence

from app.service.analytics import rebuilding
from app.service.service import Service
from app.settings import Settings
from benchmarks.chaos.client import Surprise
from benchmarks.chaos.games import Game
from replays.signing import Receipt
from replays.verify import verify
from tests.servers import wait_until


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
    """Once every game has been played to its end."""
    found = []
    for game in games:
        try:
            found += faults_of(game)
        except Surprise as surprise:
            found.append(str(surprise))
    service = Service(Settings(redis_url=redis_url))
    if unasked := set(service.store.logs.games()) - {game.id for game in games}:
        found.append(f"Retries made games that nobody was told of: {sorted(unasked)}.")
    return found + _differences_from_rebuild(service)


def _differences_from_rebuild(service: Service) -> list[str]:
    def derived() -> dict[str, object]:
        return {**rebuilding.snapshot(service), "listings": set(service.store.listings.everything())}

    try:
        wait_until(lambda: not service.store.outbox.owed("projections"), "the projections' jobs", 600)
    except TimeoutError as stall:
        return [str(stall)]
    kept = derived()
    rebuilding.rebuild(service)
    rebuilt = derived()
    differing = sorted(name for name in kept | rebuilt if kept.get(name) != rebuilt.get(name))
    return [f"The projection {name} differs from a rebuild." for name in differing]
