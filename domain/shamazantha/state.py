"""A game of Shamazantha at one moment."""

from functools import lru_cache
from typing import Literal, TypeAlias

from domain.messages import Seat, Value
from domain.shamazantha.components import DISC_SIZE

Phase: TypeAlias = Literal["cut", "choose", "disintegrate", "over"]
Parcels: TypeAlias = tuple[int, ...]


class Portion(Value, frozen=True):
    start: int
    parcels: Parcels


class State(Value, frozen=True):
    players: int
    kept: tuple[Parcels, ...]
    """By seat, sorted, as is `disintegrated`."""
    disintegrated: tuple[Parcels, ...]
    face_down: Parcels = ()
    """The piles of later rounds, then the parcels set aside."""
    round: int = 0
    disc: Parcels = ()
    portions: tuple[Portion, ...] = ()
    """Those not taken yet."""
    phase: Phase = "cut"
    seat: Seat = 0


@lru_cache(maxsize=4096)
def portions_of(disc: Parcels, starts: tuple[int, ...]) -> tuple[Portion, ...]:
    """The arcs between sorted starts. The last runs across 7-0."""
    ring = disc + disc
    ends = (*starts[1:], starts[0] + DISC_SIZE)
    return tuple([Portion(start, ring[start:end]) for start, end in zip(starts, ends, strict=True)])
