"""The API's processes, however they come to life."""

import subprocess
import sys

_AS_A_SPAWNED_PROCESS = """
import gc, sys
from app.api import wsgi
from app.launch import http

wsgi.create_app = lambda: print(round(sys.getswitchinterval(), 3), gc.get_threshold()[0])
http._load()
"""


def test_a_process_that_was_not_forked_has_patient_threads_and_collects_seldom():
    done = subprocess.run([sys.executable, "-c", _AS_A_SPAWNED_PROCESS], capture_output=True, text=True)
    assert done.stdout.split() == ["0.05", "20000"], done.stderr
