import json
import os
import subprocess
import sys

from rig.servers import ROOT, RedisServer

_SIGNALLED_WHILE_LOGGING = """
import signal
from app.platform.logs import JsonLines
from workers.worker import main

def interrupted(self, record, format=JsonLines.format):
    if callable(signal.getsignal(signal.SIGTERM)):
        JsonLines.format = format
        signal.raise_signal(signal.SIGTERM)
    return format(self, record)

JsonLines.format = interrupted
main(["bots"])
"""


def test_a_worker_that_is_told_to_stop_while_it_logs_stops_cleanly():
    with RedisServer() as redis:
        done = subprocess.run(
            [sys.executable, "-c", _SIGNALLED_WHILE_LOGGING],
            cwd=ROOT,
            env=os.environ | {"TURNBOOK_REDIS_URL": redis.url, "TURNBOOK_LOG_LEVEL": "debug"},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert redis.client().scard("rq:workers") == 0
    assert done.returncode == 0
    assert {json.loads(line)["level"] for line in done.stderr.splitlines()} <= {"debug", "info"}
