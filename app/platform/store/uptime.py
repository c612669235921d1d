"""When the API was away, so that no player's clock is charged for it, and when a host's clock jumped."""

from typing import Any, NamedTuple

from app.platform.store import keys

SHORTEST_OUTAGE_MS = 5000
SMALLEST_JUMP_MS = 2000
JUMP_IGNORED_MS = 900_000

_BEAT = """#!lua
local last, now = tonumber(redis.call('GET', KEYS[1])), tonumber(ARGV[1])
if last then
  if now <= last then return last end
  local began = math.max(last, tonumber(ARGV[2]))
  if now - began > tonumber(ARGV[3]) then
    redis.call('ZADD', KEYS[2], now, string.format('%d %d', began, now))
  end
end
redis.call('SET', KEYS[1], ARGV[1])
if ARGV[4] == '0' then redis.call('DEL', KEYS[3]) else redis.call('SET', KEYS[3], ARGV[4]) end
return now
"""
# An outage that ends in the future is cut off at the present.
_SET_BACK = """#!lua
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
for _, span in ipairs(redis.call('ZRANGEBYSCORE', KEYS[2], '(' .. ARGV[2], '+inf')) do
  local began = span:match('%d+')
  redis.call('ZREM', KEYS[2], span)
  if tonumber(began) < tonumber(ARGV[2]) then
    redis.call('ZADD', KEYS[2], ARGV[2], began .. ' ' .. ARGV[2])
  end
end
redis.call('SET', KEYS[1], ARGV[2])
redis.call('ZADD', KEYS[3], ARGV[2], ARGV[3])
return 1
"""
# KEYS: the host's clock, the jumps. ARGV: when the host booted by its clock now, the time since, its name.
_BOOTED_AT = f"""#!lua flags=allow-oom
local seen, running = tonumber(ARGV[1]), tonumber(ARGV[2])
local kept = redis.call('HMGET', KEYS[1], 'booted', 'jumped', 'since')
local booted, jumped, since = tonumber(kept[1]), tonumber(kept[2]), tonumber(kept[3])
local function near(other) return other and math.abs(seen - other) <= {SMALLEST_JUMP_MS} end
if not booted or (near(jumped) and running - since >= {JUMP_IGNORED_MS}) then
  booted = seen
  redis.call('HSET', KEYS[1], 'booted', ARGV[1])
end
if near(booted) then
  if jumped then redis.call('HDEL', KEYS[1], 'jumped', 'since') end
elseif not near(jumped) then
  redis.call('HSET', KEYS[1], 'jumped', ARGV[1], 'since', ARGV[2])
  local seconds = math.floor((seen - booted) / 1000 + 0.5)
  redis.call('ZADD', KEYS[2], booted + running, string.format('%d %s', seconds, ARGV[3]))
  redis.call('ZREMRANGEBYRANK', KEYS[2], 0, -101)
end
if redis.call('TTL', KEYS[1]) < 20 * 86400 then redis.call('EXPIRE', KEYS[1], 30 * 86400) end
return booted
"""


class Jump(NamedTuple):
    time: int
    seconds: int
    host: str


class Uptime:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._beat = redis.register_script(_BEAT)
        self._set_back = redis.register_script(_SET_BACK)
        self._booted_at = redis.register_script(_BOOTED_AT)

    def beat(self, now: int, up_at: int, skipped: int = 0) -> int:
        """Says that the API is up. A long silence since the last beat, and since `up_at`, is an outage.

        Returns the latest beat, which is not this one if another clock is ahead.
        """
        names = [keys.HEARTBEAT, keys.OUTAGES, keys.SKIPPED]
        return int(self._beat(names, [now, up_at, SHORTEST_OUTAGE_MS, skipped]))

    def set_back(self, last_beat: int, now: int, host: str) -> bool:
        """Forgets a beat from the future, unless there has been another since."""
        jump = f"{round((now - last_beat) / 1000)} {host}"
        return bool(self._set_back([keys.HEARTBEAT, keys.OUTAGES, keys.JUMPS], [last_beat, now, jump]))

    def last_beat(self) -> int:
        return int(self._redis.get(keys.HEARTBEAT) or 0)

    def last_beat_unskipped(self) -> int:
        """The same by its host's clock, without what TURNBOOK_CLOCK_FILE added."""
        beat, skipped = self._redis.mget(keys.HEARTBEAT, keys.SKIPPED)
        return int(beat or 0) - int(skipped or 0)

    def outages(self, since: int) -> list[tuple[int, int]]:
        """The beginning and end of each outage that ended after a time."""
        spans = (span.split() for span in self._redis.zrangebyscore(keys.OUTAGES, f"({since}", "+inf"))
        return [(int(began), int(ended)) for began, ended in spans]

    def set_unplayable(self, game: str, unplayable: bool) -> None:
        """Notes that the game's deadline came while its rules were not installed, or forgets it."""
        (self._redis.sadd if unplayable else self._redis.srem)(keys.UNPLAYABLE, game)

    def was_unplayable(self, game: str) -> bool:
        return bool(self._redis.sismember(keys.UNPLAYABLE, game))

    def booted_at(self, host: str, boot: str, seen: int, running: int) -> int:
        """When the host booted, as all its processes are to take it. `seen` is what its clock implies now.

        A clock that implies another time has jumped, and is accepted only once it has stayed there.
        """
        return int(self._booted_at([keys.host_clock(host, boot), keys.JUMPS], [seen, running, host]))

    def jumps(self, since: int) -> list[Jump]:
        found = self._redis.zrangebyscore(keys.JUMPS, since, "+inf", withscores=True)
        words = ((time, jump.decode().partition(" ")) for jump, time in found)
        return [Jump(int(time), int(seconds), host) for time, (seconds, _, host) in words]
