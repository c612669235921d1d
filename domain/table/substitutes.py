"""Passing a seat to another person in the middle of a game."""

from domain.messages import Event, RuleBroken
from domain.table import guards
from domain.table import messages as m
from domain.table.state import Chair, Table


def offer_seat(table: Table, actor: m.Actor, wish: m.OfferSeat) -> list[Event]:
    guards.playing(table)
    guards.room_in_log(table)
    by, seat = guards.person(table, actor), guards.person_in(table, wish.seat)
    chair = table.chairs[seat]
    if not wish.agree:
        if not (by == seat if chair.offered else chair.offered_by):
            raise RuleBroken("not_offered", "There is no offer of that seat that you could turn down.")
        return [m.SeatOfferDeclined(seat, by)]
    agreed = set(table.present) <= {seat, by, *chair.offered_by}
    # The last one who had to agree may have run out of time since, so agreeing again can be enough.
    if chair.offered or (by in chair.offered_by and not agreed):
        raise RuleBroken("already_agreed", "You need not agree to that again.")
    if not (by == seat or seat in chair.offered_by or _has_vanished(table, chair)):
        sentence = "That takes a referee, unless the player has been silent for a whole turn after a timeout."
        raise RuleBroken("not_vanished", sentence)
    return [m.SeatOffered(seat, by), m.SeatOpened(seat)] if agreed else [m.SeatOffered(seat, by)]


def _has_vanished(table: Table, chair: Chair) -> bool:
    """One missed deadline is not enough, or an opponent could hand the seat to a friend at once."""
    clock = table.settings.clock
    return bool(clock and chair.timed_out and table.time >= chair.timed_out + clock.turn_seconds * 1000)
