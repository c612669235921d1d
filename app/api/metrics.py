"""Prometheus metrics. With PROMETHEUS_MULTIPROC_DIR set, a scrape covers all of a host's API processes."""

import math
import os
from collections.abc import Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from app.club.notices.health import mail_metrics
from app.club.notices.store.mail_tries import MailTries
from app.club.service import Service
from app.platform.store.backup.last import last_backup
from app.platform.store.connection import UNAVAILABLE
from app.upkeep import backlog, memory
from app.upkeep.readiness import Probe

_COUNTED = CollectorRegistry()
_LATENCY = Histogram(
    "turnbook_request_seconds",
    "Time to answer a request. A long poll counts its wait.",
    ("method", "route", "status"),
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5, 60),
    registry=_COUNTED,
)


@cache
def latency(method: str, route: str, status: int) -> Histogram:
    return _LATENCY.labels(method, route, status)


CONFLICTS = Counter("turnbook_conflicts", "Commands refused for a stale version.", registry=_COUNTED)


def _upkeep(service: Service) -> list[Metric]:
    (used, limit), (at, failure) = memory.fullest(service.store.redis), last_backup(service.store.redis)
    age = math.inf if at is None else max(service.clock.now() - at, 0) / 1000
    return [
        GaugeMetricFamily("turnbook_redis_memory_bytes", "The memory that Redis uses.", used),
        GaugeMetricFamily("turnbook_redis_memory_limit_bytes", "Its maxmemory, or the machine's.", limit),
        GaugeMetricFamily("turnbook_backup_age_seconds", "Since the last backup began.", age),
        GaugeMetricFamily("turnbook_backup_failing", "Whether the last backup failed.", bool(failure)),
    ]


_stored = Probe(
    lambda service: (backlog.queues(service), MailTries(service.store.redis).read(), _upkeep(service)),
    seconds=1.0,
)


class _Stored(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        try:
            queues, mail, upkeep = _stored(self._service)
        except UNAVAILABLE:
            queues, mail, upkeep = [], None, []
        yield GaugeMetricFamily("turnbook_store_up", "Whether Redis answers.", bool(queues))
        for name, about, field in (
            ("outbox_lag_seconds", "How long the oldest due task has waited for a relay.", "lag_seconds"),
            ("outbox_tasks", "Tasks owed, with deadlines and retries that are due later.", "owed"),
            ("queue_depth", "Jobs that wait in RQ for a worker.", "depth"),
        ):
            gauge = GaugeMetricFamily(f"turnbook_{name}", about, labels=["queue"])
            for queue in queues:
                gauge.add_metric([queue.name], getattr(queue, field))
            yield gauge
        yield from upkeep
        if mail:
            yield from mail_metrics(mail)


def open_files() -> None:
    """At a process's start, so that no request depends on the folder still being there."""
    CONFLICTS.inc(0)
    latency("GET", "/healthz", 200)


def exposition(service: Service) -> bytes:
    registry = CollectorRegistry()
    if os.path.isdir(os.environ.get("PROMETHEUS_MULTIPROC_DIR", "")):
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(_COUNTED)
    registry.register(_Stored(service))
    return generate_latest(registry)
