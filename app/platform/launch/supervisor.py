"""Keeps children running until a signal says to stop."""

import contextlib
import logging
import shutil
import signal
import time
from collections import Counter
from collections.abc import Callable

from app.platform.launch.child import Child
from app.platform.launch.errors import CannotStart

log = logging.getLogger("turnbook.serve")

_TICK_SECONDS = 0.05
_SETTLED_SECONDS = 5.0
_LONGEST_PAUSE_SECONDS = 3.0
_TRIES_AT_START = 3


class Stopped(Exception):
    """SIGTERM, SIGHUP or Ctrl-C came."""


class Supervisor:
    def __init__(self) -> None:
        self._children: list[Child] = []
        self._early_deaths: Counter[str] = Counter()
        self._restart_at: dict[str, float] = {}
        self._signalled = False
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, self._note_signal)

    def start(self, *children: Child, until: Callable[[], bool]) -> None:
        """Starts them and waits until they are ready. Gives up on one that keeps dying."""
        for child in children:
            child.start()
            self._children.append(child)
        while not until():
            self._tick()
            for name, deaths in self._early_deaths.items():
                if deaths >= _TRIES_AT_START:
                    raise CannotStart(f"The {name} process keeps stopping.")

    def watch(self) -> None:
        while True:
            self._tick()

    def _tick(self) -> None:
        time.sleep(_TICK_SECONDS)
        if self._signalled:
            raise Stopped
        for child in self._children:
            if child.name in self._restart_at:
                if time.monotonic() >= self._restart_at[child.name]:
                    self._restart(child)
            elif (code := child.exit_code()) is not None:
                facts = {"child": child.name, "code": code}
                if child.directory:  # on a full disk, Redis cannot even log why it stopped
                    with contextlib.suppress(OSError):
                        facts["disk_free_bytes"] = shutil.disk_usage(child.directory).free
                log.warning("A process ended. Starting it again.", extra=facts)
                child.kill()
                self._plan_restart(child)

    def _plan_restart(self, child: Child) -> None:
        early = time.monotonic() - child.started_at < _SETTLED_SECONDS
        deaths = self._early_deaths[child.name] = self._early_deaths[child.name] + 1 if early else 0
        pause = min(0.2 * deaths, _LONGEST_PAUSE_SECONDS)
        self._restart_at[child.name] = time.monotonic() + pause

    def _restart(self, child: Child) -> None:
        try:
            child.start()
            del self._restart_at[child.name]
        except OSError as fault:
            log.error("A process could not be started.", extra={"child": child.name, "reason": str(fault)})
            self._restart_at[child.name] = time.monotonic() + _LONGEST_PAUSE_SECONDS

    def _note_signal(self, *_: object) -> None:
        self._signalled = True
