"""Policies: from a seat's view and legal commands, a seed and a budget, to a command."""

from collections.abc import Sequence
from typing import Any

from domain.messages import Command, Seat
from domain.ruleset import AnyRuleset
from domain.shuffle import Shuffle

BOTS = ("random",)


def choose(
    bot: str,
    rules: AnyRuleset,
    view: Any,
    seat: Seat,
    legal: Sequence[Command],
    seed: str,
    budget: int | None = None,
) -> Command:
    return Shuffle(seed).choice(legal)
