"""Runs the jobs. Each is safe to repeat, and its task leaves the outbox only once it has succeeded."""

import logging
import time
from functools import cache, partial

from app import wiring
from app.club.service import Jobs, Service
from app.games.commands import bots
from app.platform import meter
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
    """The bots of a payer who has had much time go to a slower queue, where payers take turns."""
    game, version = service.games.load(task.owner), int(task.args[0])
    if game.table.version != version:
        return
    payer, queue = game.payer, task.queue
    if queue == "bots" and service.meter.is_over(payer, "quick"):
        queue = "experts"
    if service.meter.is_over(payer, "workers"):
        queue = "unattended"
    if queue != task.queue:
        service.store.outbox.add(Task(queue, task.kind, game.id, (str(version), payer)), service.clock.now())
        return
    meter.bill(payer)
    began = time.thread_time()
    bots.play_bots(service, game.id, version, partial(thinking_limit, slow=queue in SLOW_QUEUES))
    if queue == "bots":
        meter.spent("quick", time.thread_time() - began)


JOBS: Jobs = {**wiring.JOBS, "bot_turn": _bot_turn}


@cache
def _service() -> Service:
    service = wiring.wire(from_environment())
    service.meter.keep_sharing()
    return service


def run(queue: str, name: str, attempt: int) -> None:
    service, task = _service(), task_named(queue, name)
    try:
        perform(service, task, attempt)
    except _FOR_NOW as error:
        _log.warning("a job lost Redis, and runs again later", extra={"task": name, "error": cause(error)})


def perform(service: Service, task: Task, attempt: int = 1) -> None:
    outbox = service.store.outbox
    try:
        with service.meter.tab("workers"):
            if task.kind == "analyse" and service.meter.on:
                meter.bill(service.games.load(task.owner).payer)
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
