"""What every use case of the core is given."""

import secrets
import time
from contextlib import suppress

import msgspec

from app.games.policies import Policies
from app.games.repository import GameRepository
from app.games.store.parts import GameStore
from app.platform.errors import Refused
from app.platform.service import Platform
from app.platform.settings import Settings
from app.platform.store.connection import UNAVAILABLE
from app.platform.store.format import is_new
from app.platform.store.signing_keys import KeyRing
from replays.log.record import Handover
from replays.log.signing import Signer

_SIGNER_SECONDS = 1.0
_KEY_MISSING = (
    "This store has games, but the key that signed their receipts is missing. Take it from a backup with "
    "`turnbook key recover BACKUP`. If it is lost, `turnbook key new` makes another, but receipts from "
    "before will not match exports from then on."
)


class Core(Platform):
    store: GameStore

    def __init__(self, settings: Settings, store: GameStore, policies: Policies) -> None:
        super().__init__(settings, store)
        self.policies = policies
        self.games = GameRepository(store, self.clock, policies)
        self._signer: Signer | None = None
        self._signer_until = 0.0

    def key_ring(self) -> KeyRing:
        """The stored signing key. A missing one is created only if the store has no games."""
        store = self.store
        if (ring := store.signing_keys.read()).private_key:
            return ring
        if not is_new(store.redis) and next(store.logs.games(), None):
            raise Refused("unavailable", "signing_key_missing", _KEY_MISSING)
        store.signing_keys.keep_first(secrets.token_hex(32))
        return store.signing_keys.read()

    @property
    def signer(self) -> Signer:
        """The signer of receipts. It picks up a rotated key within a second."""
        if self._signer is None:
            return self.newest_signer()
        if time.monotonic() > self._signer_until:
            self._signer_until = time.monotonic() + _SIGNER_SECONDS
            with suppress(Refused, *UNAVAILABLE):
                self.newest_signer()
        return self._signer

    def newest_signer(self) -> Signer:
        """The signer of seals, read afresh: a seal's key must not be older than any receipt's."""
        self._signer = signer = self.signer_of(self.key_ring())
        return signer

    @staticmethod
    def signer_of(ring: KeyRing) -> Signer:
        return Signer(ring.private_key, msgspec.json.decode(ring.handovers, type=list[Handover]))

    def link(self, game_id: str) -> str:
        """Where a person opens the game in a browser."""
        return f"{self.settings.public_url.rstrip('/')}/#/games/{game_id}"
