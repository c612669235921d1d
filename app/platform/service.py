"""What the core and the club both stand on: settings, the store, the clock and the queues."""

import hmac
from abc import ABC, abstractmethod
from functools import cached_property

from rq import Queue

from app.platform.clock import Clock
from app.platform.meter import Meter
from app.platform.settings import Settings
from app.platform.store.connection import connect
from app.platform.store.outbox import QUEUES
from app.platform.store.parts import PlatformStore
from app.platform.store.queues import queue_connection, queue_named
from app.platform.store.signing_keys import KeyRing
from app.platform.store.uptime import Uptime

_CLOCK_SECONDS = 1.0


class Platform(ABC):
    def __init__(self, settings: Settings, store: PlatformStore) -> None:
        self.settings, self.store = settings, store
        # A short timeout: the clock can do without Redis, and a request should not wait for it twice.
        self.clock = Clock(Uptime(connect(settings.redis_url, timeout=_CLOCK_SECONDS)), settings.clock_file)
        self.meter = Meter(settings, store.redis, self.derived)

    @cached_property
    def queues(self) -> dict[str, Queue]:
        connection = queue_connection(self.settings)
        return {name: queue_named(name, connection) for name in QUEUES}

    @abstractmethod
    def key_ring(self) -> KeyRing:
        """The signing key and the server's secret, as they are stored now."""

    @cached_property
    def _secret(self) -> bytes:
        return self.key_ring().secret.encode()

    def derived(self, *parts: str) -> str:
        """An HMAC of the parts under the server's secret, in hex. Rotating the key does not change it."""
        return hmac.digest(self._secret, "\n".join(parts).encode(), "sha256").hex()
