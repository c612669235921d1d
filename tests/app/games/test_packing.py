"""Finished games are packed, and nobody can tell."""

import time

import pytest

from app.api.wsgi import create_app
from app.club.accounts import players
from app.games import packing
from app.games.queries import exports
from app.games.repository import PACK_AFTER_MS
from app.games.store import packed
from app.games.store.streams import Conflict
from app.platform.errors import Refused
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.backup.file import read_backup
from app.platform.store.backup.snapshot import copy_in
from app.platform.store.connection import UNAVAILABLE
from app.upkeep import checkup, upgrade
from app.wiring import wire
from domain import registry
from domain.table.setup import Clock
from rig.servers import RedisServer
from tests.helpers.inside import finished_game, move, new_game, work
from tests.helpers.keep_release import RELEASES
from tests.helpers.operating import turnbook


@pytest.fixture(scope="module")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def skip(tmp_path):
    (tmp_path / "clock").write_text("0")
    return lambda seconds: (tmp_path / "clock").write_text(str(seconds))


@pytest.fixture
def service(redis_server, tmp_path, skip):
    redis_server.client().flushall()
    return wire(Settings(redis_server.url, rate_limit="off", clock_file=str(tmp_path / "clock")))


class Person:
    """Each talks to an API process of their own, with its own cache."""

    def __init__(self, service, monkeypatch):
        monkeypatch.setattr("app.api.wsgi.keep_beating", lambda service: None)
        self.player, token = players.register(service, "Ada")
        self._settings, self._headers = service.settings, {"Authorization": f"Bearer {token}"}
        self.reconnect()

    def reconnect(self):
        self._client = create_app(self._settings).test_client()

    def ask(self, method, path, **options):
        return self._client.open(f"/v1{path}", method=method, headers=self._headers, **options)

    def send(self, game_id, **command):
        body = {"expected_version": self.ask("GET", f"/games/{game_id}").json["version"], "command": command}
        assert self.ask("POST", f"/games/{game_id}/commands", json=body).status_code == 200


@pytest.fixture
def ada(service, monkeypatch):
    return Person(service, monkeypatch)


