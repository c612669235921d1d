"""Keys as plain values, out of one store and into another, whichever server or version each runs."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from app.store import keys
from app.store.connection import primaries
from app.store.format import RESTORING, STORE_FORMAT

_EVERYTHING = "tb:*"
_LEFT_OUT = (keys.FORMAT.encode(), keys.GENERATIONS.encode(), keys.projection("").encode())
_BATCH = 500

# Strings only: replies in Redis's own shape are what its write commands take back.
_READ = """#!lua flags=no-writes
local reads = {
  string = {'GET'}, hash = {'HGETALL'}, set = {'SMEMBERS'}, list = {'LRANGE', 0, -1},
  zset = {'ZRANGE', 0, -1, 'WITHSCORES'}, stream = {'XRANGE', '-', '+'},
}
local found = {}
for _, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  if kind ~= 'none' then
    local read = reads[kind]
    found[#found + 1] = {key, kind, redis.call('PEXPIRETIME', key), redis.call(read[1], key, unpack(read, 2))}
  end
end
return found
"""
_WRITES = {"hash": "HSET", "set": "SADD", "list": "RPUSH", "zset": "ZADD"}
KINDS = ("string", "stream", *_WRITES)


class NotEmpty(Exception):
    pass


class Copy(NamedTuple):
    key: bytes
    kind: str
    expires_at: int
    """In milliseconds since 1970, or -1."""
    value: Any

    @property
    def is_log(self) -> bool:
        return _is(self.key, "log")

    @property
    def is_player(self) -> bool:
        return _is(self.key, "player")


def copy_out(redis: Any) -> Iterator[Copy]:
    """Every key but the ratings and statistics, which a restore makes again, while others write.

    A log and its kept answers are read in one step. Listings and tasks are read before the logs and
    players after them, so that nothing in a copy speaks of a move or a player that it lacks.
    """
    read = redis.register_script(_READ)

    def copies(*names: bytes | str) -> list[Copy]:
        return [Copy(key, kind.decode(), expires_at, value) for key, kind, expires_at, value in read(names)]

    for key in _scan(redis, _EVERYTHING):
        if not key.startswith(_LEFT_OUT) and not any(_is(key, what) for what in ("log", "answers", "player")):
            yield from copies(key)
    for key in _scan(redis, keys.LOG_PATTERN):
        yield from copies(key, key.replace(b":log:", b":answers:", 1))
    for key in _scan(redis, keys.PLAYER_PATTERN):
        yield from copies(key)


def begin_restore(redis: Any) -> None:
    """Marks the store, so that no service starts on half of it. Clears what a broken restore left."""
    ours = (key for key in _scan(redis, _EVERYTHING) if key != keys.FORMAT.encode())
    if redis.get(keys.FORMAT) == RESTORING:
        for key in ours:
            redis.unlink(key)
    elif next(ours, None):
        raise NotEmpty
    redis.set(keys.FORMAT, RESTORING)


def copy_in(redis: Any, copies: Iterable[Copy]) -> None:
    commands = (command for copy in copies for command in _commands(copy))
    while batch := list(islice(commands, _BATCH)):
        pipeline = redis.pipeline(transaction=False)
        for command in batch:
            pipeline.execute_command(*command)
        pipeline.execute()


def finish_restore(redis: Any) -> None:
    redis.set(keys.FORMAT, STORE_FORMAT)


def _commands(copy: Copy) -> Iterator[tuple[Any, ...]]:
    key, kind, expires_at, value = copy
    if kind == "string":
        yield "SET", key, value
    elif kind == "stream":
        for entry, fields in value:
            yield "XADD", key, entry, *fields
    else:
        words = value[::-1] if kind == "zset" else value  # ZADD wants each score before its member
        for start in range(0, len(words), _BATCH):
            yield _WRITES[kind], key, *words[start : start + _BATCH]
    if expires_at >= 0:
        yield "PEXPIREAT", key, expires_at


def _scan(redis: Any, pattern: str) -> Iterator[bytes]:
    seen = set()  # a scan may name a key twice
    for server in primaries(redis):
        for key in server.scan_iter(match=pattern, count=1000):
            if key not in seen:
                seen.add(key)
                yield key


def _is(key: bytes, what: str) -> bool:
    prefix, _, rest = key.decode(errors="replace").partition("}:")
    return f"{prefix}}}" in keys.PARTITIONS and rest.startswith(f"{what}:")
