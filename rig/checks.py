"""What must be true of finished games, whatever happened while they were played."""

import json
from collections import Counter
from collections.abc import Sequence

from app.club.ratings import rebuilding
from app.club.service import Service
from app.platform.settings import Settings
from app.wiring import wire
from domain.table.messages import Join, TimeOut
from replays.log.signing import Receipt
from replays.proof.evidence import from_receipts
from replays.proof.verify import verify
from rig.client import Surprise
from rig.games import Game
from rig.servers import wait_until

_MARKS = {
    "signed moves": b'"signature":',
    "timeouts": b'"time_out"',
    "credits for downtime": b'"credit_downtime"',
    "disputes": b'"open_dispute"',
}


def faults_of(game: Game) -> list[str]:
    export = game.export()
    found = []
    verification = verify(export, evidence=from_receipts([Receipt(**move.receipt) for move in game.moves]))
    if not verification.sound:
        found.append(f"Game {game.id} does not verify against its receipts: {verification.sentence}")
    elif game.options.get("signed_moves") and any(
        record["actor"]["role"] == "player"
        and record["command"]["type"] != "join"
        and "signature" not in record
        for record in map(json.loads, export.splitlines())
    ):
        found.append(f"Game {game.id} has a move without its signature.")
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
    service = wire(Settings(redis_url=redis_url))
    if unasked := set(service.store.logs.games()) - {game.id for game in games}:
        found.append(f"Retries made games that nobody was told of: {sorted(unasked)}.")
    return found + _differences_from_rebuild(service)


def faults_of_clocks(redis_url: str, outages: Sequence[tuple[int, int]], run: range) -> list[str]:
    """Whoever ran out of time had the whole of it outside the outages, and no jump reached a log."""
    service, found = wire(Settings(redis_url=redis_url)), []
    for game_id in set(service.store.logs.games()):
        log = service.games.log(service.games.load_cold(game_id))
        found += [f"Game {game_id} has a false time." for each in log.records if each.time not in run][:1]
        joined_at = log.records[0].time
        for before, record in zip(log.tables(), log.records[1:], strict=False):
            joined_at = record.time if isinstance(record.command, Join) else joined_at
            if isinstance(record.command, TimeOut) and before.settings.clock:
                began = joined_at if before.status == "waiting" else before.turn_began_at
                down = sum(max(0, min(end, record.time) - max(start, began)) for start, end in outages)
                if (had := record.time - began - down) < before.settings.clock.turn_seconds * 1000:
                    found.append(f"Game {game_id} timed out at version {record.version} after {had} ms.")
    return found


def history_of(redis_url: str, games: Sequence[Game]) -> Counter[str]:
    logs, found = wire(Settings(redis_url=redis_url)).store.logs, Counter[str]()
    for game in games:
        lines = [entry.record for entry in logs.read(game.id)]
        found["records"] += len(lines)
        found["packed games"] += logs.is_packed(game.id)
        found["sealed deals"] += bool(game.options.get("sealed_deal"))
        for name, mark in _MARKS.items():
            found[name] += sum(mark in line for line in lines)
    return found


def errors_in(output: str) -> list[str]:
    """A fault may make a request or a job wait, but it must not make one fail."""
    lines = (json.loads(line) for line in output.splitlines() if '"level": "error"' in line)
    failed = Counter(
        f"{line['message']}: {line.get('exception', '')[-600:]}"
        for line in lines
        if line["logger"] in ("turnbook.api", "workers.jobs")
    )
    return [f"The service logged {count} times: {error}" for error, count in failed.items()]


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
