"""Conditions that several commands share."""

from domain.messages import RuleBroken, Seat
from domain.phrases import phrase, plural
from domain.table.messages import Actor
from domain.table.state import Table

LONGEST_LOG = 5000


def waiting(table: Table) -> None:
    if table.status != "waiting":
        raise RuleBroken("already_started", phrase("This game is no longer waiting for players."))


def playing(table: Table) -> None:
    if table.status == "waiting":
        raise RuleBroken("not_started", phrase("The game has not started: it is waiting for players."))
    if table.status == "finished":
        raise RuleBroken("game_over", phrase("The game is over."))


def running(table: Table) -> None:
    playing(table)
    if table.dispute:
        raise RuleBroken(
            "in_dispute", phrase("The game is paused until a referee rules on the open dispute.")
        )
    if table.paused:
        raise RuleBroken("paused", phrase("The game is paused by agreement. Any player can resume it."))


def seat_of(table: Table, actor: Actor) -> Seat:
    if actor.seat is None or not 0 <= actor.seat < len(table.chairs):
        raise RuleBroken("not_seated", phrase("Only someone with a seat in this game can do that."))
    return actor.seat


def person(table: Table, actor: Actor) -> Seat:
    """The actor's seat, if they are a person who is still in the game."""
    seat = seat_of(table, actor)
    if table.chairs[seat].resigned:
        raise RuleBroken("resigned", phrase("You have left this game."))
    if table.chairs[seat].kind != "player":
        raise RuleBroken("not_seated", phrase("No person has that seat."))
    return seat


def room_in_log(table: Table) -> None:
    """Bounds the commands that could otherwise be repeated for ever."""
    if table.version >= LONGEST_LOG:
        raise RuleBroken(
            "log_too_long",
            plural(
                "After {n} record nobody can take back, pause, or leave a seat open.",
                "After {n} records nobody can take back, pause, or leave a seat open.",
                LONGEST_LOG,
            ),
        )


def newer_table(table: Table) -> None:
    if table.table_version == 1:
        raise RuleBroken(
            "old_table", phrase("This game began under release 1.0.0, whose table does not offer that.")
        )


def seats_not_frozen(table: Table) -> None:
    """Whoever has seen a share could choose their own to suit it."""
    if any(chair.share is not None for chair in table.chairs):
        raise RuleBroken(
            "seats_frozen", phrase("A share of the deal is revealed, so the seats stay as they are.")
        )


def person_in(table: Table, seat: Seat) -> Seat:
    """A seat that a command names, if a person who is still in the game has it."""
    if seat not in table.people:
        raise RuleBroken("no_such_seat", phrase("No person is playing in that seat."))
    return seat
