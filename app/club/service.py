"""What every use case of the club is given: the core, with the whole store."""

from collections.abc import Callable
from typing import TypeAlias

from app.club.store import Store
from app.games.policies import Policies
from app.games.service import Core
from app.platform.settings import Settings
from app.platform.store.outbox import Task


class Service(Core):
    store: Store

    def __init__(self, settings: Settings, store: Store, policies: Callable[["Service"], Policies]) -> None:
        super().__init__(settings, store, policies(self))


Jobs: TypeAlias = dict[str, Callable[[Service, Task], int | None]]
"""By a task's kind. A job returns a time if it wants to run again then."""
