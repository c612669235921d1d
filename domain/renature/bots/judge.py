"""What `expert` expects of an open area and of a supply: a rough estimate, corrected by a fitted network.

Values are in `POINT`s. An area's is one seat's lead over the mean of the others, between two turns.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from domain.data import packaged
from domain.messages import Seat
from domain.net import POINT, Net, Weights, output
from domain.renature.board import Board
from domain.renature.bots.prospects import UNREST, changed, cloud_worth, reserve
from domain.renature.components import KINDS, PLANTS, VALUE, Supply
from domain.renature.score import majority, supply_value

_PLANTS = {
    "size": 14,
    "own": 12,
    "rival": 12,
    "second_rival": 6,
    "neutral": 8,
    "own_over_rival": 13,
    "own_over_neutral": 9,
    "rival_over_neutral": 9,
    "own_place": 4,
    "rival_place": 4,
    "turf_points": 7,
    "bush_points": 8,
    "oak_points": 11,
}
_SHAPE = {"bank": 11, "room": 10, "room_next_turn": 4, "closable": 2}
_TIME = {"players": 3, "wait": 4, "time": 10}
_SUPPLY = {
    "supply_players": 3,
    "supply_wait": 4,
    "turns": 27,
    "turns_ahead": 17,
    "clouds": 7,
    "spare_turns": 15,
    **{
        f"{'neutral' if neutral else 'own'}_{plant}": 10 if plant == "turf" else 5 for plant, neutral in KINDS
    },
}
FIELDS = _PLANTS | _SHAPE | _TIME | _SUPPLY
SUPPLY_FIELDS = len(FIELDS) - len(_SUPPLY)
"""The index of the network's first input that describes a supply."""
_TIMES = (0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 9)
"""By the turns that each seat has left."""
_FIRM = [round(64 / (1 + UNREST * room)) for room in range(7)]
"""By an area's room: in how many of 64 cases its majority stays as it is."""
TURN = 2.0
"""What a turn still to come is worth, beyond the plant that it places."""

Shape = tuple[int, int, int, bool]
"""The counts for `_SHAPE`. The bank is the brook beside the area where a domino can still go."""


class Judge:
    def __init__(self, weights: Mapping[str, Weights]) -> None:
        """The weights are for `two` players and for `more`."""
        self.nets = Net(FIELDS, weights.get("two")), Net(FIELDS, weights.get("more"))


FITTED = Judge(packaged("domain.renature.bots", "expert.json", dict[str, dict[str, list[list[int]]]]))


class Stand(NamedTuple):
    """An area's plants, as one seat sees them."""

    won: int
    """The lead that the area would pay now."""
    share: int
    """The lead if its token were shared out by the plants' values."""
    inputs: int
    counts: tuple[int, ...]


@lru_cache(maxsize=32768)
def stand(
    net: Net, values: tuple[int, ...], points: tuple[int, ...], large: int, small: int, seat: Seat
) -> Stand:
    players, paid = len(values) - 1, majority(values, large, small)
    *_, (second, _), (rival, rivals_pay) = sorted(
        [(0, 0), *[(values[other], paid[other]) for other in range(players) if other != seat]]
    )
    own, neutral = values[seat], values[-1]
    counts = (
        large,
        own,
        rival,
        second,
        neutral,
        max(0, own - rival + 6),
        max(0, own - neutral + 4),
        max(0, rival - neutral + 4),
        *[(pay > 0) + (pay >= large) + (pay > large) for pay in (paid[seat], rivals_pay)],
        points[0] - 1,
        points[1] - 1,
        points[-1] - 1,
    )
    won = POINT * (paid[seat] * players - sum(paid)) // (players - 1)
    share = (
        POINT * (large + small) * (own * players - sum(values[:-1])) // ((players - 1) * (sum(values) + 4))
    )
    return Stand(won, share, net.inputs(counts), counts)


@lru_cache(maxsize=8192)
def stands_after_planting(
    net: Net, values: tuple[int, ...], points: tuple[int, ...], large: int, small: int, seat: Seat
) -> list[tuple[int, Stand]]:
    """By kind: the points for planting it, and how the area stands then."""
    found = []
    for plant, neutral in KINDS:
        grown = changed(values, len(values) - 1 if neutral else seat, VALUE[plant])
        dearer = tuple(
            [own + (VALUE[other] >= VALUE[plant]) for own, other in zip(points, PLANTS, strict=True)]
        )
        found.append((POINT * points[PLANTS.index(plant)], stand(net, grown, dearer, large, small, seat)))
    return found


def time_counts(players: int, wait: int, all_turns: int) -> tuple[int, int, int]:
    """`wait` seats move before this one."""
    return players - 2, wait, _TIMES[min((all_turns + players - 1) // players, len(_TIMES) - 1)]


@lru_cache(maxsize=16384)
def surroundings(net: Net, shape: Shape, time: tuple[int, int, int]) -> tuple[int, int]:
    """How firm the majority is, and the network's inputs for all but the plants."""
    return _FIRM[min(shape[1], len(_FIRM) - 1)], net.inputs(shape + time, len(_PLANTS))


def area_estimate(plants: Stand, firm: int) -> int:
    return plants.won * firm + plants.share * (64 - firm) >> 6


def supply_described(
    supply: Supply, clouds: int, turns: int, all_turns: int, players: int, wait: int
) -> tuple[int, tuple[int, ...]]:
    """The estimate of a seat's own points from plants, clouds and turns; the counts, unless that is exact."""
    if not turns:
        return POINT * (clouds - supply_value(supply)), ()
    estimate = reserve(supply, turns) + clouds * cloud_worth(turns) + TURN * turns
    ahead, spare = max(0, turns * players - all_turns + 8), max(0, turns - sum(supply) + 6)
    return int(POINT * estimate), (players - 2, wait, turns, ahead, clouds, spare, *supply)


@lru_cache(maxsize=32768)
def supply_worth(
    net: Net, supply: Supply, clouds: int, turns: int, all_turns: int, players: int, wait: int
) -> int:
    estimate, counts = supply_described(supply, clouds, turns, all_turns, players, wait)
    return estimate + output(net.inputs(counts, SUPPLY_FIELDS))


class Brook:
    """Where dominoes can go, whatever their animals: at all (`room`), and in the next turn (`soon`)."""

    __slots__ = ("anchors", "board", "near", "reach", "room", "soon")

    def __init__(self, board: Board, free: int) -> None:
        next_to = board.next_to
        self.board = board
        self.room = room = free & next_to(free)
        self.anchors = anchors = room & (board.starts | next_to(board.brook ^ free))
        self.soon = room & (anchors | next_to(anchors))
        self.reach, self.near = next_to(room), next_to(self.soon)

    def shape(self, area: int, planted: int) -> Shape:
        board = self.board
        bank, land = board.banks[area] & self.room, board.areas[area] & ~planted
        size, closable = bank.bit_count(), False
        if 0 < size <= 4 and not bank & ~self.near:
            around = bank | board.next_to(bank)
            around |= board.next_to(around)
            closable = _closable(board.stride, bank, self.room & around, self.anchors & around)
        return size, (land & self.reach).bit_count(), (land & self.near).bit_count(), closable


@lru_cache(maxsize=8192)
def _closable(stride: int, bank: int, room: int, anchors: int) -> bool:
    """Whether one domino can leave the whole bank covered or isolated."""
    for step in (1, stride):
        fits = room & room >> step & (anchors | anchors >> step)
        while fits:
            first = fits & -fits
            fits ^= first
            left = room ^ first ^ first << step
            if not bank & left & (left << 1 | left >> 1 | left << stride | left >> stride):
                return True
    return False
