"""A version of each built-in game that gives the first seat more points, so that every result changes."""

from typing import Any

from domain.dartmoor.ruleset import Dartmoor
from domain.renature.ruleset import RenatureV2
from domain.ruleset import AnyRuleset, ScoreLine, Scores
from domain.shamazantha.ruleset import Shamazantha

VERSION = 99
_BONUS = ScoreLine(3, "bonus", "A bonus", "The first seat gets 3 points.")


def _rescored(base: Any) -> type[AnyRuleset]:
    old = base()

    def score(self: AnyRuleset, state: Any, viewer: int) -> Scores:
        first, *rest = old.score(state, viewer)
        return [[*first, _BONUS], *rest]

    def totals(self: AnyRuleset, state: Any, viewer: int) -> list[int]:
        first, *rest = old.totals(state, viewer)
        return [first + _BONUS.points, *rest]

    return type(
        f"Rescored{base.__name__}", (base,), {"rules_version": VERSION, "score": score, "totals": totals}
    )


RULESETS = [_rescored(base) for base in (Dartmoor, RenatureV2, Shamazantha)]
