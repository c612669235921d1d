"""The games that count towards each of a player's quotas."""

import secrets
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from app.games.players import Quota
from app.platform.store import keys

# A game is counted before it is stored or joined. Meanwhile a lease in KEYS[1] says that it is on its way,
# so that nobody takes it for one that is gone. The lease of a request that broke off runs out.
_LEASES = """#!lua
local LEASE_SECONDS, now = 60, tonumber(redis.call('TIME')[1])
local function leased()
  local games = {}
  for _, lease in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], now, '+inf')) do
    games[lease:match('%S+')] = true
  end
  return games
end
"""
# Further KEYS: quotas. ARGV: the lease, then each quota's size. Returns the place of a full quota, or 0.
_HOLD = f"""{_LEASES}
local game = ARGV[1]:match('%S+')
for index = 2, #KEYS do
  local counted = redis.call('SISMEMBER', KEYS[index], game) == 1
  if not counted and redis.call('SCARD', KEYS[index]) >= tonumber(ARGV[index]) then return index - 1 end
end
for index = 2, #KEYS do redis.call('SADD', KEYS[index], game) end
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - 1)
redis.call('ZADD', KEYS[1], now + LEASE_SECONDS, ARGV[1])
redis.call('EXPIRE', KEYS[1], LEASE_SECONDS)
return 0
"""
_SETTLED = f"""{_LEASES}
local on_the_way, games = leased(), {{}}
for _, game in ipairs(redis.call('SMEMBERS', KEYS[2])) do
  if not on_the_way[game] then games[#games + 1] = game end
end
return games
"""
_RELEASE = f"""{_LEASES}
local on_the_way = leased()
for _, game in ipairs(ARGV) do
  if not on_the_way[game] then redis.call('SREM', KEYS[2], game) end
end
"""


class Lease(NamedTuple):
    player: str
    name: str
    """The game's id, and a word that tells this request from others."""


def new_lease(player: str, game: str) -> Lease:
    return Lease(player, f"{game} {secrets.token_hex(8)}")


class Quotas:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._hold = redis.register_script(_HOLD)
        self._settled = redis.register_script(_SETTLED)
        self._release = redis.register_script(_RELEASE)

    def hold(self, lease: Lease, sizes: Mapping[Quota, int]) -> Quota | None:
        """Counts the game in all of the quotas, or in none and returns one that is full."""
        names = [_leases(lease.player), *(_key(lease.player, quota) for quota in sizes)]
        full: int = self._hold(names, [lease.name, *sizes.values()])
        return list(sizes)[full - 1] if full else None

    def count(self, player: str, quota: Quota, games: Collection[str]) -> None:
        """Counts these too, whether or not there is room."""
        if games:
            self._redis.sadd(_key(player, quota), *games)

    def end(self, lease: Lease) -> None:
        self._redis.zrem(_leases(lease.player), lease.name)

    def settled(self, player: str, quota: Quota) -> set[str]:
        """The games that are counted and have no lease."""
        return {game.decode() for game in self._settled([_leases(player), _key(player, quota)])}

    def release(self, player: str, quota: Quota, games: Iterable[str]) -> None:
        """Stops counting these games, apart from any that has a lease by now."""
        self._release([_leases(player), _key(player, quota)], list(games))

    def forget(self, player: str, quotas: Iterable[str]) -> None:
        self._redis.delete(_leases(player), *(_key(player, quota) for quota in quotas))


def _leases(player: str) -> str:
    return f"{keys.partition(player)}:holding:{player}"


def _key(player: str, quota: str) -> str:
    return f"{keys.partition(player)}:quota:{quota}:{player}"
