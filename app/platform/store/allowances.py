"""Token buckets that all processes share, for whatever may happen only so often."""

from typing import Any, NamedTuple

PREFIX = "tb:allowance:"

# A bucket is one number, the time at which it is full again, and it expires then. A clock that has been
# set back can at worst make it look empty.
_TAKE = """#!lua
local now, each, burst = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local least, most = tonumber(ARGV[4]), tonumber(ARGV[5])
local kept = tonumber(redis.call('GET', KEYS[1])) or now
local owed = math.min(math.max(kept - now, 0), burst * each)
local left = math.floor(burst - owed / each + 0.001)
local taken = left >= least and math.min(left, most) or 0
owed = owed + taken * each
if taken > 0 or kept > now + owed + 1 then
  redis.call('SET', KEYS[1], string.format('%.3f', now + owed), 'PX', math.ceil(owed))
end
return {taken, taken > 0 and 0 or math.ceil(owed - (burst - least) * each)}
"""


class Rate(NamedTuple):
    a_second: float
    burst: int


class Taken(NamedTuple):
    tokens: int
    wait_ms: int
    """If none could be taken, how long until they can."""


class Allowances:
    def __init__(self, redis: Any) -> None:
        self._take = redis.register_script(_TAKE)

    def take(self, name: str, rate: Rate, now: int, least: int = 1, most: int = 1) -> Taken:
        """Takes up to `most` tokens, or none if there are fewer than `least`."""
        return Taken(*self._take([PREFIX + name], [now, 1000 / rate.a_second, rate.burst, least, most]))
