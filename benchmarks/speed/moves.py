"""Moves a second over HTTP, beside the floor and boardgame.io."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

from app.platform.launch.http import THREADS
from benchmarks.speed import floor, peers, usage
from benchmarks.speed.figures import Figure, Size, Target
from benchmarks.speed.load import Pair, Rate, Style, measure, warmed
from benchmarks.speed.noise import undisturbed
from benchmarks.speed.scripts import scripts
from benchmarks.speed.wire import Wire
from domain import registry
from domain.ruleset import AnyRuleset

Trial = Callable[[], Rate | None]
_FEW_THREADS = 4
"""Turnbook needs thousands for its waiting clients. The floor does not, so it is tried with few as well."""


def _turnbook(size: Size, rules: AnyRuleset, processes: int, style: Style) -> Rate:
    with usage.serving(processes, metered=True) as service, Wire(service.port) as wire:
        players = warmed(wire, [Pair(wire, style) for _ in range(size.at_once)], scripts(rules), size.seconds)
        before = usage.cpu_seconds(service)
        rate = measure(wire, players, size.seconds)
        after = usage.cpu_seconds(service)
    return rate._replace(cpu_seconds={role: after[role] - before[role] for role in before})


def _boardgame_io(size: Size, store: str) -> Rate | None:
    found = peers.run("boardgame_io.cjs", store, size.at_once, size.seconds) if size.peers else None
    return Rate(*found) if found else None


def _contest(contenders: dict[str, Sequence[Trial]], size: Size) -> dict[str, Rate]:
    """Each contender's median round, at the best of its set-ups. Every trial has fresh servers."""
    best: dict[str, Trial] = {}
    rates: dict[str, list[Rate]] = {}
    for name, trials in contenders.items():
        if tried := [(rate, trial) for trial in trials if (rate := undisturbed(trial, size.tries))]:
            first, best[name] = max(tried, key=lambda each: each[0].a_second)
            rates[name] = [first]
    for _ in range(size.rounds - 1):
        for name, trial in best.items():
            rates[name] += filter(None, [undisturbed(trial, size.tries)])
    return {
        name: sorted(found)[len(found) // 2]._replace(p99_ms=median(rate.p99_ms for rate in found))
        for name, found in rates.items()
    }


def _ours(size: Size, *styles: Style) -> dict[str, Sequence[Trial]]:
    return {
        f"{style} {rules.name}": [partial(_turnbook, size, rules, usage.PROCESSES, style)]
        for rules in registry.newest()
        for style in styles
    }


def _compared(work: str, ours: Rate, target: float | None, called: str, other: Rate | None) -> Figure:
    least = Target(">=", target) if target else None
    return Figure(work, ours.a_second, "/s", least, called, other.a_second if other else None)


def figures(size: Size) -> Iterator[Figure]:
    cores = usage.PROCESSES
    counts = sorted({1, cores}) if size.peers else [cores]
    threads = (THREADS, _FEW_THREADS) if size.peers else (THREADS,)
    others: dict[str, Sequence[Trial]] = {
        "floor": [partial(floor.trial, size, count, each) for count in counts for each in threads],
        "files": [partial(_boardgame_io, size, "files")],
        "memory": [partial(_boardgame_io, size, "memory")],
    }
    rates = _contest(others | _ours(size, "blind", "minimal", "signed"), size)
    files, memory = rates.get("files"), rates.get("memory")
    for name in registry.names():
        ours, minimal = rates[f"blind {name}"], rates[f"minimal {name}"]
        yield _compared(f"Moves, {name}", ours, 0.55, "the floor", rates["floor"])
        yield _compared(f"Moves, {name}", ours, 3, "boardgame.io, files", files)
        yield _compared(f"Moves, {name}", ours, None, "boardgame.io, memory", memory)
        slowest = files.p99_ms if files else None
        yield Figure(
            f"Moves' p99, {name}", ours.p99_ms, "ms", Target("<=", 0.1), "boardgame.io, files", slowest
        )
        yield _compared(f"Moves with return=minimal, {name}", minimal, 1, "boardgame.io, memory", memory)
        yield _compared(f"Signed moves, {name}", rates[f"signed {name}"], 0.8, "blind", ours)
        for role, called in (("api", "an API"), ("redis", "a Redis")):
            if spent := ours.cpu_seconds[role]:
                yield Figure(f"Moves for {called} core, {name}", ours.moves / spent, "/s")


def style_figures(size: Size) -> Iterator[Figure]:
    """Other ways to send moves."""
    others: dict[str, Sequence[Trial]] = {"memory": [partial(_boardgame_io, size, "memory")]}
    rates = _contest(others | _ours(size, "blind", "careful", "lists"), size)
    for name in registry.names():
        careful, lists = rates[f"careful {name}"], rates[f"lists {name}"]
        yield _compared(
            f"Moves with ?legal=true and a key, {name}", careful, 0.8, "blind", rates[f"blind {name}"]
        )
        yield _compared(f"Moves in lists, {name}", lists, 1, "boardgame.io, memory", rates.get("memory"))
