"""A seat as it is typed: its number from 0, or its player's name."""

from collections.abc import Sequence
from contextlib import suppress

from domain.messages import RuleBroken, Seat
from domain.notation.words import words_of
from domain.words import listed

SEAT = "NAME|K"


def seat_called(names: Sequence[str], typed: str) -> Seat:
    """A name may be shortened. A number is always a seat's, even if a player has it for a name."""
    last, choices = len(names) - 1, listed(f"{seat} is {name}" for seat, name in enumerate(names))
    number = None
    with suppress(ValueError):
        number = int(typed)
    if number is not None:
        if not 0 <= number <= last:
            raise RuleBroken("no_such_seat", f"This game has seats 0 to {last}, not {number}: {choices}.")
        return number
    wanted, plain = " ".join(words_of(typed)), [" ".join(words_of(name)) for name in names]
    found = (
        [seat for seat, name in enumerate(names) if name == typed]
        or [seat for seat, name in enumerate(plain) if name == wanted]
        or [seat for seat, name in enumerate(plain) if wanted and name.startswith(wanted)]
    )
    if not found:
        raise RuleBroken("no_such_seat", f"Nobody in this game is called {typed!r}. Of its seats, {choices}.")
    if len(found) > 1:
        raise RuleBroken("no_such_seat", f"{typed!r} fits several players. Of the seats, {choices}.")
    return found[0]


def chosen_seat(names: Sequence[str], typed: str | None) -> Seat | None:
    return None if typed is None else seat_called(names, typed)
