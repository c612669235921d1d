"""The audit log of each time that a referee saw more of a game than a spectator would."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.platform.packed_phrases import packed, unpacked
from app.platform.store import keys


class AuditEntry(Struct, frozen=True):
    time: int
    version: int
    referee: str
    what: str
    wording: Any = None
    """`what`, packed for the store. Releases before 1.2.0 neither write nor read it."""


class AuditLog:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def add(self, game: str, entry: AuditEntry) -> None:
        stored = replace(entry, what=str(entry.what), wording=packed(entry.what))
        self._redis.rpush(keys.beside(game, "looks"), msgspec.json.encode(stored))

    def of(self, game: str) -> list[AuditEntry]:
        kept = self._redis.lrange(keys.beside(game, "looks"), 0, -1)
        entries = (msgspec.json.decode(raw, type=AuditEntry) for raw in kept)
        return [replace(each, what=unpacked(each.wording) or each.what, wording=None) for each in entries]
