"""A child process that cannot outlive the process that started it."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

# The guard leads the child's process group and reads a pipe that only we hold. However we end, even by
# SIGKILL, the pipe closes and the guard kills the group. A group of its own also keeps Ctrl-C from the
# child, so that we choose the order of stopping.
_GUARD = ("/bin/sh", "-c", "read _; kill -s KILL 0", "turnbook-guard")


class Process(Protocol):
    pid: int

    def poll(self) -> int | None: ...
    def wait(self) -> object: ...
    def terminate(self) -> None: ...


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str]
    directory: Path | None = None
    keep_open: tuple[int, ...] = ()
    niceness: int = 0
    started_at: float = field(init=False, default=0.0)
    _running: tuple[subprocess.Popen[bytes], Process] | None = field(init=False, default=None)

    def start(self) -> None:
        guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
        try:
            process = self._spawn(guard.pid)
        except OSError:
            guard.communicate()
            raise
        self._running, self.started_at = (guard, process), time.monotonic()
        if self.niceness:
            with contextlib.suppress(OSError):
                ours = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PROCESS, process.pid, ours + self.niceness)

    def _spawn(self, group: int) -> Process:
        return subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            env=self.environment,
            cwd=self.directory,
            pass_fds=self.keep_open,
            process_group=group,
            umask=0o077,  # Redis's files hold secrets, and their folder may be an open one
        )

    def exit_code(self) -> int | None:
        """None while it runs. If its guard has died, it counts as killed, and `kill` then ends it."""
        if not self._running:
            return 0
        guard, process = self._running
        return process.poll() if guard.poll() is None else -signal.SIGKILL

    def ask_to_stop(self) -> None:
        if self._running:
            self._running[1].terminate()

    def kill(self) -> None:
        """Ends it, and whatever it started."""
        if self._running:
            guard, process = self._running
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(guard.pid, signal.SIGKILL)
            process.wait()
            guard.communicate()
            self._running = None


def stop(children: Iterable[Child], patience: float) -> None:
    """Asks them all to stop, and kills those that have not after `patience` seconds."""
    children = list(children)
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline and any(child.exit_code() is None for child in children):
        time.sleep(0.02)
    for child in children:
        child.kill()


def python_module(module: str, *arguments: str) -> list[str]:
    # -P: a folder called `app` or `workers` where the user stands must not replace ours.
    return [sys.executable, "-P", "-m", module, *arguments]
