"""Runs the API under Granian."""

import contextlib
import gc
import logging
import multiprocessing
import os
import resource
import shutil
import sys
import tempfile
import threading
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from app.platform import logs
from app.platform.launch.address import Address
from app.platform.launch.affinity import keep_to_one_core
from app.platform.launch.temporary import hold_private_folder
from app.platform.settings import Settings, from_environment
from app.platform.thread_limit import spare_threads

_APPLICATION = "app.api.wsgi"

# Idle keep-alive connections count too.
_CONNECTIONS = 16_384
# A long poll, a stream or a stalled upload holds a thread (about 80 kB), so each connection can have one.
# Granian starts them on demand and lets idle ones go, so a high limit costs nothing until it is used.
THREADS = _CONNECTIONS
_FEWEST_THREADS = 4
_OWN_THREADS = 8
"""Those of an API process that answer no request: Granian's own, the heartbeat, the news and the probes."""
_THREADS_FOR_OTHERS = 256
"""The most that is left for the workers and for Redis."""
_BACKLOG = 4096
# A proxy must be the one to close an idle connection, or it may send a request just as we hang up. Load
# balancers keep theirs for up to ten minutes.
IDLE_SECONDS, IDLE_SECONDS_BEHIND_A_PROXY = 130, 620


def run_api(address: Address, processes: int) -> None:
    _raise_open_files_limit()
    # Where the processes add up their metrics. prometheus_client looks for it when it is imported.
    counters = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="turnbook-metrics-")
    try:
        hold_private_folder(Path(counters))
        _serve(address, processes)
    finally:
        shutil.rmtree(counters, ignore_errors=True)


def _serve(address: Address, processes: int) -> None:
    # Imported before the fork, so that the processes share the pages.
    import_module(_APPLICATION).all_routes()
    gc.freeze()
    threads = threads_for_each(processes, spare_threads())
    if threads < THREADS:
        logging.getLogger("turnbook.api").info("The system limits threads.", extra={"threads_each": threads})
    http_server(address, processes, threads).serve(target_loader=partial(_load, threads), wrap_loader=False)


def threads_for_each(processes: int, spare: int) -> int:
    """Granian ends a process that cannot start a thread, so it must never ask for one too many."""
    spare -= processes * _OWN_THREADS
    ours = spare - min(spare // 2, _THREADS_FOR_OTHERS)
    return max(_FEWEST_THREADS, min(THREADS, ours // processes))


def idle_seconds(settings: Settings) -> int:
    return IDLE_SECONDS_BEHIND_A_PROXY if settings.trusted_proxies else IDLE_SECONDS


def http_server(address: Address, processes: int, threads: int = THREADS) -> Any:
    if sys.platform == "linux":
        # Python 3.14 no longer forks unless it is told to.
        multiprocessing.set_start_method("fork", force=True)
    return Granian(
        _APPLICATION,
        address=address.host,
        port=address.port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        # Granian counts the wait for the next request as part of reading its header.
        http1_settings=HTTP1Settings(header_read_timeout=1000 * idle_seconds(from_environment())),
        websockets=False,
        workers=processes,
        process_name=" ".join(sys.orig_argv),
        blocking_threads=threads,
        backpressure=_CONNECTIONS,
        backlog=_BACKLOG,
        respawn_failed_workers=True,
        respawn_interval=0,
        # Held streams never end by themselves, and their clients resume where they were.
        workers_kill_timeout=1,
        # Its warnings are advice against so many threads.
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {"_granian": {"propagate": True}}},
    )


def tune_python() -> None:
    """For each API process to call itself: one that was not forked inherits none of this."""
    # Games hold no cycles, so collecting often only walks the cache again and again.
    gc.set_threshold(20_000, 20, 50)


def _load(threads: int) -> Any:
    tune_python()
    settings = from_environment()
    logs.configure(settings)
    if settings.pin_api == "on":
        keep_to_one_core()
    logging.getLogger("_granian").setLevel(logging.ERROR)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if counters := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        hold_private_folder(Path(counters))  # Some cleaners of temporary files ignore the lock.
    return import_module(_APPLICATION).create_app(settings, threads)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _raise_open_files_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 2 * _CONNECTIONS, 10240):  # macOS refuses its own hard limit
        with contextlib.suppress(ValueError, OSError):
            if wanted > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
