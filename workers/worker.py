"""An RQ worker: `python -m workers.worker QUEUE...`, the most urgent queue first."""

import logging
import sys
import time

from rq import SimpleWorker
from rq.serializers import JSONSerializer

from app import logs
from app.settings import from_environment
from app.store.connection import UNAVAILABLE
from app.store.outbox import QUEUES
from app.store.queues import TaskJob, queue_connection, queue_named
from workers import jobs  # noqa: F401 (loaded now, so that the first job does not wait for it)

_log = logging.getLogger(__name__)
_WORKER_TTL = 45


class TaskWorker(SimpleWorker):
    """It does not fork, so folded games stay cached from one job to the next."""

    max_connection_wait_time = 2.0


def main(names: list[str]) -> None:
    if not names or not set(names) <= set(QUEUES):
        sys.exit(f"Name one or more queues of: {', '.join(QUEUES)}.")
    settings = from_environment()
    logs.configure(settings)
    while True:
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
            _log.warning("a worker is waiting for Redis", extra={"error": repr(error)})
            time.sleep(0.5)
        else:
            return


if __name__ == "__main__":
    main(sys.argv[1:])
