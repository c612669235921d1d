"""Keys as plain values, out of one store and into another, whichever server or version each runs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from app.platform.store import allowances, keys
from app.platform.store.connection import is_cluster, primaries
from app.platform.store.format import RESTORING, use_tags_of
from app.platform.store.signing_keys import KeyRing, key_ring

_EVERYTHING = "tb:*"
_OF_THIS_STORE = (
    keys.FORMAT,
    keys.EVEN_TAGS,
    keys.HOST_CLOCKS,
    keys.DIRECTORY,
    keys.LAST_BACKUP,
    keys.SERVED,
    allowances.PREFIX,
)
_LEFT_OUT = tuple(map(str.encode, (*_OF_THIS_STORE, keys.GENERATIONS, keys.projection(""))))
_NO_DATA = tuple(map(str.encode, (*_OF_THIS_STORE, keys.SIGNING_KEY, keys.KEY_HISTORY)))
"""Keys that even a new store has, so they do not count as data."""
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
    """Every key but the ratings, statistics and briefs, which are made again, while others write.

    A log and its kept answers are read in one step. Listings and tasks are read before the logs and
    players after them, so that nothing in a copy speaks of a move or a player that it lacks.
    Copies have the plain hash tags, whichever the store has.
    """
    use_tags_of(redis)
    read, plain = redis.register_script(_READ), _renaming(keys.PARTITIONS, keys.PLAIN_PARTITIONS)

    def copies(*names: bytes | str) -> list[Copy]:
        return [Copy(plain(key), kind.decode(), expiry, value) for key, kind, expiry, value in read(names)]

    for key in _scan(redis, _EVERYTHING):
        later = any(_is(key, what) for what in ("log", "answers", "player"))
        if not (later or key.startswith(_LEFT_OUT) or _is(key, "brief")):
            yield from copies(key)
    for key in _scan(redis, keys.LOG_PATTERN):
        yield from copies(key, key.replace(b":log:", b":answers:", 1))
    for key in _scan(redis, keys.PLAYER_PATTERN):
        yield from copies(key)


def key_ring_in(copies: Iterable[Copy]) -> KeyRing:
    wanted = keys.SIGNING_KEY.encode(), keys.KEY_HISTORY.encode()
    found = {copy.key: copy.value for copy in copies if copy.key in wanted}
    words = found.get(wanted[1], [])
    history = dict(zip(words[::2], words[1::2], strict=True))
    return key_ring(found.get(wanted[0]), history.get(b"secret"), history.get(b"handovers"))


def begin_restore(redis: Any) -> None:
    """Marks the store, so that no service starts on half of it. Clears what a broken restore left."""
    broken_off = redis.get(keys.FORMAT) == RESTORING
    if not broken_off and not all(key.startswith(_NO_DATA) for key in _scan(redis, _EVERYTHING)):
        raise NotEmpty
    redis.set(keys.FORMAT, RESTORING)
    for key in _scan(redis, _EVERYTHING):
        if key != keys.FORMAT.encode():
            redis.unlink(key)
    if is_cluster(redis):
        redis.set(keys.EVEN_TAGS, 1)
    use_tags_of(redis)


def copy_in(redis: Any, copies: Iterable[Copy]) -> None:
    ours = _renaming(keys.PLAIN_PARTITIONS, keys.PARTITIONS)
    commands = (command for copy in copies for command in _commands(copy._replace(key=ours(copy.key))))
    while batch := list(islice(commands, _BATCH)):
        pipeline = redis.pipeline(transaction=False)
        for command in batch:
            pipeline.execute_command(*command)
        pipeline.execute()


def _renaming(old: Sequence[str], new: Sequence[str]) -> Callable[[bytes], bytes]:
    prefixes = {before.encode(): after.encode() for before, after in zip(old, new, strict=True)}
    length = len(old[0])
    return lambda key: prefixes.get(key[:length], key[:length]) + key[length:]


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
    return prefix.startswith("tb:{p") and rest.startswith(f"{what}:")
