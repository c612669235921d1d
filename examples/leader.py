"""A bot of one's own. In this folder: turnbook arena shamazantha --bots leader:Leader,random"""

from collections.abc import Sequence
from typing import Any

from turnbook.bots import Bot
from turnbook.game import Command, Shuffle


class Leader(Bot):
    """Makes the move after which it leads by most, in one guess at what is hidden."""

    def choose(self, view: Any, legal: Sequence[Command]) -> Command:
        state = self.rules.guess(view, Shuffle(self.random.random()))

        def lead(command: Command) -> int:
            after = self.rules.fold(state, self.rules.decide(state, self.seat, command))
            points = self.rules.totals(after, self.seat)
            return points.pop(self.seat) - max(points, default=0)

        return max(legal, key=lead)
