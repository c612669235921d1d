"""One player's bots hold up nobody else's."""

import json

import pytest

from app.club.accounts import players
from app.games import projections
from app.platform.launch.service import workers
from app.platform.settings import Settings
from app.platform.store.outbox import QUEUES
from app.wiring import wire
from rig.servers import RedisServer
from tests.helpers.inside import new_game, work
from workers.relay import Relay


@pytest.fixture
def service():
    with RedisServer() as server:
        yield wire(Settings(server.url))


def test_a_host_with_many_games_between_bots_gets_no_more_turns_than_one_with_one(service):
    greedy, _ = players.register(service, "Many")
    for _ in range(30):
        new_game(service, "bot:random", "bot:random", host=greedy)
    modest, with_a_person = (
        new_game(service, "bot:random", "bot:random"),
        new_game(service, "bot:random", "me"),
    )
    Relay(service).sweep()

    def queued(name):
        return [json.loads(job.data)[2][1] for job in service.queues[name].jobs]

    assert queued("bots") == [projections.bot_turn(with_a_person).name]
    assert projections.bot_turn(modest).name in queued("unattended") and len(queued("unattended")) == 2


def test_a_backlog_of_one_hosts_quick_bots_lets_another_hosts_go_first(service):
    relay, (greedy, _) = Relay(service), players.register(service, "Many")
    for _ in range(2):
        for _ in range(15):
            new_game(service, "bot:random", "me", host=greedy)
        relay.sweep()
    modest = new_game(service, "bot:random", "me")
    new_game(service, "bot:random", "me", host=greedy)
    relay.sweep()

    queued = [json.loads(job.data)[2][1] for job in service.queues["bots"].jobs]
    assert (len(queued), queued[0]) == (32, projections.bot_turn(modest).name)


def test_rubbish_in_every_queue_does_not_stop_the_relay(service):
    for queue in service.queues.values():
        queue.connection.rpush(queue.key, b"\xff", "missing")
    new_game(service, "bot:random", "me")
    Relay(service).sweep()
    assert service.queues["bots"].count == 3


def test_a_quick_bots_job_leaves_the_expert_after_it_to_the_slow_workers(service):
    game = new_game(service, "bot:random", "bot:expert", "me")
    work(service, "bots")
    assert service.games.load(game.id).table.bot_to_act == "expert"
    work(service, "experts")
    assert service.games.load(game.id).table.to_act == 2


def test_the_worker_commands_of_1_0_0_cover_every_queue_and_keep_slow_bots_apart():
    kinds = (["bots"], ["notices"], ["projections", "analysis"])
    served = [child.command[4:] for names in kinds for child in workers(names, {})]
    assert sorted(queue for queues in served for queue in queues) == sorted(QUEUES)
    assert ["bots"] in served
