import os
import secrets
import subprocess
import sys
from contextlib import ExitStack

import pytest

from rig.servers import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux pins processes.")

CLAIMANT = """
import os, sys
from app.platform.launch.affinity import keep_to_one_core
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
keep_to_one_core(sys.argv[1])
print(*sorted(os.sched_getaffinity(0)), flush=True)
sys.stdin.read()
"""


def test_each_process_takes_a_core_of_its_own_until_none_is_left():
    cores, family = sorted(os.sched_getaffinity(0))[:2], secrets.token_hex(8)
    with ExitStack() as running:

        def start():
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = subprocess.Popen([sys.executable, "-c", CLAIMANT, family], cwd=ROOT, **pipes)
            running.enter_context(process)
            return process, [int(core) for core in process.stdout.readline().split()]

        pinned = [start() for _ in cores]
        assert sorted(taken for _, taken in pinned) == [[core] for core in cores]
        assert start()[1] == cores

        first, its_core = pinned[0]
        first.kill()
        first.wait()
        assert start()[1] == its_core
