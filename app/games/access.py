"""Who may see a game, and from which seat's point of view."""

from collections.abc import Iterable

from app.games.game import Game
from app.games.players import Player
from app.games.repository import no_such_game
from app.games.service import Core
from app.games.store.audit_log import AuditEntry
from app.platform.errors import Refused
from domain.messages import EVERYTHING, SPECTATOR, Seat, Viewer
from domain.phrases import Phrase, phrase, quantity


def seat_of(game: Game, player: Player | None) -> Seat | None:
    return game.seat_of(player.id if player else None)


def referees(game: Game, player: Player | None) -> bool:
    """A referee is an ordinary player in their own games."""
    return player is not None and player.referee and player.id not in game.ever_seated


def check_visible(game: Game, player: Player | None) -> Game:
    private = game.table.settings.visibility == "private"
    if private and not (player and (player.id in game.members or player.referee)):
        raise no_such_game(game.id)
    return game


def open_game(service: Core, game_id: str, player: Player | None) -> Game:
    return check_visible(service.games.load(game_id), player)


def require_seat(game: Game, player: Player | None) -> Seat:
    seat = seat_of(game, player)
    if seat is None:
        raise Refused("forbidden", "not_seated", phrase("You have no seat in this game."))
    return seat


def check_still_here(service: Core, players: Iterable[str | None], detail: Phrase) -> None:
    """Refuses if a player's account is deleted or being deleted."""
    wanted = set(filter(None, players))
    found = service.store.players.find_all(wanted)
    if len(found) < len(wanted) or any(player.leaving for player in found.values()):
        raise Refused("conflict", "player_gone", detail)


def require_referee(player: Player) -> None:
    if not player.referee:
        raise Refused("forbidden", "not_a_referee", phrase("Only a referee can do that."))


def viewer(service: Core, game: Game, player: Player | None, wanted: Viewer | None, what: Phrase) -> Viewer:
    """The caller's own point of view, or the wanted one if they may have it."""
    seat = seat_of(game, player)
    own = SPECTATOR if seat is None else seat
    if wanted is None or wanted in (own, SPECTATOR):
        return own if wanted is None else wanted
    if wanted >= len(game.table.chairs):
        raise Refused(
            "invalid", "no_such_seat", phrase("This game has seats 0 to {n}.", n=len(game.table.chairs) - 1)
        )
    # Translated, it counts from 1 as players do. The page rewords the English, which counts as the API does.
    seat_number = quantity(str(wanted), wanted + 1)
    see_everything(
        service,
        game,
        player,
        what if wanted == EVERYTHING else phrase("{what}, as seat {n}", what=what, n=seat_number),
    )
    return wanted


def is_open(game: Game) -> bool:
    """Whether nothing in the game is hidden any more."""
    return game.table.status == "finished" or game.private.imported is not None


def see_everything(service: Core, game: Game, player: Player | None, what: Phrase) -> None:
    """Refuses, unless the game is over or a referee asks."""
    # Before the deal even a referee sees nothing: with the seed, they could join and stack the deck.
    if player and referees(game, player) and game.table.started:
        if not is_open(game) or game.table.dispute:
            add_to_audit_log(service, game, player, what)
    elif not is_open(game):
        detail = phrase("That would show hidden cards, so it has to wait until the game is over.")
        raise Refused("forbidden", "game_not_over", detail)


def add_to_audit_log(service: Core, game: Game, referee: Player, what: Phrase) -> None:
    service.store.audit_log.add(
        game.id, AuditEntry(service.clock.now(), game.table.version, referee.id, what)
    )
