"""The decisions that cost most, judged only on what the player could know."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from domain.bots.search import Search
from domain.messages import Command, Seat, Value
from domain.ruleset import AnyRuleset

MOST_LISTED = 3
LEAST_COST = 1.0
_SECOND_LOOKS = 4


class Move(Value, frozen=True):
    command: dict[str, Any]
    text: str


class CostlyDecision(Value, frozen=True):
    version: int
    """The record of the move. The position that the player saw is the one before it."""
    cost: float
    """Estimated: the points of lead that the better move would have added."""
    played: Move
    better: Move


class Decision(NamedTuple):
    version: int
    seat: Seat
    state: Any
    """Before the move."""
    command: Command


def costliest(rules: AnyRuleset, decisions: Iterable[Decision]) -> tuple[CostlyDecision, ...]:
    """Finds the costliest decisions by a short search of each, then a longer one of the worst.

    The second search guesses the hidden cards afresh, since the worst of many short searches is often just
    unlucky.
    """
    if not rules.can_guess:
        return ()
    glances = [found for decision in decisions if (found := _judge(rules, decision, closely=False))]
    glances.sort(key=lambda glance: -glance[0])
    costly = []
    for _, _, decision in glances[:_SECOND_LOOKS]:
        cost, better, _ = _judge(rules, decision, closely=True) or (0.0, decision.command, decision)
        if cost >= LEAST_COST:
            view = rules.view(decision.state, decision.seat)
            moves = [move_of(rules, view, command) for command in (decision.command, better)]
            costly.append(CostlyDecision(decision.version, round(cost, 1), *moves))
    return tuple(sorted(costly, key=lambda decision: -decision.cost)[:MOST_LISTED])


def _judge(rules: AnyRuleset, decision: Decision, closely: bool) -> tuple[float, Command, Decision] | None:
    version, seat, state, played = decision
    if len(rules.legal(state, seat)) == 1:
        return None
    search = Search(rules, rules.view(state, seat), seat, f"analysis:{version}:{closely}", expert=True)
    # The judgement of `expert`, but with no more iterations than `strong`, since a game has many decisions.
    budget = min(search.tactics.budget, rules.tactics(search.origin).budget) // (1 if closely else 8)
    better = search.ranked(search.tactics.shortlist(search.origin, seat), max(2, budget))[0]
    if better == played:
        return None
    cost = search.gain(better, played, max(1, budget // 4))
    return (cost, better, decision) if cost > 0 else None


def move_of(rules: AnyRuleset, view: Any, command: Command) -> Move:
    return Move(msgspec.json.decode(msgspec.json.encode(command)), rules.describe(view, command))
