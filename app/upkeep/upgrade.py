"""Takes a store into use: a new one, or one that an earlier release wrote."""

from contextlib import suppress

from redis.exceptions import OutOfMemoryError

from app.club.service import Service
from app.games.packing import SEARCH
from app.platform.store.format import STORE_FORMAT, format_of, mark_format
from app.platform.store.outbox import Task

_TASKS = (SEARCH, Task("projections", "refigure", "statistics"))


def prepare(service: Service) -> None:
    """Safe to repeat. The work on old games is left to the workers, so the service starts at once."""
    found = format_of(service.store.redis)
    service.key_ring()
    if found != STORE_FORMAT:
        if found is not None:
            service.store.outbox.add_all(_TASKS, 0)
        mark_format(service.store.redis)
    # A Redis that is full must still start, as packing is the cure.
    with suppress(OutOfMemoryError):
        service.store.players.complete_directory()
