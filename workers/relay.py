"""Turns the outbox's due tasks into RQ jobs. Any number of relays may run."""

import logging
import time
from collections import Counter
from hashlib import sha256
from typing import cast

from rq import Queue

from app.club.service import Service
from app.games.store.news import relay_hints
from app.platform import logs
from app.platform.settings import from_environment
from app.platform.store.connection import UNAVAILABLE, cause, follow_primary
from app.platform.store.outbox import LEASE_MS, SLOW_QUEUES, Task
from app.platform.store.queues import RUN
from app.wiring import wire

_log = logging.getLogger(__name__)
_SWEEP_SECONDS = 0.25
_DEPTH = {
    "bots": 1000,
    "experts": 2,
    "unattended": 2,
    "notices": 200,
    "projections": 200,
    "analysis": 4,
    "packing": 50,
}
"""A backlog waits in the outbox, where it is safe and can be put in order, and not in RQ."""
_LOOKED_AT = 200
"""For each partition, when tasks are shared out among payers."""
_MARK = 8
"""A job's id begins with so many digits that stand for its payer."""


class Relay:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._outbox = service.store.outbox
        self._served: dict[str, dict[str, float]] = {name: {} for name in SLOW_QUEUES}

    def run(self) -> None:
        """Bots' moves go out at once, on a hint. The rest, and what a hint missed, go with a sweep."""
        swept = 0.0
        for hints in relay_hints(self._service.store.redis, _SWEEP_SECONDS):
            for prefix, queue in hints:
                if queue in _DEPTH:
                    self._hand_out(prefix, queue)
            if time.monotonic() - swept >= _SWEEP_SECONDS:
                swept = time.monotonic()
                follow_primary(self._service.store.redis)
                self.sweep()

    def sweep(self) -> None:
        now, full = self._service.clock.now(), set()
        for (prefix, queue), due in sorted(self._outbox.earliest().items(), key=lambda item: item[1]):
            if due <= now and queue not in full and not self._hand_out(prefix, queue):
                full.add(queue)

    def _hand_out(self, prefix: str, name: str) -> bool:
        """False if it is no use to go on to another partition."""
        queue = self._service.queues[name]
        waiting = queue.count
        room = _DEPTH[name] - waiting
        if room <= 0:
            return False
        now = self._service.clock.now()
        if name in SLOW_QUEUES:
            claimed = self._claim_by_turns(name, now, room)
        else:
            claimed = self._outbox.claim(prefix, name, now, room)
        backlog = _backlog(queue) if claimed and name == "bots" and waiting > 1 else Counter[bytes]()
        jobs = [
            Queue.prepare_data(
                RUN,
                (name, task.name, attempt),
                job_id=_job_id(task),
                timeout=LEASE_MS[name] * 3 // 4000,
                result_ttl=0,
                failure_ttl=3600,
                at_front=name == "bots" and _goes_first(task, backlog),
            )
            for task, attempt in self._wanted(claimed)
            if attempt == 1 or not self._still_queued(queue, task, attempt)
        ]
        if jobs:
            queue.enqueue_many(jobs)
        return name not in SLOW_QUEUES  # Those are filled from all partitions at once.

    def _claim_by_turns(self, name: str, now: int, room: int) -> list[tuple[Task, int]]:
        """Whoever was served longest ago goes first, so a hundred games get no more turns than one."""
        due, claimed = self._outbox.due(name, now, _LOOKED_AT), list[tuple[Task, int]]()
        served = self._served[name]
        for payer in [payer for payer, when in served.items() if time.monotonic() - when > 60]:
            del served[payer]
        while due and len(claimed) < room:
            task = min(due, key=lambda task: served.get(_payer(task), 0))
            due.remove(task)
            served[_payer(task)] = time.monotonic()
            claimed += self._outbox.claim_one(task, now)
        return claimed

    def _wanted(self, claimed: list[tuple[Task, int]]) -> list[tuple[Task, int]]:
        """Most players ask for no notices. Dropping theirs here saves a job for each turn."""
        readers = {task: task.args[0] for task, _ in claimed if task.kind == "notify" and task.args}
        if not readers:
            return claimed
        wanting = self._service.store.players.wanting_notices(list(set(readers.values())))
        unwanted = {task for task, reader in readers.items() if reader not in wanting}
        self._outbox.finish(unwanted)
        return [(task, attempt) for task, attempt in claimed if task not in unwanted]

    def _still_queued(self, queue: Queue, task: Task, attempt: int) -> bool:
        """A job that only waits for a worker is not lost, and its task has not failed."""
        job_id = _job_id(task)
        if queue.connection.lpos(queue.key, job_id) is None or queue.fetch_job(job_id) is None:
            return False
        self._outbox.postpone(task, self._service.clock.now() + LEASE_MS[task.queue], attempt - 1)
        return True


def _payer(task: Task) -> str:
    return task.args[-1] if task.args else ""


def _job_id(task: Task) -> str:
    return sha256(_payer(task).encode()).hexdigest()[:_MARK] + sha256(task.name.encode()).hexdigest()[:32]


def _backlog(queue: Queue) -> Counter[bytes]:
    """The waiting jobs of each payer. As bytes, since RQ's `job_ids` fails on a garbled id."""
    jobs = cast(list[bytes], queue.connection.lrange(queue.key, 0, -1))
    return Counter(job[:_MARK] for job in jobs)


def _goes_first(task: Task, backlog: Counter[bytes]) -> bool:
    """Whether another host has far more jobs waiting, so that five hundred games hold up nobody else's."""
    mark = _job_id(task)[:_MARK].encode()
    backlog[mark] += 1
    return 2 * backlog[mark] <= max(backlog.values())


def main() -> None:
    settings = from_environment()
    logs.configure(settings)
    while True:
        try:
            Relay(wire(settings)).run()
        except UNAVAILABLE as error:
            _log.warning("the relay is waiting for Redis", extra={"error": cause(error)})
            time.sleep(0.5)


if __name__ == "__main__":
    main()
