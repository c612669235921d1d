"""What bots and analysis know of a game beyond its rules. The defaults work for any game.

Tactics see only whole states, and a bot hands them a guess. They must give the same numbers everywhere, so
they use `+ - * /` and `sqrt` on floats, but not `sum`, `**` or `exp`, whose last bit depends on the platform.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from domain.messages import EVERYTHING, Command, Event, Seat, Viewer

State = TypeVar("State")


class Rules(Protocol[State]):
    """The part of a ruleset that tactics use."""

    def to_act(self, state: State) -> Seat | None: ...
    def legal(self, state: State, seat: Seat) -> Sequence[Command]: ...
    def decide(self, state: State, seat: Seat, command: Any) -> list[Event]: ...
    def fold(self, state: State, events: Iterable[Event]) -> State: ...
    def totals(self, state: State, viewer: Viewer) -> list[int]: ...
    def tiebreak(self, state: State, seat: Seat) -> int: ...


def lead_of(points: Sequence[float], seat: Seat) -> float:
    """The seat's points less the others', halfway between their best and their mean."""
    if len(points) == 2:
        return points[seat] - points[1 - seat]
    others = [*points[:seat], *points[seat + 1 :]]
    total = 0.0
    for other in others:
        total += other
    return points[seat] - (max(others) + total / len(others)) / 2


class Tactics(Generic[State]):
    """Made anew for each decision. `origin` is the position in which that decision is made."""

    budget = 32
    """The iterations of `strong`, unless its caller says otherwise."""
    doubts = ((5.0, 0.0), (5.0, 0.0))
    """For two seats, then for more: the lead that makes a seat e times as likely to win as another at the
    end, and its growth with the root of `time_left`. `benchmarks.calibration --fit` finds them."""
    hidden_matters = True
    """Whether what is hidden can change a line of play before it is `far_enough`."""

    def __init__(self, rules: Rules[State], origin: State) -> None:
        self.rules = rules
        self.origin = origin

    def after(self, state: State, seat: Seat, command: Command) -> State:
        return self.rules.fold(state, self.rules.decide(state, seat, command))

    # Judging a position

    def outlook(self, state: State) -> Sequence[float]:
        """The points that each seat can expect from a game in play. Only the differences count."""
        return self.rules.totals(state, EVERYTHING)

    def lead(self, state: State, seat: Seat) -> float:
        if self.rules.to_act(state) is not None:
            return lead_of(self.outlook(state), seat)
        totals = enumerate(self.rules.totals(state, EVERYTHING))
        return lead_of([points + self.rules.tiebreak(state, each) / 1024 for each, points in totals], seat)

    def time_left(self, state: State) -> float:
        """How much of the game is still to come, in any unit."""
        return 0.0

    # Choosing moves

    def greedy(self, state: State, seat: Seat) -> Command:
        """The move that does most in this turn."""
        return self.shortlist(state, seat)[0]

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        """The legal moves worth a search, the most promising first."""
        legal = self.rules.legal(state, seat)
        return sorted(legal, key=lambda command: -self.lead(self.after(state, seat, command), seat))[:8]

    def replies(self, state: State, seat: Seat) -> Sequence[Command]:
        """The legal moves to try further down a line of play, the most promising first."""
        return self.shortlist(state, seat)[:1]

    def far_enough(self, state: State, turns: int) -> bool:
        """Whether to judge a line of play here, after the turn has changed hands so many times."""
        return turns >= 6

    # Solving an ending

    def proof_effort(self, state: State) -> int:
        """The positions that a proof of the best result may visit, for each iteration of the budget.

        0 unless the position is solvable: two seats play, and nothing hidden can matter any more.
        """
        return 0

    def every_move(self, state: State, seat: Seat) -> Sequence[Command]:
        """All the legal moves in a solvable position, the most promising first."""
        return self.rules.legal(state, seat)

    def sure_winner(self, state: State) -> Seat | None:
        """The seat that can force a win from a solvable position, if that is certain without a search."""
        return None

    def essence(self, state: State) -> Hashable:
        """Equal for solvable positions that play alike."""
        return state
