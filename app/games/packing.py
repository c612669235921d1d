"""Packs finished games, so that they take a small part of the memory. A later record unpacks a game."""

from app.games.service import Core
from app.games.store.unpacked import START, next_unpacked
from app.platform.errors import Refused
from app.platform.store.outbox import Task

SEARCH = Task("packing", "search", "store")


def pack(service: Core, game_id: str, version: int | None = None) -> bool:
    """Packs the game if it is at rest, and at that version if one is given. Says whether it did."""
    store = service.store
    if store.logs.is_packed(game_id):
        return False
    game = service.games.load_cold(game_id)
    if not service.games.is_at_rest(game) or version not in (None, game.table.version):
        return False
    store.analyses.pack(game_id)
    return store.logs.pack(game_id, game.table.version, game.chain.hash)


def pack_job(service: Core, task: Task) -> None:
    try:
        pack(service, task.owner, int(task.args[0]) if task.args else None)
    except Refused as refusal:
        # Without its rules nobody can tell whether a game is over.
        if refusal.code != "ruleset_missing":
            raise


def search_job(service: Core, task: Task) -> None:
    """Scans the store for games to pack. Each job scans one batch, and adds a task for the next."""
    outbox, now = service.store.outbox, service.clock.now()
    games, place = next_unpacked(service.store.redis, task.args[0] if task.args else START)
    outbox.add_all([Task("packing", "pack", game) for game in games], now)
    if place:
        outbox.add(task._replace(args=(place,)), now + 1)
