"""What open areas, unplanted plants and clouds are worth before the end."""

from functools import cache, lru_cache
from typing import NamedTuple

from domain.messages import Seat
from domain.renature.board import Board
from domain.renature.components import KINDS, PLANTS, VALUE, Supply
from domain.renature.score import colour_values, majority, planting_points
from domain.renature.state import Plants
from domain.tactics import lead_of

RESERVE = (2.6, 4.4, 6.0, 7.6, 1.8, 3.2, 4.5, 5.8)
"""What a plant of each of `KINDS` is expected to earn later, in planting points and majorities."""
PLANTING_TURNS = 0.95
"""The share of turns that offer a space worth planting."""
UNREST = 0.9
"""How much each space still open to planting unsettles an area's majority."""
MOST_ROOM = 6
CLOUD = 2.5
"""What a cloud is worth while there is time to spend it."""
EARLY = 8
"""With this many turns left, there is time for anything."""


class Growth(NamedTuple):
    """An area's plants, counted."""

    values: tuple[int, ...]
    points: tuple[int, ...]
    """For planting each of `PLANTS` there."""
    spaces: int


@lru_cache(maxsize=8192)
def growth(plants: Plants, players: int, stride: int) -> Growth:
    spaces = sum([1 << planted.space[0] * stride + planted.space[1] for planted in plants])
    return Growth(colour_values(plants, players), tuple([planting_points(plants, p) for p in PLANTS]), spaces)


def room_in(board: Board, area: int, planted: int, reach: int, turns: int) -> int:
    """How many more plants the area may get. `reach` is the land next to where dominoes can still go."""
    return min((board.areas[area] & reach & ~planted).bit_count(), MOST_ROOM, turns)


@lru_cache(maxsize=65536)
def stakes(values: tuple[int, ...], large: int, small: int, room: int) -> tuple[float, ...]:
    """Each seat's expected points from a token: the majority as it stands, blended with its share."""
    firm = 1 / (1 + UNREST * room)
    pot = (1 - firm) * (large + small) / (sum(values) + 1 + room)
    return tuple(
        [firm * won + pot * own for won, own in zip(majority(values, large, small), values, strict=False)]
    )


@lru_cache(maxsize=65536)
def stake(values: tuple[int, ...], large: int, small: int, room: int, seat: Seat) -> float:
    return lead_of(stakes(values, large, small, room), seat)


@lru_cache(maxsize=32768)
def plantings(area: Growth, large: int, small: int, room: int, seat: Seat) -> tuple[float, ...]:
    """By kind: the points for planting it in the area, and the seat's stake there afterwards."""
    gains = []
    for plant, neutral in KINDS:
        values = list(area.values)
        values[-1 if neutral else seat] += VALUE[plant]
        gains.append(area.points[PLANTS.index(plant)] + stake(tuple(values), large, small, room, seat))
    return tuple(gains)


_DEAREST_FIRST = sorted(range(len(KINDS)), key=lambda kind: -RESERVE[kind] - VALUE[KINDS[kind][0]])


@cache
def _planted(plants: int, turns: int) -> float:
    """How many of so many plants are expected to find a space in so many turns."""
    if not plants or not turns:
        return 0.0
    chance = 0.5 + (PLANTING_TURNS * turns - plants + 0.5) / (1.5 + turns / 5)
    return _planted(plants - 1, turns) + (0.0 if plants > turns else max(0.0, min(1.0, chance)))


@lru_cache(maxsize=32768)
def reserve(supply: Supply, turns: int) -> float:
    """A supply's worth. The dearest plants get the turns, and those left over cost their value."""
    worth, before, choice = 0.0, 0, 0.6 + 0.4 * min(turns, EARLY) / EARLY
    for kind in _DEAREST_FIRST:
        if count := supply[kind]:
            planted = _planted(before + count, turns) - _planted(before, turns)
            worth += planted * RESERVE[kind] * choice - (count - planted) * VALUE[KINDS[kind][0]]
            before += count
    return worth


def changed(supply: Supply, kind: int, more: int) -> Supply:
    return (*supply[:kind], supply[kind] + more, *supply[kind + 1 :])


@lru_cache(maxsize=8192)
def prices(supply: Supply, turns: int) -> tuple[tuple[int, float], ...]:
    """Each kind in the supply, with what the supply loses if one is planted now."""
    whole = reserve(supply, turns)
    return tuple(
        [
            (kind, whole - reserve(changed(supply, kind, -1), turns))
            for kind, count in enumerate(supply)
            if count
        ]
    )


def cloud_worth(turns: int) -> float:
    return 1 + (CLOUD - 1) * min(turns, EARLY) / EARLY
