"""How `expert` plays Shamazantha: every move is searched to the end of the round, by the fitted judge."""

from collections.abc import Sequence
from math import inf

from domain.messages import Command, Seat
from domain.net import POINT
from domain.shamazantha.bots.judge import FITTED, PLAIN, Judge
from domain.shamazantha.bots.round import Round, RoundState, portion_of, position_of
from domain.shamazantha.bots.tactics import ShamazanthaTactics
from domain.shamazantha.components import ROUNDS
from domain.shamazantha.messages import Cut
from domain.shamazantha.state import State, portions_of
from domain.tactics import Rules, lead_of

FORKS = 6
"""With more than two players: how many close choices in a line of play are followed both ways."""
HASTY_CUTS = 24
"""How many cuts a `hasty` search tries, for each player in the game."""
FINALISTS = 32
"""How many moves get the longer search, after a short one for each."""
RISK = 3 * POINT
"""With two players: the most that a move may lose against best play."""


class ShamazanthaExpert(ShamazanthaTactics):
    def __init__(
        self, rules: Rules[State], origin: State, judge: Judge = FITTED, hasty: bool = False
    ) -> None:
        """A `hasty` search, for self-play, tries fewer cuts and fewer lines."""
        super().__init__(rules, origin)
        self.hasty, self.forks = hasty, 0 if hasty else FORKS
        self.on_table = (
            origin.disc if origin.phase == "cut" else sum([p.parcels for p in origin.portions], ())
        )
        self.round = Round(judge, origin, self.on_table, ROUNDS - origin.round)

    def far_enough(self, state: State, turns: int) -> bool:
        return True

    def outlook(self, state: State) -> list[float]:
        position, mover = self._position(state)
        if state.players > 2:
            points = self.round.melee(position, mover, self.origin.seat, self.forks)
            return [own / POINT for own in points]
        lead = self.round.duel(position, mover) / POINT
        return [0.0, lead] if mover else [lead, 0.0]

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        moves = self.every_move(state, seat)
        if state.phase == "cut":
            moves = moves[: HASTY_CUTS * state.players] if self.hasty else moves
            uncut, following = position_of(state, [state.disc]), (seat + 1) % state.players
            lines = [(self._cut(uncut, state, move), following) for move in moves]
        else:
            lines = [self._position(self.after(state, seat, move)) for move in moves]
        if state.players == 2:
            return [moves[self._best_in_a_duel(lines)]]

        def best_first(indexes: Sequence[int], forks: int) -> list[int]:
            return sorted(indexes, key=lambda i: -lead_of(self.round.melee(*lines[i], seat, forks), seat))

        order = best_first(range(len(moves)), 0)
        return [moves[best_first(order[:FINALISTS], self.forks)[0] if self.forks else order[0]]]

    def _best_in_a_duel(self, lines: Sequence[tuple[RoundState, Seat]]) -> int:
        """Among the moves that risk little against best play, the one that gains most against plain play."""
        risk = 0 if self.hasty or self.origin.round == ROUNDS else RISK
        leads, floor = {}, -inf
        for index, (position, mover) in enumerate(lines):
            if (lead := -self.round.duel(position, mover, -inf, -floor)) > floor:
                leads[index], floor = lead, max(floor, lead - risk)
        if not risk:
            return max(leads)
        safe = sorted([index for index in leads if leads[index] > floor], key=lambda index: -leads[index])
        plain = Round(PLAIN, self.origin, self.on_table, ROUNDS - self.origin.round)
        return max(safe[:FINALISTS], key=lambda i: self.round.against(plain, *lines[i], self.origin.seat))

    def _cut(self, uncut: RoundState, state: State, cut: Command) -> RoundState:
        assert isinstance(cut, Cut)
        portions = tuple([portion_of(portion.parcels) for portion in portions_of(state.disc, cut.starts)])
        return RoundState(uncut.held, uncut.waiting, portions, uncut.taken)

    def _position(self, state: State) -> tuple[RoundState, Seat]:
        """The position once a turn of disintegrating is finished, and who moves then.

        When the round is over, the next disc is only a guess, so it counts as unseen.
        """
        position = position_of(state, [portion.parcels for portion in state.portions])
        if state.phase == "disintegrate":
            position = self.round.after(position, state.seat, self.round.cash(position, state.seat))
        if state.phase == "choose":
            return position, state.seat
        last = state.seat if state.phase == "disintegrate" else self.origin.seat
        return position, (last + 1) % state.players
