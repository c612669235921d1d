"""A game's whole log as a file."""

from collections.abc import Sequence

from app.games import access
from app.games.game import Game, Private
from app.games.players import Player
from app.games.service import Core
from domain.phrases import phrase
from replays.log.log import export_lines
from replays.log.record import Record


def sealed_export(service: Core, game: Game) -> bytes:
    """The whole log with its seed. Callers check who may see it."""
    [last] = service.games.records(game, game.table.version)
    return sealed(service, game.id, game.private, game.table.seating, service.games.lines(game), last)


def sealed(
    service: Core,
    game_id: str,
    private: Private,
    seating: Sequence[int],
    lines: Sequence[bytes],
    last: Record,
) -> bytes:
    if private.imported:
        return export_lines(lines, private.imported)
    players = [private.players[chair] for chair in seating]
    names = service.store.players.names([player for player in players if player])
    people = [names.get(player or "") for player in players]
    return export_lines(lines, service.newest_signer().seal(game_id, last, private.seed, people))


def export(service: Core, game: Game, player: Player | None) -> bytes:
    access.see_everything(service, game, player, phrase("the whole log"))
    return sealed_export(service, game)
