"""Deadlines, vacations and pauses. The time comes from the record, so replay needs no clock."""

from domain.messages import Event, RuleBroken, Seat
from domain.phrases import phrase, plural
from domain.table import guards, shares
from domain.table import messages as m
from domain.table.ending import STAND_IN, hand_over
from domain.table.state import DAY, DISPUTE_LAPSES_AFTER, Table

NO_RULING = plural(
    "No referee ruled within {n} day.", "No referee ruled within {n} days.", DISPUTE_LAPSES_AFTER // DAY
)


def time_out(table: Table, time: int) -> list[Event]:
    if table.due is None or time < table.due:
        raise RuleBroken("not_due", phrase("No deadline has passed."))
    if table.status == "waiting":
        return (
            shares.called_off(table)
            if table.awaiting_shares
            else [m.TableExpired(), *shares.called_off(table)]
        )
    clock = table.settings.clock
    if clock is None or table.dispute:
        return [m.DisputeClosed("lapsed", str(NO_RULING))]
    # Seats that decide at once and are late together fare alike.
    late = [seat for seat in table.acting if table.deadline_of(seat) == table.due]
    events: list[Event] = []
    for seat in late:
        if clock.on_timeout == "forfeit":
            events += [m.TurnTimedOut(seat), m.PlayerForfeited(seat), *hand_over(table, seat, late)]
        else:
            until: m.Until = "turn" if clock.on_timeout == "bot_turn" else "return"
            events += [m.TurnTimedOut(seat), m.SeatTakenOver(seat, STAND_IN, until)]
    return events


def credit_downtime(table: Table, actor: m.Actor, command: m.CreditDowntime) -> list[Event]:
    if table.turn_deadline is None or command.milliseconds <= 0:
        raise RuleBroken("no_clock", phrase("No clock is running that could be given time."))
    return [m.DowntimeCredited(command.milliseconds)]


def take_vacation(table: Table, actor: m.Actor, command: m.TakeVacation) -> list[Event]:
    guards.playing(table)
    return spend_vacation(table, guards.person(table, actor), command.days)


def spend_vacation(table: Table, seat: Seat, days: int) -> list[Event]:
    left = table.chairs[seat].vacation_days
    if not 1 <= days <= left:
        raise RuleBroken(
            "no_vacation_left",
            plural(
                "You have {n} vacation day left and cannot take {n_days}.",
                "You have {n} vacation days left and cannot take {n_days}.",
                left,
                n_days=days,
            ),
        )
    return [m.VacationTaken(seat, days)]


def return_to_seat(table: Table, actor: m.Actor, command: m.ReturnToSeat) -> list[Event]:
    guards.playing(table)
    seat = guards.person(table, actor)
    if table.chairs[seat].bot is None:
        raise RuleBroken("not_away", phrase("No bot is standing in for you."))
    return [m.PlayerReturned(seat)]


def pause(table: Table, actor: m.Actor, command: m.Pause) -> list[Event]:
    guards.running(table)
    guards.room_in_log(table)
    seat = guards.person(table, actor)
    agreed = set(table.present) <= {seat, *table.pause_asked_by}
    # The last one who had to agree may have run out of time since, so asking again can be enough.
    if seat in table.pause_asked_by and not (agreed and table.table_version > 1):
        raise RuleBroken("already_agreed", phrase("You have already asked for this pause."))
    return [m.PauseAsked(seat), m.GamePaused()] if agreed else [m.PauseAsked(seat)]


def resume(table: Table, actor: m.Actor, command: m.Resume) -> list[Event]:
    seat = guards.person(table, actor)
    if table.paused:
        return [m.GameResumed(seat)]
    if table.pause_asked_by:
        return [m.PauseDeclined(seat)]
    raise RuleBroken("not_paused", phrase("The game is not paused, and nobody has asked for a pause."))
