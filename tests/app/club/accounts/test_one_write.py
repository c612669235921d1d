"""Limits hold under races, retries get their first answer, and no work depends on a derived key."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

from app.club.accounts import devices, invites, parting, personal_data, players
from app.club.accounts.store.players import MOST_DEVICES
from app.club.accounts.store.quotas import new_lease
from app.games.commands import forks, imports, moves, rematches, tables, vacations
from app.games.queries import exports
from app.platform.errors import Refused
from app.platform.idempotency import NO_KEY, Attempt
from app.platform.settings import Settings as ServerSettings
from app.platform.store import keys
from app.platform.store.outbox import Task
from app.wiring import wire
from domain import registry
from domain.table.messages import CreateGame, Join
from domain.table.setup import Clock, Settings, Setup
from domain.table.state import DAY
from rig.servers import RedisServer
from tests.helpers.inside import new_game
from workers import jobs

KEY = Attempt("key", "request")


@pytest.fixture(scope="module")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def limited(redis_server):
    """`limited("tables=3")` is a service with an empty store, no workers and those quotas."""

    def make(quotas="", **settings):
        with redis_server.client() as redis:
            redis.flushall()
        return wire(ServerSettings(redis_server.url, rate_limit="on", quotas=quotas, **settings))

    return make


def person(service, name="Ada"):
    return players.register(service, name)[0]


def wish(*seats, **settings):
    return CreateGame(seats, Settings(**settings), Setup())


def started(service, host, guest, **settings):
    game = new_game(service, "me", "open", host=host, **settings)
    return tables.join(service, game.id, guest, game.private.invite, "").game


def finished(service, host, guest):
    return moves.resign(service, started(service, host, guest).id, host).game


def at_once(acts):
    """The code of each refusal, or None for a success."""
    together = Barrier(len(acts))

    def run(act):
        together.wait()
        try:
            act()
        except Refused as refusal:
            return refusal.code

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))


def drop_listings(service):
    service.store.redis.delete(*service.store.redis.scan_iter(match=keys.LISTING_PATTERN))


def as_a_worker(service, kind):
    """Runs the tasks of this kind without waiting until they are due."""
    tasks = [
        t for t in service.store.outbox.due("projections", service.clock.now() + DAY, 99) if t.kind == kind
    ]
    assert tasks
    for task in tasks:
        jobs.perform(service, task)
    assert not service.store.outbox.failures()


def break_off(monkeypatch, module, name, act):
    def cut(*args):
        raise ConnectionError

    with monkeypatch.context() as patch, pytest.raises(ConnectionError):
        patch.setattr(module, name, cut)
        act()


@pytest.mark.parametrize("quota", ["tables", "games", "forks", "imports"])
def test_twenty_requests_at_once_fill_a_quota_exactly(limited, quota):
    service = limited(f"{quota}=3")
    ada, others = person(service), [person(service, "Bo") for _ in range(21)]
    if quota == "tables":
        acts = [partial(new_game, service, "me", "open", host=ada)] * 20
    elif quota == "games":
        waiting = [new_game(service, "me", "open", host=host) for host in others[:10]]
        acts = [partial(tables.join, service, game.id, ada, game.private.invite, "") for game in waiting]
        acts += [partial(new_game, service, "me", "bot:random", host=ada)] * 10
    elif quota == "forks":
        parent = finished(service, ada, others[0])
        acts = [partial(forks.fork, service, parent, ada, 2, wish("me", "open"), NO_KEY)] * 20
    else:
        logs = [exports.sealed_export(service, finished(service, host, others[20])) for host in others[:20]]
        service = limited("imports=3")
        ada = person(service)
        acts = [partial(imports.import_log, service, ada, log) for log in logs]
    outcomes = at_once(acts)

    assert (outcomes.count(None), outcomes.count("quota_reached")) == (3, 17)


def test_a_game_counts_while_it_is_on_its_way_and_not_once_its_lease_has_run_out(limited):
    service = limited("tables=1")
    ada = person(service)
    service.store.quotas.hold(new_lease(ada.id, "unstored"), {"table": 1})
    with pytest.raises(Refused, match="1 tables"):
        new_game(service, "me", "open", host=ada)

    [leases] = service.store.redis.scan_iter(match="*:holding:*")
    assert 0 < service.store.redis.ttl(leases) <= 60
    service.store.redis.delete(leases)
    new_game(service, "me", "open", host=ada)


def test_a_quota_holds_without_the_listings(limited):
    service = limited("tables=1")
    new_game(service, "me", "open", host=(ada := person(service)))
    drop_listings(service)
    with pytest.raises(Refused, match="1 tables"):
        new_game(service, "me", "open", host=ada)


def test_devices_added_at_once_stop_at_the_limit(limited):
    service = limited()
    ada, token = players.register(service, "Ada")
    at_once([partial(devices.add, service, ada, token, "Phone", NO_KEY)] * (MOST_DEVICES + 10))

    assert len(service.store.players.devices(ada.id)) == MOST_DEVICES


def test_a_retried_challenge_gets_its_first_answer_after_a_block(limited):
    service = limited()
    ada, bo = person(service), person(service, "Bo")
    challenge = partial(
        tables.create, service, ada, registry.find("shamazantha"), wish("me", f"player:{bo.id}")
    )
    first = challenge(KEY)
    parting.mute_or_block(service, bo, ada.id, "block")
    again = challenge(KEY)

    assert (again.game.table.status, again.records[0].hash) == ("waiting", first.records[0].hash)
    with pytest.raises(Refused, match="not open to a game"):
        challenge(NO_KEY)


def test_a_retried_rematch_is_not_offered_again_after_it_was_declined(limited):
    service = limited()
    ada, bo = person(service), person(service, "Bo")
    rematch = partial(rematches.rematch, service, finished(service, ada, bo).id, ada, Join(""))
    first = rematch(attempt=KEY).game
    tables.cancel(service, first.id, bo)

    assert rematch(attempt=KEY).game.id == first.id != rematch().game.id


def test_a_deleted_player_leaves_their_games_although_the_listings_are_gone(limited):
    service = limited()
    log = exports.sealed_export(service, finished(service, person(service), person(service)))
    service = limited()
    ada, bo = person(service), person(service, "Bo")
    games = [started(service, bo, ada), new_game(service, "me", "open", host=ada)]
    imported, _ = imports.import_log(service, bo, log)
    imports.import_log(service, ada, log)
    drop_listings(service)
    personal_data.forget(service, ada.id)

    assert [service.games.load(game.id).table.status for game in games] == ["finished", "finished"]
    assert service.games.load(imported.id).members == [bo.id]


def test_a_worker_ends_the_challenge_of_a_block_that_broke_off(limited, monkeypatch):
    service = limited()
    ada, bo = person(service), person(service, "Bo")
    game = new_game(service, "me", f"player:{bo.id}", host=ada)
    break_off(monkeypatch, parting, "part", lambda: parting.mute_or_block(service, bo, ada.id, "block"))
    drop_listings(service)
    as_a_worker(service, "part")

    assert service.games.load(game.id).table.status == "finished"


def test_a_worker_begins_a_vacation_that_broke_off_and_a_late_retry_spends_no_more(limited, monkeypatch):
    service = limited()
    ada = person(service)
    game = started(service, ada, person(service, "Bo"), clock=Clock(86_400, 3600, "forfeit", 10))
    take = partial(vacations.take, service, ada, 3, {}, KEY)
    break_off(monkeypatch, moves, "send", take)
    drop_listings(service)
    as_a_worker(service, "vacation")
    again = take()

    assert again.away_until == service.store.players.find(ada.id).away_until > service.clock.now()
    assert [each.code for each in again.games] == ["taken_by_server"]
    assert service.games.load(game.id).table.chairs[0].vacation_days == 7


def test_a_worker_takes_the_old_name_out_of_the_directory_after_a_rename_broke_off(limited, monkeypatch):
    service = limited()
    ada, store = person(service), service.store.players
    break_off(monkeypatch, store, "list_name", lambda: players.rename(service, ada, "Eve"))
    as_a_worker(service, "list_name")

    assert (store.directory.named("ada", 9), store.directory.named("eve", 9)) == ([], [ada.id])
    assert b"Ada" not in service.store.redis.hvals(keys.player(ada.id))


def test_a_registration_that_broke_off_uses_its_invite_once_and_stores_no_secret(limited, monkeypatch):
    service = limited(registration="closed")
    code = invites.create(service, 1, 1, "", NO_KEY).code
    attempt = Attempt("a-key-that-nobody-can-guess", "request")
    register = partial(players.register, service, "Ada", invite=code, attempt=attempt)
    break_off(monkeypatch, service.store.players, "add", register)
    break_off(monkeypatch, service.store.players, "list_name", register)
    ada, token = register()

    assert register() == (ada, token)
    assert service.store.invites.users(code) == service.store.players.directory.named("ada", 9) == [ada.id]
    assert not service.store.outbox.is_owed(Task("projections", "list_name", ada.id))
    redis = service.store.redis
    hashes = repr([(key, redis.hgetall(key)) for key in redis.scan_iter(_type="hash")])
    assert token[-48:] not in hashes and attempt.key not in hashes
