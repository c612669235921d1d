"""Whom each player has muted or blocked."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from app.platform.store import keys

Level: TypeAlias = Literal["mute", "block"]


class Blocks:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def of(self, player: str) -> dict[str, Level]:
        return {other.decode(): level.decode() for other, level in self._redis.hgetall(_key(player)).items()}

    def against(self, player: str, others: Sequence[str]) -> dict[str, Level]:
        """Those of the others who have muted or blocked this player."""
        pipeline = self._redis.pipeline(transaction=False)
        for other in others:
            pipeline.hget(_key(other), player)
        levels = zip(others, pipeline.execute(), strict=True)
        return {other: level.decode() for other, level in levels if level}

    def is_between(self, one: str, other: str) -> bool:
        """Whether either has blocked the other."""
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.hget(_key(one), other)
        pipeline.hget(_key(other), one)
        return b"block" in pipeline.execute()

    def set(self, player: str, other: str, level: Level) -> None:
        self._redis.hset(_key(player), other, level)

    def lift(self, player: str, other: str) -> None:
        self._redis.hdel(_key(player), other)

    def forget(self, player: str) -> None:
        self._redis.delete(_key(player))


def _key(player: str) -> str:
    return f"{keys.partition(player)}:blocks:{player}"
