"""Passing a seat to another person, or to a bot, in the middle of a game."""

from domain.messages import Event, RuleBroken, Seat
from domain.phrases import phrase, plural
from domain.table import guards
from domain.table import messages as m
from domain.table.ending import STAND_IN
from domain.table.state import DAY, OVERDUE_AFTER, Table


def offer_seat(table: Table, actor: m.Actor, command: m.OfferSeat) -> list[Event]:
    guards.playing(table)
    guards.room_in_log(table)
    by, seat = guards.person(table, actor), guards.person_in(table, command.seat)
    chair = table.chairs[seat]
    if not command.agree:
        if not (by == seat if chair.offered else chair.offered_by):
            raise RuleBroken(
                "not_offered", phrase("There is no offer of that seat that you could turn down.")
            )
        return [m.SeatOfferDeclined(seat, by)]
    agreed = set(table.present) <= {seat, by, *chair.offered_by}
    # The last one who had to agree may have run out of time since, so agreeing again can be enough.
    if chair.offered or (by in chair.offered_by and not agreed):
        raise RuleBroken("already_agreed", phrase("You need not agree to that again."))
    if not (by == seat or seat in chair.offered_by or _has_vanished(table, seat)):
        sentence = phrase(
            "That takes a referee, unless the player has been silent for a whole turn after a timeout."
        )
        if _can_be_overdue(table):
            sentence = plural(
                "That takes a referee, unless the player's turn has lasted {n} day.",
                "That takes a referee, unless the player's turn has lasted {n} days.",
                OVERDUE_AFTER // DAY,
            )
        raise RuleBroken("not_vanished", sentence)
    return [m.SeatOffered(seat, by), m.SeatOpened(seat)] if agreed else [m.SeatOffered(seat, by)]


def _has_vanished(table: Table, seat: Seat) -> bool:
    """One missed deadline is not enough, or an opponent could hand the seat to a friend at once."""
    clock, timed_out = table.settings.clock, table.chairs[seat].timed_out
    if clock is None:
        return bool(timed_out) or table.is_overdue(seat)
    return bool(timed_out) and table.time >= timed_out + clock.turn_seconds * 1000


def _can_be_overdue(table: Table) -> bool:
    return table.settings.clock is None and table.table_version > 2


def replace_with_bot(table: Table, actor: m.Actor, command: m.ReplaceWithBot) -> list[Event]:
    """One player's word is enough: the others may have vanished too, and the seat can be taken back."""
    guards.running(table)
    by, seat = guards.person(table, actor), guards.person_in(table, command.seat)
    if not _can_be_overdue(table):
        if table.settings.clock:
            raise RuleBroken("not_vanished", phrase("This game has a clock to do that."))
        raise RuleBroken("not_vanished", phrase("This game began under rules that do not offer that."))
    if by == seat or not table.is_overdue(seat):
        sentence = plural(
            "A bot can replace another player once their turn has lasted {n} day.",
            "A bot can replace another player once their turn has lasted {n} days.",
            OVERDUE_AFTER // DAY,
        )
        raise RuleBroken("not_vanished", sentence)
    return [m.TurnTimedOut(seat), m.SeatTakenOver(seat, STAND_IN, "return")]
