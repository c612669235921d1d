"""The rest of a round, searched on counts of parcels. That is some ten times faster than playing it out."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import NamedTuple

from domain.messages import Seat
from domain.net import POINT
from domain.shamazantha.bots.judge import Held, Judge, Variety, cashing, taking, worth
from domain.shamazantha.bots.prospects import VARIETIES, counts
from domain.shamazantha.score import population
from domain.shamazantha.state import Parcels, State
from domain.tactics import lead_of

DOUBT = 1.5 * POINT
"""A seat takes the better of two moves three times in four if it is better by this much."""
TRUST = 0.85
"""How often an opponent is expected to make the move that is clearly best by the rules of thumb."""
CLOSE = POINT / 16
"""A move that is best by this much is expected only half as often."""
WINDOW = 3 * POINT
"""A move that gains this much less at once than the best is not followed, with more than two players."""


class Portion(NamedTuple):
    parcels: tuple[tuple[int, int], ...]
    """The index of each variety, with its count."""
    points: int


class RoundState(NamedTuple):
    held: Sequence[Held]
    """By variety, as is `waiting`, the parcels still on the table."""
    waiting: Sequence[int]
    portions: tuple[Portion, ...]
    taken: Sequence[int]
    """By seat, the population of all its parcels, kept or not."""


Move = tuple[int, int | None, list[tuple[int, Held]]]
"""The lead that it adds at once, the portion taken if any, and the holdings that change."""
_GAIN = itemgetter(0)


@lru_cache(maxsize=4096)
def portion_of(parcels: Parcels) -> Portion:
    found = [(index, count) for index, count in enumerate(counts(parcels)) if count]
    return Portion(tuple(found), population(parcels) * POINT)


def position_of(state: State, portions: Sequence[Parcels]) -> RoundState:
    return RoundState(
        list(zip(*map(counts, state.kept), strict=True)),
        counts(sum(portions, ())),
        tuple(map(portion_of, portions)),
        [population(kept + gone) * POINT for kept, gone in zip(state.kept, state.disintegrated, strict=True)],
    )


class Round:
    def __init__(self, judge: Judge, state: State, on_table: Parcels, rounds: int) -> None:
        """`rounds` are laid out after this one."""
        seen = counts(on_table + sum(state.kept + state.disintegrated, ()))
        self.varieties = [
            Variety(judge, number, number - count, rounds)
            for number, count in zip(VARIETIES, seen, strict=True)
        ]
        self.players = state.players

    def points(self, position: RoundState) -> list[float]:
        """What each seat can expect from the position, without a search."""
        worths = map(worth, self.varieties, position.held, position.waiting)
        return list(map(sum, zip(position.taken, *worths, strict=True)))

    def cash(self, position: RoundState, seat: Seat) -> Move:
        """Disintegrating every kept parcel that is worth more so."""
        total, changes = 0, []
        for index, held in enumerate(position.held):
            if held[seat]:
                gain, after = cashing(self.varieties[index], held, seat, position.waiting[index])
                if gain:
                    total += gain
                    changes.append((index, after))
        return total, None, changes

    def moves(self, position: RoundState, seat: Seat) -> list[Move]:
        """The best way to take each portion, and disintegrating if that gains anything. Best first."""
        held, waiting, portions, _ = position
        varieties, moves = self.varieties, list[Move]()
        for number, portion in enumerate(portions):
            total, changes, least_loss, forced = 0, [], inf, (0, held[0])
            for index, count in portion.parcels:
                gain, after, keeping, kept = taking(
                    varieties[index], held[index], seat, count, waiting[index] - count
                )
                total += gain
                if after != held[index]:
                    changes.append((index, after))
                elif gain - keeping < least_loss:
                    least_loss, forced = gain - keeping, (index, kept)
            moves.append((total, number, changes) if changes else (total - int(least_loss), number, [forced]))
        gain, _, changes = self.cash(position, seat)
        if changes:
            # A portion that is passed up goes to someone else, so it counts against the seat as well.
            moves.append((gain * (self.players - 1) // self.players, None, changes))
        moves.sort(key=_GAIN, reverse=True)
        return moves

    def after(self, position: RoundState, seat: Seat, move: Move) -> RoundState:
        (held, waiting, portions, taken), (_, number, changes) = position, move
        held = list(held)
        for index, after in changes:
            held[index] = after
        if number is not None:
            waiting, taken, portion = list(waiting), list(taken), portions[number]
            for index, count in portion.parcels:
                waiting[index] -= count
            taken[seat] += portion.points
            portions = portions[:number] + portions[number + 1 :]
        return RoundState(held, waiting, portions, taken)

    def duel(self, position: RoundState, seat: Seat, low: float = -inf, high: float = inf) -> float:
        """With two players: the lead of the seat to move at the end of the round, by alpha-beta."""
        if not position.portions:
            points = self.points(position)
            return points[seat] - points[1 - seat]
        for move in self.moves(position, seat):
            low = max(low, -self.duel(self.after(position, seat, move), 1 - seat, -high, -low))
            if low >= high:
                break
        return low

    def against(self, plain: "Round", position: RoundState, seat: Seat, searcher: Seat) -> float:
        """With two players: the searcher's expected lead, if its opponent mostly judges as `plain` does.

        Otherwise, and the more often the closer its choice, the opponent is taken to find the best move.
        """
        if not position.portions:
            return self.duel(position, searcher)
        if seat == searcher:
            lines = [self.after(position, seat, move) for move in self.moves(position, seat)]
            return max([self.against(plain, line, 1 - seat, searcher) for line in lines])
        lines = [self.after(position, seat, move) for move in plain.moves(position, seat)]
        # Equal portions lead to equal positions, and choosing between those is no close choice.
        leads = {plain.duel(line, searcher): line for line in reversed(lines)}
        least, second, *_ = *sorted(leads), inf
        chance = TRUST * (1 - CLOSE / (second - least + CLOSE))
        expected = self.against(plain, leads[least], searcher, searcher)
        return chance * expected - (1 - chance) * self.duel(position, seat)

    def melee(self, position: RoundState, seat: Seat, searcher: Seat, forks: int) -> list[float]:
        """With more than two players: everyone's expected points, if each plays for itself and the others
        sometimes err.

        In a line of play, the first `forks` close choices are followed both ways.
        """
        if not position.portions:
            return self.points(position)
        first, *others = self.moves(position, seat)
        following = (seat + 1) % self.players
        second = None
        if forks:
            alike = first[1] is not None and position.portions[first[1]]
            second = next((m for m in others if m[1] is None or position.portions[m[1]] != alike), None)
        if second is None or second[0] < first[0] - WINDOW:
            return self.melee(self.after(position, seat, first), following, searcher, forks)
        one, other = (
            self.melee(self.after(position, seat, move), following, searcher, forks - 1)
            for move in (first, second)
        )
        better_by = lead_of(one, seat) - lead_of(other, seat)
        if seat == searcher:
            return one if better_by >= 0 else other
        better_by = (better_by + first[0] - second[0]) / 2
        chance = 0.5 + 0.5 * better_by / (abs(better_by) + DOUBT)
        return [chance * a + (1 - chance) * b for a, b in zip(one, other, strict=True)]
