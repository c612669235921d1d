"""What the server does for a player who cannot act: one who is suspended, or on vacation."""

from domain.messages import Event, RuleBroken, Seat
from domain.phrases import phrase
from domain.table import clocks, guards
from domain.table import messages as m
from domain.table.ending import STAND_IN
from domain.table.state import Table


def _person(table: Table, seat: Seat) -> Seat:
    if table.table_version < 3:
        raise RuleBroken("old_table", phrase("This game's table is too old to offer that."))
    return guards.person_in(table, seat)


def stand_in(table: Table, actor: m.Actor, command: m.StandIn) -> list[Event]:
    seat = _person(table, command.seat)
    guards.playing(table)
    if table.chairs[seat].until == "return":
        raise RuleBroken("bot_in_seat", phrase("A bot is standing in for that player already."))
    taken = m.SeatTakenOver(seat, STAND_IN, "return")
    # Nobody would be left to end the pause.
    return [taken, m.GameResumed(seat)] if table.paused and set(table.present) <= {seat} else [taken]


def give_seat_back(table: Table, actor: m.Actor, command: m.GiveSeatBack) -> list[Event]:
    seat = _person(table, command.seat)
    guards.playing(table)
    if not is_held_by_server(table, seat):
        raise RuleBroken("not_away", phrase("The server has put no bot in that seat."))
    return [m.PlayerReturned(seat)]


def is_held_by_server(table: Table, seat: Seat) -> bool:
    """Whether the bot in a seat came by `stand_in`, and not because its player ran out of time."""
    taken = m.SeatTakenOver(seat, STAND_IN, "return")
    by = (step.actor for step in table.steps() if taken in step.events)
    return table.chairs[seat].until == "return" and next(by, None) == m.SERVER


def carry_vacation(table: Table, actor: m.Actor, command: m.CarryVacation) -> list[Event]:
    seat = _person(table, command.seat)
    if seat not in table.awaiting_shares:
        guards.playing(table)
    return clocks.spend_vacation(table, seat, command.days)
