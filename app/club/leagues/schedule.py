"""Plans rounds so that players meet each other, hold each seat and sit out as evenly as possible."""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import combinations, permutations
from math import exp
from random import Random

from app.club.leagues import round_robin
from replays.proof.league import Pairing, Round

_SWAPS = 120_000
"""How many swaps of two players the search may weigh. It stops sooner if nothing could be more even."""
_BYE_WEIGHT = 100
"""An uneven bye is worse than any number of uneven meetings that one swap could mend."""


def table_sizes(players: int, size: int, least: int) -> list[int]:
    """Some tables are a player short if that seats everyone. Otherwise those left over have a bye."""
    tables = -(-players // size)
    if tables and players // tables >= (least if tables == 1 else max(least, size - 1)):
        return [players // tables + (table < players % tables) for table in range(tables)]
    return [size] * (players // size)


def plan(players: int, size: int, least: int, rounds: int, seed: str) -> list[Round]:
    """A whole season, for players numbered from 0."""
    chance = Random(seed)
    drawn = chance.sample(range(players), players)
    sizes = table_sizes(players, size, least)
    if size == 2:
        return round_robin.plan(drawn, rounds)
    orders = [_shuffled(drawn, players - sum(sizes), number, chance) for number in range(rounds)]
    return _evened([], orders, sizes, chance)


def replan(
    played: Sequence[Round],
    planned: Sequence[Round],
    players: Sequence[int],
    size: int,
    least: int,
    seed: str,
) -> list[Round]:
    """The planned rounds for the players who are left. There are none if too few are."""

    def order(each: Round) -> list[int]:
        # Tables that lost nobody come first, so that they stay together.
        groups = [[number for number in table.players if number in players] for table in each.tables]
        seated = [number for group in sorted(groups, key=len, reverse=True) for number in group]
        return seated + [number for number in players if number not in seated]

    sizes = table_sizes(len(players), size, least)
    if not (sizes and planned):
        return []
    if size == 2:
        return round_robin.replan(played, planned, players, Random(seed))
    return _evened(played, list(map(order, planned)), sizes, Random(seed))


def _shuffled(players: Sequence[int], byes: int, number: int, chance: Random) -> list[int]:
    """A round in any order, but with the byes, which come last, taken in turn."""
    resting = [players[(number * byes + at) % len(players)] for at in range(byes)]
    seated = [each for each in players if each not in resting]
    return chance.sample(seated, len(seated)) + resting


def _evened(
    played: Sequence[Round], orders: list[list[int]], sizes: list[int], chance: Random
) -> list[Round]:
    """Each order is cut into tables of these sizes, and the rest have a bye."""
    ends = [sum(sizes[: table + 1]) for table in range(len(sizes))]
    spans = list(zip([0, *ends], ends, strict=False))
    orders = _Search(played, orders, spans).best(chance)
    rounds = [[order[start:end] for start, end in spans] for order in orders]
    _even_seats([table for each in rounds for table in each], played)
    return [
        Round(tuple(Pairing("", tuple(table)) for table in tables), tuple(sorted(order[ends[-1] :])))
        for tables, order in zip(rounds, orders, strict=True)
    ]


class _Search:
    """Simulated annealing on the sum of the squares of how often each pair meets and each player sits out."""

    def __init__(
        self, played: Sequence[Round], orders: list[list[int]], spans: list[tuple[int, int]]
    ) -> None:
        self._orders, self._players, seated = orders, sorted(orders[0]), spans[-1][1]
        self._mates = [
            [at for at in range(start, end) if at != own] for start, end in spans for own in range(start, end)
        ]
        """By place in an order, the other places at its table. Places beyond these are byes."""
        tables = [table.players for each in played for table in each.tables]
        tables += [tuple(order[start:end]) for order in orders for start, end in spans]
        count = 1 + max(number for table in (*tables, self._players) for number in table)
        self._met = [[0] * count for _ in range(count)]
        for table in tables:
            for one, other in permutations(table, 2):
                self._met[one][other] += 1
        self._byes = Counter(number for each in played for number in each.byes)
        self._byes.update(number for order in orders for number in order[seated:])

    def best(self, chance: Random) -> list[list[int]]:
        orders, places, random = self._orders, len(self._players), chance.random
        pairs = [self._met[one][other] for one, other in combinations(self._players, 2)]
        excess = _excess(pairs) + _BYE_WEIGHT * _excess([self._byes[number] for number in self._players])
        least, kept = excess, [list(order) for order in orders]
        for step in range(_SWAPS):
            if excess <= 0:
                break
            order = orders[int(random() * len(orders))]
            here, there = int(random() * len(self._mates)), int(random() * places)
            if here == there or there in self._mates[here]:
                continue
            change = self._change(order, here, there)
            if change <= 0 or random() < exp(-change / (0.9 - 0.6 * step / _SWAPS)):
                self._swap(order, here, there)
                excess += change
                if excess < least:
                    least, kept = excess, [list(order) for order in orders]
        return kept

    def _change(self, order: list[int], here: int, there: int) -> int:
        one, other = self._met[order[here]], self._met[order[there]]
        change = 0
        for at in self._mates[here]:
            change += other[order[at]] - one[order[at]] + 1
        if there >= len(self._mates):
            return 2 * (change + _BYE_WEIGHT * (self._byes[order[here]] - self._byes[order[there]] + 1))
        for at in self._mates[there]:
            change += one[order[at]] - other[order[at]] + 1
        return 2 * change

    def _swap(self, order: list[int], here: int, there: int) -> None:
        met, one, other = self._met, order[here], order[there]
        for place, leaving, coming in ((here, one, other), (there, other, one)):
            if place >= len(self._mates):
                self._byes[leaving] -= 1
                self._byes[coming] += 1
                continue
            for at in self._mates[place]:
                mate = order[at]
                met[leaving][mate] = met[mate][leaving] = met[leaving][mate] - 1
                met[coming][mate] = met[mate][coming] = met[coming][mate] + 1
        order[here], order[there] = other, one


def _excess(counts: Sequence[int]) -> int:
    """The sum of their squares, less what it would be if they were as even as can be."""
    each, more = divmod(sum(counts), len(counts))
    return sum(count**2 for count in counts) - len(counts) * each**2 - more * (2 * each + 1)


def _even_seats(tables: list[list[int]], played: Sequence[Round]) -> None:
    """Reorders each table, until nobody has one seat twice more than another that all tables have."""
    everything = [*(table.players for each in played for table in each.tables), *tables]
    held = Counter((number, seat) for table in everything for seat, number in enumerate(table))
    players = sorted({number for table in tables for number in table})
    seats = list(permutations(range(len(tables[0])), 2))
    mended = True
    while mended:
        mended = False
        for number in players:
            for often, seldom in seats:
                for table in _chain(tables, held, number, often, seldom):
                    held.subtract([(table[often], often), (table[seldom], seldom)])
                    table[often], table[seldom] = table[seldom], table[often]
                    held.update([(table[often], often), (table[seldom], seldom)])
                    mended = True


def _chain(
    tables: list[list[int]], held: Counter[tuple[int, int]], first: int, often: int, seldom: int
) -> list[list[int]]:
    """Finds a chain of tables where swapping two seats moves one seat from a player who has it too often to
    one who lacks it.
    """

    def surplus(number: int) -> int:
        return held[number, often] - held[number, seldom]

    if surplus(first) < 2:
        return []
    ways, waiting = {first: list[list[int]]()}, deque([first])
    while waiting:
        number = waiting.popleft()
        for table in tables:
            if len(table) > max(often, seldom) and table[often] == number and table[seldom] not in ways:
                ways[table[seldom]] = [*ways[number], table]
                if surplus(first) - surplus(table[seldom]) > 2:
                    return ways[table[seldom]]
                waiting.append(table[seldom])
    return []
