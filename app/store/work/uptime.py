"""When the API was away, so that no player's clock is charged for it."""

from typing import Any

from app.store import keys

_BEAT = """#!lua
local last, now = tonumber(redis.call('GET', KEYS[1])), tonumber(ARGV[1])
if last then
  if now <= last then return end
  local began = math.max(last, tonumber(ARGV[2]))
  if now - began > tonumber(ARGV[3]) then
    redis.call('ZADD', KEYS[2], now, string.format('%d %d', began, now))
  end
end
redis.call('SET', KEYS[1], ARGV[1])
"""
SHORTEST_OUTAGE_MS = 5000


class Uptime:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._beat = redis.register_script(_BEAT)

    def beat(self, now: int, up_at: int) -> None:
        """Says that the API is up. A long silence since the last beat, and since `up_at`, is an outage."""
        self._beat([keys.HEARTBEAT, keys.OUTAGES], [now, up_at, SHORTEST_OUTAGE_MS])

    def last_beat(self) -> int:
        return int(self._redis.get(keys.HEARTBEAT) or 0)

    def outages(self, since: int) -> list[tuple[int, int]]:
        """The beginning and end of each outage that ended after a time."""
        spans = (span.split() for span in self._redis.zrangebyscore(keys.OUTAGES, f"({since}", "+inf"))
        return [(int(began), int(ended)) for began, ended in spans]
