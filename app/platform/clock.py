"""The service's time, in milliseconds since 1970. It does not follow a jump of the host's clock at once.

The time since the host booted never jumps. So the service's time is that, plus the moment of booting,
which all processes of a host agree on through Redis.
"""

import os
import socket
import time
from contextlib import suppress
from pathlib import Path

from app.platform.store.connection import UNAVAILABLE
from app.platform.store.uptime import SMALLEST_JUMP_MS, Uptime

HOST = socket.gethostname()
_ASK_AGAIN_MS = 1000
# Both count the time for which a machine sleeps: the first on Linux, the second on macOS.
_SINCE_BOOT = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def _running() -> int:
    return time.clock_gettime_ns(_SINCE_BOOT) // 1_000_000


def _boot() -> str:
    """An id of the host's current boot. If the system has none, each process keeps its own time."""
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return f"{os.getpid()}-{time.time_ns()}"


class Clock:
    def __init__(self, uptime: Uptime, offset_file: str = "") -> None:
        self._uptime, self._boot = uptime, _boot()
        self._offset_file = Path(offset_file) if offset_file else None
        self._booted_at: int | None = None
        self._ask_at = 0

    def now(self) -> int:
        return self.steady() + self.skipped()

    def skipped(self) -> int:
        """What TURNBOOK_CLOCK_FILE adds, which counts as time that really passed."""
        return int(float(self._offset_file.read_text()) * 1000) if self._offset_file else 0

    def steady(self) -> int:
        """The host's time, without any jump that has not been accepted yet."""
        if (running := _running()) >= self._ask_at or self._booted_at is None:
            self._ask()
            running = _running()
        on_the_wall = time.time_ns() // 1_000_000
        counted = on_the_wall if self._booted_at is None else self._booted_at + running
        return on_the_wall if abs(on_the_wall - counted) <= SMALLEST_JUMP_MS else counted

    def _ask(self) -> None:
        running = _running()
        self._ask_at = running + _ASK_AGAIN_MS
        seen = time.time_ns() // 1_000_000 - running
        # A process that was held up between the two readings would see a jump that never was.
        if _running() - running < SMALLEST_JUMP_MS // 4:
            with suppress(*UNAVAILABLE):
                self._booted_at = self._uptime.booted_at(HOST, self._boot, seen, running)
