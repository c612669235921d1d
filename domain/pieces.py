"""What a game says of its pieces, for settling disputes: how they scored, and where they went."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec.structs import asdict, replace

from domain.messages import Event, Shuffled, Value
from domain.phrases import all_of, phrase


class Miss(Value, frozen=True):
    """Pieces that a player might expect to count, and why they do not."""

    text: str
    pieces: tuple[str, ...]


class Term(Value, frozen=True):
    """A part of a score line. Its points are the product of its factors, and a line is its terms' sum."""

    factors: tuple[int, ...]
    text: str
    pieces: tuple[str, ...] = ()
    """Those that score, each alike."""
    counted: tuple[str, ...] = ()
    missed: tuple[Miss, ...] = ()


def misses(*reasons: tuple[str, Iterable[str]]) -> tuple[Miss, ...]:
    """Of these sentences with their pieces, those that have any."""
    found = (Miss(text, tuple(pieces)) for text, pieces in reasons)
    return tuple(miss for miss in found if miss.pieces)


class Place(Value, frozen=True):
    """Where a piece has come to lie."""

    piece: str
    name: str
    text: str
    """A sentence, such as `It is in the clearing.`"""
    zone: str = ""
    """The game's own note, by which it can find the piece again among others that are alike."""


Places: TypeAlias = dict[str, Place]
"""By piece, in the order in which they last moved."""


def mentioned(event: Event, places: Places) -> list[Place]:
    """For a game that does not say where its pieces go: those that the event shuffles or names."""
    if isinstance(event, Shuffled):
        kind, found = event.pile.removesuffix("s"), []
        for item in dict.fromkeys(event.order):
            spot = all_of(number for number, each in enumerate(event.order, 1) if each == item)
            found.append(
                Place(f"{kind}:{item}", str(item), phrase("Its place in the pile: {spot}.", spot=spot), kind)
            )
        return found
    # A number could as well be a seat or a score, so only a field called after the pile names a piece by it.
    named = {
        (field.removesuffix("s") if isinstance(item, int) else None, str(item))
        for field, value in asdict(event).items()
        for item in (value if isinstance(value, tuple) else (value,))
    }
    return [replace(it, text="") for it in places.values() if {(it.zone, it.name), (None, it.name)} & named]
