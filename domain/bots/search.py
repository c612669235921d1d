"""Ranks moves by guessing what is hidden, and playing each move out under the real rules."""

from collections.abc import Sequence
from math import inf
from typing import Any

from domain.messages import Command, Seat
from domain.ruleset import AnyRuleset
from domain.shuffle import Shuffle
from domain.tactics import Tactics

# Ends a line of play in a game whose turns can go on for ever.
_LONGEST_LINE = 64


class Search:
    """One decision. It starts from the seat's view, so it cannot use what the seat does not know."""

    def __init__(self, rules: AnyRuleset, view: Any, seat: Seat, seed: str, expert: bool = False) -> None:
        self.rules = rules
        self.view = view
        self.seat = seat
        self.shuffle = Shuffle(seed)
        self.origin = rules.guess(view, self.shuffle)
        self.tactics: Tactics[Any] = (rules.expert_tactics if expert else rules.tactics)(self.origin)
        self.tactics.imagine(seed)
        self._seed, self._guesses = seed, 0
        self._unused = [self.origin]
        teams = rules.teams(len(rules.totals(self.origin, seat)))
        self._side = [each for each, team in enumerate(teams) if team == teams[seat]] if teams else [seat]
        self._by_luck = rules.has_chance or rules.simultaneous

    def guess(self) -> Any:
        self._guesses += 1
        return self._unused.pop() if self._unused else self.rules.guess(self.view, self.shuffle)

    def ranked(self, moves: Sequence[Command], budget: int) -> list[Command]:
        """The moves, best first. One iteration plays out one move in one guess.

        This is sequential halving: all moves meet the same guesses, and the worse half drops out each round.
        """
        if len(moves) == 1 or budget == 1:
            return list(moves)
        if not self.tactics.hidden_matters:
            return self._ranked_in_the_open(moves, budget)
        racing = list(range(min(len(moves), max(2, budget // 2))))
        leads, dropped = [0.0] * len(racing), list(range(len(racing), len(moves)))
        while len(racing) > 1 and budget >= len(racing):
            rounds = (len(racing) - 1).bit_length()
            for _ in range(max(1, budget // (rounds * len(racing)))):
                state = self.guess()
                for index in racing:
                    leads[index] += self.lead_after(state, moves[index])
                budget -= len(racing)
            racing.sort(key=lambda index: (-leads[index], index))
            half = (len(racing) + 1) // 2
            racing, dropped = racing[:half], racing[half:] + dropped
        return [moves[index] for index in racing + dropped]

    def _ranked_in_the_open(self, moves: Sequence[Command], budget: int) -> list[Command]:
        order, best = list(moves), -inf
        for index, move in enumerate(moves[:budget]):
            if (lead := self.lead_after(self.origin, move, best)) > best:
                best = lead
                order.insert(0, order.pop(index))
        return order

    def gain(self, move: Command, instead_of: Command, guesses: int) -> float:
        """By how many points the one move leads further than the other, on average over fresh guesses."""
        if (gain := self.tactics.gain(self.origin, self.seat, move, instead_of)) is not None:
            return gain
        guesses = guesses if self.tactics.hidden_matters else 1
        total = 0.0
        for _ in range(guesses):
            state = self.guess()
            total += self.lead_after(state, move) - self.lead_after(state, instead_of)
        return total / guesses

    def lead_after(self, state: Any, move: Command, to_beat: float = -inf) -> float:
        return self._follow(self._after(state, self.seat, move, 0), self.seat, 0, 1, to_beat, inf)

    def _after(self, state: Any, seat: Seat, move: Command, steps: int) -> Any:
        if self._by_luck:
            # Within one guess every move gets the same random results, so that moves compare fairly.
            self.tactics.imagine(f"{self._seed}:{self._guesses}:{steps}")
        after = self.tactics.after(state, seat, move)
        if self._by_luck:
            self.tactics.imagine(f"{self._seed}:{self._guesses}:{steps}:reply")
        return after

    def _follow(self, state: Any, last: Seat, turns: int, steps: int, low: float, high: float) -> float:
        """Alpha-beta over the tactics' replies. With one reply a step, that is a playout."""
        tactics, mover = self.tactics, self.rules.to_act(state)
        turns += mover != last
        if mover is None or steps == _LONGEST_LINE or tactics.far_enough(state, turns):
            return tactics.lead(state, self.seat)
        for move in tactics.fair_replies(state, mover):
            lead = self._follow(self._after(state, mover, move, steps), mover, turns, steps + 1, low, high)
            if mover in self._side:
                low = max(low, lead)
            else:
                high = min(high, lead)
            if low >= high:
                break
        return low if mover in self._side else high


def settled(tactics: Tactics[Any]) -> Any:
    """The tactics' origin, played on by the most promising moves to where it is fair to judge it."""
    state, turns = tactics.origin, 0
    for _ in range(_LONGEST_LINE):
        mover = tactics.rules.to_act(state)
        if mover is None or tactics.far_enough(state, turns):
            break
        state = tactics.after(state, mover, tactics.fair_replies(state, mover)[0])
        turns += tactics.rules.to_act(state) != mover
    return state
