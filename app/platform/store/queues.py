"""RQ's queues. Jobs are JSON, never pickle, and hold only a task's name."""

from typing import Any

from rq import Queue
from rq.job import Job
from rq.serializers import JSONSerializer

from app.platform.settings import BadSetting, Settings
from app.platform.store.connection import connect, is_cluster

RUN = "workers.jobs.run"


class TaskJob(Job):
    """A job can name any importable function. A worker of ours runs only one."""

    @property
    def func(self) -> Any:
        if self.func_name != RUN:
            raise ValueError(f"Turnbook's workers run only {RUN}, not {self.func_name}.")
        return super().func


def queue_connection(settings: Settings, **limits: Any) -> Any:
    connection = connect(settings.queue_url or settings.redis_url, **limits)
    if is_cluster(connection):
        raise BadSetting("RQ's queues cannot live on Redis Cluster. Set TURNBOOK_QUEUE_URL to one server.")
    return connection


def queue_named(name: str, connection: Any) -> Queue:
    return Queue(name, connection=connection, serializer=JSONSerializer, job_class=TaskJob)
