"""The commands for a whole store, beside verifying the same logs: export, the impact report and tables."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.speed import rescored, usage
from benchmarks.speed.figures import Figure, Size, Target, percentile
from benchmarks.speed.load import Move, check_version, sign_up, start_game
from benchmarks.speed.scripts import random_game
from benchmarks.speed.stocking import stock_finished
from benchmarks.speed.wire import Talk, Wire, WrongReply, timed
from domain import registry
from rig.servers import ROOT

# A child's peak memory begins at its parent's, so a small process starts the command.
_MEASURED = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
_THINKING_SECONDS = 0.01


class _Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest of its processes."""


def _run(folder: Path, expected: str, *arguments: object) -> _Cost:
    command = [sys.executable, "-S", "-c", _MEASURED, sys.executable, "-m", "app.cli", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"}
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    seconds = time.perf_counter() - began
    if done.returncode or expected not in done.stdout:
        raise WrongReply(
            f"{arguments[0]} did not say {expected!r}: {done.stdout[-500:]} {done.stderr[-500:]}"
        )
    cpu_seconds, kilobytes = done.stdout.split()[-2:]
    return _Cost(seconds, float(cpu_seconds), int(kilobytes) * 1024 / 1e6)


def _export(folder: Path, redis_url: str, games: int) -> _Cost:
    shutil.rmtree(folder / "logs", ignore_errors=True)
    return _run(folder, f"Wrote {games} games", "export", "logs", "--redis-url", redis_url)


def _costs(folder: Path, redis_url: str, games: int) -> dict[str, _Cost]:
    impact = ("verify", "logs", "--rules-version", rescored.VERSION)
    return {
        "Export": _export(folder, redis_url, games),
        "Verify": _run(folder, f"{games} sound", "verify", "logs"),
        "The impact report": _run(folder, f": {games} with another result", *impact),
        "Tables": _run(folder, f"Wrote {games} games", "tables", "logs", "--out", "tables"),
    }


def _install_new_rules(folder: Path) -> None:
    (package := folder / "rescored-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: rescored\nVersion: 1\n")
    (package / "entry_points.txt").write_text(f"[turnbook.games]\nrescored = {rescored.__name__}:RULESETS\n")


class _Player:
    def __init__(self, wire: Wire) -> None:
        self._line, self._seeds = wire.line(), count()
        self._tokens, self._moves = list[str](), list[Move]()

    def play(self, goes_on: Callable[[Sequence[float]], bool]) -> Talk[list[float]]:
        """The seconds that each move took."""
        seconds: list[float] = []
        while len(self._tokens) < 2:
            self._tokens.append((yield from sign_up(self._line, "Liv")))
        while goes_on(seconds):
            if not self._moves:
                script = random_game(registry.newest()[0], 2, next(self._seeds))
                # Without its end, which would set the workers going.
                self._moves = (yield from start_game(self._line, self._tokens, script))[1][-2::-1]
            move = self._moves.pop()
            check_version((yield from timed(self._line, move.request, seconds)), move.version)
            time.sleep(_THINKING_SECONDS)
        return seconds


def _live_player(size: Size, folder: Path, redis_url: str, games: int) -> Figure:
    with usage.serving(redis_url=redis_url) as service, Wire(service.port) as wire:
        player, quiet = _Player(wire), list[float]()

        def alone() -> list[float]:
            return wire.run([player.play(lambda seconds: len(seconds) < size.samples)])[0]

        alone()  # until every process has started
        quiet += alone()
        with ThreadPoolExecutor(1) as beside:
            export = beside.submit(_export, folder, redis_url, games)
            (during,) = wire.run([player.play(lambda _: not export.done())])
            export.result()
        quiet += alone()
    ms = [percentile(seconds, 95) * 1000 for seconds in (during, quiet)]
    return Figure("A move's p95 during an export", ms[0], "ms", Target("<=", 2), "without one", ms[1])


def figures(size: Size) -> Iterator[Figure]:
    few, games = max(2, size.games // 10), size.games
    with TemporaryDirectory() as name, usage.own_redis() as redis_url:
        _install_new_rules(folder := Path(name))
        stock_finished(redis_url, few)
        small = _costs(folder, redis_url, few)
        stock_finished(redis_url, games - few)
        large = _costs(folder, redis_url, games)
        verify = large.pop("Verify")
        for work, cost in large.items():
            target, what = Target("<=", 1 if work == "Export" else 2), f"{work}, {games:,} games"
            yield Figure(what, cost.seconds, "s", target, "verify", verify.seconds)
            yield Figure(f"{what}, CPU time", cost.cpu_seconds, "s", None, "verify", verify.cpu_seconds)
            less = small[work].megabytes
            yield Figure(f"{what}, memory", cost.megabytes, "MB", Target("<=", 1.1), f"{few:,} games", less)
        yield _live_player(size, folder, redis_url, games)
