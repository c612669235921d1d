"""Which notices a game's position and its records call for, as tasks for the outbox."""

from collections.abc import Iterator

from app.service.games.game import Game
from app.store.work.outbox import Task
from domain.table import messages as m
from replays.record import Record

_KINDS: dict[type, str] = {
    m.GameEnded: "game_over",
    m.TakebackAsked: "takeback_asked",
    m.DisputeOpened: "dispute_opened",
    m.DisputeClosed: "dispute_ruled",
}


def _notice(game: Game, player: str, kind: str, mark: int) -> Task:
    """`mark` is the version that caused the notice or, for a reminder, the deadline."""
    return Task("notices", "notify", game.id, (player, kind, str(mark)))


def standing(game: Game) -> dict[Task, int]:
    """The notices that are owed while the game stands so, and from when."""
    table, tasks = game.table, {}
    if table.to_act is not None and not table.bot_to_act and (player := game.players[table.to_act]):
        tasks[_notice(game, player, "your_turn", table.turn)] = table.turn_began_at
        clock, deadline = table.settings.clock, table.turn_deadline
        if clock and deadline and clock.reminder_seconds:
            tasks[_notice(game, player, "deadline_near", deadline)] = deadline - clock.reminder_seconds * 1000
    return tasks


def caused(game: Game, record: Record) -> Iterator[Task]:
    """The notices that a new record calls for at once."""
    for event in record.events:
        if kind := _KINDS.get(type(event)):
            for seat, player in enumerate(game.players):
                if player and seat != getattr(event, "seat", None):
                    yield _notice(game, player, kind, record.version)
