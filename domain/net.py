"""A small neural network in whole numbers, for the judgement that `expert` learns in self-play.

Its input is a few named counts, such as the plants in an area. Each count selects a row of weights, the rows
are added up, and the units above zero count: the first half of them for the result, the rest against it.
Whole numbers give the same result on every machine, which a bot's reproducible moves need.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

POINT = 256
"""What a point of score is in a network's whole numbers."""
UNITS = 32
Fields: TypeAlias = Mapping[str, int]
"""The name of each count, and how many values it has. A larger count is taken as the largest."""
Weights: TypeAlias = Mapping[str, Sequence[Sequence[int]]]
"""By field, value and unit."""

# All units live side by side in one Python integer, so that one addition adds a whole row.
_BITS = 24
_HALF = UNITS // 2 * _BITS
_LOWER_HALF = (1 << _HALF) - 1
_TOP_BITS = sum(1 << unit * _BITS + _BITS - 1 for unit in range(UNITS))
_ONE_UNIT = (1 << _BITS) - 1
_MIDDLE = _ONE_UNIT // 2


class Net:
    def __init__(self, fields: Fields, weights: Weights | None = None) -> None:
        """Without weights, its result is always 0."""
        self._rows = [
            [_packed(weights[name][value]) if weights else 0 for value in range(values)]
            for name, values in fields.items()
        ]

    def inputs(self, counts: Iterable[int], first: int = 0) -> int:
        """The rows for these counts, of the fields from the `first` on. Such inputs can be added together."""
        total = 0
        for rows, count in zip(self._rows[first:], counts, strict=False):
            total += rows[count if count < len(rows) else -1]
        return total


def output(inputs: int) -> int:
    """The network's result, in `POINT`s."""
    lifted = inputs + _TOP_BITS
    # A unit's top bit is still set if it was not below zero. From that bit comes a mask of the bits under it.
    tops = lifted & _TOP_BITS
    active = lifted & tops - (tops >> _BITS - 1)
    # The remainder adds up the units, as casting out nines adds up decimal digits.
    return ((active & _LOWER_HALF) - (active >> _HALF) + _MIDDLE) % _ONE_UNIT - _MIDDLE


def _packed(row: Sequence[int]) -> int:
    return sum([weight << unit * _BITS for unit, weight in enumerate(row)])
