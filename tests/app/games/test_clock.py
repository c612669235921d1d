"""A host's clock that jumps."""

import time

import pytest

from app.games.commands.deadlines import Heart
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.uptime import JUMP_IGNORED_MS
from app.upkeep import checkup
from app.wiring import wire
from domain.table.setup import Clock
from rig.servers import RedisServer
from tests.helpers.inside import move, new_game, work

HOUR, DAY = 3600, 86_400


class Host:
    """Its clocks are the test's: `wait` moves both, `jump` only the one on the wall."""

    def __init__(self, url, monkeypatch):
        self.url, self.wall, self.running = url, 1_800_000_000, 1000
        monkeypatch.setattr(time, "time_ns", lambda: self.wall * 10**9)
        monkeypatch.setattr(time, "clock_gettime_ns", lambda _: self.running * 10**9)
        self.start()

    def start(self):
        self.service = wire(Settings(self.url))
        self.heart = Heart(self.service)
        self.heart.beat()

    def reboot(self):
        redis, self.running = self.service.store.redis, 10
        redis.delete(*redis.keys(f"{keys.HOST_CLOCKS}*"))
        self.start()

    def jump(self, seconds):
        self.wall += seconds

    def wait(self, seconds):
        for _ in range(seconds // 4):
            self.wall, self.running = self.wall + 4, self.running + 4
            self.heart.beat()
        work(self.service, "bots")

    def timed_game(self):
        return new_game(self.service, "me", "bot:random", clock=Clock(1200, 0, "forfeit", 0))

    def table(self, game):
        return self.service.games.load(game.id).table

    def pass_turn(self, game):
        game = self.service.games.load(game.id)
        while not game.table.bot_to_act:
            game = move(self.service, game)


@pytest.fixture(scope="module")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def host(redis_server, monkeypatch):
    redis_server.client().flushall()
    return Host(redis_server.url, monkeypatch)


@pytest.mark.parametrize("jump", [DAY, -DAY])
def test_a_jump_and_its_return_change_nothing_even_for_a_process_started_between(host, jump):
    idle, played, began = host.timed_game(), host.timed_game(), host.wall
    assert checkup.clock_problems(host.service) == []
    host.jump(jump)
    host.wait(8)
    host.start()
    host.pass_turn(played)
    host.jump(-jump)
    host.wait(8)

    assert host.table(idle).version == 1
    assert (host.table(played).to_act, host.table(played).time) == (0, (began + 16) * 1000)
    [said] = checkup.clock_problems(host.service)
    assert f"jumped 86,400 s {'ahead' if jump > 0 else 'back'}" in said
    host.wait(1200)
    assert host.table(idle).result.winners == (1,)


def test_a_jump_that_stays_is_believed_in_the_end_and_charged_to_nobody(host):
    game = host.timed_game()
    host.jump(DAY)
    host.wait(JUMP_IGNORED_MS // 1000 + 20)

    assert host.service.clock.now() == host.wall * 1000
    left = host.table(game).turn_deadline // 1000 - host.wall
    assert 280 <= left <= 290


def test_after_a_boot_with_the_clock_ahead_and_one_without_bots_move_and_downtime_counts(host):
    played = host.timed_game()
    host.jump(DAY)
    host.reboot()
    host.pass_turn(played)
    host.jump(-DAY)
    host.reboot()
    assert "ahead of this host's clock" in checkup.clock_problems(host.service)[0]
    host.wait(20)
    assert host.table(played).to_act == 0
    assert "back" in checkup.clock_problems(host.service)[0]

    host.pass_turn(played)
    host.wait(4)
    assert host.table(played).to_act == 0

    later = host.timed_game()
    host.jump(HOUR)
    host.reboot()
    host.wait(4)
    assert host.table(later).turn_deadline // 1000 - host.wall == 1196


def test_what_the_clock_file_adds_is_no_jump_and_no_outage(host, tmp_path):
    game = host.timed_game()
    (tmp_path / "clock").write_text("0")
    service = wire(Settings(host.url, clock_file=str(tmp_path / "clock")))
    (heart := Heart(service)).beat()
    (tmp_path / "clock").write_text(str(DAY))
    heart.beat()
    work(service, "bots")

    assert host.table(game).result.winners == (1,)
    assert checkup.clock_problems(service) == checkup.clock_problems(host.service) == []
