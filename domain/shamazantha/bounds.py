"""A win that a seat is sure of in the last round of a two-player game. It cuts the exact search short.

The seat keeps to a few legal ways of playing. Its opponent gets more than the rules allow: it chooses what to
disintegrate only after the last portion has gone, among all that it took and, if it ever gave up a turn, all
that it kept before. So a win against this opponent is a win against the real one.
"""

from functools import cache, lru_cache
from operator import add

from domain.messages import Seat
from domain.shamazantha.components import POPULATION
from domain.shamazantha.prospects import VARIETIES, counts
from domain.shamazantha.score import population
from domain.shamazantha.state import Parcels, State

Counts = tuple[int, ...]
Portions = tuple[Parcels, ...]
_NONE = counts(())

# Throughout, `own` is what the seat keeps, `other` what its opponent holds, `bound` the part of that which
# the opponent cannot disintegrate, and `needed` the lead that the seat has yet to make.


def sure_to_win(state: State, seat: Seat) -> bool:
    needed = 1 + population(state.disintegrated[1 - seat]) - population(state.disintegrated[seat])
    own, other = counts(state.kept[seat]), counts(state.kept[1 - seat])
    portions = tuple(sorted([portion.parcels for portion in state.portions], key=len, reverse=True))
    if state.phase == "choose":
        return (_moving if state.seat == seat else _waiting)(own, other, other, portions, needed)
    if state.seat != seat:
        return _moving(own, other, _NONE, portions, needed)
    own, points = _cash_in(own, other, other, portions)
    return _waiting(own, other, other, portions, needed - points)


def _moving(own: Counts, other: Counts, bound: Counts, portions: Portions, needed: int) -> bool:
    for index, portion in enumerate(portions):
        rest = portions[:index] + portions[index + 1 :]
        kept, points = _take(own, other, bound, portion, rest)
        if _waiting(kept, other, bound, rest, needed - points):
            return True
    kept, points = _cash_in(own, other, bound, portions)
    return points > 0 and _waiting(kept, other, bound, portions, needed - points)


def _waiting(own: Counts, other: Counts, bound: Counts, portions: Portions, needed: int) -> bool:
    if not portions:
        return _end(own, other, bound) >= needed
    for index, portion in enumerate(portions):
        rest, grown = portions[:index] + portions[index + 1 :], _plus(other, portion)
        if not rest:
            if _end(own, grown, bound) < needed and _end_keeping_one(own, grown, bound, portion) < needed:
                return False
        elif not _moving(own, grown, _plus(bound, portion) if len(portion) == 1 else bound, rest, needed):
            return False
    return _moving(own, other, _NONE, portions, needed)


@lru_cache(maxsize=8192)
def _plus(held: Counts, parcels: Parcels) -> Counts:
    return tuple(map(add, held, counts(parcels)))


@lru_cache(maxsize=8192)
def _end(own: Counts, other: Counts, bound: Counts) -> int:
    return sum(map(_worst_end, VARIETIES, own, other, bound))


def _end_keeping_one(own: Counts, other: Counts, bound: Counts, portion: Parcels) -> int:
    return min([_end(own, other, _plus(bound, (parcel,))) for parcel in portion])


@cache
def _worst_end(variety: int, own: int, other: int, bound: int) -> int:
    """The seat's lead in a variety once the opponent has disintegrated what hurts most."""
    return min(
        variety * ((own >= max(left, 1)) - (left >= max(own, 1))) - (other - left) * POPULATION[variety]
        for left in range(bound, other + 1)
    )


@cache
def _keep(variety: int, least: int, most: int, other: int, bound: int) -> tuple[int, int]:
    """How many of its parcels the seat does best to keep, and what keeping more than `least` would lose."""
    ends = [
        _worst_end(variety, kept, other, bound) + (most - kept) * POPULATION[variety]
        for kept in range(least, most + 1)
    ]
    return least + ends.index(max(ends)), max(ends) - ends[least < most]


@lru_cache(maxsize=8192)
def _take(own: Counts, other: Counts, bound: Counts, portion: Parcels, rest: Portions) -> tuple[Counts, int]:
    """The seat's parcels and the population scored, if it takes the portion and expects no other."""
    kept, points, losses, theirs = list(own), 0, [], _plus(other, sum(rest, ()))
    for index, offered in enumerate(counts(portion)):
        if offered:
            variety, most = VARIETIES[index], own[index] + offered
            kept[index], loss = _keep(variety, own[index], most, theirs[index], bound[index])
            points += (most - kept[index]) * POPULATION[variety]
            losses.append((loss, index))
    if tuple(kept) == own:
        index = min(losses)[1]
        kept[index] += 1
        points -= POPULATION[VARIETIES[index]]
    return tuple(kept), points


@lru_cache(maxsize=8192)
def _cash_in(own: Counts, other: Counts, bound: Counts, portions: Portions) -> tuple[Counts, int]:
    """The same, if it disintegrates the kept parcels that it can spare."""
    kept, points = [], 0
    for variety, held, theirs, least in zip(
        VARIETIES, own, _plus(other, sum(portions, ())), bound, strict=True
    ):
        kept.append(_keep(variety, 0, held, theirs, least)[0])
        points += (held - kept[-1]) * POPULATION[variety]
    return tuple(kept), points
