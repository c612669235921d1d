"""How far behind the workers are."""

from typing import NamedTuple

from app.club.service import Service
from app.platform.store.outbox import QUEUES


class Backlog(NamedTuple):
    name: str
    lag_seconds: float
    owed: int
    depth: int


def queues(service: Service) -> list[Backlog]:
    outbox, now = service.store.outbox, service.clock.now()
    earliest = outbox.earliest()

    def lag(queue: str) -> float:
        # A task that was put first is due at 0, which says nothing of its age.
        return max([0, *(now - due for (_, name), due in earliest.items() if name == queue and due)]) / 1000

    return [Backlog(name, lag(name), outbox.owed(name), service.queues[name].count) for name in QUEUES]
