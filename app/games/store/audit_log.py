"""The audit log of each time that a referee saw more of a game than a spectator would."""

from typing import Any

import msgspec
from msgspec import Struct

from app.platform.store import keys


class AuditEntry(Struct, frozen=True):
    time: int
    version: int
    referee: str
    what: str


class AuditLog:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def add(self, game: str, entry: AuditEntry) -> None:
        self._redis.rpush(keys.beside(game, "looks"), msgspec.json.encode(entry))

    def of(self, game: str) -> list[AuditEntry]:
        kept = self._redis.lrange(keys.beside(game, "looks"), 0, -1)
        return [msgspec.json.decode(raw, type=AuditEntry) for raw in kept]
