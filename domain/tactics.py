"""What bots and analysis know of a game beyond its rules. The defaults work for any game.

Tactics see only whole states, and a bot hands them a guess. They must give the same numbers everywhere, so
they use `+ - * /` and `sqrt` on floats, but not `sum`, `**` or `exp`, whose last bit depends on the platform.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from copy import copy
from typing import Any, Generic, Protocol, Self, TypeVar

from domain.messages import EVERYTHING, Command, Event, Seat, Viewer
from domain.shuffle import Dealer, Shuffle

State = TypeVar("State")
NAMED_WIN = 100.0
"""In points: what being named a winner is worth, and what not being named costs."""
_LOOKS = 6
"""How often a move is tried for the shortlist, if chance or another seat decides what it does."""


class Rules(Protocol[State]):
    """The part of a ruleset that tactics use."""

    @property
    def simultaneous(self) -> bool: ...
    @property
    def has_chance(self) -> bool: ...
    @property
    def can_guess(self) -> bool: ...
    def to_act(self, state: State) -> Seat | None: ...
    def acting(self, state: State) -> tuple[Seat, ...]: ...
    def legal(self, state: State, seat: Seat) -> Sequence[Command]: ...
    def decide(self, state: State, seat: Seat, command: Any) -> list[Event]: ...
    def fold(self, state: State, events: Iterable[Event]) -> State: ...
    def step(self, state: State, seat: Seat, command: Any, dealer: Dealer) -> tuple[list[Event], State]: ...
    def totals(self, state: State, viewer: Viewer) -> list[int]: ...
    def tiebreak(self, state: State, seat: Seat) -> int: ...
    def teams(self, players: int) -> Sequence[int] | None: ...
    def winners(self, state: State) -> Collection[Seat] | None: ...
    def view(self, state: State, viewer: Viewer) -> Any: ...
    def guess(self, view: Any, shuffle: Shuffle) -> State: ...


def lead_of(points: Sequence[float], seat: Seat) -> float:
    """The seat's points less the others', halfway between their best and their mean."""
    if len(points) == 1:
        return points[seat]
    if len(points) == 2:
        return points[seat] - points[1 - seat]
    others = [*points[:seat], *points[seat + 1 :]]
    total = 0.0
    for other in others:
        total += other
    return points[seat] - (max(others) + total / len(others)) / 2


def by_side(points: Sequence[float], teams: Sequence[int] | None) -> tuple[Sequence[float], Sequence[int]]:
    """The points of each team, and each seat's index among them. Without teams, a seat is its own side."""
    if teams is None:
        return points, range(len(points))
    numbers = sorted(set(teams))
    sides, totals = [numbers.index(team) for team in teams], [0.0] * len(numbers)
    for side, own in zip(sides, points, strict=True):
        totals[side] += own
    return totals, sides


class Tactics(Generic[State]):
    """Made anew for each decision. `origin` is the position in which that decision is made."""

    budget = 32
    """The iterations of `strong`, unless its caller says otherwise."""
    doubts: tuple[tuple[float, ...], ...] = ((5.0, 0.0), (5.0, 0.0))
    """For two seats, then for more: the lead that makes a seat e times as likely to win as another at the
    end, and its growth with the root of `time_left`. Two more numbers, if given, hold once no time is left:
    that lead, and what any lead at all adds to the power of e. `benchmarks.calibration --fit` finds them."""
    hidden_matters = True
    """Whether what is hidden can change a line of play before it is `far_enough`."""

    def __init__(self, rules: Rules[State], origin: State) -> None:
        self.rules = rules
        self.origin = origin
        self.imagine("")

    def longer(self) -> Self:
        """These tactics with four times the budget."""
        longer = copy(self)
        longer.budget = 4 * self.budget
        return longer

    def imagine(self, key: str) -> None:
        """From here on, dice and others' secret choices follow from the key, not from the real game."""
        self.luck, self._dealer = Shuffle(f"{key}:choices"), Dealer(key)
        self._dealer.play_on(tuple)

    def after(self, state: State, seat: Seat, command: Command) -> State:
        if self.rules.has_chance:
            return self.rules.step(state, seat, command, self._dealer)[1]
        return self.rules.fold(state, self.rules.decide(state, seat, command))

    # Judging a position

    def outlook(self, state: State) -> Sequence[float]:
        """The points that each seat can expect from a game in play. Only the differences count."""
        return self.rules.totals(state, EVERYTHING)

    def lead(self, state: State, seat: Seat) -> float:
        if self.rules.to_act(state) is not None:
            return self._side_lead(self.outlook(state), seat)
        totals, named = enumerate(self.rules.totals(state, EVERYTHING)), self.rules.winners(state)
        lead = self._side_lead([own + self.rules.tiebreak(state, each) / 1024 for each, own in totals], seat)
        return lead if named is None else lead + (NAMED_WIN if seat in named else -NAMED_WIN)

    def _side_lead(self, points: Sequence[float], seat: Seat) -> float:
        totals, sides = by_side(points, self.rules.teams(len(points)))
        return lead_of(totals, sides[seat])

    def time_left(self, state: State) -> float:
        """How much of the game is still to come, in any unit."""
        return 0.0

    # Choosing moves

    def greedy(self, state: State, seat: Seat) -> Command:
        """The move that does most in this turn."""
        return self.shortlist(state, seat)[0]

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        """The legal moves worth a search, the most promising first."""
        return self._best_first(state, seat, _LOOKS)[:8]

    def replies(self, state: State, seat: Seat) -> Sequence[Command]:
        """The legal moves to try further down a line of play, the most promising first."""
        if type(self).shortlist is Tactics.shortlist:
            return self._best_first(state, seat, 1)[:1]
        return self.shortlist(state, seat)[:1]

    def _best_first(self, state: State, seat: Seat, looks: int) -> list[Command]:
        rules, moves = self.rules, self.rules.legal(state, seat)
        others = [other for other in rules.acting(state) if other != seat]
        if rules.simultaneous:
            # A seat that always broke ties one way would be easy to foresee.
            moves = self.luck.shuffled(moves)
        leads = [0.0] * len(moves)
        for _ in range(looks if others or rules.has_chance else 1):
            # What a move does may show only once the others have chosen too.
            choices = [(other, self.luck.choice(rules.legal(state, other))) for other in others]
            for index, move in enumerate(moves):
                after = self.after(state, seat, move)
                for other, choice in choices:
                    if other in rules.acting(after) and choice in rules.legal(after, other):
                        after = self.after(after, other, choice)
                leads[index] += self.lead(after, seat)
        return [moves[index] for index in sorted(range(len(moves)), key=lambda index: -leads[index])]

    def fair_replies(self, state: State, seat: Seat) -> Sequence[Command]:
        """`replies`, but where seats choose at once, from what the seat may know of the others' choices."""
        rules = self.rules
        if not rules.simultaneous:
            return self.replies(state, seat)
        if not rules.can_guess:
            return [self.luck.choice(rules.legal(state, seat))]
        return self.replies(rules.guess(rules.view(state, seat), self.luck), seat)[:1]

    def gain(self, state: State, seat: Seat, move: Command, instead_of: Command) -> float | None:
        """By how many points the one move leads further, if the tactics can tell without a line of play."""
        return None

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
