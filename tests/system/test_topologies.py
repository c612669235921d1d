"""The service on more than one Redis server."""

import os
import signal
from collections import Counter

import pytest
from redis.crc import key_slot

from app.games.store.news import News
from app.platform.store import keys
from app.platform.store.backup.file import read_backup
from app.platform.store.backup.snapshot import copy_in
from app.platform.store.connection import UNAVAILABLE, connect
from rig.checks import faults_of
from rig.servers import RedisServer, Service, wait_until
from tests.helpers.operating import LEAN, new_game, turnbook
from tests.helpers.topologies import cluster, replicated, with_sentinels

ONE_REPLICA = {"TURNBOOK_REPLICAS": "1"}


def test_a_move_is_acknowledged_only_once_a_replica_has_it():
    with (
        replicated() as (primary, replica),
        Service(*LEAN, redis_url=primary.url, environment=ONE_REPLICA) as service,
    ):
        game = new_game(service.url, people=2, bots=0, moves=2)
        assert replica.client().xlen(keys.log(game.id)) == game.moves[-1].receipt["version"]

        seat = game.wait_for_turn()
        body = game.choose(seat)
        os.kill(replica.process.pid, signal.SIGSTOP)
        for _ in ("the move", "its retry"):
            assert game.people[seat].once("POST", f"{game.path}/commands", body, key="k").status == 503
        assert game.people[seat].once("POST", "/v1/players", {"name": "Unconfirmed"}).status == 503
        os.kill(replica.process.pid, signal.SIGCONT)
        game.send(seat, body, key="k")
        game.play_out()
        assert faults_of(game) == []


def test_games_go_on_under_sentinel_when_the_primary_is_killed():
    with (
        with_sentinels() as (url, (primary, *_)),
        Service(*LEAN, redis_url=url, environment=ONE_REPLICA) as service,
    ):
        games = [new_game(service.url, bots=2, moves=3) for _ in range(3)]
        for game in games:
            game.move()
        primary.kill()
        for game in games:
            game.play_out()
            assert faults_of(game) == []
        assert connect(url).config_get("port") != {"port": str(primary.port)}


def test_waiters_and_requests_leave_a_hanging_primary_once_the_sentinels_have():
    with with_sentinels() as (url, (primary, *replicas)), connect(url, timeout=100) as client:
        with News(client).about("g") as woken:
            assert woken.wait(60)  # the subscription is confirmed
            woken.clear()
            os.kill(primary.process.pid, signal.SIGSTOP)
            with pytest.raises(UNAVAILABLE, match="another primary"):
                client.get("never answered")
            assert woken.wait(60)
            assert any(each.client().pubsub_numsub(keys.news("g"))[0][1] for each in replicas)
        assert client.incr("writes") == 1


@pytest.fixture
def plain_tags_afterwards():
    yield
    keys.use_tags(even=False)


@pytest.mark.usefixtures("plain_tags_afterwards")
@pytest.mark.parametrize("shards", [2, 3, 4, 5, 8, 16])
def test_a_new_stores_partitions_spread_evenly_over_any_number_of_shards(shards):
    keys.use_tags(even=True)
    held = Counter(key_slot(prefix.encode()) * shards // 16384 for prefix in keys.PARTITIONS)
    assert len(held) == shards and max(held.values()) - min(held.values()) <= 1


def test_games_are_spread_over_a_cluster_and_outlast_a_shards_restart(tmp_path):
    with (
        cluster() as (url, shards),
        RedisServer() as queues,
        Service(*LEAN, redis_url=url, environment={"TURNBOOK_QUEUE_URL": queues.url}) as service,
    ):
        games = []
        while not all(shard.client().keys(keys.LOG_PATTERN) for shard in shards):
            games.append(new_game(service.url, moves=2))
        shards[1].kill()
        shards[1].restart()
        for game in games:
            game.play_out()
            assert faults_of(game) == []
        host = games[0].people[0]
        assert host.get("/v1/me/inbox")["games"] == []
        wait_until(lambda: host.once("GET", f"{games[0].path}/analysis").status == 200, "the analysis")
        assert host.once("GET", "/metrics").status == 200

        for command in (
            ("backup", tmp_path / "backup.gz", "--redis-url", url),
            ("rebuild", "--redis-url", url),
        ):
            result = turnbook(*command, TURNBOOK_QUEUE_URL=queues.url)
            assert result.returncode == 0, result.stderr
    with cluster() as (url, _), RedisServer() as queues:
        assert turnbook("restore", tmp_path / "backup.gz", "--redis-url", url).returncode == 0
        doctor = turnbook("doctor", "--redis-url", url, TURNBOOK_QUEUE_URL=queues.url)
        assert f"Logs: {len(games)} verified." in doctor.stdout
        redis = connect(url)
        logs = list(redis.scan_iter(keys.LOG_PATTERN))
        assert not any(key.decode().startswith(keys.PLAIN_PARTITIONS) for key in logs)

        # The store as release 1.0.0 laid it out on a Cluster.
        redis.flushall()
        copy_in(redis, read_backup(tmp_path / "backup.gz"))
        redis.set(keys.FORMAT, 1)
        assert redis.exists(keys.log(games[0].id))
        packing = turnbook("pack", "--redis-url", url, TURNBOOK_QUEUE_URL=queues.url)
        assert f"Packed {len(games)} games." in packing.stdout


def test_a_cluster_without_a_redis_for_the_queues_is_refused():
    with cluster() as (url, _):
        result = turnbook("serve", "--port", 0, "--redis-url", url)
    assert result.returncode == 1 and "Set TURNBOOK_QUEUE_URL" in result.stderr
