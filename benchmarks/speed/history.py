"""Reading stored games: loading one cold, and serving any version of the longest."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import median

from app.games.game import Game
from benchmarks.speed import peers
from benchmarks.speed.figures import Figure, Size, Target
from benchmarks.speed.load import check_version
from benchmarks.speed.noise import undisturbed
from benchmarks.speed.scripts import Script, random_game, scripts
from benchmarks.speed.stocking import service_on, store_game
from benchmarks.speed.usage import own_redis, serving
from benchmarks.speed.wire import Line, Talk, Wire, request, timed
from domain import registry

_PEOPLE = [f"{number:016}" for number in range(8)]
_PEER_EVENTS = 400


def _events(game: Game) -> int:
    return sum(len(step.events) for step in game.table.steps())


def _events_a_second(redis_url: str, ids: Sequence[str]) -> float:
    games = service_on(redis_url).games
    games.load_cold(ids[0])  # connects, and builds the ruleset's decoder
    began = time.perf_counter()
    events = sum(_events(games.load_cold(game)) for game in ids[1:])
    return events / (time.perf_counter() - began)


def _cold_round(redis_url: str, games: Iterator[Script], events: int) -> float:
    service = service_on(redis_url)
    ids = [store_game(service, _PEOPLE[:2], next(games)).id]
    while events > 0:
        game = store_game(service, _PEOPLE[:2], next(games))
        ids.append(game.id)
        events -= _events(game)
    # Playing has filled the rules' caches with these very games, so a fresh process is timed.
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(_events_a_second, redis_url, ids).result()


def cold_figures(size: Size) -> Iterator[Figure]:
    count, games = size.samples // 5, {rules.name: scripts(rules) for rules in registry.newest()}
    rounds, theirs = [], []
    with own_redis() as redis_url:
        trials = {name: partial(_cold_round, redis_url, games[name], count * _PEER_EVENTS) for name in games}
        peer = partial(peers.run, "eventsourcing_load.py", count, _PEER_EVENTS)
        for _ in range(size.rounds):
            rounds.append({name: undisturbed(trial, size.tries) for name, trial in trials.items()})
            theirs.append(undisturbed(peer, size.tries) if size.peers else None)
    other = median(theirs) if all(theirs) else None  # type: ignore[type-var]
    for name in games:
        ours = median(each[name] for each in rounds)
        yield Figure(f"Cold load, {name}", ours, "events/s", Target(">=", 2), "eventsourcing", other)


def _slowest_version(line: Line, game: str, versions: int, rounds: int) -> Talk[float]:
    seconds: dict[int, list[float]] = {version: [] for version in range(1, versions + 1)}
    for version in [*seconds] * rounds:
        asked = request(f"/v1/games/{game}?at={version}")
        check_version((yield from timed(line, asked, seconds[version])), version)
    return max(map(median, seconds.values()))


def version_figures(size: Size) -> Iterator[Figure]:
    with serving() as service, Wire(service.port) as wire:
        for rules in registry.newest():
            games = (random_game(rules, rules.max_players, seed) for seed in range(size.samples))
            longest = max(games, key=lambda script: len(script.moves))
            # Without the last move, whose analysis would still be running.
            script = longest._replace(moves=longest.moves[:-1])
            game = store_game(service_on(service.redis_url), _PEOPLE[: rules.max_players], script)
            (seconds,) = wire.run([_slowest_version(wire.line(), game.id, game.table.version, size.rounds)])
            work = f"The slowest of {game.table.version} versions, {rules.name}"
            yield Figure(work, seconds * 1000, "ms", Target("<=", 20))
