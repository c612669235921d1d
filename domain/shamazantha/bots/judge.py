"""What `expert` expects of each variety: the estimate of `prospects.py`, corrected by a fitted network."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from domain.data import packaged
from domain.net import POINT, Net, Weights, output
from domain.shamazantha.bots.prospects import VARIETIES, prospect
from domain.shamazantha.components import POPULATION, ROUNDS

Held = tuple[int, ...]
"""How many parcels of one variety each seat keeps."""
FIELDS = {
    "variety": len(VARIETIES),
    "players": 4,
    "rounds": ROUNDS,
    "place_after_cutter": 5,
    "unseen": 11,
    "own": 8,
    "rival": 8,
    "second_rival": 4,
    "ahead": 11,
    "out_of_reach": 8,
    "hopeless": 6,
}
_remembered = lru_cache(maxsize=32768)


class Judge:
    def __init__(self, weights: Mapping[str, Weights]) -> None:
        """The weights are for `two` players and for `more`."""
        self.nets = Net(FIELDS, weights.get("two")), Net(FIELDS, weights.get("more"))


FITTED = Judge(packaged("domain.shamazantha.bots", "expert.json", dict[str, dict[str, list[list[int]]]]))


PLAIN = Judge({})
"""The rules of thumb alone."""


class Variety(NamedTuple):
    """One variety as it will stand at the end of a round."""

    judge: Judge
    number: int
    unseen: int
    rounds: int
    """Still to be laid out."""


def described(variety: Variety, held: Held, seat: int) -> tuple[int, tuple[int, ...]]:
    """The seat's points to come by `prospect`, and the counts for `FIELDS`."""
    _, number, unseen, rounds = variety
    players, own = len(held), held[seat]
    *_, second, rival = sorted((0, *held[:seat], *held[seat + 1 :]))
    counts = (
        VARIETIES.index(number),
        players - 2,
        rounds - 1,
        (seat - (ROUNDS - rounds)) % players,
        unseen,
        own,
        rival,
        second,
        max(0, own - rival + 5),
        max(0, own - rival - unseen + 4),
        max(0, rival - own - unseen + 4),
    )
    return int(prospect(number, own, rival, unseen if rounds else 0, rounds, players)[0] * POINT), counts


@_remembered
def worth(variety: Variety, held: Held, waiting: int) -> tuple[int, ...]:
    """Each seat's points to come from the variety, if `waiting` more parcels go to seats by chance.

    A parcel's population counts as soon as it is taken, so it is deducted here for each one that is kept.
    """
    population, seats = POPULATION[variety.number], range(len(held))
    if waiting:
        ends = [worth(variety, taking(variety, held, seat, 1, waiting - 1)[1], waiting - 1) for seat in seats]
        return tuple([(sum(points) + population * POINT) // len(held) for points in zip(*ends, strict=True)])
    net, points = variety.judge.nets[len(held) > 2], []
    for seat in seats:
        estimate, counts = described(variety, held, seat)
        correction = output(net.inputs(counts)) if variety.rounds else 0
        points.append(estimate + correction - held[seat] * population * POINT)
    return tuple(points)


def _keeping(variety: Variety, held: Held, seat: int, kept: int, waiting: int) -> tuple[int, Held]:
    """The seat's lead over the mean of the others if it keeps so many, and what all then hold."""
    after = (*held[:seat], kept, *held[seat + 1 :])
    points = worth(variety, after, waiting)
    return (points[seat] * len(held) - sum(points)) // (len(held) - 1), after


@_remembered
def taking(
    variety: Variety, held: Held, seat: int, offered: int, waiting: int
) -> tuple[int, Held, int, Held]:
    """The lead that the parcels add and the holdings after the best choice; the same if one must be kept."""
    ends = [_keeping(variety, held, seat, held[seat] + kept, waiting) for kept in range(offered + 1)]
    base = ends[0][0] - offered * POPULATION[variety.number] * POINT
    best, keeping_some = max(ends), max(ends[1:])
    return best[0] - base, best[1], keeping_some[0] - base, keeping_some[1]


@_remembered
def cashing(variety: Variety, held: Held, seat: int, waiting: int) -> tuple[int, Held]:
    """The most lead that disintegrating kept parcels adds, and the holdings after it."""
    ends = [_keeping(variety, held, seat, kept, waiting) for kept in range(held[seat] + 1)]
    lead, after = max(ends)
    return lead - ends[-1][0], after
