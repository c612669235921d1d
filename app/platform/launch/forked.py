"""A Python child that is forked from its launcher. The children share one imported copy of the code."""

import gc
import multiprocessing
import os
import runpy
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module

from app.platform.launch.child import Child, Process
from domain import registry

_STOP_SIGNALS = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP}


class ForkedChild(Child):
    """Its command comes from `python_module`. The launcher must have no other thread."""

    def _spawn(self, group: int) -> Process:
        _import_shared_code()
        # Until the child has dropped the launcher's handlers, they would swallow a signal to stop.
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        try:
            fork = _Fork(lambda: self._run(group))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)
        # Both sides do this, so that it holds whichever runs first.
        with suppress(OSError):
            os.setpgid(fork.pid, group)
        return fork

    def _run(self, group: int) -> None:
        os.setpgid(0, group)
        _drop_inherited_files()
        os.umask(0o077)
        # So that `ps` tells the children apart.
        import_module("setproctitle").setproctitle(" ".join(self.command))
        os.environ.update(self.environment)
        sys.orig_argv = list(self.command)
        sys.argv = sys.orig_argv[self.command.index("-m") + 1 :]
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


@cache
def _import_shared_code() -> None:
    """Not the API's own modules: prometheus_client must load after the API has made its folder."""
    gc.disable()  # Importing makes many objects and hardly any garbage.
    import_module("workers.jobs")
    registry.names()
    # A collection writes to each object that it visits, which would copy the page for that process.
    gc.freeze()
    gc.enable()


def _drop_inherited_files() -> None:
    """The data folder's lock and the guards' pipes must close when the launcher ends.

    Their numbers stay taken, or an inherited object could close a newer file that has its number.
    """
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in {*map(int, os.listdir("/proc/self/fd"))} - {1, 2, nothing}:
        os.dup2(nothing, number, inheritable=number == 0)


class _Fork:
    def __init__(self, run: Callable[[], None]) -> None:
        self._process = multiprocessing.get_context("fork").Process(target=run)
        self._process.start()
        self.pid = self._process.pid or 0

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> None:
        self._process.join()

    def terminate(self) -> None:
        self._process.terminate()
