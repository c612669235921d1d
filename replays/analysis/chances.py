"""Each seat's estimated chance of winning from a position."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import Any, NamedTuple

from domain.bots.search import settled
from domain.ruleset import AnyRuleset, Ruleset
from domain.tactics import Tactics, by_side

_PLAYOUTS = 8
_LONGEST_PLAYOUT = 200


class Forecast(NamedTuple):
    points: Sequence[float]
    """What each seat can expect."""
    time_left: float
    doubt: tuple[float, ...]
    """As `Tactics.doubts` explains."""
    teams: Sequence[int] | None = None
    any_winner: float = 1.0
    """The chance that the game has a winner at all."""

    def chances(self, out: Sequence[bool] = ()) -> list[float]:
        """A softmax of the points, split within a team. A seat that is `out` has given up, and cannot win."""
        scale, edge = self.doubt[0] + self.doubt[1] * sqrt(self.time_left), 0.0
        if self.doubt[2:] and not self.time_left:
            scale, edge = self.doubt[2:]
        totals, sides = by_side(self.points, self.teams)
        playing = [None if out and out[seat] else side for seat, side in enumerate(sides)]
        best = max([totals[side] for side in playing if side is not None], default=0.0)
        behind = [(best - own) / scale + edge * (own < best) for own in totals]
        odds = [0.0 if side is None else exp(-behind[side]) / playing.count(side) for side in playing]
        return [own and self.any_winner * own / sum(odds) for own in odds]


def forecast(rules: AnyRuleset, state: Any) -> Forecast:
    """Estimates from the whole state, hidden cards included, as a finished log shows it."""
    tactics = rules.tactics(state)
    points = tactics.outlook(settled(tactics))
    doubt, teams = tactics.doubts[len(points) > 2], rules.teams(len(points))
    may_all_lose = type(rules).winners is not Ruleset.winners and len(set(teams or range(len(points)))) == 1
    return Forecast(
        points, tactics.time_left(state), doubt, teams, _success(tactics) if may_all_lose else 1.0
    )


def _success(tactics: Tactics[Any]) -> float:
    """For players with no opponent: how often a few quick games from here are won. Never 0 or 1."""
    rules, won = tactics.rules, 0.5
    for _ in range(_PLAYOUTS):
        state = tactics.origin
        for _ in range(_LONGEST_PLAYOUT):
            if (seat := rules.to_act(state)) is None:
                named = rules.winners(state)
                won += named is None or len(named) > 0
                break
            state = tactics.after(state, seat, tactics.fair_replies(state, seat)[0])
        else:
            won += 0.5
    return won / (_PLAYOUTS + 1)