def test_an_hour_after_its_end_a_game_is_packed_and_every_route_answers_as_before(service, ada, skip):
    game, running = finished_game(service, host=ada.player), new_game(service, "me", "open")
    work(service)
    tails = ("", "?at=7", "/legal?at=7", "/events?after=3", "/export", "/analysis", "/score", "/verification")
    paths = [f"/games/{game.id}{tail}" for tail in tails] + ["/me/games"]

    def answers():
        replies = [ada.ask("GET", path) for path in paths]
        assert [reply.status_code for reply in replies] == [200] * len(paths)
        return [reply.data for reply in replies]

    before, size = answers(), service.store.redis.memory_usage(keys.log(game.id), 0)
    assert not service.store.logs.is_packed(game.id)
    skip(PACK_AFTER_MS // 1000 + 1)
    work(service)

    assert service.store.logs.is_packed(game.id) and not service.store.logs.is_packed(running.id)
    assert service.store.redis.memory_usage(keys.log(game.id)) < size / 10
    assert answers() == before
    ada.reconnect()
    assert answers() == before


def test_a_dispute_reopens_a_packed_game_and_it_is_packed_again_afterwards(service, ada, skip):
    game = finished_game(service, host=ada.player)
    lines = service.games.lines(game)
    assert packing.pack(service, game.id)

    ada.send(game.id, type="open_dispute", version=3, reason="Look again.")
    assert (
        not packing.pack(service, game.id) and service.store.redis.xlen(keys.log(game.id)) == len(lines) + 1
    )
    ada.send(game.id, type="withdraw_dispute")
    skip(PACK_AFTER_MS // 1000 + 1)
    work(service, "packing")

    assert service.store.logs.is_packed(game.id)
    assert service.games.lines(service.games.load(game.id))[:-2] == lines
    assert ada.ask("GET", f"/games/{game.id}/verification").json["sound"]


def test_a_record_that_comes_while_a_game_is_packed_is_kept(service, ada, monkeypatch):
    game, unpack = finished_game(service, host=ada.player), packed.unpack

    def overtaken(stored):
        ada.send(game.id, type="open_dispute", version=3, reason="Just in time.")
        return unpack(stored)

    monkeypatch.setattr(packed, "unpack", overtaken)
    assert not packing.pack(service, game.id)
    assert service.games.load_cold(game.id).table.dispute


def test_the_stream_stays_unless_what_redis_gives_back_is_the_same_log(service, monkeypatch):
    game, pack = finished_game(service), packed.pack
    lines = service.games.lines(game)
    monkeypatch.setattr(packed, "pack", lambda entries: pack(entries[:-1]))
    with pytest.raises(packed.BadPack):
        packing.pack(service, game.id)
    assert not service.store.logs.is_packed(game.id) and service.games.lines(game) == lines
    assert all(service.store.redis.ttl(key) > 0 for key in service.store.redis.keys("*:draft:*"))


def test_a_full_redis_can_be_packed_backed_up_and_restored(service, tmp_path):
    game, redis, url = finished_game(service), service.store.redis, service.settings.redis_url
    export = exports.sealed_export(service, game)
    redis.config_set("maxmemory", 1)
    try:
        with pytest.raises(UNAVAILABLE):
            redis.set("tb:more", 1)
        assert turnbook("pack", "--redis-url", url).stdout == "Packed 1 game.\n"
        assert turnbook("backup", tmp_path / "backup.gz", "--redis-url", url).returncode == 0
    finally:
        redis.config_set("maxmemory", 0)
    _, marks = service.store.listings.feed(game.private.host, None)
    redis.flushall()
    assert turnbook("restore", tmp_path / "backup.gz", "--redis-url", url).stdout.startswith(
        "Restored 1 game"
    )

    assert service.store.logs.is_packed(game.id)
    assert exports.sealed_export(service, service.games.load_cold(game.id)) == export
    assert checkup.check_games(service, [game.id]) == ([], [], [])
    assert service.store.listings.feed(game.private.host, marks)[0] == [game.id]


def test_doctor_names_a_packed_game_that_is_damaged(service):
    game = finished_game(service)
    packing.pack(service, game.id)
    service.store.redis.setrange(keys.log(game.id), 400, "spoilt")
    [problem] = checkup.check_games(service, [game.id]).unsound
    assert "packed form is damaged" in problem


def test_a_store_of_1_0_0_is_packed_in_the_background(service):
    release, redis = RELEASES / "1.0.0", service.store.redis
    copy_in(redis, read_backup(release / "backup.gz"))
    redis.set(keys.FORMAT, 1)
    games = [service.games.load_cold(game) for game in set(service.store.logs.games())]
    ended = {game.id: game.analysed_version for game in games if service.games.is_at_rest(game)}

    def contents():
        analyses = [service.store.analyses.of(*each) for each in ended.items() if each[1]]
        assert any(analyses)
        return [service.store.logs.read(game.id) for game in games], analyses

    before = contents()
    upgrade.prepare(service)
    while service.store.outbox.owed("packing"):
        work(service, "packing")

    assert redis.get(keys.FORMAT) == b"3" and contents() == before
    assert {game.id for game in games if service.store.logs.is_packed(game.id)} == set(ended) != set()
    assert b"hash" not in {redis.type(keys.beside(game, "analysis")) for game in ended}


def test_games_outlast_their_rules_being_away_and_nobodys_clock_is_charged(service, monkeypatch, skip):
    done = finished_game(service)
    timed = new_game(service, "me", "bot:random", clock=Clock(600, 0, "forfeit", 0))
    entries = service.store.logs.read(done.id)
    packing.pack(service, done.id)
    skip(1000)
    service.store.uptime.beat(service.clock.now(), 0)
    others = [rules for rules in registry.versions() if rules.name != "shamazantha"]
    with monkeypatch.context() as patch:
        patch.setattr(registry, "_RULESETS", others)
        restarted = wire(service.settings)
        with pytest.raises(Refused, match="shamazantha version 1, which is not installed"):
            restarted.games.load(done.id)
        assert restarted.store.logs.read(done.id) == entries
        with pytest.raises(AssertionError, match="not installed"):
            work(restarted, "bots")
    skip(1010)
    service.store.uptime.beat(service.clock.now(), service.clock.now())
    work(service, "bots")
    assert service.games.load(timed.id).table.turn_deadline - service.clock.now() > 500_000


@pytest.mark.parametrize("pack_first", [False, True])
def test_a_deleted_fork_leaves_nothing_and_every_process_notices(service, ada, monkeypatch, pack_first):
    parent, bo = finished_game(service, host=ada.player), Person(service, monkeypatch)
    made = ada.ask("POST", f"/games/{parent.id}/fork", json={"at": 5, "seats": ["me", "bot:random"]})
    fork = service.games.load(made.json["id"])
    stale = fork
    while not fork.table.result:
        fork = move(service, fork)
    assert ada.ask("POST", f"/games/{fork.id}/chat", json={"text": "Hello"}).status_code == 201
    work(service)
    export = bo.ask("GET", f"/games/{fork.id}/export").data
    if pack_first:
        assert packing.pack(service, fork.id)

    with pytest.raises(Conflict):
        service.games.remove(stale)
    assert ada.ask("DELETE", f"/games/{fork.id}").status_code == 204
    work(service)
    redis = service.store.redis
    assert redis.keys(f"*{fork.id}*") == []
    assert not [
        key
        for key in redis.keys("tb:{p*")
        if redis.type(key) == b"zset" and fork.id in str(redis.zrange(key, 0, -1))
    ]
    assert bo.ask("GET", f"/games/{fork.id}").status_code == 404

    # The same log comes back as another's import, which this process must not take for its cached fork.
    assert bo.ask("POST", "/imports", data=export).status_code == 201
    assert service.games.last_seen(fork.id) is None
    assert service.games.load(fork.id).private.host == bo.player.id


def test_a_feed_tells_of_a_change_that_comes_after_the_store_lost_some(service):
    """As after a failover, or for a game that a backup did not have yet."""
    game, feeds = new_game(service, "me", "bot:random"), service.store.listings
    player, redis = game.private.host, service.store.redis
    saved = {key: redis.dump(key) for key in redis.keys("tb:{p*")}
    move(service, move(service, game))
    _, marks = feeds.feed(player, None)
    for key, value in saved.items():
        redis.restore(key, 0, value, replace=True)
    assert feeds.feed(player, marks)[0] == [game.id]

    feeds.drop_feed(player)
    time.sleep(0.005)
    move(service, game)
    assert feeds.feed(player, marks)[0] == [game.id]
