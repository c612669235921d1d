"""Each player's private notes on a game."""

from typing import Any

from app.store import keys
from app.store.accounts.traces import Traces


class Notes:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def of(self, game: str, player: str) -> str:
        return str((self._redis.hget(keys.beside(game, "notes"), player) or b"").decode())

    def keep(self, game: str, player: str, text: str) -> None:
        Traces(self._redis).add(player, game)
        self._redis.hset(keys.beside(game, "notes"), player, text)

    def forget(self, game: str, player: str) -> None:
        self._redis.hdel(keys.beside(game, "notes"), player)
