"""Whether requests cost the same however many games are stored, and the memory that the service needs."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from statistics import median

import msgspec

from benchmarks.speed import usage
from benchmarks.speed.figures import Figure, Size, Target
from benchmarks.speed.load import Move, Pair, check_version, measure, sign_up, start_game, warmed
from benchmarks.speed.scripts import Script, random_game, scripts
from benchmarks.speed.stocking import stock
from benchmarks.speed.wire import Line, Talk, Wire, WrongReply, ask, request, timed
from domain import registry
from rig.servers import Service

_LISTED = 10
_BROWSED = 8000
"""Enough games to fill every API process's cache."""


class _Visitor:
    """One who has games waiting in their inbox, looks at the lobby, and moves in other games."""

    def __init__(self, wire: Wire) -> None:
        self.wire, self._line = wire, wire.line()
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self._token, self._moves = "", list[Move]()

    def prepare(self, listed: int, games: Sequence[Script]) -> Talk[None]:
        tokens = []
        for _ in range(4):
            tokens.append((yield from sign_up(self._line, "Vic")))
        first_to_move = games[0].moves[0][0]
        self._token = tokens[first_to_move]
        for script in [games[0]] * listed:
            yield from start_game(self._line, tokens[:2], script)
        for script in games:
            # Without its end, which would set the workers going.
            self._moves[:0] = reversed((yield from start_game(self._line, tokens[2:], script))[1][:-1])

    def visit(self, listed: int) -> Talk[None]:
        move = self._moves.pop()
        check_version((yield from timed(self._line, move.request, self.seconds["A move"])), move.version)
        for work, path in (("The inbox", "/v1/me/inbox"), ("The lobby", f"/v1/lobby?limit={listed}")):
            body = yield from timed(self._line, request(path, self._token), self.seconds[work])
            if len(msgspec.json.decode(body)["games"]) != listed:
                raise WrongReply(f"{path} does not list {listed} games.")


def _browse(line: Line, games: Sequence[str]) -> Talk[None]:
    for game in games:
        yield from ask(line, f"/v1/games/{game}")


def _busiest_megabytes(size: Size, service: Service, stored: Sequence[str]) -> float:
    """After reading thousands of the stored games, and again after playing each ruleset at full speed."""
    with Wire(service.port) as wire:
        wire.run(_browse(wire.line(), stored[first:_BROWSED:8]) for first in range(8))
        seen = [usage.megabytes(service)]
        for rules in registry.newest():
            pairs = [Pair(wire) for _ in range(size.at_once)]
            measure(wire, warmed(wire, pairs, scripts(rules), size.seconds), size.seconds)
            seen.append(usage.megabytes(service))
    return max(seen)


def figures(size: Size) -> Iterator[Figure]:
    few, some, many = size.stored
    listed, games = min(_LISTED, few // 3), list[Script]()
    for seed, rules in enumerate(islice(cycle(registry.newest()), size.samples)):
        if sum(len(script.moves) - 1 for script in games) < size.samples * size.rounds:
            games.append(random_game(rules, 2, seed))
    with contextlib.ExitStack() as stack:
        visitors = {}
        for count in size.stored:
            redis_url = stack.enter_context(usage.own_redis())
            stored = stock(redis_url, count)
            # Or the first service would take the cores, and have an advantage.
            service = stack.enter_context(usage.serving(redis_url=redis_url, pinned=False))
            visitors[count] = _Visitor(stack.enter_context(Wire(service.port)))
        for visitor in visitors.values():
            visitor.wire.run([visitor.prepare(listed, games)])
        # The stores take turns request by request, so that the machine's noise falls on all alike.
        for _ in range(size.samples * size.rounds):
            for visitor in visitors.values():
                visitor.wire.run([visitor.visit(listed)])
        for work, other in (("A move", some), ("The inbox", some), ("The inbox", few), ("The lobby", some)):
            ms = [median(visitors[count].seconds[work]) * 1000 for count in (many, other)]
            yield Figure(
                f"{work}, {many:,} games stored", ms[0], "ms", Target("<=", 1.2), f"{other:,} stored", ms[1]
            )
        used = _busiest_megabytes(size, service, stored)
        yield Figure(f"API, relay and workers, {many:,} games stored", used, "MB", Target("<=", 400))
