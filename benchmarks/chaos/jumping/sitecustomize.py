"""On a process's PYTHONPATH, this moves its wall clock by the seconds in the file CHAOS_JUMP_FILE.

The clocks that count from booting stay as they are, just as when a host's time is set.
"""

import os
import time
from pathlib import Path

_FILE, _true_time = Path(os.environ["CHAOS_JUMP_FILE"]), time.time_ns


def _jumped_time() -> int:
    return _true_time() + int(_FILE.read_bytes()) * 10**9


time.time_ns = _jumped_time
time.time = lambda: _jumped_time() / 10**9
