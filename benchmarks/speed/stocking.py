"""Stores real games through the service's own append, without HTTP."""

import secrets
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context

from app.club.accounts import players
from app.club.service import Service
from app.games.game import Game, Private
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

_BATCH = 2500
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
    service = service_on(redis_url)
    redis, outbox = service.store.redis, service.store.outbox
    syncing = redis.config_get("appendfsync")["appendfsync"]
    redis.config_set("appendfsync", "no")
    batches = [min(_BATCH, count - done) for done in range(0, count, _BATCH)]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        stored = [game for batch in pool.map(partial(_store_batch, redis_url), batches) for game in batch]
    # A real store has long since done these games' jobs. Their deadlines and reminders stay.
    for prefix in keys.PARTITIONS:
        for queue in QUEUES:
            outbox.finish(task for task, _ in outbox.claim(prefix, queue, service.clock.now(), 10 * count))
    redis.config_set("appendfsync", syncing)
    return stored
