"""Passing a seat to another person in the middle of a game."""

from domain.messages import Event, RuleBroken
from domain.table import guards
from domain.table import messages as m
from domain.table.state import Table


def offer_seat(table: Table, actor: m.Actor, wish: m.OfferSeat) -> list[Event]:
    guards.playing(table)
    guards.room_in_log(table)
    by, seat = guards.person(table, actor), guards.person_in(table, wish.seat)
    chair = table.chairs[seat]
    if not wish.agree:
        if not (by == seat if chair.offered else chair.offered_by):
            raise RuleBroken("not_offered", "There is no offer of that seat that you could turn down.")
        return [m.SeatOfferDeclined(seat, by)]
    if chair.offered or by in chair.offered_by:
        raise RuleBroken("already_agreed", "You need not agree to that again.")
    if not (by == seat or chair.timed_out or seat in chair.offered_by):
        sentence = "Only a player who has run out of time can lose their seat without a referee's ruling."
        raise RuleBroken("not_vanished", sentence)
    agreed = set(table.present) <= {seat, by, *chair.offered_by}
    return [m.SeatOffered(seat, by), m.SeatOpened(seat)] if agreed else [m.SeatOffered(seat, by)]
