"""What a finished game weighs in Redis before and after packing, and what it costs to read."""

import random
import secrets
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import click
import msgspec

from app.club.accounts import players
from app.club.service import Service
from app.games.commands import moves, tables
from app.games.players import Player
from app.platform.idempotency import Attempt
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.outbox import QUEUES
from app.wiring import wire
from domain import registry
from domain.table import setup
from domain.table.messages import CreateGame
from replays.log.signing import seat_signer
from rig.servers import RedisServer, wait_until
from workers import jobs

_LONGEST_PAUSE_SECONDS = 3600


class Weight(NamedTuple):
    """For one game."""

    memory_kb: float
    file_kb: float
    read_ms: float


def play(service: Service, people: Sequence[Player], ruleset: str, dice: random.Random, signed: bool) -> str:
    """A rated game of random moves, each of which takes up to an hour."""
    signers, clock = (
        [seat_signer(secrets.token_hex(8), "") for _ in people],
        Path(service.settings.clock_file),
    )
    host_key, guest_key = (signer.public_key * signed for signer in signers)
    wish = CreateGame(("me", "open"), setup.Settings(), setup.Setup(), key=host_key)
    game = tables.create(service, people[0], registry.find(ruleset), wish, Attempt()).game
    game = tables.join(service, game.id, people[1], game.private.invite, "", guest_key).game
    while (seat := game.table.to_act) is not None:
        clock.write_text(str(float(clock.read_text()) + dice.random() * _LONGEST_PAUSE_SECONDS))
        table = game.table
        sent = [msgspec.json.decode(msgspec.json.encode(dice.choice(table.rules.legal(table.game, seat))))]
        signature = (
            signers[seat].move(game.id, seat, table.version, game.chain.hash, sent) if signed else None
        )
        game = moves.send(service, game.id, people[seat], table.version, sent, signature=signature).game
    return game.id


def _do_jobs(service: Service, queues: Sequence[str]) -> None:
    for queue in queues:
        while due := service.store.outbox.due(queue, service.clock.now(), 100):
            for task in due:
                jobs.perform(service, task)


def _kilobytes(redis: Any) -> tuple[float, float]:
    """In memory, and in the append-only file once it is rewritten."""
    memory = sum(redis.memory_usage(key, samples=0) or 0 for key in set(redis.scan_iter("tb:*")))
    redis.bgrewriteaof()
    wait_until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
    return memory / 1000, redis.info("persistence")["aof_current_size"] / 1000


def _read_ms(service: Service, games: Sequence[str]) -> float:
    def busy_seconds() -> float:
        info = service.store.redis.info("cpu")
        return float(time.process_time() + info["used_cpu_user"] + info["used_cpu_sys"])

    began = busy_seconds()
    for game in games:
        service.games.load_cold(game)
    return (busy_seconds() - began) * 1000


def weigh(ruleset: str, count: int, signed: bool) -> tuple[float, Weight, Weight]:
    """The records of a game, and its weight before and after. Analysis, listings and statistics count."""
    plain_file = ("--aof-use-rdb-preamble", "no", "--auto-aof-rewrite-percentage", "0")
    with RedisServer(*plain_file) as server, RedisServer() as other, tempfile.TemporaryDirectory() as folder:
        (clock := Path(folder, "clock")).write_text("0")
        service = wire(Settings(server.url, rate_limit="off", clock_file=str(clock)))
        people, dice = [players.register(service, name)[0] for name in ("Ada", "Ben")], random.Random(1)
        games = [play(service, people, ruleset, dice, signed) for _ in range(count)]
        _do_jobs(service, [queue for queue in QUEUES if queue != "packing"])
        before, unpacked = _kilobytes(service.store.redis), wire(Settings(other.url))
        for key in map(keys.log, games):
            unpacked.store.redis.restore(key, 0, service.store.redis.dump(key))
        clock.write_text(str(float(clock.read_text()) + 2 * _LONGEST_PAUSE_SECONDS))
        _do_jobs(service, QUEUES)
        after = _kilobytes(service.store.redis)
        # By turns, so that both forms meet the same noise.
        rounds = [(_read_ms(unpacked, games), _read_ms(service, games)) for _ in range(15)]
        old, new = (
            Weight(memory / count, file / count, median(reads) / count)
            for (memory, file), reads in zip((before, after), zip(*rounds, strict=True), strict=True)
        )
        return sum(service.games.load(game).table.version for game in games) / count, old, new


@click.command()
@click.argument("rulesets", nargs=-1)
@click.option("--games", type=click.IntRange(1), default=40, show_default=True, help="Of each kind.")
@click.option("--signed", is_flag=True, help="The players sign their moves.")
def main(rulesets: tuple[str, ...], games: int, signed: bool) -> None:
    """Weigh finished games on a Redis of its own. A read's time is the processor's, Redis's included."""
    for ruleset in rulesets or registry.names():
        records, before, after = weigh(ruleset, games, signed)
        changes = (
            f"{name} {old:.2f} to {new:.2f}"
            for name, old, new in zip(Weight._fields, before, after, strict=True)
        )
        print(f"{ruleset}, {records:.0f} records: {', '.join(changes)}", flush=True)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.packing")
