"""The jobs. Each is safe to repeat, and its task leaves the outbox only once it has succeeded."""

import logging
from collections.abc import Callable
from functools import cache, partial

from app.club.accounts import personal_data
from app.club.moderation import suspensions
from app.club.notices import delivering
from app.club.ratings import recording
from app.club.service import Service
from app.games import absences, analyses, bots, deadlines, packing
from app.platform.errors import Refused
from app.platform.settings import from_environment
from app.platform.store.connection import UNAVAILABLE, cause
from app.platform.store.outbox import SLOW_QUEUES, Failure, Task, task_named
from app.platform.store.replicas import Unconfirmed
from app.wiring import wire
from workers.overrun import JobTimedOut, thinking_limit

_log = logging.getLogger(__name__)
_LONGEST_BACKOFF_MS = 3_600_000
_FOR_NOW: tuple[type[Exception], ...] = (*UNAVAILABLE, Unconfirmed)


def _bot_turn(service: Service, task: Task) -> None:
    limit = partial(thinking_limit, slow=task.queue in SLOW_QUEUES)
    bots.play_bots(service, task.owner, int(task.args[0]), limit)


JOBS: dict[str, Callable[[Service, Task], int | None]] = {
    "bot_turn": _bot_turn,
    "deadline": lambda service, task: deadlines.meet_deadline(service, task.owner, int(task.args[0])),
    "analyse": lambda service, task: analyses.make_analysis(service, task.owner),
    "check_seats": lambda service, task: absences.check_seats(service, task.owner),
    "forget": lambda service, task: personal_data.finish_forgetting(service, task.owner),
    "suspension": lambda service, task: suspensions.carry_out(service, task.owner),
    "pack": packing.pack_job,
    "search": packing.search_job,
    **delivering.JOBS,
    **recording.JOBS,
}
"""By a task's kind. A job returns a time if it wants to run again then."""


@cache
def _service() -> Service:
    return wire(from_environment())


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
