"""Which of a game's rematches were turned down."""

from contextlib import suppress
from typing import Any

from app.platform.store import keys
from app.platform.store.connection import UNAVAILABLE

# Deleting frees memory, so it works on a Redis that is full.
_NOTE_DELETED = "#!lua flags=allow-oom\nreturn redis.call('SADD', KEYS[1], ARGV[1])"


class Rematches:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._note_deleted = redis.register_script(_NOTE_DELETED)

    def turned_down(self, game: str) -> int:
        """How many. It is derived, and only saves reading them again."""
        return int(self._redis.get(keys.beside(game, "rematches")) or 0)

    def note(self, game: str, turned_down: int) -> None:
        # A Redis that is full must still serve the game.
        with suppress(*UNAVAILABLE):
            self._redis.set(keys.beside(game, "rematches"), turned_down)

    def note_deleted(self, game: str, rematch: str) -> None:
        """So that its id is not used again, and the rematches after it are still found."""
        self._note_deleted([keys.beside(game, "deleted-rematches")], [rematch])

    def is_deleted(self, game: str, rematch: str) -> bool:
        return bool(self._redis.sismember(keys.beside(game, "deleted-rematches"), rematch))
