import contextlib
import json
import os
import resource
import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from app.platform.launch.folder import DataFolder, reach
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.connection import connect
from app.platform.store.durability import risks
from rig.checks import faults_of
from rig.client import Client
from rig.servers import ROOT, RedisServer, Service, free_port, session_processes, wait_until
from tests.helpers.operating import LEAN, new_game, running, turnbook, version


@pytest.fixture(scope="module")
def service():
    with Service(*LEAN) as running_service:
        yield running_service


@contextlib.contextmanager
def held_polls(service, game, count):
    request = f"GET {game.path}/events?after={version(game)}&wait=60 HTTP/1.1\r\nHost: test\r\n\r\n".encode()
    with contextlib.ExitStack() as stack:
        polls = [
            stack.enter_context(socket.create_connection(("127.0.0.1", service.port))) for _ in range(count)
        ]
        for poll in polls:
            poll.sendall(request)
        yield polls


def refusal(*arguments, **variables):
    result = turnbook("serve", "--port", 0, *arguments, **variables)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    return result.stderr


def test_it_says_where_to_go_and_links_there(service):
    wait_until(lambda: f"Turnbook is ready at {service.url}" in service.output())
    wish = {"ruleset": "shamazantha", "seats": ["me", "open"]}
    created = Client(service.url).sign_up("Ada").insist("POST", "/v1/games", wish).json
    assert created["invite_url"].startswith(service.url)


def test_its_own_redis_is_durable_and_private(service):
    redis = connect(service.redis_url)
    assert risks(redis) == []
    assert redis.config_get("port") == {"port": "0"}
    assert stat.S_IMODE(service.data.stat().st_mode) == 0o700


def test_a_folders_own_settings_add_to_ours_and_its_files_stay_private(tmp_path):
    (tmp_path / "redis.conf").write_text("maxmemory 1gb\nappendfsync no\n")
    with reach(DataFolder(tmp_path)) as url:
        assert connect(url).config_get("maxmemory") == {"maxmemory": str(2**30)}
        assert risks(connect(url)) == []
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("appendonlydir/*")} == {0o600}


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs/operating.md").read_text()
    assert [name for name in Settings.__struct_encode_fields__ if f"| `{name}` |" not in manual] == []


def test_its_logs_are_json_and_hold_no_token():
    with Service(*LEAN, environment={"TURNBOOK_LOG_LEVEL": "debug"}) as talkative:
        game = new_game(talkative.url, moves=3)
        token = game.people[0].token
        game.people[0].once("GET", f"/v1/games/{token}?token={token}")
        talkative.stop()
        output = talkative.output()
    logged = [json.loads(line) for line in output.splitlines() if not line.startswith(("Turnbook", "Games"))]
    assert any("request_id" in line for line in logged)
    assert token.rpartition("_")[2] not in output


@pytest.mark.parametrize("command", ["-server", "app.cli api", "workers.relay", "workers.worker bots"])
def test_a_child_that_dies_is_started_again(service, command):
    game = new_game(service.url, moves=1)
    count, [first, *_] = len(service.processes()), running(service, command)
    os.kill(first, signal.SIGKILL)
    game.play_out()
    assert faults_of(game) == []
    wait_until(lambda: first not in (now := service.processes()) and len(now) == count)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks the children.")
def test_a_forked_child_holds_none_of_the_launchers_files(service):
    def files(pid):
        found = set()
        for file in Path(f"/proc/{pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                found.add(os.readlink(file))
        return found - {os.devnull, str(service.folder / "output.log")}

    launchers = files(service.process.pid)
    assert any(name.startswith(str(service.data)) for name in launchers)
    for pid in running(service, " -P -m "):
        assert files(pid) & launchers == set()


def test_the_code_that_children_share_starts_no_thread_and_no_metrics():
    check = "assert threading.active_count() == 1 and 'prometheus_client' not in sys.modules"
    code = f"import sys, threading, app.cli.serve, workers.jobs; {check}"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)


def test_a_move_is_answered_beside_1200_held_polls_and_wakes_them_all(service):
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    game = new_game(service.url, people=2, bots=0)
    with held_polls(service, game, 1200) as polls:
        game.move()
        for poll in polls:
            poll.settimeout(120)
            assert b'"hash"' in b"".join(_reply_parts(poll))


