"""The work that needs no server, in CPU time on one core: random play, verifying and folding."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from benchmarks import replay
from benchmarks.speed import peers
from benchmarks.speed.figures import Figure, Size, Target
from benchmarks.speed.scripts import random_game
from domain import registry


def _decisions_a_second(name: str, seconds: float) -> float:
    rules, began, decisions, seed = registry.find(name), time.process_time(), 0, 0
    counts = range(rules.min_players, rules.max_players + 1)
    while (spent := time.process_time() - began) < seconds:
        seed += 1
        decisions += len(random_game(rules, counts[seed % len(counts)], seed).moves)
    return decisions / spent


def play_figures(size: Size) -> Iterator[Figure]:
    seconds, names, rounds, theirs = size.seconds / 2, registry.names(), [], []
    for _ in range(size.rounds):
        # As the peer does, each round starts with empty caches.
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            rounds.append({name: fresh.submit(_decisions_a_second, name, seconds).result() for name in names})
        theirs.append(peers.run("catanatron_play.py", seconds) if size.peers else None)
    other = median(theirs) if all(theirs) else None  # type: ignore[type-var]
    for name in names:
        ours = median(each[name] for each in rounds)
        yield Figure(f"Random play, {name}", ours, "decisions/s", Target(">=", 1.5), "Catanatron", other)


def verify_figures(size: Size) -> Iterator[Figure]:
    for rules in registry.newest():
        records, ratio, events = replay.speed_of(rules, max(size.samples // 25, 1))
        yield Figure(f"Verify, {rules.name}", records, "records/s", Target(">=", 20_000))
        work, micros = f"Verify's time a record, {rules.name}", 1e6 / records
        yield Figure(work, micros, "µs", Target("<=", 4), "standard library", micros / ratio)
        yield Figure(f"Fold, {rules.name}", events, "events/s", Target(">=", 100_000))
