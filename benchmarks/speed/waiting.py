"""What idle long polls and event streams cost, and how soon a waiter hears of a move."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median

import msgspec

from benchmarks.speed.figures import Figure, Size, Target, percentile
from benchmarks.speed.load import Move, Pair, check_version, measure, sign_up, start_game, warmed
from benchmarks.speed.noise import undisturbed
from benchmarks.speed.scripts import Script, scripts
from benchmarks.speed.usage import serving
from benchmarks.speed.wire import LISTEN, Line, Talk, Wire, WrongReply, ask, request
from domain import registry

_RULESET = "shamazantha"
"""The one with the cheapest moves, where any other cost shows most."""
_KINDS = ("long polls", "event streams")


class _Watched:
    """A game of its own for each waiter."""

    def __init__(self, moves: Sequence[Move]) -> None:
        self._moves = list(moves)
        self.held = False
        self.moved_at = 0.0

    def watch(self, line: Line, kind: str, seconds: list[float]) -> Talk[None]:
        game, version = self._moves[0].game, self._moves[0].version - 1
        path = f"/v1/games/{game}/events?wait=60&after="
        if kind == "event streams":
            yield line, request(f"{path}{version}", headers="Accept: text/event-stream\r\n")
        else:
            yield from ask(line, f"/v1/games/{game}")
        self.held = True
        while True:
            body = yield line, LISTEN if kind == "event streams" else request(f"{path}{version}")
            if b'"hash"' in body:
                seconds.append(time.perf_counter() - self.moved_at)
                version += 1
                if msgspec.json.decode(body.rpartition(b"data: ")[2])["version"] != version:
                    raise WrongReply(f"A waiter expected version {version}, not {body!r}.")

    def move(self, line: Line) -> Talk[None]:
        move, self.moved_at = self._moves.pop(0), time.perf_counter()
        check_version((yield line, move.request), move.version)


def _start_games(line: Line, games: Sequence[Script]) -> Talk[list[_Watched]]:
    tokens, watched = [(yield from sign_up(line, "Wes")), (yield from sign_up(line, "Wyn"))], []
    for script in games:
        _, moves = yield from start_game(line, tokens, script._replace(moves=script.moves[:1]))
        watched.append(_Watched(moves))
    return watched


def _in_turn(line: Line, games: Sequence[_Watched]) -> Talk[None]:
    for game in games:
        yield from game.move(line)


def _trial(size: Size, kind: str | None) -> tuple[float, list[float], list[float]]:
    """Moves a second, and the seconds until a waiter hears of a move: without that load, and under it."""
    games, heard = scripts(registry.find(_RULESET)), list[float]()
    count = min(size.samples // size.rounds, size.waiters // 2)
    with serving() as service, Wire(service.port) as wire:
        opening = next(games)
        shares = wire.run(_start_games(wire.line(), [opening] * (size.waiters // 8)) for _ in range(8))
        watched = [game for share in shares for game in share]
        if kind:
            for game in watched:
                wire.start(game.watch(wire.line(), kind, heard))
            wire.run_until(lambda: all(game.held for game in watched))
            time.sleep(size.seconds / 2)  # The server is still taking their requests in.
            wire.run([_in_turn(wire.line(), watched[:count])])
            wire.run_until(lambda: len(heard) == count)
        pairs = [Pair(wire) for _ in range(size.at_once)]
        players = warmed(wire, pairs, games, size.seconds)
        rate = measure(wire, players, size.seconds).a_second
        if kind:
            for play in warmed(wire, pairs, games, size.seconds):
                wire.start(play(lambda: len(heard) < 2 * count, []))
            wire.run([_in_turn(wire.line(), watched[-count:])])
            wire.run_until(lambda: len(heard) == 2 * count)
    return rate, heard[:count], heard[count:]


def figures(size: Size) -> Iterator[Figure]:
    rounds = [
        {kind: undisturbed(partial(_trial, size, kind), size.tries) for kind in (None, *_KINDS)}
        for _ in range(size.rounds)
    ]
    rates = {kind: median(each[kind][0] for each in rounds) for kind in (None, *_KINDS)}
    for kind in _KINDS:
        work = f"Moves with {size.waiters:,} {kind} held"
        yield Figure(work, rates[kind], "/s", Target(">=", 0.9), "none held", rates[None])
        calm = [seconds for each in rounds for seconds in each[kind][1]]
        busy = [seconds for each in rounds for seconds in each[kind][2]]
        for when, heard in (("no other load", calm), ("full load", busy)):
            work = f"One of those {kind} hears of a move, p95, {when}"
            yield Figure(work, percentile(heard, 95) * 1000, "ms", Target("<=", 50))