def _reply_parts(poll):
    while part := poll.recv(2**16):
        yield part
        if part.rstrip().endswith(b"}"):
            return


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_it_even_with_polls_held(stop):
    with Service("--api-processes", 2) as ending:
        game = new_game(ending.url, people=2, bots=0)
        with held_polls(ending, game, 5):
            version(game)
            os.killpg(ending.process.pid, stop)
            assert ending.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
            wait_until(lambda: not ending.processes(), "no orphans", 30)
        assert "Traceback" not in ending.output()


def test_a_data_folder_in_use_is_refused(service):
    assert f"in use by another turnbook (process {service.process.pid})" in refusal("--data", service.data)
    assert service.answers()


def test_a_port_in_use_is_refused(service, tmp_path):
    assert f"Port {service.port} is in use" in refusal("--port", service.port, "--data", tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_file_in_the_way_of_the_folder_is_refused(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use" in refusal("--data", tmp_path / "file" / "data")


def test_a_wrong_setting_is_named(tmp_path):
    assert "TURNBOOK_REPLICAS" in refusal("--data", tmp_path, TURNBOOK_REPLICAS="many")


def test_a_redis_that_is_away_is_named_without_its_password():
    port = free_port()
    said = refusal("--redis-url", f"redis://:hunter2@127.0.0.1:{port}")
    assert f"Cannot use Redis at redis://127.0.0.1:{port}" in said and "hunter2" not in said


def test_a_store_of_another_format_is_refused():
    with RedisServer() as redis:
        redis.client().set(keys.FORMAT, 99)
        assert "format 99" in refusal("--redis-url", redis.url)


def test_a_damaged_append_only_file_is_reported_and_left_alone(tmp_path):
    files = tmp_path / "appendonlydir"
    files.mkdir()
    (files / "appendonly.aof.manifest").write_text("file appendonly.aof.1.incr.aof seq 1 type i\n")
    (files / "appendonly.aof.1.incr.aof").write_text("not a command\n")
    assert "redis-check-aof" in refusal("--data", tmp_path).replace("valkey", "redis")
    assert (files / "appendonly.aof.1.incr.aof").read_text() == "not a command\n"


@pytest.mark.parametrize("name", ["odd ?#%41 é", "long " * 40], ids=["odd", "too long for a socket"])
def test_any_folder_name_will_do(tmp_path_factory, name):
    data = tmp_path_factory.mktemp("d") / name
    with Service(*LEAN, data=data) as anywhere:
        new_game(anywhere.url, moves=3)
        assert (data / "redis.sock").is_socket() and DataFolder(data).answers()
        assert "1 verified" in turnbook("doctor", "--data", data).stdout


def test_a_given_redis_that_can_lose_moves_is_used_with_a_warning():
    with RedisServer("--appendfsync", "everysec") as redis, Service(*LEAN, redis_url=redis.url) as given:
        assert "Warning: Redis has `appendfsync everysec`" in given.output()
        assert not given.data.exists()


def test_with_no_server_on_the_path_it_fetches_one_once(tmp_path):
    bare = {"PATH": str(tmp_path), "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    with Service(*LEAN, environment=bare) as fresh:
        game = new_game(fresh.url, moves=3)
        fresh.restart()
        redis = connect(fresh.redis_url)
        redis.bgrewriteaof()
        game.play_out()
        wait_until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
        assert fresh.output().count("Fetching redis-server from conda-forge") == 1
        fresh.stop()
        # The folder is not tied to the server that wrote it.
        doctor = turnbook("doctor", "--data", fresh.data)
        assert doctor.returncode == 0, doctor.stdout + doctor.stderr


def test_the_parts_run_as_separate_commands_and_outlast_redis():
    port = free_port()
    with RedisServer() as redis, contextlib.ExitStack() as stack:
        redis.stop()
        parts = []
        for words in (("api", "--port", str(port)), ("relay",), ("relay",), ("worker",)):
            command = [sys.executable, "-m", "app.cli", *words, "--redis-url", redis.url]
            parts.append(stack.enter_context(subprocess.Popen(command, cwd=ROOT, start_new_session=True)))
            stack.callback(parts[-1].kill)
        redis.start()
        game = new_game(f"http://127.0.0.1:{port}", moves=3)
        for _ in range(3):
            game.move()
            redis.kill()
            redis.restart()
        game.play_out()
        assert faults_of(game) == []
        assert [part.poll() for part in parts] == [None] * 4
    wait_until(lambda: not any(session_processes(part.pid) for part in parts), "no orphans", 30)
