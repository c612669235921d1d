"""The jobs and the relay, on a real Redis, with the test choosing when each one runs."""

import json
import pickle
import signal
import subprocess
import sys
from functools import partial

import pytest
from rq.serializers import JSONSerializer

from app.club.accounts import players
from app.games import projections
from app.games.commands import bots, moves, tables
from app.platform.idempotency import Attempt
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.outbox import LEASE_MS, Task
from app.platform.store.queues import TaskJob
from app.wiring import wire
from domain import plugins, registry
from domain.table import setup
from domain.table.messages import CreateGame
from rig.servers import ROOT, RedisServer
from workers import jobs, overrun
from workers.relay import Relay
from workers.worker import TaskWorker


@pytest.fixture(scope="module")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def service(redis_server, tmp_path):
    (tmp_path / "clock").write_text("0")
    service = wire(Settings(redis_server.url, clock_file=str(tmp_path / "clock")))
    service.store.redis.flushall()
    return service


def new_game(service, *seats):
    player, _ = players.register(service, "Ada")
    wish = CreateGame(seats, setup.Settings(), setup.Setup())
    return player, tables.create(service, player, registry.find("shamazantha"), wish, Attempt()).game


def work(service):
    queue = service.queues["bots"]
    TaskWorker([queue], connection=queue.connection, serializer=JSONSerializer, job_class=TaskJob).work(
        burst=True
    )


def test_a_doubled_or_late_bot_job_does_not_move_twice(service):
    _player, game = new_game(service, "bot:random", "me")
    task = projections.bot_turn(game)
    jobs.perform(service, task)
    jobs.perform(service, task)

    assert service.games.load(game.id).table.version == 2
    assert not service.store.outbox.is_owed(task)


def thinking(how):
    def choose(bot, *arguments):
        return how() if bot == "strong" else real(bot, *arguments)

    real = bots.choose
    return choose


def for_ever():
    while True:
        pass


def time_out(*_):
    """What the worker's alarm does."""
    with TaskWorker.death_penalty_class(600):
        signal.raise_signal(signal.SIGALRM)


@pytest.mark.parametrize(
    "fault",
    [partial(int, "x"), for_ever, time_out, object],
    ids=["fails", "overruns", "hangs", "is illegal"],
)
def test_a_simpler_bot_moves_if_a_bot(service, monkeypatch, caplog, fault):
    monkeypatch.setattr(bots, "choose", thinking(fault))
    monkeypatch.setattr(overrun, "THINKING_SECONDS", 0.5)
    _, game = new_game(service, "bot:strong", "me")
    jobs.perform(service, projections.bot_turn(game))

    assert service.games.load(game.id).table.history.actor.bot == "greedy"
    assert "a bot failed" in caplog.text


def test_a_jobs_timeout_is_not_taken_for_a_broken_plugin(service, monkeypatch):
    _, game = new_game(service, "bot:random", "me")
    task, worker = projections.bot_turn(game), wire(service.settings)
    monkeypatch.setattr(registry, "_RULESETS", None)
    with monkeypatch.context() as slow:
        slow.setattr(plugins.EntryPoint, "load", time_out)
        jobs.perform(worker, task)
    assert "JobTimedOut" in service.store.outbox.failures()[0].error

    jobs.perform(worker, task, attempt=2)
    assert service.games.load(game.id).table.version == 2
    assert registry.skipped() == {}


def test_a_worker_has_loaded_the_games_when_it_asks_for_its_first_job(redis_server):
    program = (
        "import sys; from workers import worker\n"
        "worker.TaskWorker.work = lambda *_, **__: sys.exit('domain.renature.ruleset' not in sys.modules)\n"
        "worker.main(['bots'])"
    )
    environment = {"TURNBOOK_REDIS_URL": redis_server.url}
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, env=environment, check=True)


def test_a_failing_task_is_noted_and_tried_again_later(service):
    task = Task("bots", "nonsense", "g")
    service.store.outbox.add(task, 0)
    jobs.perform(service, task, attempt=4)

    (failure,) = service.store.outbox.failures()
    assert failure.task == "nonsense g"
    assert service.store.outbox.earliest()[keys.partition("g"), "bots"] == failure.time + 16_000


def test_the_relay_queues_json_once_and_again_only_if_the_job_is_lost(service, tmp_path):
    _, game = new_game(service, "bot:random", "me")
    relay, queue, lease = Relay(service), service.queues["bots"], LEASE_MS["bots"] / 1000
    relay.sweep()
    (tmp_path / "clock").write_text(str(2 * lease))
    relay.sweep()
    (job,) = queue.jobs
    assert json.loads(job.data)[2][1] == f"bot_turn {game.id} 1 {game.private.host}"

    queue.connection.lpop(queue.key)
    (tmp_path / "clock").write_text(str(4 * lease))
    relay.sweep()
    assert queue.count == 1


def test_a_worker_runs_no_other_function_and_no_pickle(service, tmp_path):
    class Payload:
        def __reduce__(self):
            return open, (str(tmp_path / "pickled"), "w")

    queue = service.queues["bots"]
    queue.enqueue("os.mkdir", str(tmp_path / "named"))
    pickled = queue.enqueue("workers.jobs.run")
    pickled.data = pickle.dumps(Payload())
    pickled.save()
    work(service)

    assert [path.name for path in tmp_path.iterdir()] == ["clock"]
    assert queue.count == 0


def test_a_cached_game_is_dropped_when_the_stored_log_has_gone_another_way(service, redis_server):
    """As after a failover that lost the last move."""
    player, game = new_game(service, "me", "bot:random")
    redis, key = service.store.redis, keys.log(game.id)
    before = redis.dump(key)
    moves.send(service, game.id, player, 1, [{"type": "cut", "starts": [0, 2, 4, 6]}])
    redis.restore(key, 0, before, replace=True)
    elsewhere = wire(Settings(redis_server.url))
    other = moves.send(elsewhere, game.id, player, 1, [{"type": "cut", "starts": [1, 3, 5, 7]}])

    resigned = moves.send(service, game.id, player, 2, [{"type": "resign"}])
    assert resigned.records[0].prev == other.game.chain.hash
