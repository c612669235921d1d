"""Whose turn it is and until when, as events change it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from msgspec.structs import replace

from domain.messages import Seat
from domain.table.state import Step, Table, Turn


def follow(table: Table, acting: Sequence[Seat], time: int, ended: Seat | None) -> Table:
    """Ends the turn of `ended` and of each seat that no longer acts, and begins those that are due."""
    kept, held = {}, 0 if table.held_at is None else time - table.held_at
    for turn in table.turns:
        seat, chair = turn.seat, table.chairs[turn.seat]
        if seat in acting and seat != ended:
            kept[seat] = _later(turn, held)
        elif chair.until == "turn":
            table = table.with_chair(seat, bot=None, until=None)
        elif seat in acting and turn.borrowed:
            kept[seat] = Turn(seat, table.version + 1, time, turn.deadline, turn.borrowed - 1)
    turns = tuple([kept.get(seat) or _fresh(table, seat, time) for seat in acting])
    held_at = None if table.held_at is None else time
    return _with_turns(table, turns, credited_until=table.credited_until if kept else time, held_at=held_at)


def _fresh(table: Table, seat: Seat, time: int) -> Turn:
    clock = table.settings.clock
    deadline = max(time, table.chairs[seat].away_until) + clock.turn_seconds * 1000 if clock else None
    return Turn(seat, table.version + 1, time, deadline)


def _later(turn: Turn, milliseconds: int) -> Turn:
    return turn if turn.deadline is None else replace(turn, deadline=turn.deadline + milliseconds)


def _with_turns(table: Table, turns: tuple[Turn, ...], **changes: int | None) -> Table:
    if not turns:
        return replace(
            table, turns=(), on_turn=(), seat=None, turn=table.version + 1, deadline=None, **changes
        )
    first, seats = turns[0], tuple([turn.seat for turn in turns])
    if len(turns) > 1:
        first = next((turn for turn in turns if table.chairs[turn.seat].bot), first)
    return replace(
        table,
        turns=turns,
        on_turn=seats,
        seat=first.seat,
        turn=first.since,
        turn_began_at=first.began_at,
        deadline=first.deadline,
        **changes,
    )


def without(table: Table, seats: Collection[Seat]) -> Table:
    """Drops the seats' turns, so that each one that still acts gets its full time again."""
    return _with_turns(table, tuple(turn for turn in table.turns if turn.seat not in seats))


def extend(table: Table, milliseconds: int, seat: Seat | None = None) -> Table:
    """Moves one seat's deadline, or every deadline."""
    if not table.turns:
        return table if table.deadline is None else replace(table, deadline=table.deadline + milliseconds)
    turns = (_later(turn, milliseconds) if seat in (None, turn.seat) else turn for turn in table.turns)
    return _with_turns(table, tuple(turns))


def hold(table: Table) -> Table:
    """Stops the clock for a pause or a dispute, and afterwards gives that time back."""
    held = table.paused or table.dispute is not None
    if held and table.held_at is None:
        return replace(table, held_at=table.time)
    if not held and table.held_at is not None:
        return replace(extend(table, table.time - table.held_at), held_at=None, released_at=table.time)
    return table


def time_left(table: Table, turn: Turn | None, time: int) -> int | None:
    if turn is None or turn.deadline is None:
        return None
    away_until = table.chairs[turn.seat].away_until if table.table_version > 1 else 0
    return turn.deadline - max(table.held_at or time, away_until)


def run_on(table: Table, seat: Seat, undone: Iterable[Step]) -> Table:
    """After a takeback that nobody was asked for, the old clock runs on: else it would buy time for ever.

    `undone` are the steps that were taken back, newest first.
    """
    own = list(takewhile(lambda step: step.actor.seat == seat, undone))
    turn, ends = table.turn_of(seat), sum(step.ended_turn for step in own)
    if turn is not None:
        return (
            _with_turn(table, replace(turn, borrowed=turn.borrowed + ends))
            if table.table_version > 1
            else table
        )
    if not own or (left := own[0 if table.table_version > 1 else -1].time_left) is None:
        return table
    if table.table_version == 1:
        resumed = Turn(seat, table.version + 1, table.time, table.time + left)
        return _with_turn(replace(table, credited_until=table.time), resumed)
    deadline, borrowed = max(table.time, table.chairs[seat].away_until) + left, own[0].borrowed + ends - 1
    resumed = Turn(seat, table.version + 1, table.time, deadline, max(borrowed, 0))
    # Downtime in the turn that goes on again is still owed.
    return _with_turn(replace(table, credited_until=own[0].credited_until), resumed)


def _with_turn(table: Table, turn: Turn) -> Table:
    others = (each for each in table.turns if each.seat != turn.seat)
    return _with_turns(table, tuple(sorted((turn, *others), key=lambda each: each.seat)))
