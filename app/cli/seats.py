"""A seat as it is typed: its number from 0, or its player's name."""

from collections.abc import Sequence
from contextlib import suppress

from app.cli.terminal import said
from domain.messages import RuleBroken, Seat
from domain.notation.words import words_of
from domain.phrases import all_of, phrase

SEAT = "NAME|K"


def seat_called(names: Sequence[str], typed: str) -> Seat:
    """A name may be shortened. A number is always a seat's, even if a player has it for a name."""
    last = len(names) - 1
    choices = all_of(phrase("{n_seat} is {name}", n_seat=seat, name=name) for seat, name in enumerate(names))
    number = None
    with suppress(ValueError):
        number = int(typed)
    if number is not None:
        if not 0 <= number <= last:
            raise RuleBroken(
                "no_such_seat",
                phrase(
                    "This game has seats 0 to {n_last}, not {n}: {choices}.",
                    n_last=last,
                    n=number,
                    choices=choices,
                ),
            )
        return number
    wanted = " ".join(words_of(typed))
    known = [(seat, each) for seat, name in enumerate(names) for each in (name, said(name))]
    plain = [(seat, " ".join(words_of(name))) for seat, name in known]
    found = (
        {seat for seat, name in known if name == typed}
        or {seat for seat, name in plain if name == wanted}
        or {seat for seat, name in plain if wanted and name.startswith(wanted)}
    )
    if not found:
        raise RuleBroken(
            "no_such_seat",
            phrase(
                "Nobody in this game is called {typed}. Of its seats, {choices}.",
                typed=repr(typed),
                choices=choices,
            ),
        )
    if len(found) > 1:
        raise RuleBroken(
            "no_such_seat",
            phrase(
                "{typed} fits several players. Of the seats, {choices}.", typed=repr(typed), choices=choices
            ),
        )
    return found.pop()


def chosen_seat(names: Sequence[str], typed: str | None) -> Seat | None:
    return None if typed is None else seat_called(names, typed)
