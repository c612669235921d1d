"""Keeps a game going while one of its players is suspended or on vacation."""

from app.games.commands import tables
from app.games.commands.moves import apply, on_latest
from app.games.game import Game
from app.games.idempotency import Done
from app.games.players import Player
from app.games.service import Core
from domain.messages import Command
from domain.table import messages as m
from domain.table.absences import is_held_by_server
from domain.table.decide import accepts
from domain.table.state import DAY


def check_seats(service: Core, game_id: str) -> None:
    """The job that follows each record that seats somebody or starts play."""
    tables.remove_the_gone(service, game_id)
    cover(service, game_id)


def cover(service: Core, game_id: str) -> None:
    """Applies its players' suspensions and vacations to the game. Safe to repeat."""
    game = service.games.load(game_id)
    if game.private.imported or game.table.result:
        return
    for player in service.store.players.find_all(game.members).values():
        if player.suspended and _cannot_keep(game, player):
            tables.remove_player(service, game_id, player.id)
        elif _owed(game, player, service.clock.now()):
            _cover_for(service, game_id, player.id)


def _cannot_keep(game: Game, suspended: Player) -> bool:
    table, seat = game.table, game.seat_of(suspended.id)
    if table.status == "waiting":
        return not game.private.league  # A league makes its own tables again.
    if table.table_version >= 3 or seat is None:
        return False
    # Only its clock can put a stand-in at an older table, and `bot_turn` would wait out every turn.
    return table.settings.clock is None or table.settings.clock.on_timeout == "bot_turn"


def _cover_for(service: Core, game_id: str, player_id: str) -> None:
    def act(game: Game) -> Done:
        # Read after the game, so that a job that was overtaken cannot undo what a later one did.
        player = service.store.players.find(player_id)
        command = player and _owed(game, player, service.clock.now())
        return apply(service, game, m.SERVER, [command]) if command else Done(game, [])

    while on_latest(service, game_id, act).records:
        pass


def _owed(game: Game, player: Player, now: int) -> Command | None:
    table, seat = game.table, game.seat_of(player.id)
    if seat is None:
        return None
    command: Command
    if player.suspended:
        command = m.StandIn(seat)
    elif is_held_by_server(table, seat):
        command = m.GiveSeatBack(seat)
    else:
        uncovered = player.away_until - max(now, table.chairs[seat].away_until)
        command = m.CarryVacation(seat, min(-(-uncovered // DAY), table.chairs[seat].vacation_days))
    return command if accepts(table, m.SERVER, command) else None
