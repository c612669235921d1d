"""Leagues, each one JSON value, and the list of each player's leagues."""

from collections.abc import Iterable, Mapping
from typing import Any

from app.games.store.listings import Listed
from app.platform.idempotency import NO_KEY, Attempt
from app.platform.store import keys
from app.platform.store.outbox import Task
from app.platform.store.writes import Write

_REPLACE = """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2])
return 1
"""


class Leagues:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        self._redis = redis
        self._replace = Write(redis, replicas, _REPLACE)

    def read(self, league: str) -> bytes:
        """Empty if there is none."""
        return bytes(self._redis.get(_league(league)) or b"")

    def replace(
        self,
        league: str,
        old: bytes,
        new: bytes,
        tasks: Mapping[Task, int] | None = None,
        attempt: Attempt = NO_KEY,
    ) -> bool:
        """False, with no change, if the league is no longer as `old` has it."""
        return self._replace([_league(league)], [old, new], attempt, tasks, len(new) - len(old)).written

    def list_for(self, players: Iterable[str], league: str, created_at: int) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for player in players:
            pipeline.zadd(_leagues(player), {league: created_at}, nx=True)
        pipeline.execute()

    def listed_for(self, player: str, after: Listed | None = None) -> list[str]:
        """Newest first. `after` is a league and the time at which it was created."""
        found = self._redis.zrevrangebyscore(_leagues(player), "+inf", "-inf", withscores=True)
        listed = (Listed(int(created_at), league.decode()) for league, created_at in found)
        return [each.game for each in listed if after is None or each < after]

    def drop_list(self, player: str) -> None:
        self._redis.delete(_leagues(player))


def _league(league: str) -> str:
    return f"{keys.partition(league)}:league:{league}"


def _leagues(player: str) -> str:
    return f"{keys.partition(player)}:leagues:{player}"
