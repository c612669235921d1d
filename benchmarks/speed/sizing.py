"""What a finished game weighs, with its analysis, listings and statistics."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from app.service.accounts import players
from app.store.work.outbox import QUEUES
from benchmarks.speed.figures import Figure, Size
from benchmarks.speed.scripts import scripts
from benchmarks.speed.stocking import service_on, store_game
from domain import registry
from tests.servers import Service, wait_until


def _memory_bytes(redis: Any) -> int:
    return sum(redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter("tb:*"))


def _file_bytes(redis: Any) -> int:
    redis.bgrewriteaof()
    wait_until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
    return int(redis.info("persistence")["aof_current_size"])


def _weigh(ruleset: str, count: int) -> Iterator[Figure]:
    games = list(islice(scripts(registry.find(ruleset)), count))
    with Service("--api-processes", 1) as running:
        service = service_on(running.redis_url)
        people = [players.register(service, name)[0].id for name in ("Ada", "Ben")]
        for script in games:
            store_game(service, people, script)
        wait_until(lambda: not any(map(service.store.outbox.owed, QUEUES)), "the analyses", 60 * count)
        memory, file = _memory_bytes(service.store.redis), _file_bytes(service.store.redis)
    work = f"A finished game of {sum(len(script.moves) for script in games) / count:.0f} moves, {ruleset}"
    yield Figure(f"{work}: in Redis's memory", memory / count / 1000, "kB")
    yield Figure(f"{work}: in Redis's file", file / count / 1000, "kB")


def figures(size: Size) -> Iterator[Figure]:
    for ruleset in registry.names():
        yield from _weigh(ruleset, max(size.samples // 30, 1))
