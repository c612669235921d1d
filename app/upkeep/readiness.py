"""Readiness checks that answer quickly even if Redis hangs."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock, Thread
from typing import Generic, TypeVar

from redis import exceptions

from app.club.service import Service
from app.platform.errors import Refused
from app.platform.store.connection import UNAVAILABLE

T = TypeVar("T")


class Probe(Generic[T]):
    """Asks in a thread, so that callers can give up. While one question is open, later callers share it."""

    def __init__(self, ask: Callable[[Service], T], seconds: float) -> None:
        self._ask, self._seconds = ask, seconds
        self._open: dict[Service, Future[T]] = {}
        self._lock = Lock()

    def __call__(self, service: Service) -> T:
        with self._lock:
            if (answer := self._open.get(service)) is None:
                answer = self._open[service] = Future()
                Thread(target=self._run, args=(service, answer), daemon=True).start()
        try:
            return answer.result(self._seconds)
        except TimeoutError:
            raise exceptions.TimeoutError(f"Redis did not answer within {self._seconds} s.") from None

    def _run(self, service: Service, answer: Future[T]) -> None:
        try:
            try:
                found = self._ask(service)
            finally:
                del self._open[service]
        except Exception as error:
            answer.set_exception(error)
        else:
            answer.set_result(found)


def _try_store(service: Service) -> None:
    service.store.check_writable()
    service.key_ring()


_probe = Probe(_try_store, 2.0)
_REASONS = {
    exceptions.OutOfMemoryError: "Redis has reached its `maxmemory`.",
    exceptions.ReadOnlyError: "Redis is a read-only replica.",
    exceptions.TimeoutError: "Redis does not answer.",
    exceptions.ConnectionError: "Redis cannot be reached, or is still loading its data.",
}


def check_ready(service: Service) -> None:
    """Refuses unless a move could be stored and signed now."""
    try:
        _probe(service)
    except UNAVAILABLE as error:
        known = (reason for kind, reason in _REASONS.items() if isinstance(error, kind))
        other = "Redis refuses writes: it cannot write its file, or lacks replicas or a shard."
        raise Refused("unavailable", "not_ready", next(known, other)) from None
