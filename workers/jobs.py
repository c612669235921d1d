"""Runs the jobs. Each is safe to repeat, and its task leaves the outbox only once it has succeeded."""

import logging
from functools import cache, partial

from app import wiring
from app.club.service import Jobs, Service
from app.games.commands import bots
from app.platform.errors import Refused
from app.platform.settings import from_environment
from app.platform.store.connection import UNAVAILABLE, cause
from app.platform.store.outbox import SLOW_QUEUES, Failure, Task, task_named
from app.platform.store.replicas import Unconfirmed
from workers.overrun import JobTimedOut, thinking_limit

_log = logging.getLogger(__name__)
_LONGEST_BACKOFF_MS = 3_600_000
_FOR_NOW: tuple[type[Exception], ...] = (*UNAVAILABLE, Unconfirmed)


def _bot_turn(service: Service, task: Task) -> None:
    limit = partial(thinking_limit, slow=task.queue in SLOW_QUEUES)
    bots.play_bots(service, task.owner, int(task.args[0]), limit)


JOBS: Jobs = {**wiring.JOBS, "bot_turn": _bot_turn}


@cache
def _service() -> Service:
    return wiring.wire(from_environment())


def run(queue: str, name: str, attempt: int) -> None:
    service, task = _service(), task_named(queue, name)
    try:
        perform(service, task, attempt)
    except _FOR_NOW as error:
        _log.warning("a job lost Redis, and runs again later", extra={"task": name, "error": cause(error)})


def perform(service: Service, task: Task, attempt: int = 1) -> None:
    outbox = service.store.outbox
    try:
        again_at = JOBS[task.kind](service, task)
    except _FOR_NOW:
        raise
    except (Exception, JobTimedOut) as error:
        if not (isinstance(error, Refused) and error.kind == "missing"):
            _log.exception("a job failed", extra={"task": task.name, "attempt": attempt})
            now = service.clock.now()
            outbox.note_failure(Failure(task.name, attempt, now, repr(error)[:500]))
            outbox.postpone(task, now + min(1000 << attempt, _LONGEST_BACKOFF_MS), attempt)
            return
        again_at = None  # Its game was deleted, or lost with a failover or a restore.
    if again_at is None:
        outbox.finish([task])
    else:
        outbox.postpone(task, again_at)
    if attempt > 1:
        outbox.clear_failure(task)
