"""The players whose games are not rated. The operator decides it, so no rebuild can work it out."""

from collections.abc import Sequence
from typing import Any

_KEY = "tb:unrated-players"


class Exclusions:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def set(self, player: str, excluded: bool) -> None:
        (self._redis.sadd if excluded else self._redis.srem)(_KEY, player)

    def has_any(self, players: Sequence[str]) -> bool:
        return any(self._redis.smismember(_KEY, players))
