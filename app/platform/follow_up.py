"""Work that a write owes under other hash tags. The request does it at once, or else a worker does."""

from collections.abc import Callable

from app.platform.service import Platform
from app.platform.store.outbox import Task

_WORKER_STEPS_IN_MS = 30_000


def owing(service: Platform, task: Task) -> dict[Task, int]:
    """The `tasks` of the write. The task falls due only after the request has had time to do the work."""
    return {task: service.clock.now() + _WORKER_STEPS_IN_MS}


def do_now(service: Platform, task: Task, work: Callable[[], object]) -> None:
    """Does the task's work, unless an earlier try or a worker has finished it."""
    if service.store.outbox.is_owed(task):
        work()
        service.store.outbox.finish([task])
