"""A win that a seat is sure of in the last round of a two-player game. It cuts the exact search short.

The search's cost is in the many ways to choose parcels. Here the opponent makes all of those choices at once:
each variety has a `Spread` of the holdings that it may have reached, and counts with the worst of them. The
seat answers in one fixed, legal way. So a win against this opponent is a win against any real one.
"""

from functools import lru_cache

from domain.messages import Seat
from domain.shamazantha.bots.prospects import VARIETIES, counts
from domain.shamazantha.components import POPULATION
from domain.shamazantha.score import population
from domain.shamazantha.state import Parcels, State

Spread = frozenset[tuple[int, int, int]]
"""A set of (variety, parcels that the seat keeps, parcels that its opponent keeps)."""
Spreads = tuple[Spread, ...]
Portions = tuple[Parcels, ...]
_remembered = lru_cache(maxsize=16384)

# A parcel's population counts for its taker at once, and is taken off again if it is still kept at the end.
# `needed` is the lead that the seat has yet to make.


def sure_to_win(state: State, seat: Seat) -> bool:
    own, other = state.kept[seat], state.kept[1 - seat]
    needed = (
        1 + population(state.disintegrated[1 - seat] + other) - population(state.disintegrated[seat] + own)
    )
    spreads = tuple(map(_exactly, VARIETIES, counts(own), counts(other)))
    portions = tuple(sorted([portion.parcels for portion in state.portions], key=len, reverse=True))
    if state.phase == "choose":
        return (_moving if state.seat == seat else _waiting)(spreads, portions, needed)
    if state.seat == seat:
        return _waiting(tuple(map(_cashed, spreads, _threat(portions))), portions, needed)
    return _after_a_pass(spreads, portions, needed)


def _moving(spreads: Spreads, portions: Portions, needed: int) -> bool:
    if _taking(spreads, portions, needed):
        return True
    left = _threat(portions)
    return any(map(_has_spare, spreads, left)) and _waiting(
        tuple(map(_cashed, spreads, left)), portions, needed
    )


def _waiting(spreads: Spreads, portions: Portions, needed: int) -> bool:
    return _giving(spreads, portions, needed) and _after_a_pass(spreads, portions, needed)


def _after_a_pass(spreads: Spreads, portions: Portions, needed: int) -> bool:
    """The opponent has disintegrated kept parcels."""
    if _taking(tuple(map(_thinned, spreads)), portions, needed):
        return True
    # Or the seat answers in kind for as long as it has a parcel to spare. Then either may take a portion.
    spreads = tuple(map(_traded, spreads, _threat(portions)))
    return _giving(spreads, portions, needed) and _taking(spreads, portions, needed)


def _taking(spreads: Spreads, portions: Portions, needed: int) -> bool:
    """Whether some portion wins for the seat."""
    for offered, points, rest, left in _choices(portions):
        after = list(map(_taken, spreads, offered, left))
        # The seat must keep a parcel, so it picks the variety in which that loses least.
        _, index, keeping = min(
            [_keeping_one(spreads[i], count, left[i], i) for i, count in enumerate(offered) if count]
        )
        after[index] = keeping
        if (
            _waiting(tuple(after), rest, needed - points)
            if rest
            else sum(map(_worst, after)) >= needed - points
        ):
            return True
    return False


def _giving(spreads: Spreads, portions: Portions, needed: int) -> bool:
    """Whether the seat wins whichever portion the opponent takes."""
    for offered, points, rest, _ in _choices(portions):
        if rest:
            least = sum(offered) == 1
            after = tuple(
                [_given(spread, count * least, count) for spread, count in zip(spreads, offered, strict=True)]
            )
            if not _moving(after, rest, needed + points):
                return False
            continue
        ends = [_worst(_given(spread, 0, count)) for spread, count in zip(spreads, offered, strict=True)]
        forced = min(
            [_worst(_given(spreads[i], 1, count)) - ends[i] for i, count in enumerate(offered) if count]
        )
        if sum(ends) + forced < needed + points:
            return False
    return True


@_remembered
def _choices(portions: Portions) -> list[tuple[tuple[int, ...], int, Portions, tuple[int, ...]]]:
    """Each portion's parcels by variety and its population; the other portions, and their `_threat`."""
    rests = [portions[:index] + portions[index + 1 :] for index in range(len(portions))]
    return [(counts(p), population(p), rest, _threat(rest)) for p, rest in zip(portions, rests, strict=True)]


@_remembered
def _threat(portions: Portions) -> tuple[int, ...]:
    """By variety, the parcels that the seat expects its opponent to get."""
    return tuple(map(max, zip(counts(()), *map(counts, portions), strict=True)))


def _end(variety: int, own: int, other: int) -> int:
    return variety * ((own >= max(other, 1)) - (other >= max(own, 1))) + (other - own) * POPULATION[variety]


@_remembered
def _best(variety: int, least: int, most: int, other: int, left: int) -> int:
    """How many parcels the seat does best to keep."""
    return max(
        range(least, most + 1),
        key=lambda own: min([_end(variety, own, other + more) for more in range(left + 1)]),
    )


@_remembered
def _exactly(variety: int, own: int, other: int) -> Spread:
    return frozenset([(variety, own, other)])


@_remembered
def _worst(spread: Spread) -> int:
    return min([_end(*holding) for holding in spread])


@_remembered
def _thinned(spread: Spread) -> Spread:
    return frozenset([(variety, own, fewer) for variety, own, other in spread for fewer in range(other + 1)])


@_remembered
def _given(spread: Spread, least: int, most: int) -> Spread:
    return frozenset([(v, own, other + more) for v, own, other in spread for more in range(least, most + 1)])


@_remembered
def _taken(spread: Spread, offered: int, left: int, least: int = 0) -> Spread:
    return frozenset(
        [(v, _best(v, own + least, own + offered, other, left), other) for v, own, other in spread]
    )


@_remembered
def _keeping_one(spread: Spread, offered: int, left: int, index: int) -> tuple[int, int, Spread]:
    free, keeping = _taken(spread, offered, left), _taken(spread, offered, left, 1)
    return _worst(_given(free, 0, left)) - _worst(_given(keeping, 0, left)), index, keeping


@_remembered
def _cashed(spread: Spread, left: int) -> Spread:
    return frozenset([(v, _best(v, 0, own, other, left), other) for v, own, other in spread])


@_remembered
def _has_spare(spread: Spread, left: int) -> bool:
    return all(_best(variety, 0, own, other, left) < own for variety, own, other in spread)


@_remembered
def _traded(spread: Spread, left: int) -> Spread:
    """After any number of turns in which both disintegrate, the seat last."""
    while True:
        further = _cashed(_thinned(spread), left)
        if further == spread:
            return spread
        spread = further
