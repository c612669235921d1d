"""A game's whole log as a file."""

from app.games import access
from app.games.game import Game
from app.games.players import Player
from app.games.service import Core
from replays.log.log import export_lines


def sealed_export(service: Core, game: Game) -> bytes:
    """The whole log with its seed. Callers check who may see it."""
    [last] = service.games.records(game, game.table.version)
    names = service.store.players.names([player for player in game.players if player])
    people = [names.get(player or "") for player in game.players]
    seal = game.private.imported or service.newest_signer().seal(game.id, last, game.private.seed, people)
    return export_lines(service.games.lines(game), seal)


def export(service: Core, game: Game, player: Player | None) -> bytes:
    access.see_everything(service, game, player, "the whole log")
    return sealed_export(service, game)
