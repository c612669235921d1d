"""What a stored game weighs and what a move costs, for sizing a deployment. Linux only: it reads /proc."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import click

from app.store.connection import connect
from app.store.outbox import Outbox
from benchmarks.chaos.client import Client
from benchmarks.chaos.games import Game
from domain import registry
from tests.servers import Service, wait_until


def _cpu_seconds(service: Service, command: str) -> float:
    stats = (
        Path(f"/proc/{pid}/stat").read_text() for pid, line in service.processes().items() if command in line
    )
    ticks = sum(int(field) for stat in stats for field in stat.rpartition(")")[2].split()[11:13])
    return ticks / os.sysconf("SC_CLK_TCK")


def _lasting_bytes(redis: Any) -> int:
    """Kept answers expire after a day, so they are dropped first."""
    total = 0
    for key in redis.scan_iter("tb:*"):
        if redis.ttl(key) >= 0:
            redis.delete(key)
        total += redis.memory_usage(key, samples=0) or 0
    return total


def _file_bytes(redis: Any) -> int:
    redis.bgrewriteaof()
    wait_until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
    return int(redis.info("persistence")["aof_current_size"])


def measure(ruleset: str, count: int) -> str:
    with Service("--api-processes", 1) as service:
        redis = connect(service.redis_url)
        pairs = [[Client(service.url).sign_up(name) for name in ("Ada", "Ben")] for _ in range(count)]
        games = [Game(people, ruleset, bots=0, seed=seed) for seed, people in enumerate(pairs)]
        parts = ("app.cli api", "-server")
        before = [_cpu_seconds(service, part) for part in parts]
        with ThreadPoolExecutor(count) as threads:
            list(threads.map(Game.play_out, games))
        moves = sum(len(game.moves) for game in games)
        api, store = (moves / (_cpu_seconds(service, p) - b) for p, b in zip(parts, before, strict=True))
        outbox = Outbox(redis)
        wait_until(lambda: not outbox.owed("projections") + outbox.owed("analysis"), "analyses", 60 * count)
        memory, file = _lasting_bytes(redis) / count / 1000, _file_bytes(redis) / count / 1000
    return f"{ruleset:12} {moves / count:12.0f} {memory:11.0f} {file:9.0f} {api:20.0f} {store:22.0f}"


@click.command()
@click.option("--games", type=click.IntRange(5, 500), default=20, show_default=True, help="Of each ruleset.")
def main(games: int) -> None:
    """Pairs of people play random games, all at once. A move is a GET of /legal and a POST."""
    print("ruleset      moves a game   memory kB   file kB   moves/s an API core   moves/s a Redis core")
    for ruleset in registry.names():
        print(measure(ruleset, games), flush=True)


if __name__ == "__main__":
    main()
