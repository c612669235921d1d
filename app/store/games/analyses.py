"""Each finished game's analysis, as JSON."""

from typing import Any

from app.store import keys


class Analyses:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def of(self, game: str, version: int) -> bytes | None:
        """The analysis, if it was made for the result that was reached at this version."""
        made_for, analysis = self._redis.hmget(keys.beside(game, "analysis"), ["version", "json"])
        return bytes(analysis) if made_for == b"%d" % version else None

    def keep(self, game: str, version: int, analysis: bytes) -> None:
        self._redis.hset(keys.beside(game, "analysis"), mapping={"version": version, "json": analysis})
