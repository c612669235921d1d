"""Means, shares and spreads, with 95% intervals."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate, count
from math import sqrt

from msgspec import Struct

_Z = 1.959964
_FIRST_T = (12.706205, 4.302653, 3.182446, 2.776445)
_MOST_BINS = 20


class Estimate(Struct):
    """A value and its 95% interval. A mean of one has no interval, and of none no value."""

    sample: int
    value: float | None
    low: float | None
    high: float | None


class Bin(Struct):
    least: int
    most: int
    count: int


class Spread(Struct):
    mean: Estimate
    deviation: float | None
    least: int
    lower_quartile: float
    median: float
    upper_quartile: float
    most: int
    histogram: list[Bin]


def share(wins: float, sample: int) -> Estimate:
    """With Wilson's interval, which holds up for small samples and shares near 0 or 1."""
    if not sample:
        return Estimate(0, None, None, None)
    value, pull = wins / sample, _Z**2 / sample
    middle = (value + pull / 2) / (1 + pull)
    reach = sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return Estimate(sample, round(value, 4), round(max(0, middle - reach), 4), round(middle + reach, 4))


def mean(sample: int, total: int, squares: int, unit: int = 1) -> Estimate:
    """With Student's interval. The sums are in `unit`ths."""
    if sample < 2:
        return Estimate(sample, round(total / unit, 2) if sample else None, None, None)
    value = total / sample / unit
    reach = _t(sample - 1) * _deviation(sample, total, squares) / sqrt(sample) / unit
    return Estimate(sample, round(value, 2), round(value - reach, 2), round(value + reach, 2))


def spread(seen: Mapping[int, int]) -> Spread | None:
    """From how often each value was seen."""
    if not seen:
        return None
    values = sorted(seen)
    reached = list(accumulate(seen[value] for value in values))
    sample = reached[-1]
    total, squares = (sum(times * value**power for value, times in seen.items()) for power in (1, 2))

    def quartile(number: int) -> float:
        index, part = divmod((sample - 1) * number, 4)
        below, above = (values[bisect_right(reached, min(at, sample - 1))] for at in (index, index + 1))
        return below + (above - below) * part / 4

    return Spread(
        mean(sample, total, squares),
        round(_deviation(sample, total, squares), 2) if sample > 1 else None,
        values[0],
        quartile(1),
        quartile(2),
        quartile(3),
        values[-1],
        _histogram(seen),
    )


def _histogram(seen: Mapping[int, int]) -> list[Bin]:
    least, most = min(seen), max(seen)
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in widths if most // width - least // width < _MOST_BINS)
    bins: Counter[int] = Counter()
    for value, times in seen.items():
        bins[value // width] += times
    return [Bin(at * width, (at + 1) * width - 1, bins[at]) for at in range(min(bins), max(bins) + 1)]


def _deviation(sample: int, total: int, squares: int) -> float:
    return sqrt((sample * squares - total**2) / (sample * (sample - 1)))


def _t(freedom: int) -> float:
    """The 97.5th percentile of Student's t: from a table, then by its series in 1/freedom."""
    if freedom <= len(_FIRST_T):
        return _FIRST_T[freedom - 1]
    return _Z + 2.372272 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3 + 1.589534 / freedom**4
