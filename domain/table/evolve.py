"""The one fold: a record's events, applied to a table."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from domain.messages import Event, Seat
from domain.ruleset import with_item
from domain.table import messages as m
from domain.table import takebacks, turns
from domain.table.state import DAY, Adjustment, Chair, Dispute, Ruling, Step, Table, Takeback

_SHARES_DUE_WITHIN = 7 * DAY
"""In a game without a clock."""


def advance(table: Table, time: int, actor: m.Actor, events: Sequence[Event]) -> Table:
    """The table one version on."""
    version, game, back_to, moved, at_table = table.version + 1, table.game, None, False, False
    last, mover, credited_until = table.history, actor.seat, table.credited_until
    stands_on = last if last is None or last.moved else last.stands_on
    turn = table.turns[0] if len(table.turns) == 1 else table.turn_of(mover)
    time_left = None if table.deadline is None else turns.time_left(table, turn, time)
    if mover is not None and actor.role == "player":
        chair = table.chairs[mover]
        if chair.timed_out or chair.offered_by or (chair.key and not actor.signed):
            table = _heard_from(table, mover, actor.signed, events)
    evolve = table.rules.evolve
    for event in events:
        reducer = _REDUCERS.get(type(event))
        if reducer is None:
            game, moved = evolve(game, event), True
            continue
        if isinstance(event, (m.TakenBack, m.GameRewound)):
            back_to, stands_on = event.to, _standing_at(table, event)
        table = turns.hold(reducer(replace(table, game=game, time=time), event))
        game, evolve, at_table = table.game, table.rules.evolve, True
    if moved and (table.takeback or table.pause_asked_by or table.call_off_asked_by):
        # A request was about the position as it stood, so moving on turns it down.
        table = _without_requests(table)
    acting = table.rules.acting(game) if table.status == "playing" else ()
    dealt = version == table.started
    ended = moved and not dealt and (mover not in acting or table.rules.ends_turn(events))
    if acting != table.on_turn or (at_table and len(acting) > 1) or (ended and table.table_version > 1):
        table = turns.follow(table, acting, time, mover if ended else None)
    step = Step(
        version,
        actor,
        tuple(events),
        table.chairs,
        time_left,
        back_to,
        last,
        game,
        table.adjustments,
        moved or dealt,
        stands_on,
        ended,
        turn.borrowed if turn else 0,
        credited_until,
        time,
    )
    return replace(table, version=version, time=time, game=game, history=step)


def _heard_from(table: Table, seat: Seat, signed: bool, events: Sequence[Event]) -> Table:
    """Counts an unsigned command, and notes that a player who had vanished is back."""
    chair, first = table.chairs[seat], type(events[0]) if events else None
    if first is m.SeatSubstituted:
        return table
    if chair.key and not signed and first is not m.KeyReplaced:
        table = table.with_chair(seat, unsigned=chair.unsigned + 1)
    missed = chair.timed_out or (chair.offered_by and table.table_version > 2)
    if missed and seat not in chair.offered_by and first is not m.SeatOffered:
        table = table.with_chair(seat, offered_by=(), offered=False)
    return table.with_chair(seat, timed_out=0)


def _standing_at(table: Table, event: m.TakenBack | m.GameRewound) -> Step:
    """The deal or the move that play goes on from."""
    # A takeback stays on the line of play, so it need not pass the records that were undone before.
    steps = table.moves() if isinstance(event, m.TakenBack) else table.steps()
    return next(next(step for step in steps if step.version <= event.to).moves())


def _without_requests(table: Table) -> Table:
    return replace(table, takeback=None, pause_asked_by=(), call_off_asked_by=())


def _game_created(table: Table, event: m.GameCreated) -> Table:
    days = event.settings.clock.vacation_days if event.settings.clock else 0
    chairs = tuple(
        Chair("bot", bot=seat.removeprefix("bot:"))
        if seat.startswith("bot:")
        else Chair("open", vacation_days=days)
        if seat == "open"
        else Chair("player", vacation_days=days, key=event.key, commitment=event.share_commitment)
        for seat in event.seats
    )
    table = replace(
        table,
        rules=table.rules.with_variant(event.settings.variant),
        table_version=event.table_version,
        chairs=chairs,
        seating=tuple(range(len(chairs))),
        settings=event.settings,
        commitment=event.commitment,
        entropy=event.entropy,
        fixed=event.fixed,
        components_hash=event.components_hash,
        parent=event.parent,
        created_at=table.time,
    )
    return _ask_for_shares(table)


def _ask_for_shares(table: Table) -> Table:
    if not table.awaiting_shares:
        return table
    clock = table.settings.clock
    deadline = table.time + (clock.turn_seconds * 1000 if clock else _SHARES_DUE_WITHIN)
    return replace(table, deadline=deadline, credited_until=table.time)


def _player_joined(table: Table, event: m.PlayerJoined) -> Table:
    seated = table.with_chair(
        event.chair, kind="player", entropy=event.entropy, key=event.key, commitment=event.share_commitment
    )
    return _ask_for_shares(seated)


def _chair_emptied(table: Table, event: m.PlayerLeft | m.PlayerUnseated) -> Table:
    empty = Chair("open", vacation_days=table.settings.clock.vacation_days if table.settings.clock else 0)
    return replace(table, chairs=with_item(table.chairs, event.chair, empty), deadline=None)


def _key_replaced(table: Table, event: m.KeyReplaced) -> Table:
    in_doubt = table.chairs[event.seat].key_replaced or not (event.by_old_key or event.first)
    return table.with_chair(event.seat, key=event.key, key_replaced=in_doubt)


def _setup_recorded(table: Table, event: m.SetupRecorded) -> Table:
    rules = table.rules.configured(event.setup.components or {}).with_variant(table.settings.variant)
    return replace(table, setup=event.setup, rules=rules)


def _game_started(table: Table, event: m.GameStarted) -> Table:
    return replace(
        table,
        status="playing",
        started=table.version + 1,
        deadline=None,
        seating=event.seating,
        chairs=tuple(table.chairs[chair] for chair in event.seating),
        game=table.rules.empty(len(table.chairs)),
    )


def _game_ended(table: Table, event: m.GameEnded) -> Table:
    chairs = tuple(replace(chair, offered=False, offered_by=()) for chair in table.chairs)
    ended = replace(table, status="finished", result=event, paused=False, deadline=None, chairs=chairs)
    return _without_requests(ended)


def _gave_up(table: Table, event: m.PlayerResigned | m.PlayerForfeited | m.PlayerRemoved) -> Table:
    return _without_requests(table.with_chair(event.seat, resigned=True, offered=False, offered_by=()))


def _turn_timed_out(table: Table, event: m.TurnTimedOut) -> Table:
    if table.table_version == 1:
        return table
    since = table.chairs[event.seat].timed_out or table.time
    return replace(table.with_chair(event.seat, timed_out=since), takeback=None)


def _seat_taken_over(table: Table, event: m.SeatTakenOver) -> Table:
    if table.table_version > 2 and table.takeback and event.seat in table.takeback.waiting_for:
        table = replace(table, takeback=None)  # Its answer would never come.
    return table.with_chair(event.seat, bot=event.bot, until=event.until)


def _player_returned(table: Table, event: m.PlayerReturned) -> Table:
    table, asked = table.with_chair(event.seat, bot=None, until=None), table.takeback
    if asked and table.table_version > 1 and event.seat not in (asked.seat, *asked.waiting_for):
        table = replace(table, takeback=replace(asked, waiting_for=(*asked.waiting_for, event.seat)))
    return turns.without(table, [event.seat])


def _seat_substituted(table: Table, event: m.SeatSubstituted) -> Table:
    then = table.chairs[event.seat]
    now = replace(then, bot=None, until=None, timed_out=0, offered=False, offered_by=(), away_until=0)
    now = replace(now, key=event.key, substituted=table.version + 1)
    table = replace(_without_requests(table), chairs=with_item(table.chairs, event.seat, now))
    return turns.without(table, [event.seat])


def _takeback_asked(table: Table, event: m.TakebackAsked) -> Table:
    return replace(table, takeback=Takeback(event.seat, event.to, takebacks.to_ask(table, event.seat)))


def _takeback_answered(table: Table, event: m.TakebackAnswered) -> Table:
    if table.takeback is None or not event.agreed:
        return replace(table, takeback=None)
    waiting_for = tuple(seat for seat in table.takeback.waiting_for if seat != event.seat)
    return replace(table, takeback=replace(table.takeback, waiting_for=waiting_for))


def _taken_back(table: Table, event: m.TakenBack) -> Table:
    seat, undone = event.seat, takewhile(lambda step: step.version > event.to, table.moves())
    table = replace(table, game=_standing_at(table, event).game, takeback=None)
    if table.table_version == 1:
        table = replace(table, bots_took_back=table.bots_took_back or event.consent == "bots")
        return turns.run_on(table, seat, undone) if event.consent == "none" else table
    if event.consent == "bots" and seat not in table.helped:
        table = replace(table, helped=(*table.helped, seat))
    if event.consent != "none" and takebacks.to_ask(table, seat):
        return turns.without(table, table.present)
    return turns.run_on(table, seat, undone)


def _vacation_taken(table: Table, event: m.VacationTaken) -> Table:
    chair = table.chairs[event.seat]
    away_until = max(table.time, chair.away_until) + event.days * DAY
    table = table.with_chair(
        event.seat, vacation_days=chair.vacation_days - event.days, away_until=away_until
    )
    return turns.extend(table, event.days * DAY, event.seat)


def _dispute_opened(table: Table, event: m.DisputeOpened) -> Table:
    dispute = Dispute(event.seat, event.version, event.reason, table.time)
    return replace(table, dispute=dispute, disputes_by=(*table.disputes_by, event.seat), takeback=None)


def _ruled(table: Table, event: m.DisputeClosed | m.Ruled) -> Table:
    if event.outcome == "withdrawn":
        return replace(table, dispute=None)
    ruling = Ruling(table.version + 1, event.outcome, event.reason)
    return replace(table, dispute=None, rulings=(*table.rulings, ruling))


def _game_rewound(table: Table, event: m.GameRewound) -> Table:
    then = next(step for step in table.steps() if step.version == event.to)
    chairs = tuple(map(_rewound_chair, table.chairs, then.chairs))
    if table.table_version > 1:
        table = replace(_without_requests(table), adjustments=then.adjustments)
    table = replace(table, status="playing", result=None, game=then.game, chairs=chairs)
    return turns.without(table, table.on_turn)


def _rewound_chair(now: Chair, then: Chair) -> Chair:
    """Undoes a later resignation, forfeit or timeout, but not a vacation or a return to the table."""
    if then.resigned or (now.timed_out and not then.timed_out):
        now = replace(now, timed_out=0, offered=False, offered_by=())
    if then.resigned or then.kind == "bot" or then.until == now.until == "return":
        return replace(now, resigned=then.resigned, bot=then.bot, until=then.until)
    return replace(now, resigned=False, bot=None, until=None)


def _score_adjusted(table: Table, event: m.ScoreAdjusted) -> Table:
    adjustment = Adjustment(event.seat, event.points, event.reason, table.version + 1)
    return replace(table, adjustments=(*table.adjustments, adjustment))


_REDUCERS: dict[type, Callable[[Table, Any], Table]] = {
    m.GameCreated: _game_created,
    m.SetupRecorded: _setup_recorded,
    m.PlayerJoined: _player_joined,
    m.PlayerLeft: _chair_emptied,
    m.PlayerUnseated: _chair_emptied,
    m.ShareRevealed: lambda table, event: table.with_chair(event.chair, share=event.share),
    m.SharesWithheld: lambda table, event: table,
    m.TableExpired: lambda table, event: table,
    m.KeyReplaced: _key_replaced,
    m.GameStarted: _game_started,
    m.GameEnded: _game_ended,
    m.PlayerResigned: _gave_up,
    m.PlayerForfeited: _gave_up,
    m.PlayerRemoved: _gave_up,
    m.CallOffAsked: lambda table, event: replace(
        table, call_off_asked_by=(*table.call_off_asked_by, event.seat)
    ),
    m.CallOffDeclined: lambda table, event: replace(table, call_off_asked_by=()),
    m.SeatOffered: lambda table, event: table.with_chair(
        event.seat, offered_by=(*table.chairs[event.seat].offered_by, event.by)
    ),
    m.SeatOfferDeclined: lambda table, event: table.with_chair(event.seat, offered_by=(), offered=False),
    m.SeatOpened: lambda table, event: table.with_chair(event.seat, offered=True),
    m.SeatSubstituted: _seat_substituted,
    m.SeatTakenOver: _seat_taken_over,
    m.PlayerReturned: _player_returned,
    m.TakebackAsked: _takeback_asked,
    m.TakebackAnswered: _takeback_answered,
    m.TakenBack: _taken_back,
    m.RequestLapsed: lambda table, event: table,
    m.PauseAsked: lambda table, event: replace(table, pause_asked_by=(*table.pause_asked_by, event.seat)),
    m.PauseDeclined: lambda table, event: replace(table, pause_asked_by=()),
    m.GamePaused: lambda table, event: replace(table, paused=True, pause_asked_by=(), takeback=None),
    m.GameResumed: lambda table, event: replace(table, paused=False),
    m.VacationTaken: _vacation_taken,
    m.TurnTimedOut: _turn_timed_out,
    m.DowntimeCredited: lambda table, event: replace(
        turns.extend(table, event.milliseconds), credited_until=table.time
    ),
    m.DisputeOpened: _dispute_opened,
    m.DisputeClosed: _ruled,
    m.Ruled: _ruled,
    m.GameRewound: _game_rewound,
    m.ScoreAdjusted: _score_adjusted,
}
