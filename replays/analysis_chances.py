"""Each seat's estimated chance of winning from a position."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import Any, NamedTuple

from domain.bots.search import settled
from domain.ruleset import AnyRuleset


class Forecast(NamedTuple):
    points: Sequence[float]
    """What each seat can expect."""
    time_left: float
    doubt: tuple[float, float]
    """As `Tactics.doubts` explains."""

    def chances(self, out: Sequence[bool] = ()) -> list[float]:
        """A softmax of the points. A seat that is `out` has given up, and cannot win."""
        scale = self.doubt[0] + self.doubt[1] * sqrt(self.time_left)
        playing = {seat: own for seat, own in enumerate(self.points) if not (out and out[seat])}
        best = max(playing.values())
        odds = [exp((own - best) / scale) if seat in playing else 0.0 for seat, own in enumerate(self.points)]
        return [own / sum(odds) for own in odds]


def forecast(rules: AnyRuleset, state: Any) -> Forecast:
    """From the whole state, as a finished log shows it."""
    tactics = rules.tactics(state)
    points = tactics.outlook(settled(tactics))
    return Forecast(points, tactics.time_left(state), tactics.doubts[len(points) > 2])
