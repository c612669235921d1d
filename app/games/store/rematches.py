"""Which of a game's rematches were turned down."""

import secrets
from contextlib import suppress
from typing import Any

from app.platform.store import keys
from app.platform.store.connection import UNAVAILABLE

_NOTED_SECONDS = 365 * 86_400
# Deleting frees memory, so it works on a Redis that is full.
_NOTE_DELETED = "#!lua flags=allow-oom\nreturn redis.call('SADD', KEYS[1], ARGV[1])"


class Rematches:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._note_deleted = redis.register_script(_NOTE_DELETED)

    def series(self) -> list[str]:
        """Each names a series of ids for every game's rematches. New rematches take the last."""
        return ["", *(each.decode() for each in self._redis.lrange(keys.RESTORES, 0, -1))]

    def begin_series(self) -> None:
        """After a restore. Players may hold evidence under the id of a rematch that it has lost."""
        self._redis.rpush(keys.RESTORES, secrets.token_hex(4))

    def turned_down(self, game: str, series: str) -> int:
        """How many. It is derived, and only saves reading them again."""
        return int(self._redis.get(keys.beside(game, f"rematches{series}")) or 0)

    def note(self, game: str, series: str, turned_down: int) -> None:
        # A Redis that is full must still serve the game.
        with suppress(*UNAVAILABLE):
            self._redis.set(keys.beside(game, f"rematches{series}"), turned_down, ex=_NOTED_SECONDS)

    def note_deleted(self, game: str, rematch: str) -> None:
        """So that its id is not used again, and the rematches after it are still found."""
        self._note_deleted([keys.beside(game, "deleted-rematches")], [rematch])

    def is_deleted(self, game: str, rematch: str) -> bool:
        return bool(self._redis.sismember(keys.beside(game, "deleted-rematches"), rematch))
