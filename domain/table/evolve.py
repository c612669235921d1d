"""The one fold: a record's events, applied to a table."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from domain.messages import Event, Seat
from domain.ruleset import with_item
from domain.table import messages as m
from domain.table.state import DAY, Adjustment, Chair, Dispute, Step, Table, Takeback


def advance(table: Table, time: int, actor: m.Actor, events: Sequence[Event]) -> Table:
    """The table one version on."""
    version, game, back_to, moved = table.version + 1, table.game, None, False
    time_left = None if table.deadline is None else table.deadline - (table.held_at or time)
    evolve = table.rules.evolve
    for event in events:
        reducer = _REDUCERS.get(type(event))
        if reducer is None:
            game, moved = evolve(game, event), True
            continue
        table = _hold(reducer(replace(table, game=game, time=time), event))
        game, evolve = table.game, table.rules.evolve
        if isinstance(event, (m.TakenBack, m.GameRewound)):
            back_to = event.to
    if moved and (table.takeback or table.pause_asked_by):
        # A request was about the position as it stood, so moving on turns it down.
        table = replace(table, takeback=None, pause_asked_by=())
    seat = table.rules.to_act(game) if table.status == "playing" else None
    if seat != table.seat:
        table = _begin_turn(table, seat, time)
    step = Step(version, actor, tuple(events), table.chairs, time_left, back_to, table.history)
    return replace(table, version=version, time=time, game=game, history=step)


def _begin_turn(table: Table, seat: Seat | None, time: int) -> Table:
    if table.seat is not None and table.chairs[table.seat].until == "turn":
        table = _chair(table, table.seat, bot=None, until=None)
    clock, deadline = table.settings.clock, None
    if clock and seat is not None:
        deadline = max(time, table.chairs[seat].away_until) + clock.turn_seconds * 1000
    return replace(
        table,
        seat=seat,
        turn=table.version + 1,
        turn_began_at=time,
        deadline=deadline,
        credited_until=time,
        held_at=None if table.held_at is None else time,
    )


def _hold(table: Table) -> Table:
    """Stops the clock for a pause or a dispute, and afterwards gives that time back."""
    held = table.paused or table.dispute is not None
    if held and table.held_at is None:
        return replace(table, held_at=table.time)
    if not held and table.held_at is not None:
        return replace(_extend(table, table.time - table.held_at), held_at=None)
    return table


def _extend(table: Table, milliseconds: int) -> Table:
    return table if table.deadline is None else replace(table, deadline=table.deadline + milliseconds)


def _chair(table: Table, seat: Seat, **changes: Any) -> Table:
    return replace(table, chairs=with_item(table.chairs, seat, replace(table.chairs[seat], **changes)))


def _game_created(table: Table, event: m.GameCreated) -> Table:
    days = event.settings.clock.vacation_days if event.settings.clock else 0
    chairs = tuple(
        Chair("bot", bot=seat.removeprefix("bot:"))
        if seat.startswith("bot:")
        else Chair("open" if seat == "open" else "player", vacation_days=days)
        for seat in event.seats
    )
    return replace(
        table,
        chairs=chairs,
        seating=tuple(range(len(chairs))),
        settings=event.settings,
        commitment=event.commitment,
        entropy=event.entropy,
        fixed=event.fixed,
        parent=event.parent,
        created_at=table.time,
    )


def _setup_recorded(table: Table, event: m.SetupRecorded) -> Table:
    return replace(table, setup=event.setup, rules=table.rules.configured(event.setup.components or {}))


def _game_started(table: Table, event: m.GameStarted) -> Table:
    return replace(
        table,
        status="playing",
        started=table.version + 1,
        seating=event.seating,
        chairs=tuple(table.chairs[chair] for chair in event.seating),
        game=table.rules.empty(len(table.chairs)),
    )


def _game_ended(table: Table, event: m.GameEnded) -> Table:
    return replace(table, status="finished", result=event, takeback=None, paused=False, pause_asked_by=())


def _gave_up(table: Table, event: m.PlayerResigned | m.PlayerForfeited) -> Table:
    return replace(_chair(table, event.seat, resigned=True), takeback=None, pause_asked_by=())


def _player_returned(table: Table, event: m.PlayerReturned) -> Table:
    table = _chair(table, event.seat, bot=None, until=None)
    return replace(table, seat=None) if table.seat == event.seat else table


def _takeback_asked(table: Table, event: m.TakebackAsked) -> Table:
    others = tuple(seat for seat in table.people if seat != event.seat)
    return replace(table, takeback=Takeback(event.seat, event.to, others))


def _takeback_answered(table: Table, event: m.TakebackAnswered) -> Table:
    if table.takeback is None or not event.agreed:
        return replace(table, takeback=None)
    waiting_for = tuple(seat for seat in table.takeback.waiting_for if seat != event.seat)
    return replace(table, takeback=replace(table.takeback, waiting_for=waiting_for))


def _taken_back(table: Table, event: m.TakenBack) -> Table:
    undone = next(step for step in table.line() if step.version > event.to)
    table = replace(
        table,
        game=table.game_at(event.to),
        takeback=None,
        bots_took_back=table.bots_took_back or event.consent == "bots",
    )
    if event.consent != "none" or table.seat == event.seat or undone.time_left is None:
        return table
    # The old clock runs on, or moving and taking it back would buy time for ever.
    return replace(_begin_turn(table, event.seat, table.time), deadline=table.time + undone.time_left)


def _vacation_taken(table: Table, event: m.VacationTaken) -> Table:
    chair = table.chairs[event.seat]
    away_until = max(table.time, chair.away_until) + event.days * DAY
    table = _chair(table, event.seat, vacation_days=chair.vacation_days - event.days, away_until=away_until)
    return _extend(table, event.days * DAY) if table.seat == event.seat else table


def _dispute_opened(table: Table, event: m.DisputeOpened) -> Table:
    dispute = Dispute(event.seat, event.version, event.reason, table.time)
    return replace(table, dispute=dispute, disputes_by=(*table.disputes_by, event.seat), takeback=None)


def _game_rewound(table: Table, event: m.GameRewound) -> Table:
    chairs = tuple(map(_rewound_chair, table.chairs, table.chairs_at(event.to)))
    game = table.game_at(event.to)
    return replace(table, status="playing", result=None, game=game, chairs=chairs, seat=None)


def _rewound_chair(now: Chair, then: Chair) -> Chair:
    """Undoes a later resignation, forfeit or timeout, but not a vacation or a return to the table."""
    if then.resigned or then.kind == "bot" or then.until == now.until == "return":
        return replace(now, resigned=then.resigned, bot=then.bot, until=then.until)
    return replace(now, resigned=False, bot=None, until=None)


def _score_adjusted(table: Table, event: m.ScoreAdjusted) -> Table:
    adjustment = Adjustment(event.seat, event.points, event.reason, table.version + 1)
    return replace(table, adjustments=(*table.adjustments, adjustment))


_REDUCERS: dict[type, Callable[[Table, Any], Table]] = {
    m.GameCreated: _game_created,
    m.SetupRecorded: _setup_recorded,
    m.PlayerJoined: lambda table, event: _chair(table, event.chair, kind="player", entropy=event.entropy),
    m.PlayerLeft: lambda table, event: _chair(table, event.chair, kind="open", entropy=""),
    m.GameStarted: _game_started,
    m.GameEnded: _game_ended,
    m.PlayerResigned: _gave_up,
    m.PlayerForfeited: _gave_up,
    m.SeatTakenOver: lambda table, event: _chair(table, event.seat, bot=event.bot, until=event.until),
    m.PlayerReturned: _player_returned,
    m.TakebackAsked: _takeback_asked,
    m.TakebackAnswered: _takeback_answered,
    m.TakenBack: _taken_back,
    m.PauseAsked: lambda table, event: replace(table, pause_asked_by=(*table.pause_asked_by, event.seat)),
    m.PauseDeclined: lambda table, event: replace(table, pause_asked_by=()),
    m.GamePaused: lambda table, event: replace(table, paused=True, pause_asked_by=(), takeback=None),
    m.GameResumed: lambda table, event: replace(table, paused=False),
    m.VacationTaken: _vacation_taken,
    m.TurnTimedOut: lambda table, event: table,
    m.DowntimeCredited: lambda table, event: replace(
        _extend(table, event.milliseconds), credited_until=table.time
    ),
    m.DisputeOpened: _dispute_opened,
    m.DisputeClosed: lambda table, event: replace(table, dispute=None),
    m.GameRewound: _game_rewound,
    m.ScoreAdjusted: _score_adjusted,
}
