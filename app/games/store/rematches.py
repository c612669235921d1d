"""How many of a game's rematches were turned down. It is derived, and only saves reading them again."""

from contextlib import suppress
from typing import Any

from app.platform.store import keys
from app.platform.store.connection import UNAVAILABLE


class Rematches:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def turned_down(self, game: str) -> int:
        return int(self._redis.get(keys.beside(game, "rematches")) or 0)

    def note(self, game: str, turned_down: int) -> None:
        # A Redis that is full must still serve the game.
        with suppress(*UNAVAILABLE):
            self._redis.set(keys.beside(game, "rematches"), turned_down)
