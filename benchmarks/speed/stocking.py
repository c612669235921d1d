"""Stores real games through the service's own append, without HTTP."""

import math
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context

from msgspec.structs import replace

from app.club.accounts import players
from app.club.service import Service
from app.games import packing
from app.games.game import Game, Private
from app.games.store import packed
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.outbox import QUEUES
from app.wiring import wire
from benchmarks.speed.scripts import Script, random_game
from domain import registry
from domain.messages import Command
from domain.table import messages as m
from domain.table import setup
from replays.log.chain import new_chain
from replays.log.public import hash_of
from replays.log.record import NO_HASH, Record, canonical

_BATCH = 2500
_COPIES = 10
_GAMES_A_PLAYER = 10
_PUBLIC = setup.Settings(visibility="public")
_WITH_CLOCK = setup.Settings(clock=setup.Clock(7 * 86_400, 86_400, "bot_turn", 0))


def service_on(redis_url: str) -> Service:
    return wire(Settings(redis_url=redis_url))


def store_game(
    service: Service, people: Sequence[str | None], script: Script, settings: setup.Settings = _WITH_CLOCK
) -> Game:
    """With the script's moves. A game with an empty seat stays in the lobby."""
    private = Private(secrets.token_hex(32), secrets.token_hex(12), people[0] or "", tuple(people))
    seats = ("me", *["open"] * (len(people) - 1))
    steps: list[tuple[m.Actor, Command]] = [(m.HOST, m.CreateGame(seats, settings, setup.Setup(script.seed)))]
    if all(people):
        steps += [(m.Actor("player", chair), m.Join("")) for chair in range(1, len(people))]
        steps += [(m.Actor("player", seat), command) for seat, command in script.moves]
    chain, records = new_chain(secrets.token_hex(8), registry.find(script.ruleset), private.seed, True), []
    for actor, command in steps:
        record, chain = chain.play(actor, command, service.clock.now())
        records.append(record)
    service.games.append(None, game := Game(chain, private), records)
    return game


def _store_batch(redis_url: str, count: int) -> list[str]:
    service, stored = service_on(redis_url), []
    openings = [random_game(rules, 2, seed) for seed in range(4) for rules in registry.newest()]
    people = [players.register(service, "Sam")[0].id for _ in range(2 + count // _GAMES_A_PLAYER)]
    for number, script in enumerate(islice(cycle(openings), count)):
        host, guest = people[number % len(people)], people[(number + 1) % len(people)]
        status, opening = number // len(openings) % 3, script.moves[:4]
        if status == 0:
            game = store_game(service, (host, None), script, _PUBLIC)
        else:
            ending: list[tuple[int, Command]] = [(0, m.Resign())] if status == 2 else []
            game = store_game(service, (host, guest), script._replace(moves=opening + ending))
        stored.append(game.id)
    return stored


def stock(redis_url: str, count: int) -> list[str]:
    """Short games of every ruleset: a third each in the lobby, in play with a clock, and resigned."""
    return _stocked(_store_batch, redis_url, count, _BATCH)


def stock_finished(redis_url: str, count: int) -> list[str]:
    """Whole random games of every ruleset, packed. To be quick, each is stored under ten ids."""
    return _stocked(_store_finished, redis_url, count, 30 * _COPIES)


def _store_finished(redis_url: str, count: int) -> list[str]:
    service, stored = service_on(redis_url), list[str]()
    people = [players.register(service, name)[0].id for name in ("Sam", "Kim")]
    for rules in islice(cycle(registry.newest()), math.ceil(count / _COPIES)):
        game = store_game(service, people, random_game(rules, 2, secrets.randbits(32)))
        records = service.games.records(game)
        packing.pack(service, game.id)
        stored.append(game.id)
        for _ in range(min(_COPIES - 1, count - len(stored))):
            stored.append(copy := secrets.token_hex(8))
            service.store.redis.set(keys.log(copy), packed.pack(_under_id(copy, game, records)))
    return stored


def _under_id(game_id: str, game: Game, records: Sequence[Record]) -> list[packed.Entry]:
    """The same records with another header, and so with other hashes."""
    header, hashed, lines = replace(game.chain.header, game=game_id), NO_HASH, []
    for record in records:
        bare = replace(record, prev=hashed, hash="", header=record.header and header)
        hashed = hash_of(canonical(bare), header.format)
        lines.append(canonical(replace(bare, hash=hashed)))
    return [packed.Entry(lines[0], canonical(game.private)), *map(packed.Entry, lines[1:])]


def _stocked(store: Callable[[str, int], list[str]], redis_url: str, count: int, at_once: int) -> list[str]:
    service = service_on(redis_url)
    redis, outbox = service.store.redis, service.store.outbox
    syncing = redis.config_get("appendfsync")["appendfsync"]
    redis.config_set("appendfsync", "no")
    batches = [min(at_once, count - done) for done in range(0, count, at_once)]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        stored = [game for batch in pool.map(partial(store, redis_url), batches) for game in batch]
    # A real store has long since done these games' jobs. Their deadlines and reminders stay.
    for prefix in keys.PARTITIONS:
        for queue in QUEUES:
            outbox.finish(task for task, _ in outbox.claim(prefix, queue, service.clock.now(), 10 * count))
    redis.config_set("appendfsync", syncing)
    return stored
