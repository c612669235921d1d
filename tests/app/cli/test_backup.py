import gzip
import io
import stat
import subprocess
import sys

import pytest

from app.club.ratings.rebuilding import snapshot
from app.games import projections
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.backup.file import read_backup, send_backup, write_backup
from app.platform.store.backup.snapshot import begin_restore, copy_in, copy_out
from app.platform.store.connection import connect
from app.wiring import wire
from rig.checks import faults_of
from rig.client import Client
from rig.servers import RedisServer, Service, wait_until
from tests.helpers.operating import LEAN, new_game, turnbook


@pytest.fixture(scope="module")
def service():
    with Service(*LEAN) as original:
        yield original


@pytest.fixture(scope="module")
def saved(service, tmp_path_factory):
    new_game(service.url, moves=2)
    file = tmp_path_factory.mktemp("saved") / "backup.gz"
    assert turnbook("backup", file, "--data", service.data).returncode == 0
    return file


def test_a_restored_service_has_the_same_logs_players_key_and_deadlines(service, tmp_path):
    finished = new_game(service.url)
    finished.play_out()
    timed = new_game(service.url, people=2, bots=0, moves=3, clock={"turn_seconds": 86_400})
    export, before = finished.export(), timed.people[0].get(timed.path)
    inboxes = [person.get("/v1/me/inbox") for person in timed.people]

    original = wire(Settings(service.redis_url))
    wait_until(lambda: not original.store.outbox.owed("projections"))

    file = tmp_path / "backup.gz"
    assert "Saved" in turnbook("backup", file, "--data", service.data).stdout
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "Restored" in turnbook("restore", file, "--data", tmp_path / "new").stdout

    with Service(*LEAN, data=tmp_path / "new", environment={"TURNBOOK_PUBLIC_URL": service.url}) as restored:
        for game in (finished, timed):
            game.people = [Client(restored.url, person.token) for person in game.people]
        assert finished.export() == export
        assert before["deadline"] and timed.people[0].get(timed.path) == before
        assert [person.get("/v1/me/inbox") for person in timed.people] == inboxes
        assert snapshot(wire(Settings(restored.redis_url))) == snapshot(original) != {}
        outbox = keys.outbox(keys.partition(timed.id), "bots")
        assert connect(restored.redis_url).zscore(
            outbox, f"deadline {timed.id} {before['deadline']} {before['seats'][0]['player']}"
        )
        timed.play_out()
        assert faults_of(timed) == []  # the receipts from before and after have one key


def test_games_that_move_during_a_backup_are_restored_whole(service, tmp_path):
    games = [new_game(service.url, people=2, bots=1, ruleset="renature") for _ in range(3)]
    redis = connect(service.redis_url)

    def overtaken(copies):
        for number, copy in enumerate(copies):
            if number % 3 == 0:
                games[number // 3 % 3].move()
            yield copy

    before = [len(game.moves) for game in games]
    write_backup(tmp_path / "backup.gz", overtaken(copy_out(redis)))
    assert [len(game.moves) for game in games] > before
    with RedisServer("--appendfsync", "always") as server:
        assert turnbook("restore", tmp_path / "backup.gz", "--redis-url", server.url).returncode == 0
        doctor = turnbook("doctor", "--redis-url", server.url)
        assert doctor.returncode == 0, doctor.stdout
        wiring = wire(Settings(server.url))
        for game in games:
            listed = {name: at.rank for name, at in wiring.store.listings.everything() if at.game == game.id}
            assert listed == projections.listings(wiring.games.load_cold(game.id))


def test_every_kind_of_key_is_copied_exactly(tmp_path):
    with RedisServer() as source, RedisServer() as target:
        redis = source.client()
        redis.set(b"tb:\xff", b"\x00\xff\n", pxat=4_000_000_000_000)
        redis.hset("tb:hash", mapping={f"f{n}": n for n in range(700)})
        redis.sadd("tb:set", "only")
        redis.rpush("tb:list", *range(1201), "")
        redis.zadd("tb:zset", {"big": 2**53 - 1, "third": 1 / 3, "endless": float("inf")})
        redis.xadd("tb:stream", {"record": "é"}, "7-0")
        redis.set("not-ours", 1)
        write_backup(tmp_path / "backup.gz", copy_out(redis))
        copy = target.client()
        copy_in(copy, read_backup(tmp_path / "backup.gz"))
        assert sorted(copy.keys()) == sorted(redis.keys("tb:*"))
        for read in (
            ("GET", b"tb:\xff"),
            ("PEXPIRETIME", b"tb:\xff"),
            ("HGETALL", "tb:hash"),
            ("SMEMBERS", "tb:set"),
            ("LRANGE", "tb:list", 0, -1),
            ("ZRANGE", "tb:zset", 0, -1, "WITHSCORES"),
            ("XRANGE", "tb:stream", "-", "+"),
        ):
            assert copy.execute_command(*read) == redis.execute_command(*read)


def test_nothing_is_ever_overwritten(service, saved):
    content = saved.read_bytes()
    assert "never replaces" in turnbook("backup", saved, "--data", service.data).stderr
    assert saved.read_bytes() == content
    assert "holds data" in turnbook("restore", saved, "--data", service.data).stderr
    assert connect(service.redis_url).get(keys.FORMAT) == b"3"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda raw: raw[:-9],
        lambda raw: raw[:200] + b"x" + raw[201:],
        lambda _: b"",
        lambda _: gzip.compress(b"{}"),
    ],
    ids=["cut off", "changed", "empty", "something else"],
)
def test_a_bad_file_is_refused_before_anything_is_written(saved, tmp_path, spoil):
    (tmp_path / "bad.gz").write_bytes(spoil(saved.read_bytes()))
    result = turnbook("restore", tmp_path / "bad.gz", "--data", tmp_path / "new")
    assert result.returncode == 1 and "not a Turnbook backup" in result.stderr
    assert not (tmp_path / "new").exists()


