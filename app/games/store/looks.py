"""The audit log of each time that a referee saw more of a game than a spectator would."""

from typing import Any

import msgspec
from msgspec import Struct

from app.platform.store import keys


class Look(Struct, frozen=True):
    time: int
    version: int
    referee: str
    what: str


class Looks:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def add(self, game: str, look: Look) -> None:
        self._redis.rpush(keys.beside(game, "looks"), msgspec.json.encode(look))

    def of(self, game: str) -> list[Look]:
        kept = self._redis.lrange(keys.beside(game, "looks"), 0, -1)
        return [msgspec.json.decode(raw, type=Look) for raw in kept]
