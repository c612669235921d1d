"""Whom each player has muted or blocked."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from app.platform.store import keys
from app.platform.store.outbox import Task
from app.platform.store.writes import Write

Level: TypeAlias = Literal["mute", "block"]

_SET = """
local known = redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1
if not known and redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[3]) then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
"""


class Blocks:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        self._redis = redis
        self._set = Write(redis, replicas, _SET)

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

    def set(self, player: str, other: str, level: Level, most: int, tasks: Mapping[Task, int]) -> bool:
        """False if the player has `most` others already."""
        return self._set([_key(player)], [other, level, most], tasks=tasks).written

    def lift(self, player: str, other: str) -> None:
        self._redis.hdel(_key(player), other)

    def forget(self, player: str) -> None:
        self._redis.delete(_key(player))


def _key(player: str) -> str:
    return f"{keys.partition(player)}:blocks:{player}"
