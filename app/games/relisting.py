"""Makes the listings, and the tasks that keep games moving, again from the logs."""

from app.games import projections
from app.games.game import Game
from app.games.service import Core
from app.platform.errors import Refused


def relist(service: Core, game: Game) -> None:
    """Safe while the game is played: the write is skipped, and done again, if the game has moved on."""
    while not service.store.listings.relist(game.id, game.table.version, projections.listings(game)):
        moved = service.games.load_cold(game.id)
        if moved.table.version == game.table.version:
            raise Refused("damaged", "game_damaged", f"The log of game {game.id} has a gap.")
        game = moved
    for task, due in projections.standing_tasks(game, service.policies).items():
        # A notice that has gone out is not owed again.
        if task.queue != "notices":
            service.store.outbox.add(task, min(due, service.clock.now()) if task.kind == "bot_turn" else due)


def drop_stray_entries(service: Core) -> int:
    """Takes each game off the listings that its log does not put it on. Returns how many there were."""
    dropped = 0
    for listing, listed in service.store.listings.everything():
        try:
            game = service.games.load(listed.game)
        except Refused as refusal:
            if refusal.kind == "missing":
                dropped += service.store.listings.relist(listed.game, 0, {listing: None})
            continue
        if listing not in projections.listings(game):
            dropped += service.store.listings.relist(game.id, game.table.version, {listing: None})
    return dropped
