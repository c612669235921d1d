"""Perfect play in a two-player ending where nothing hidden matters."""

from collections.abc import Hashable, Sequence
from typing import Any

from domain.messages import Command, Seat
from domain.tactics import Tactics

WIN, DRAW, LOSS = 1, 0, -1
Range = tuple[int, int]
"""The worst and the best result that a position may still turn out to have."""


class TooDeep(Exception):
    """The proof needs more positions than it may visit."""


class Endgame:
    """Proves what one seat can force against every legal defence."""

    def __init__(self, tactics: Tactics[Any], seat: Seat, positions: int) -> None:
        self.tactics = tactics
        self.seat = seat
        self.positions = positions
        self.proven = False
        """Whether the move that `best` gave is known to be perfect."""
        self._known: dict[Hashable, Range] = {}

    def best(self, state: Any, moves: Sequence[Command]) -> Command:
        """The first move that forces the best result, or else is not refuted yet. `moves` go first."""
        every_move = dict.fromkeys([*moves, *self.tactics.every_move(state, self.seat)])
        lines = [(move, self.tactics.after(state, self.seat, move)) for move in every_move]
        try:
            for result in (WIN, DRAW):
                for move, after in lines:
                    if self._narrow(after, result)[0] >= result:
                        self.proven = True
                        return move
        except TooDeep:
            return max(lines, key=lambda line: self._glance(line[1])[::-1])[0]
        self.proven = True
        return moves[0]

    def _glance(self, state: Any) -> Range:
        """What is known of the position without a search."""
        tactics = self.tactics
        if tactics.rules.to_act(state) is None:
            lead = tactics.lead(state, self.seat)
            return (WIN, WIN) if lead > 0 else (LOSS, LOSS) if lead < 0 else (DRAW, DRAW)
        essence = tactics.essence(state)
        known = self._known.get(essence)
        if known is None:
            self.positions -= 1
            winner = tactics.sure_winner(state)
            known = (LOSS, WIN) if winner is None else (WIN, WIN) if winner == self.seat else (LOSS, LOSS)
            self._known[essence] = known
        return known

    def _narrow(self, state: Any, result: int) -> Range:
        """Searches until it is known whether the seat can get this result."""
        worst, best = self._glance(state)
        if not worst < result <= best:
            return worst, best
        if self.positions <= 0:
            raise TooDeep
        tactics = self.tactics
        mover = tactics.rules.to_act(state)
        assert mover is not None
        pick, ranges = max if mover == self.seat else min, []
        for move in tactics.every_move(state, mover):
            ranges.append(self._narrow(tactics.after(state, mover, move), result))
            if (ranges[-1][0] >= result) == (mover == self.seat):
                ranges.append((LOSS, WIN))  # For the moves not tried.
                break
        worsts, bests = zip(*ranges, strict=True)
        known = self._known[tactics.essence(state)] = max(worst, pick(worsts)), min(best, pick(bests))
        return known
