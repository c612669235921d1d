"""Policies: from a seat's view and legal commands, a seed and a budget, to a command."""

from collections.abc import Sequence
from typing import Any

from domain.messages import Command, Seat
from domain.ruleset import AnyRuleset
from domain.shuffle import Shuffle

BOTS = ("random", "greedy", "strong")


def choose(
    bot: str,
    rules: AnyRuleset,
    view: Any,
    seat: Seat,
    legal: Sequence[Command],
    seed: str,
    budget: int | None = None,
) -> Command:
    shuffle = Shuffle(seed)
    if bot == "random" or len(legal) == 1:
        return shuffle.choice(legal)
    state = rules.guess(view, shuffle)

    def lead(command: Command) -> int:
        totals = rules.totals(rules.fold(state, rules.decide(state, seat, command)), seat)
        return totals.pop(seat) - max(totals, default=0)

    return max(shuffle.shuffled(legal)[:30], key=lead)
