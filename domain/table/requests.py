"""Requests that end without an answer, as when somebody moves on."""

from collections.abc import Sequence

from domain.messages import Event
from domain.table import messages as m
from domain.table.state import Table


def any_open(table: Table) -> bool:
    if table.takeback or table.pause_asked_by or table.call_off_asked_by:
        return True
    return any(chair.offered or chair.offered_by for chair in table.chairs)


def lapsed(before: Table, after: Table, events: Sequence[Event]) -> list[Event]:
    """One event for each request that the record ends without saying so. The game's end says enough."""
    if before.table_version < 3 or after.result:
        return []
    said, found = set(map(type, events)), list[Event]()
    if before.takeback and not after.takeback and m.TakebackAnswered not in said:
        found.append(m.RequestLapsed("takeback", before.takeback.seat))
    if before.pause_asked_by and not (after.pause_asked_by or said & {m.PauseDeclined, m.GamePaused}):
        found.append(m.RequestLapsed("pause", before.pause_asked_by[0]))
    if before.call_off_asked_by and not after.call_off_asked_by and m.CallOffDeclined not in said:
        found.append(m.RequestLapsed("call_off", before.call_off_asked_by[0]))
    settled = [event.seat for event in events if isinstance(event, m.SeatOfferDeclined | m.SeatSubstituted)]
    for seat, (then, now) in enumerate(zip(before.chairs, after.chairs, strict=True)):
        if (then.offered or then.offered_by) and not (now.offered or now.offered_by or seat in settled):
            found.append(m.RequestLapsed("substitute", seat))
    return found
