"""The one wiring: what every use case is given."""

import hmac
import secrets
import time
from contextlib import suppress
from functools import cached_property

import msgspec
from rq import Queue

from app.games.repository import Games
from app.platform.clock import Clock
from app.platform.errors import Refused
from app.platform.settings import BadSetting, Settings
from app.platform.store.connection import UNAVAILABLE, connect
from app.platform.store.format import is_new
from app.platform.store.outbox import QUEUES
from app.platform.store.queues import queue_connection, queue_named
from app.platform.store.signing_keys import KeyRing
from app.platform.store.uptime import Uptime
from app.store import Store
from replays.log.record import Handover
from replays.log.signing import Signer

_SIGNER_SECONDS = 1.0
_CLOCK_SECONDS = 1.0
_KEY_MISSING = (
    "This store has games, but the key that signed their receipts is missing. Take it from a backup with "
    "`turnbook key recover BACKUP`. If it is lost, `turnbook key new` makes another, but receipts from "
    "before will not match exports from then on."
)


class Service:
    def __init__(self, settings: Settings) -> None:
        if not settings.redis_url:
            raise BadSetting("Set TURNBOOK_REDIS_URL, or run `turnbook serve`.")
        self.settings = settings
        self.store = Store(connect(settings.redis_url), settings.replicas)
        # The clock can do without an answer, so a request does not wait out its timeout and then another.
        self.clock = Clock(Uptime(connect(settings.redis_url, timeout=_CLOCK_SECONDS)), settings.clock_file)
        self._signer: Signer | None = None
        self._signer_until = 0.0
        self.games = Games(self.store, self.clock)

    @cached_property
    def queues(self) -> dict[str, Queue]:
        connection = queue_connection(self.settings)
        return {name: queue_named(name, connection) for name in QUEUES}

    def key_ring(self) -> KeyRing:
        """The signing key as it is stored now. Only a store without games is given one unasked."""
        store = self.store
        if (ring := store.signing_keys.read()).private_key:
            return ring
        if not is_new(store.redis) and next(store.logs.games(), None):
            raise Refused("unavailable", "signing_key_missing", _KEY_MISSING)
        store.signing_keys.keep_first(secrets.token_hex(32))
        return store.signing_keys.read()

    @property
    def signer(self) -> Signer:
        """For receipts. It follows a rotation within a second."""
        if self._signer is None:
            return self.newest_signer()
        if time.monotonic() > self._signer_until:
            self._signer_until = time.monotonic() + _SIGNER_SECONDS
            with suppress(Refused, *UNAVAILABLE):
                self.newest_signer()
        return self._signer

    def newest_signer(self) -> Signer:
        """For seals, which must not have an older key than any receipt that was given."""
        self._signer = signer = self.signer_of(self.key_ring())
        return signer

    @staticmethod
    def signer_of(ring: KeyRing) -> Signer:
        return Signer(ring.private_key, msgspec.json.decode(ring.handovers, type=list[Handover]))

    @cached_property
    def _secret(self) -> bytes:
        return self.key_ring().secret.encode()

    def derived(self, *parts: str) -> str:
        """A value, in hex, that every process works out alike and that no client can. Rotation leaves it."""
        return hmac.digest(self._secret, "\n".join(parts).encode(), "sha256").hex()

    def link(self, game_id: str) -> str:
        """Where a person opens the game in a browser."""
        return f"{self.settings.public_url.rstrip('/')}/#/games/{game_id}"
