"""Which notices a game's position and its records call for, as tasks for the outbox."""

from collections.abc import Iterator

from app.games.game import Game
from app.platform.store.outbox import Task
from domain.messages import Seat
from domain.table import messages as m
from domain.table.state import DAY, Table, Turn
from replays.log.record import Record

VACATION_WARNING_MS = DAY // 2
OVERDUE_WARNING_MS = 3 * DAY
_MOMENT_MS = 5000
"""Time for a client to reveal a share, or for a league to seat its players, before anyone is asked to."""

_TO_THE_OTHERS: dict[type, str] = {
    m.TakebackAsked: "takeback_asked",
    m.DisputeOpened: "dispute_opened",
    m.DisputeClosed: "dispute_ruled",
    m.Ruled: "dispute_ruled",
    m.PauseAsked: "pause_asked",
    m.CallOffAsked: "call_off_asked",
    m.SeatOffered: "seat_offered",
}
"""By event, the notice for everyone but the player who caused it."""


def notice(game: Game, player: str, kind: str, mark: int) -> Task:
    """`mark` is the version that caused the notice, or the time that it is about."""
    return Task("notices", "notify", game.id, (player, kind, str(mark)))


def standing(game: Game) -> dict[Task, int]:
    """The notices that the game's present state calls for, and when each is due."""
    table = game.table
    if table.status == "waiting":
        return dict(_before_the_deal(game))
    return dict(_in_play(game)) if table.status == "playing" else {}


def _before_the_deal(game: Game) -> Iterator[tuple[Task, int]]:
    table, private = game.table, game.private
    kind = "rematch_asked" if private.rematch_of else "challenge"
    for player in private.invited:
        if player and player not in private.players:
            yield notice(game, player, kind, 1), table.created_at + (_MOMENT_MS if private.league else 0)
    if not table.awaiting_shares:
        return
    filled = next((step.version for step in table.steps() if m.PlayerJoined in map(type, step.events)), 1)
    for seat in table.awaiting_shares:
        if player := game.players[seat]:
            yield notice(game, player, "share_needed", filled), table.time + _MOMENT_MS
            yield from _reminder(game, player, seat)


def _in_play(game: Game) -> Iterator[tuple[Task, int]]:
    table, players = game.table, game.players
    for turn in table.turns if table.acting else ():
        if not table.chairs[turn.seat].bot and (player := players[turn.seat]):
            if not _began_by_own_move(table, turn):
                yield notice(game, player, "your_turn", turn.since), turn.began_at
            yield from _reminder(game, player, turn.seat)
            if overdue_at := table.overdue_at(turn.seat):
                for seat in table.people:
                    when = overdue_at - OVERDUE_WARNING_MS * (seat == turn.seat)
                    yield notice(game, players[seat] or "", "turn_overdue", overdue_at), when
    for player, chair in zip(players, table.chairs, strict=True):
        if player and chair.away_until > table.time:
            ending = notice(game, player, "vacation_ending", chair.away_until)
            yield ending, chair.away_until - VACATION_WARNING_MS


def _began_by_own_move(table: Table, turn: Turn) -> bool:
    """The reply to that move has told the player already."""
    step = table.step_at(turn.since)
    if step is None or not step.moved or step.version <= table.started:
        return False
    return (step.actor.role, step.actor.seat) == ("player", turn.seat)


def _reminder(game: Game, player: str, seat: Seat) -> Iterator[tuple[Task, int]]:
    clock, deadline = game.table.settings.clock, game.table.deadline_of(seat)
    if clock and deadline and clock.reminder_seconds:
        yield notice(game, player, "deadline_near", deadline), deadline - clock.reminder_seconds * 1000


def caused(game: Game, record: Record) -> Iterator[Task]:
    """The notices that a new record calls for at once."""
    table = game.table
    # Before the deal, a record numbers players by chair (where they joined), not by seat.
    players = game.players if 0 < table.started < record.version else game.private.players

    def to_all(kind: str, but: Seat | None = None) -> Iterator[Task]:
        told = (player for seat, player in enumerate(players) if player and seat != but)
        return (notice(game, player, kind, record.version) for player in told)

    for event in record.events:
        if kind := _TO_THE_OTHERS.get(type(event)):
            yield from to_all(kind, but=record.actor.seat)
        match event:
            case m.GameEnded():
                yield from to_all("game_over")
            case m.KeyReplaced():
                # The seat's owner is told too: if they did not do it, somebody else has their token.
                yield from to_all("key_replaced", but=event.seat if event.by_old_key else None)
            case m.RequestLapsed():
                yield from to_all(
                    "request_lapsed", record.actor.seat if record.actor.role == "player" else None
                )
            case m.DisputeOpened():
                yield Task("notices", "tell_referees", game.id, (str(record.version),))
            case m.TurnTimedOut(seat) if player := players[seat]:
                yield notice(game, player, "timed_out", record.version)
            case m.GameStarted() if record.version > 1:
                # A league seats its players for them, so even the last to sit down has not seen the start.
                yield from to_all("game_started", but=None if game.private.league else record.actor.seat)
