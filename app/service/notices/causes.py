"""Which notices a game's position and its records call for, as tasks for the outbox."""

from collections.abc import Iterator

from app.service.games.game import Game
from app.store.work.outbox import Task
from domain.table import messages as m
from domain.table.state import DAY
from replays.record import Record

VACATION_WARNING_MS = DAY // 2

_TO_THE_OTHERS: dict[type, str] = {
    m.GameEnded: "game_over",
    m.TakebackAsked: "takeback_asked",
    m.DisputeOpened: "dispute_opened",
    m.DisputeClosed: "dispute_ruled",
    m.PauseAsked: "pause_asked",
}
"""By event. The seat that an event names is not told: it is their own doing."""


def notice(game: Game, player: str, kind: str, mark: int) -> Task:
    """`mark` is the version that caused the notice, or the time that it is about."""
    return Task("notices", "notify", game.id, (player, kind, str(mark)))


def standing(game: Game) -> dict[Task, int]:
    """The notices that are owed while the game stands so, and from when."""
    table, tasks = game.table, {}
    if table.status == "waiting":
        for player in game.private.invited:
            if player and player not in game.private.players:
                tasks[notice(game, player, "rematch_asked", 1)] = table.created_at
    if table.status != "playing":
        return tasks
    players, clock = game.players, table.settings.clock
    if table.to_act is not None and not table.bot_to_act and (player := players[table.to_act]):
        tasks[notice(game, player, "your_turn", table.turn)] = table.turn_began_at
        deadline = table.turn_deadline
        if clock and deadline and clock.reminder_seconds:
            tasks[notice(game, player, "deadline_near", deadline)] = deadline - clock.reminder_seconds * 1000
    for player, chair in zip(players, table.chairs, strict=True):
        if player and chair.away_until > table.time:
            ending = notice(game, player, "vacation_ending", chair.away_until)
            tasks[ending] = chair.away_until - VACATION_WARNING_MS
    return tasks


def caused(game: Game, record: Record) -> Iterator[Task]:
    """The notices that a new record calls for at once."""
    for event in record.events:
        if kind := _TO_THE_OTHERS.get(type(event)):
            for seat, player in enumerate(game.players):
                if player and seat != getattr(event, "seat", None):
                    yield notice(game, player, kind, record.version)
        match event:
            case m.TurnTimedOut(seat) if player := game.players[seat]:
                yield notice(game, player, "timed_out", record.version)
            case m.GameStarted() if record.version > 1:
                # In the record that starts a game, the actor's seat is still a chair.
                for chair, player in enumerate(game.private.players):
                    if player and chair != record.actor.seat:
                        yield notice(game, player, "game_started", record.version)
