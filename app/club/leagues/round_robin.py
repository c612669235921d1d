"""Plans rounds at tables of two: nobody meets twice before all have met, and openers take turns."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from random import Random

from replays.proof.league import Pairing, Round

Pair = tuple[int, ...]
_MOST_TRIES, _MOST_PAIRS_WEIGHED = 200, 300_000


def plan(players: Sequence[int], rounds: int) -> list[Round]:
    """Once all have met, the rounds come again in reverse with seats swapped, so openers still alternate."""
    there = [_circle(players, number) for number in range(len(players) - 1 + len(players) % 2)]
    back = [[pair[::-1] for pair in pairs] for pairs in reversed(there)]
    return [_round((there + back)[number % (2 * len(there))], players) for number in range(rounds)]


def _circle(players: Sequence[int], number: int) -> list[Pair]:
    """Everyone moves one place round a circle, whose odd places open. Place 0 has the bye or the hub."""
    odd = len(players) % 2
    circle = list(players if odd else players[1:])
    circle = circle[number:] + circle[:number]
    pairs: list[Pair] = [(circle[at], circle[-at]) for at in range(1, len(circle), 2)]
    if not odd:
        pairs.append((players[0], circle[0]) if number % 2 else (circle[0], players[0]))
    return pairs


def _round(pairs: Sequence[Pair], players: Sequence[int]) -> Round:
    byes = set(players).difference(*pairs)
    return Round(tuple(Pairing("", pair) for pair in pairs), tuple(sorted(byes)))


def replan(
    played: Sequence[Round], planned: Sequence[Round], players: Sequence[int], chance: Random
) -> list[Round]:
    """The plan with the fewest and most even byes that a bounded search finds. A bye goes before a repeat.

    The first try keeps the planned tables, so all who would have met still do.
    """
    tries = min(_MOST_TRIES, _MOST_PAIRS_WEIGHED // (len(players) ** 2 * len(planned)))
    best = _Draw(played, players, chance).of(planned)
    for _ in range(max(1, tries)):
        if best.is_ideal():
            break
        best = min(best, _Draw(played, players, chance).of([Round((), ())] * len(planned)), key=_Draw.cost)
    return best.rounds


class _Draw:
    """One try at the remaining rounds, made a round at a time."""

    def __init__(self, played: Sequence[Round], players: Sequence[int], chance: Random) -> None:
        self._players, self._chance = players, chance
        self.rounds: list[Round] = []
        self._opened: Counter[Pair] = Counter()
        """By opener and opponent."""
        self._lead: Counter[int] = Counter()
        """Games opened, less the others."""
        self._opened_last: dict[int, bool] = {}
        self._byes = Counter(number for each in played for number in each.byes)
        self._games: Counter[int] = Counter()
        """Against those who are left."""
        for each in played:
            for table in each.tables:
                self._note(table.players)
        # The others do not sit out while a substitute catches up.
        regulars = [number for number in players if all(number in each.players for each in played)]
        self._to_meet = list(combinations(sorted(regulars if len(regulars) > 1 else players), 2))
        self._owed: set[Pair] = set()
        self._cycle = 0

    def of(self, planned: Sequence[Round]) -> "_Draw":
        for each in planned:
            self.rounds.append(_round(self._pairs(each), self._players))
            self._byes.update(self.rounds[-1].byes)
        return self

    def cost(self) -> tuple[int, int]:
        byes = [self._byes[number] for number in self._players]
        return sum(byes), sum(count**2 for count in byes)

    def is_ideal(self) -> bool:
        byes = [self._byes[number] for number in self._players]
        return all(len(each.byes) < 2 for each in self.rounds) and max(byes) - min(byes) < 2

    def _pairs(self, planned: Round) -> list[Pair]:
        # Whoever has the most games still to play, or has sat out most, tends to be seated first.
        free = sorted(
            self._players, key=lambda each: self._games[each] - self._byes[each] + 4 * self._chance.random()
        )
        pairs: list[Pair] = []
        cycle = None
        # Once the last pair has met, those who are still free can begin the next cycle.
        while cycle != self._current_cycle():
            cycle = self._cycle
            for one, other in self._matched(free, [table.players for table in planned.tables]):
                free.remove(one)
                free.remove(other)
                pairs.append(self._seated(one, other))
                self._note(pairs[-1])
                self._owed.discard((min(one, other), max(one, other)))
        return pairs

    def _matched(self, players: Sequence[int], planned: Sequence[Pair]) -> list[Pair]:
        """Pairs that are due to meet, the planned ones first."""
        free, pairs = set(players), list[Pair]()
        for pair in (*planned, *combinations(players, 2)):
            if free.issuperset(pair) and self._is_due(*pair):
                free -= set(pair)
                pairs.append(pair)
        # Two who are left over may each be due to meet one of a pair. Planned tables are not split.
        for one, other in () if planned else permutations(sorted(free), 2):
            split = (pair for pair in pairs if self._is_due(one, pair[0]) and self._is_due(other, pair[1]))
            if free >= {one, other} and (found := next(split, None)):
                free -= {one, other}
                pairs.remove(found)
                pairs += [(one, found[0]), (other, found[1])]
        return pairs

    def _is_due(self, one: int, other: int) -> bool:
        return self._met(one, other) <= self._cycle

    def _current_cycle(self) -> int:
        """How many times every pair of players has met."""
        if not self._owed:
            self._cycle = min(self._met(*pair) for pair in self._to_meet)
            self._owed = {pair for pair in self._to_meet if self._met(*pair) == self._cycle}
        return self._cycle

    def _met(self, one: int, other: int) -> int:
        return self._opened[one, other] + self._opened[other, one]

    def _seated(self, one: int, other: int) -> Pair:
        """The opener is whoever has opened less against the other, then less in all, then not last time."""
        return min(
            ((one, other), (other, one)),
            key=lambda pair: (self._opened[pair], self._lead[pair[0]], self._opened_last.get(pair[0], False)),
        )

    def _note(self, pair: Pair) -> None:
        opener, second = pair
        self._opened[pair] += 1
        self._lead.update({opener: 1, second: -1})
        self._opened_last |= {opener: True, second: False}
        if opener in self._players and second in self._players:
            self._games.update(pair)
