"""A running service, hurt in one way at a time."""

import contextlib
import json
import os
import resource
import signal
import sys

import pytest

from app.platform.store import keys
from app.platform.store.connection import connect
from app.platform.store.outbox import Outbox, Task
from app.platform.store.queues import queue_named
from rig.checks import faults_of
from rig.servers import RedisServer, Service, wait_until
from tests.helpers.operating import LEAN, freeze, new_game, pass_turn_to_bot, running, turnbook, version

needs_prlimit = pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")


@pytest.fixture
def service():
    with Service(*LEAN) as own:
        yield own


class SurvivesFullDisk(RedisServer):
    """It inherits our ignoring of SIGXFSZ, so a file size limit fails its writes as a full disk would."""

    def _launch(self, command):
        return super()._launch(command, restore_signals=False)


def limit_file_size(pid, size):
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def traces_of(game, redis):
    """All that an append to this game writes."""
    found = {}
    for key in redis.scan_iter(f"{keys.partition(game.id)}:*"):
        if b":listing:" in key or b":feed:" in key:
            found[key] = redis.zrange(key, 0, -1, withscores=True)
    return found, redis.xrange(keys.log(game.id)), redis.hgetall(keys.beside(game.id, "answers"))


def assert_refused_whole(game, redis, trouble):
    """While the trouble lasts a move gets 503 and leaves no trace. Then the same request works, once."""
    seat = game.wait_for_turn()
    body, before = game.choose(seat), traces_of(game, redis)
    with trouble:
        reply = game.people[seat].once("POST", f"{game.path}/commands", body, key="the move")
    assert reply.status == 503 and int(reply.headers["Retry-After"]) > 0
    assert reply.headers["Content-Type"] == "application/problem+json"
    version(game)  # once Redis is back
    assert traces_of(game, redis) == before
    game.send(seat, body, key="the move")
    game.play_out()
    assert faults_of(game) == []


def test_after_sigkill_of_everything_every_move_is_there_and_bots_carry_on(service):
    game = new_game(service.url, bots=2, moves=4)
    game.wait_for_turn()
    freeze(service, "workers.worker bots")
    pass_turn_to_bot(game)
    acknowledged = game.moves[-1].receipt["version"]
    service.kill()
    service.restart()
    redis = connect(service.redis_url)
    wait_until(lambda: redis.xlen(keys.log(game.id)) > acknowledged, "a bot to move with no request made")
    game.play_out()
    assert faults_of(game) == []


def test_a_killed_workers_turn_is_taken_up_within_15_seconds(service):
    game, redis = new_game(service.url, moves=4), connect(service.redis_url)
    game.wait_for_turn()
    wait_until(lambda: redis.info("clients")["blocked_clients"] == 4, "all four workers to be idle")
    [worker] = running(service, "workers.worker bots")
    os.kill(worker, signal.SIGSTOP)
    pass_turn_to_bot(game)
    wait_until(lambda: redis.info("clients")["blocked_clients"] == 3, "the frozen worker to be given the job")
    assert queue_named("bots", redis).count == 0
    os.kill(worker, signal.SIGKILL)
    handed_over = game.moves[-1].receipt["version"]
    game.play_out()
    mine, bots = map(json.loads, game.export().splitlines()[handed_over - 1 : handed_over + 1])
    assert bots["actor"]["role"] == "bot" and bots["time"] - mine["time"] < 15_000


@pytest.mark.parametrize("trouble", ["away", "full", pytest.param("out_of_disk", marks=needs_prlimit)])
def test_while_redis_cannot_write_a_move_gets_503_and_nothing_is_half_written(trouble):
    with SurvivesFullDisk() as server, Service(*LEAN, redis_url=server.url) as service:
        redis = server.client()

        @contextlib.contextmanager
        def away():
            server.stop()
            yield
            assert not service.answers()
            server.start()

        @contextlib.contextmanager
        def full():
            redis.config_set("maxmemory", 1)
            yield
            redis.config_set("maxmemory", 0)

        @contextlib.contextmanager
        def out_of_disk():
            def last_write():
                return redis.info("persistence")["aof_last_write_status"]

            limit_file_size(server.process.pid, 1)
            wait_until(lambda: last_write() == "err")
            yield
            limit_file_size(server.process.pid, resource.RLIM_INFINITY)
            wait_until(lambda: last_write() == "ok")

        troubles = {"away": away, "full": full, "out_of_disk": out_of_disk}
        assert_refused_whole(new_game(service.url, moves=3), redis, troubles[trouble]())


@needs_prlimit
def test_a_move_cut_off_halfway_into_the_file_is_wholly_absent(service):
    game, redis = new_game(service.url, people=2, bots=0, moves=3), connect(service.redis_url)
    [file] = service.data.glob("appendonlydir/*.incr.aof")

    @contextlib.contextmanager
    def disk_fills_during_the_move():
        freeze(service, "workers.")
        # Room for a few heartbeats, and for the beginning of a move.
        limit_file_size(running(service, "-server")[0], file.stat().st_size + 500)
        yield

    assert_refused_whole(game, redis, disk_fills_during_the_move())


def test_a_damaged_game_and_poisoned_jobs_hold_up_no_other(service):
    redis = connect(service.redis_url)
    damaged = new_game(service.url, moves=2)
    damaged.wait_for_turn()
    wait_until(
        lambda: not any(map(Outbox(redis).owed, ("projections", "notices"))), "the jobs that its start left"
    )
    spoilt = version(damaged) + 1
    redis.xadd(keys.log(damaged.id), {"record": b"\xff not a record"}, f"{spoilt}-0")
    outbox, queue = Outbox(redis), queue_named("bots", redis)
    for kind, args in (("bot_turn", (str(spoilt),)), ("bot_turn", ("x",)), ("no_such_job", ())):
        outbox.add(Task("bots", kind, damaged.id, args), due=0)
    queue.enqueue("os.abort")
    redis.hset("rq:job:garbled", mapping={"data": b"\xff", "origin": "bots", "created_at": "never"})
    redis.rpush(queue.key, "garbled", "missing", b"\xff")

    others = [new_game(service.url, bots=2) for _ in range(2)]
    for game in others:
        game.play_out()
        assert faults_of(game) == []
    assert damaged.people[0].once("GET", damaged.path).json["code"] == "game_damaged"
    assert damaged.people[0].once("GET", "/v1/me/inbox").status == 200
    assert "A process ended" not in service.output()

    doctor = turnbook("doctor", "--data", service.data)
    assert doctor.returncode == 1
    assert f"Logs: 1 problem.\n  Game {damaged.id} cannot be read" in doctor.stdout
    assert "Jobs: 3 problems." in doctor.stdout and "no_such_job" in doctor.stdout, doctor.stdout
