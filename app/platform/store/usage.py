"""What each account and address has used lately. It drains at a steady rate, and then its key expires."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from itertools import islice
from typing import Any

from app.platform.store.allowances import PREFIX

_BATCH = 200
_PLAYING, _PLAYING_MS = f"{PREFIX}playing", 10_000
_BYTES: ContextVar[list[int] | None] = ContextVar("bytes kept", default=None)

# Each key is a hash: when it was last written, and for each resource the milliseconds that its use then
# needed to drain. ARGV: the number of resources, their names, and what to add to each for each key.
_ADD = """#!lua
local time, count, found = redis.call('TIME'), tonumber(ARGV[1]), {}
local now = time[1] * 1000 + math.floor(time[2] / 1000)
for index, key in ipairs(KEYS) do
  local kept = redis.call('HMGET', key, 'at', unpack(ARGV, 2, count + 1))
  local drained, fields, longest = math.max(now - (tonumber(kept[1]) or now), 0), {'at', now}, 0
  for resource = 1, count do
    local owed = math.max((tonumber(kept[resource + 1]) or 0) - drained, 0)
    owed = math.max(math.floor(owed + ARGV[1 + index * count + resource]), 0)
    fields[#fields + 1] = ARGV[resource + 1]
    fields[#fields + 1] = string.format('%d', owed)
    found[#found + 1], longest = owed, math.max(longest, owed)
  end
  redis.call('HSET', key, unpack(fields))
  redis.call('PEXPIRE', key, string.format('%d', longest))
end
return found
"""

# ARGV: for how long a player counts, and the players to note. The last two tell anyone if there is another.
_NOTE_PLAYING = """#!lua
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
for index = 2, #ARGV do
  redis.call('ZADD', KEYS[1], string.format('%d', now), ARGV[index])
  redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -3)
  redis.call('PEXPIRE', KEYS[1], ARGV[1])
end
return redis.call('ZRANGEBYSCORE', KEYS[1], string.format('%d', now - ARGV[1]), '+inf')
"""


def count_bytes(tally: list[int] | None) -> None:
    """From now on this thread's writes add their sizes to the list."""
    _BYTES.set(tally)


def kept(size: int) -> None:
    """Notes bytes that were stored for the request or the job at hand. Freed bytes are below zero."""
    if (tally := _BYTES.get()) is not None:
        tally.append(size)


class Usage:
    def __init__(self, redis: Any, resources: Sequence[str]) -> None:
        self._redis, self._resources = redis, resources
        self._add = redis.register_script(_ADD)
        self._note_playing = redis.register_script(_NOTE_PLAYING)

    def add(self, used: Mapping[str, Sequence[float]]) -> list[list[float]]:
        """Adds to each user's resources, and returns the totals. Each is the seconds it needs to drain."""
        totals, count, rest = list[float](), len(self._resources), iter(used)
        while users := list(islice(rest, _BATCH)):
            amounts = [round(seconds * 1000) for user in users for seconds in used[user]]
            found = self._add([*map(_key, users)], [count, *self._resources, *amounts])
            totals += (milliseconds / 1000 for milliseconds in found)
        return [totals[start : start + count] for start in range(0, len(totals), count)]

    def playing(self, users: Sequence[str]) -> list[str]:
        """Notes that these are playing, and returns up to two who have lately been."""
        return [name.decode() for name in self._note_playing([_PLAYING], [_PLAYING_MS, *users])]

    def users(self) -> set[str]:
        start = len(_key(""))
        return {key.decode()[start:] for key in self._redis.scan_iter(match=_key("*"), count=1000)}

    def clear(self, users: Sequence[str]) -> None:
        self._redis.delete(*map(_key, users))


def _key(user: str) -> str:
    # One hash tag, so that one call reports all that a process has counted.
    return f"{PREFIX}{{used}}:{user}"
