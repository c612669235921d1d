"""Work spread over all cores, with progress, in memory that does not grow with the amount."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from multiprocessing import parent_process
from threading import Thread
from typing import TypeVar

from tqdm import tqdm

Task = TypeVar("Task")
Result = TypeVar("Result")
_UNWATCHED_SECONDS = 3


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_all_cores(
    work: Callable[[Task], Result], tasks: Iterable[Task], total: int, unit: str, jobs: int | None = None
) -> Iterator[Result]:
    """Each task's result, in order. Print between results inside `room_to_print()`."""
    # Its monitor is a thread, and a process with threads cannot fork safely.
    tqdm.monitor_interval = 0
    delay, pace = (0, 0.1) if sys.stderr.isatty() else (_UNWATCHED_SECONDS, _UNWATCHED_SECONDS)
    with tqdm(total=total, unit=unit, delay=delay, mininterval=pace, leave=False) as progress:
        for result in _results(work, iter(tasks), total, jobs or total):
            progress.update()
            yield result


def room_to_print() -> AbstractContextManager[object]:
    """Lifts the progress bar off the screen, if it shares one with the output."""
    return tqdm.external_write_mode() if sys.stdout.isatty() and sys.stderr.isatty() else nullcontext()


def _results(
    work: Callable[[Task], Result], tasks: Iterator[Task], total: int, jobs: int
) -> Iterator[Result]:
    cores = min(usable_cores(), total, jobs)
    if cores < 2:
        yield from map(work, tasks)
        return
    size = max(1, min(8, total // (cores * 16)))
    pending: deque[Future[list[Result]]] = deque()
    pool = ProcessPoolExecutor(cores, initializer=_end_with_parent)
    try:
        while batch := list(islice(tasks, size)):
            pending.append(pool.submit(_each, work, batch))
            if len(pending) > cores * 3:
                yield from pending.popleft().result()
        for future in pending:
            yield from future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """Quietly on Ctrl-C, and also if the parent is killed, which would leave a worker waiting for ever."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=wait, daemon=True).start()


def _each(work: Callable[[Task], Result], batch: list[Task]) -> list[Result]:
    return [work(task) for task in batch]
