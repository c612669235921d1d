"""Backups on a schedule, and what `doctor` and the metrics say of them and of Redis's memory."""

import pytest

from app.api.metrics import exposition
from app.platform.store.backup.file import count, read_backup
from app.platform.store.backup.last import last_backup
from app.upkeep import backups, memory
from app.upkeep.backups import Schedule, make_if_due
from rig.servers import RedisServer, Service, wait_until
from tests.helpers.club import Club
from tests.helpers.operating import LEAN, turnbook

HOUR = 3_600_000


@pytest.fixture
def club():
    with RedisServer() as server:
        yield Club(server.url)


def test_serve_makes_a_backup_and_doctor_knows_of_it(tmp_path):
    with Service(*LEAN, "--backups", str(tmp_path / "new" / "backups")) as service:
        [made] = wait_until(lambda: list(tmp_path.glob("new/backups/turnbook-*")))
        assert any(copy.key == b"tb:signing-key" for copy in read_backup(made))
        said = turnbook("doctor", "--data", service.data).stdout
    assert "Backups: the last is less than an hour old." in said and "Memory: Redis uses" in said


def test_the_last_few_are_kept_and_no_other_file_is_touched(club, tmp_path):
    club.register("Ada")
    others = ["mine.backup.gz", "turnbook-20990101-000000.backup.gz"]
    for name in (*others, ".turnbook-19700101-000000.backup.gz.draft"):
        (tmp_path / name).touch()
    for hour in range(24, 32):
        assert make_if_due(Schedule(tmp_path, 2, 2), club.redis, hour * HOUR)
    kept = ["turnbook-19700102-040000.backup.gz", "turnbook-19700102-060000.backup.gz"]
    assert sorted(each.name for each in tmp_path.iterdir()) == sorted(others + kept)
    assert count(read_backup(tmp_path / kept[1])).players == 1


def test_a_failed_or_an_old_backup_is_a_problem_and_shows_in_the_metrics(club, tmp_path):
    def problems():
        return " ".join(backups.findings(last_backup(club.redis), club.clock.time)[0])

    assert not problems() and b"turnbook_backup_age_seconds +Inf" in exposition(club.service)
    assert not make_if_due(Schedule(tmp_path / "gone", 1, 1), club.redis, club.clock.time)
    assert "No such file" in problems() and b"turnbook_backup_failing 1.0" in exposition(club.service)
    assert make_if_due(Schedule(tmp_path, 1, 1), club.redis, club.clock.time) and not problems()
    club.clock.time += 9 * 24 * HOUR
    assert "9 days old" in problems() and b"turnbook_backup_age_seconds 777600.0" in exposition(club.service)


def test_a_redis_that_is_nearly_full_is_a_problem_and_is_still_backed_up(club, tmp_path):
    assert not memory.findings(memory.fullest(club.redis))[0]
    club.register("Ada")
    club.redis.config_set("maxmemory", 1000)
    assert "takes no moves" in memory.findings(memory.fullest(club.redis))[0][0]
    assert b"turnbook_redis_memory_limit_bytes 1000.0" in exposition(club.service)
    assert make_if_due(Schedule(tmp_path, 1, 1), club.redis, HOUR) and last_backup(club.redis).at == HOUR
