"""An RQ worker: `python -m workers.worker QUEUE...`, the most urgent queue first."""

import logging
import sys
import time

from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer

from app.platform import logs
from app.platform.settings import from_environment
from app.platform.store.connection import UNAVAILABLE, cause
from app.platform.store.outbox import QUEUES
from app.platform.store.queues import TaskJob, queue_connection, queue_named
from domain import registry
from workers import jobs  # noqa: F401 (loaded now, so that the first job does not wait for it)
from workers.overrun import JobTimeLimit

_log = logging.getLogger(__name__)
_WORKER_TTL = 45


class TaskWorker(SimpleWorker):
    """It does not fork, so folded games stay cached from one job to the next."""

    death_penalty_class = JobTimeLimit
    max_connection_wait_time = 2.0
    told_to_stop = False

    def request_stop(self, signum: int, frame: object) -> None:
        TaskWorker.told_to_stop = True
        try:
            super().request_stop(signum, frame)  # type: ignore[no-untyped-call]
        except StopRequested:
            # It is raised wherever the signal finds us, and `logging` would print it and carry on.
            sys.exit()

    def procline(self, message: str) -> None:
        """RQ would replace the command line that `ps` shows, by which an operator finds the worker."""

    def subscribe(self) -> None:
        """We send no commands to workers, and RQ's listener would be left behind by each outage."""

    def increment_total_working_time(self, *_: object, **__: object) -> None:
        """Redis 8 writes this count to its file in a form that Redis 7 cannot read."""


def main(names: list[str]) -> None:
    if not names or not set(names) <= set(QUEUES):
        sys.exit(f"Name one or more queues of: {', '.join(QUEUES)}.")
    settings = from_environment()
    logs.configure(settings)
    registry.names()  # Loads the games now: a job has a time limit, and a plug-in may be slow.
    # RQ's loop also ends on a broken job or an outage.
    while not TaskWorker.told_to_stop:
        try:
            connection = queue_connection(settings, timeout=_WORKER_TTL)
            worker = TaskWorker(
                [queue_named(name, connection) for name in names],
                connection=connection,
                serializer=JSONSerializer,
                job_class=TaskJob,
                worker_ttl=_WORKER_TTL,
            )
            worker.work(logging_level="DEBUG" if settings.log_level == "debug" else "WARNING")
        except UNAVAILABLE as error:
            _log.warning("a worker is waiting for Redis", extra={"error": cause(error)})
            time.sleep(0.5)


if __name__ == "__main__":
    main(sys.argv[1:])
