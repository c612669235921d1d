"""Saves a move one of its two trips to Redis: the append itself checks that the token still holds."""

from typing import NamedTuple

from app.club.accounts import tokens
from app.club.service import Service
from app.games.players import Player
from app.platform.idempotency import Unchanged

_MOST = 4096


class Presumed(NamedTuple):
    player: Player
    only_if: Unchanged


class RecentTokens:
    """Nothing that is done on a remembered token is stored or shown, unless a write has checked it."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._known: dict[str, Presumed] = {}

    def take(self, token: str) -> Presumed | None:
        """It is forgotten until `keep`, so that a revoked token is presumed good only once."""
        return self._known.pop(token, None)

    def keep(self, token: str, presumed: Presumed) -> None:
        if len(self._known) >= _MOST:
            self._known.clear()
        self._known[token] = presumed

    def authenticate(self, token: str) -> Player:
        """Asks the store, and remembers a device's token of a player in good standing."""
        player, only_if = tokens.authenticated(self._service, token)
        if only_if and not (player.grant or player.suspended):
            self.keep(token, Presumed(player, only_if))
        return player
