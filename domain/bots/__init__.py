"""The built-in bots. Each picks a command from a seat's view, its legal commands, a seed and a budget."""

from collections.abc import Sequence
from typing import Any

from domain.bots.endgame import Endgame
from domain.bots.search import Search
from domain.messages import Command, RuleBroken, Seat
from domain.phrases import one_of, phrase
from domain.ruleset import AnyRuleset
from domain.shuffle import Shuffle

BOTS = ("random", "greedy", "strong", "expert")
SLOW_BOTS = ("expert",)
"""The bots that think so long that a server gives them a queue of their own."""
HINT_BOT = "expert"


def check_bot(bot: str) -> None:
    if bot not in BOTS:
        sentence = phrase("There is no bot {name}. Choose {bots}.", name=repr(bot[:40]), bots=one_of(BOTS))
        raise RuleBroken("unknown_bot", sentence)


def choose(
    bot: str,
    rules: AnyRuleset,
    view: Any,
    seat: Seat,
    legal: Sequence[Command],
    seed: str,
    budget: int | None = None,
) -> Command:
    """The bot's move. The same arguments give the same move everywhere. The budget bounds a search."""
    check_bot(bot)
    if bot == "random" or not rules.can_guess:
        return Shuffle(seed).choice(legal)
    if len(legal) == 1:
        return legal[0]
    search = Search(rules, view, seat, seed, expert=bot == "expert")
    tactics, state = search.tactics, search.origin
    if bot == "greedy":
        return tactics.greedy(state, seat)
    budget = tactics.budget if budget is None else max(1, budget)
    moves = search.ranked(tactics.shortlist(state, seat), budget)
    if positions := budget * tactics.proof_effort(state):
        return Endgame(tactics, seat, positions).best(state, moves)
    return moves[0]
