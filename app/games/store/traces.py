"""The games in which a player has left a message, a note or a refusal, so that these can be deleted."""

from typing import Any

from app.platform.store import keys


class Traces:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def add(self, player: str, game: str) -> None:
        self._redis.sadd(keys.touched(player), game)

    def of(self, player: str) -> list[str]:
        return sorted(game.decode() for game in self._redis.smembers(keys.touched(player)))

    def remove(self, player: str, game: str) -> None:
        self._redis.srem(keys.touched(player), game)
