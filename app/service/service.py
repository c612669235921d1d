"""The one wiring: what every use case is given."""

import hmac
import secrets
from functools import cached_property

from rq import Queue

from app.service.clock import Clock
from app.service.games.cache import Games
from app.settings import BadSetting, Settings
from app.store.connection import connect
from app.store.store import Store
from app.store.work.outbox import QUEUES
from app.store.work.queues import queue_connection, queue_named
from replays.signing import Signer


class Service:
    def __init__(self, settings: Settings) -> None:
        if not settings.redis_url:
            raise BadSetting("Set TURNBOOK_REDIS_URL, or run `turnbook serve`.")
        self.settings = settings
        self.clock = Clock(settings.clock_file)
        self.store = Store(connect(settings.redis_url), settings.replicas)
        self.games = Games(self.store, self.clock)

    @cached_property
    def queues(self) -> dict[str, Queue]:
        connection = queue_connection(self.settings)
        return {name: queue_named(name, connection) for name in QUEUES}

    @cached_property
    def _private_key(self) -> str:
        return self.store.signing_key(secrets.token_hex(32))

    @cached_property
    def signer(self) -> Signer:
        return Signer(self._private_key)

    def derived(self, *parts: str) -> str:
        """A value, in hex, that every process works out alike and that no client can."""
        return hmac.digest(self._private_key.encode(), "\n".join(parts).encode(), "sha256").hex()

    def link(self, game_id: str) -> str:
        """Where a person opens the game in a browser."""
        return f"{self.settings.public_url.rstrip('/')}/#/games/{game_id}"
