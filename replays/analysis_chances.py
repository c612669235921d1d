"""Each seat's estimated chance of winning from a position."""

from collections.abc import Sequence
from math import exp
from typing import Any

from domain.bots.search import settled
from domain.ruleset import AnyRuleset


def forecast(rules: AnyRuleset, state: Any) -> tuple[Sequence[float], float]:
    """The points that each seat can expect, and the doubt in them. It sees the hands, as the log does."""
    tactics = rules.tactics(state)
    return tactics.outlook(settled(tactics)), tactics.doubt(state)


def chances(points: Sequence[float], doubt: float, out: Sequence[bool] = ()) -> list[float]:
    """A softmax of the points. A seat that is `out` has given up, and cannot win."""
    playing = [seat for seat in range(len(points)) if not (out and out[seat])]
    best = max(points[seat] for seat in playing)
    odds = [exp((own - best) / doubt) if seat in playing else 0.0 for seat, own in enumerate(points)]
    return [own / sum(odds) for own in odds]
