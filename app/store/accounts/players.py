"""Players: a name, the hash of a token, and whether they referee."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from app.store import keys
from app.store.replicas import Confirmed

_ADD = """#!lua
return redis.call('HSET', KEYS[1], 'name', ARGV[1], 'token_hash', ARGV[2], 'created_at', ARGV[3])
"""
# A forgotten player must not come back as half a record.
_CHANGE = """#!lua
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
"""


class Player(Struct, frozen=True):
    id: str
    name: str
    token_hash: str
    created_at: int
    referee: bool = False


class Players:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        self._redis = redis
        self._add = Confirmed(redis, replicas, _ADD)
        self._change = redis.register_script(_CHANGE)

    def add(self, player: Player) -> None:
        self._add([keys.player(player.id)], [player.name, player.token_hash, player.created_at])

    def find(self, player_id: str) -> Player | None:
        name, token_hash, created_at, referee = self._redis.hmget(
            keys.player(player_id), "name", "token_hash", "created_at", "referee"
        )
        if name is None:
            return None
        return Player(player_id, name.decode(), token_hash.decode(), int(created_at), referee == b"1")

    def names(self, player_ids: Sequence[str]) -> dict[str, str]:
        """The names of those who have not been forgotten."""
        pipeline = self._redis.pipeline(transaction=False)
        for player_id in player_ids:
            pipeline.hget(keys.player(player_id), "name")
        return {key: name.decode() for key, name in zip(player_ids, pipeline.execute(), strict=True) if name}

    def everyone(self) -> Iterator[Player]:
        ids = set(map(keys.owner_of, self._redis.scan_iter(match=keys.PLAYER_PATTERN, count=1000)))
        return filter(None, map(self.find, sorted(ids)))

    def set_token_hash(self, player_id: str, token_hash: str) -> bool:
        return bool(self._change([keys.player(player_id)], ["token_hash", token_hash]))

    def set_referee(self, player_id: str, referee: bool) -> bool:
        return bool(self._change([keys.player(player_id)], ["referee", int(referee)]))

    def wanting_notices(self, player_ids: Sequence[str]) -> set[str]:
        pipeline = self._redis.pipeline(transaction=False)
        for player_id in player_ids:
            pipeline.exists(keys.channels(player_id))
        return {key for key, wants in zip(player_ids, pipeline.execute(), strict=True) if wants}

    def remove(self, player_id: str) -> None:
        self._redis.delete(keys.player(player_id))
