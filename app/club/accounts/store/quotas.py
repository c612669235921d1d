"""The games that count towards each of a player's quotas."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from app.platform.store import keys

_HOLD = """#!lua
if redis.call('SISMEMBER', KEYS[1], ARGV[1]) == 1 then return 1 end
if redis.call('SCARD', KEYS[1]) >= tonumber(ARGV[2]) then return 0 end
return redis.call('SADD', KEYS[1], ARGV[1])
"""


class Quotas:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._hold = redis.register_script(_HOLD)

    def hold(self, player: str, quota: str, game: str, most: int) -> bool:
        """Counts the game, unless the quota is full. A game that is counted already always fits."""
        return bool(self._hold([_key(player, quota)], [game, most]))

    def release_unlisted(self, player: str, quota: str, listings: Sequence[str]) -> None:
        """Stops counting the games that are on none of these listings."""
        shares = defaultdict[str, list[str]](list)
        for game in map(bytes.decode, self._redis.smembers(_key(player, quota))):
            shares[keys.partition(game)].append(game)
        asked = [(keys.listing(prefix, name), games) for prefix, games in shares.items() for name in listings]
        pipeline = self._redis.pipeline(transaction=False)
        for listing, games in asked:
            pipeline.zmscore(listing, games)
        gone = {game for games in shares.values() for game in games}
        for (_, games), ranks in zip(asked, pipeline.execute(), strict=True):
            gone -= {game for game, rank in zip(games, ranks, strict=True) if rank is not None}
        if gone:
            self._redis.srem(_key(player, quota), *gone)

    def forget(self, player: str, quotas: Iterable[str]) -> None:
        self._redis.delete(*(_key(player, quota) for quota in quotas))


def _key(player: str, quota: str) -> str:
    return f"{keys.partition(player)}:quota:{quota}:{player}"