def test_a_restore_that_broke_off_is_not_served_and_can_be_run_again(saved):
    with RedisServer() as server:
        begin_restore(server.client())
        copy_in(server.client(), read_backup(saved))
        assert "run it again" in turnbook("serve", "--port", 0, "--redis-url", server.url).stderr
        assert turnbook("restore", saved, "--redis-url", server.url).returncode == 0
        assert "verified" in turnbook("doctor", "--redis-url", server.url).stdout


def test_a_folder_without_data_is_not_backed_up(tmp_path):
    result = turnbook("backup", tmp_path / "backup.gz", "--data", tmp_path / "typo")
    assert result.returncode == 1 and "There is no data in" in result.stderr
    assert list(tmp_path.iterdir()) == []


def piped(folder, *words, **streams):
    command = [sys.executable, "-m", "app.cli", *map(str, words)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, cwd=folder, timeout=300, **streams)


def test_a_backup_goes_through_a_pipe_with_no_sentence_in_it_and_no_file_left(service, saved, tmp_path):
    made = piped(tmp_path, "backup", "-", "--data", service.data)
    assert made.stderr.startswith(b"Saved ") and list(tmp_path.iterdir()) == []
    with RedisServer() as server:
        restore = ("restore", "-", "--redis-url", server.url)
        cut = piped(tmp_path, *restore, input=made.stdout[:-9])
        assert b"Standard input is damaged" in cut.stderr and not server.client().keys()
        assert piped(tmp_path, *restore, input=made.stdout).stdout.startswith(b"Restored ")
        assert (
            set(server.client().keys(keys.LOG_PATTERN))
            == set(connect(service.redis_url).keys(keys.LOG_PATTERN))
            != set()
        )
        key = server.client().getdel(keys.SIGNING_KEY)
        piped(tmp_path, "key", "recover", "-", "--redis-url", server.url, input=made.stdout)
        assert server.client().get(keys.SIGNING_KEY) == key


def test_a_backup_that_the_shell_sends_to_a_file_is_private(service, saved, tmp_path):
    with open(file := tmp_path / "backup.gz", "wb") as out:
        file.chmod(0o644)
        piped(tmp_path, "backup", "-", "--data", service.data, stdout=out)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert any(copy.is_log for copy in read_backup(file))


def test_a_backup_that_breaks_off_sends_nothing(saved):
    def breaking():
        yield from read_backup(saved)
        raise ConnectionError

    with pytest.raises(ConnectionError):
        send_backup(stream := io.BytesIO(), breaking())
    assert stream.getvalue() == b""
