"""Perfect play in a two-player ending where nothing hidden matters."""

from collections.abc import Hashable, Sequence
from typing import Any

from domain.messages import Command, Seat
from domain.tactics import Tactics

WIN, DRAW, LOSS = 1, 0, -1


class TooDeep(Exception):
    """The proof needs more positions than it may visit."""


class Endgame:
    """Proves what one seat can force against every legal defence."""

    def __init__(self, tactics: Tactics[Any], seat: Seat, positions: int) -> None:
        self.tactics = tactics
        self.seat = seat
        self.positions = positions
        self._known: dict[Hashable, tuple[int, int]] = {}
        """The worst and the best result that each position may still turn out to have."""

    def best(self, state: Any, moves: Sequence[Command]) -> Command:
        """The first of the moves that forces the best result. Out of positions, the first not yet refuted."""
        for result in (WIN, DRAW):
            for move in moves:
                try:
                    if self.forces(self.tactics.after(state, self.seat, move), result):
                        return move
                except TooDeep:
                    return move if move is moves[0] else self._unrefuted(state, moves)
        return moves[0]

    def _unrefuted(self, state: Any, moves: Sequence[Command]) -> Command:
        def at_best(move: Command) -> int:
            essence = self.tactics.essence(self.tactics.after(state, self.seat, move))
            return self._known.get(essence, (LOSS, WIN))[1]

        return max(moves, key=at_best)

    def forces(self, state: Any, result: int) -> bool:
        """Whether the seat can get this result or a better one."""
        tactics = self.tactics
        mover = tactics.rules.to_act(state)
        if mover is None:
            lead = tactics.lead(state, self.seat)
            return (lead > 0) - (lead < 0) >= result
        essence = tactics.essence(state)
        known = self._known.get(essence)
        if known is None:
            if self.positions <= 0:
                raise TooDeep
            self.positions -= 1
            winner = tactics.sure_winner(state)
            known = (LOSS, WIN) if winner is None else (WIN, WIN) if winner == self.seat else (LOSS, LOSS)
            self._known[essence] = known
        worst, best = known
        if worst >= result or best < result:
            return worst >= result
        lines = (
            self.forces(tactics.after(state, mover, m), result) for m in tactics.every_move(state, mover)
        )
        forced = any(lines) if mover == self.seat else all(lines)
        self._known[essence] = (result, best) if forced else (worst, result - 1)
        return forced
