"""The API's processes, however they come to life."""

import fcntl
import json
import operator
import os
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from app.platform.launch.errors import CannotStart
from app.platform.launch.http import THREADS, threads_for_each
from app.platform.launch.temporary import hold_private_folder
from app.platform.thread_limit import spare_threads
from rig.servers import RedisServer, Service, wait_until
from tests.helpers.client import Client, together
from tests.helpers.operating import LEAN

_AS_A_SPAWNED_PROCESS = """
import gc, json, sys
from app.platform.launch import http

def tuning():
    return sys.getswitchinterval(), gc.get_threshold()[0]

before = tuning()
from werkzeug.test import Client
status = Client(http._load(100)).get("/v1/rulesets").status_code
print(json.dumps([status, before, tuning()]))
"""


def test_a_process_that_was_not_forked_tunes_itself_and_serves():
    with RedisServer() as redis:
        done = subprocess.run(
            [sys.executable, "-c", _AS_A_SPAWNED_PROCESS],
            env=os.environ | {"TURNBOOK_REDIS_URL": redis.url},
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    status, before, after = json.loads(done.stdout)
    assert status == 200
    assert after == [pytest.approx(0.05), 20_000] and all(map(operator.gt, after, before))


_API_ALONE = """
import sys
from app.platform.launch import http
from app.platform.launch.address import Address

http.spare_threads = lambda: 48
http.run_api(Address("127.0.0.1", int(sys.argv[3])), 1)
"""


@pytest.fixture
def api():
    """One API process, on a system that has 48 threads to spare."""
    with RedisServer() as redis:
        command = [sys.executable, "-c", _API_ALONE]
        with Service(*LEAN, command=command, environment={"TURNBOOK_REDIS_URL": redis.url}) as service:
            yield service


def worker_of(api):
    return next((pid for pid in api.processes() if pid != api.process.pid), None)


@pytest.mark.skipif(sys.platform != "linux", reason="It counts threads in /proc.")
def test_more_waits_than_the_system_has_threads_are_refused_and_moves_go_on(api):
    ada, bo = (Client(api.url).register(name) for name in ("Ada", "Bo"))
    game = together([ada, bo])
    with ExitStack() as stack:
        lines = [HTTPConnection("127.0.0.1", api.port, timeout=60) for _ in range(100)]
        for line in lines:
            stack.callback(line.close)
            line.request("GET", f"/v1/games/{game['id']}/events", headers={"Accept": "text/event-stream"})
        replies = [stack.enter_context(line.getresponse()) for line in lines]
        assert sorted(reply.status for reply in replies) == [200] * 10 + [503] * 90
        ada.move(game)
        assert len(os.listdir(f"/proc/{worker_of(api)}/task")) <= 48


@pytest.mark.parametrize("processes", [1, 2, 4])
@pytest.mark.parametrize("spare", [100, 1100, 4915, 30_000])
def test_the_api_leaves_threads_for_the_other_processes(processes, spare):
    each = threads_for_each(processes, spare)
    left = spare - processes * (each + 8)
    assert left >= 30
    assert each == THREADS or left < min(spare // 2, 256) + processes, "It leaves more than they need."
    assert threads_for_each(processes, sys.maxsize) == THREADS


@pytest.mark.parametrize(("line", "mount"), [("0::/club/unit", ""), ("8:pids:/club/unit", "pids")])
@pytest.mark.parametrize("limited", ["", "club", "club/unit"])
def test_the_tightest_limit_of_a_control_group_or_its_parents_counts(tmp_path, line, mount, limited):
    (tmp_path / "proc/self").mkdir(parents=True)
    (tmp_path / "proc/self/cgroup").write_text(f"4:memory:/other\n{line}\n")
    for group, most in ({"": 500, "club": "max", "club/unit": 900} | {limited: 60}).items():
        (folder := tmp_path / "sys/fs/cgroup" / mount / group).mkdir(parents=True)
        (folder / "pids.max").write_text(f"{most}\n")
        (folder / "pids.current").write_text("20\n")
    assert spare_threads(tmp_path) == 40


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux counts threads in this limit.")
def test_a_users_limit_counts_the_threads_of_all_their_processes(tmp_path, monkeypatch):
    for thread in ("1/task/1", "1/task/2", "3/task/3"):
        (tmp_path / "proc" / thread).mkdir(parents=True)
    if os.getuid() == 0:
        for process in (tmp_path / "proc").iterdir():
            os.chown(process, 1000, -1)
        monkeypatch.setattr(os, "getuid", lambda: 1000)
    monkeypatch.setattr(resource, "getrlimit", lambda _: (60, 60))
    assert spare_threads(tmp_path) == 57


def test_the_metrics_folder_is_locked_against_cleaners_and_the_api_outlives_its_loss(api):
    [folder], visitor = api.folder.glob("turnbook-metrics-*"), Client(api.url)
    with ExitStack() as stack, pytest.raises(BlockingIOError):
        stack.callback(os.close, cleaner := os.open(folder, os.O_RDONLY))
        fcntl.flock(cleaner, fcntl.LOCK_EX | fcntl.LOCK_NB)

    shutil.rmtree(folder)
    assert [visitor.request("GET", path).status for path in ("/v1/rulesets", "/metrics")] == [200, 200]
    os.kill(worker_of(api), signal.SIGKILL)
    wait_until(lambda: folder.exists() and api.answers(), "a new process")
    assert b'route="/healthz"' in visitor.request("GET", "/metrics").data


def test_a_temporary_folder_that_others_can_write_is_refused(tmp_path):
    tmp_path.chmod(0o777)
    with pytest.raises(CannotStart, match="private to you"):
        hold_private_folder(tmp_path)
