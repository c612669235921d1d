"""Games' logs and the one atomic append. A log's key holds a stream, or a string once it is packed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import sha1
from importlib.resources import files
from typing import Any, NamedTuple

from redis import ResponseError

from app.games.store import packed
from app.games.store.packed import Entry
from app.games.store.repeats import restored, shortened
from app.platform.idempotency import NO_KEY, Answer, Attempt
from app.platform.store import keys
from app.platform.store.outbox import Task, score_of
from app.platform.store.replicas import Confirmed
from app.platform.store.writes import Write

_BESIDE = ("answers", "analysis", "chat", "said", "notes", "looks", "brief", "rematches", "deleted-rematches")
_PACKED = -1
# Someone who steps through a packed game asks for one part of it after another.
_unpack_again = lru_cache(maxsize=4)(packed.unpack)

_APPEND = files(__package__).joinpath("append.lua").read_text()
# WAIT covers a connection's last write and all before it, so there has to be one.
_CONFIRM = """#!lua flags=allow-oom
redis.call('SET', KEYS[1], '', 'EX', 1)
return 1
"""
# Whether KEYS[1] is the log with the version, hash and origin in ARGV, in either form.
UNCHANGED = """
local function unchanged()
  if redis.call('TYPE', KEYS[1]).ok == 'string' then
    local heading = ARGV[1] .. ' ' .. ARGV[2] .. ' ' .. ARGV[3]
    return redis.call('GETRANGE', KEYS[1], 0, #heading - 1) == heading
  end
  local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
  if not last or last[1] ~= ARGV[1] .. '-0' or not last[2][2]:find(ARGV[2], 1, true) then return false end
  return redis.sha1hex(redis.call('XRANGE', KEYS[1], '-', '+', 'COUNT', 1)[1][2][4] or '') == ARGV[3]
end
"""
_ENDS_AT = f"#!lua flags=no-writes{UNCHANGED}return unchanged()"
# Packing and removing free memory, so they work on a Redis that is full.
_DRAFT = """#!lua flags=allow-oom
redis.call('SET', KEYS[1], ARGV[1], 'EX', 600)
"""
# KEYS: the log, the draft, listings. ARGV from 4: the draft's hash, the game, its rank on each listing.
_REPLACE_BY_DRAFT = f"""#!lua flags=allow-oom{UNCHANGED}
if not unchanged() or redis.sha1hex(redis.call('GET', KEYS[2]) or '') ~= ARGV[4] then return 0 end
redis.call('RENAME', KEYS[2], KEYS[1])
redis.call('PERSIST', KEYS[1])
for index = 3, #KEYS do
  local key, rank = KEYS[index], ARGV[index + 3]
  if rank == 'remove' then redis.call('ZREM', key, ARGV[5]) else redis.call('ZADD', key, rank, ARGV[5]) end
end
return 1
"""
# KEYS: those to delete, then sorted sets. ARGV from 4: the channel, then the member to take from each set.
_REMOVE = f"""#!lua flags=allow-oom{UNCHANGED}
if not unchanged() then return 0 end
local whole = #KEYS - (#ARGV - 4)
for index, key in ipairs(KEYS) do
  if index <= whole then redis.call('UNLINK', key) else redis.call('ZREM', key, ARGV[index - whole + 4]) end
end
redis.pcall('PUBLISH', ARGV[4], '')
return 1
"""


class Conflict(Exception):
    """The log is no longer at the version that the write expected."""


class End(NamedTuple):
    """Where a log ends."""

    version: int
    hash: str
    origin: str
    """See `packed.origin_of`."""


class Effects(NamedTuple):
    """What is written together with the records. None takes the game off a listing, or drops a task."""

    listings: Mapping[str, int | None]
    tasks: Mapping[Task, int | None]
    """With the time from which each is due."""
    followers: Sequence[str]
    """The players whose feeds move on."""
    wake_relay: bool


class Logs:
    def __init__(self, redis: Any, replicas: int) -> None:
        self._redis, self._replicas = redis, replicas
        self._confirm = Confirmed(redis, replicas, _CONFIRM)
        self._append = Write(redis, replicas, _APPEND)
        self._remove = Confirmed(redis, replicas, _REMOVE)
        self._ends_at = redis.register_script(_ENDS_AT)
        self._draft = redis.register_script(_DRAFT)
        self._replace_by_draft = Confirmed(redis, replicas, _REPLACE_BY_DRAFT)

    def read(self, game: str, first: int = 1, last: int | None = None) -> list[Entry]:
        # More than one try, as the key can change its form between the two reads.
        for _ in range(3):
            if (entries := self._stream(game, first, last)) is not None:
                return entries
            if string := self._string(game):
                return (_unpack_again if first > 1 else packed.unpack)(string)[first - 1 : last]
        raise packed.BadPack("Its key holds neither a stream nor a packed log.")

    def _stream(self, game: str, first: int = 1, last: int | None = None) -> list[Entry] | None:
        try:
            found = self._redis.xrange(keys.log(game), f"{first}-0", "+" if last is None else f"{last}-0")
        except ResponseError as error:
            if "WRONGTYPE" in str(error):
                return None
            raise
        entries = [Entry(*fields.values()) for _, fields in found]
        if entries and first == 1:
            entries[0] = entries[0]._replace(record=restored(entries[0].record))
        return entries

    def _string(self, game: str) -> bytes | None:
        try:
            string: bytes | None = self._redis.get(keys.log(game))
        except ResponseError as error:
            if "WRONGTYPE" in str(error):
                return None
            raise
        return string

    def ends_at(self, game: str, end: End) -> bool:
        return bool(self._ends_at([keys.log(game)], end))

    def is_packed(self, game: str) -> bool:
        return bool(self._redis.type(keys.log(game)) == b"string")

    def games(self) -> Iterator[str]:
        """Every stored game, found without any listing. A scan may name a game twice."""
        return map(keys.owner_of, self._redis.scan_iter(match=keys.LOG_PATTERN, count=1000))

    def append(
        self,
        game: str,
        expected: tuple[int, str],
        entries: Sequence[Entry],
        effects: Effects,
        attempt: Attempt = NO_KEY,
    ) -> Answer | None:
        """Adds the entries after the expected version and hash, or raises `Conflict`.

        If the idempotency key already has an answer, nothing is added and that answer comes back.
        A packed log becomes a stream again in the same step.
        """
        names, changes = _changes(game, effects)
        last = expected[0] + len(entries)

        def write(written: Sequence[Entry]) -> Answer:
            args: list[object] = [*expected, last - len(written) + 1, last]
            if len(written) == last:
                written = [written[0]._replace(record=shortened(written[0].record)), *written[1:]]
            for entry in written:
                args += entry
            return self._append(
                [keys.log(game), *names],
                args + changes,
                attempt.in_log(game),
                size=size_of(entries),
                first=expected[0] + 1,
                last=last,
            )

        if (answer := write(entries)).result == _PACKED:
            answer = write([*self.read(game, 1, expected[0]), *entries])
        if not answer.written:
            raise Conflict
        return answer if answer.repeated else None

    def confirm(self, game: str) -> None:
        """Waits until the replicas have the log as it is, for an answer that vouches for earlier records."""
        if self._replicas:
            self._confirm([keys.beside(game, "confirmed")], [])

    def pack(self, game: str, version: int, hashed: str) -> bool:
        """Packs the log if it is a stream that ends there."""
        if not (entries := self._stream(game)) or len(entries) != version:
            return False
        return self.replace(game, End(version, hashed, packed.origin_of(entries[0])), entries, {})

    def replace(
        self,
        game: str,
        end: End,
        entries: Sequence[Entry],
        ranks: Mapping[str, int | None],
        joined: Sequence[str] = (),
    ) -> bool:
        """Puts these entries, packed, in place of a log that ends there, and changes its listings.

        The packed form is stored as a draft, read back and compared. Only then does it take the log's
        place, in one step. A draft that is left behind expires.
        """
        form = packed.pack(entries)
        mark = sha1(form, usedforsecurity=False).hexdigest()
        draft = keys.beside(game, f"draft:{mark[:8]}")
        self._draft([draft], [form])
        if (stored := self._redis.get(draft)) is None:
            return False  # Another process has just done the same.
        if packed.unpack(stored) != list(entries):
            raise packed.BadPack("Its packed form does not give the same records.")
        listings = [keys.listing(keys.partition(game), name) for name in ranks]
        changes = ["remove" if rank is None else rank for rank in ranks.values()]
        # The game enters the feed of each player who has `joined`, but not as news.
        listings += [keys.feed(keys.partition(game), player) for player in joined]
        changes += [0] * len(joined)
        return bool(self._replace_by_draft([keys.log(game), draft, *listings], [*end, mark, game, *changes]))

    def remove(
        self, game: str, end: End, listings: Iterable[str], tasks: Sequence[Task], people: Sequence[str]
    ) -> None:
        """Deletes the log, what is kept beside it and its entries elsewhere, or raises `Conflict`."""
        prefix = keys.partition(game)
        beside = [keys.beside(game, what) for what in (*_BESIDE, *(f"refusals:{each}" for each in people))]
        lists = [keys.listing(prefix, name) for name in listings] + [keys.feed(prefix, p) for p in people]
        names = [keys.log(game), *beside, *lists, *(keys.outbox(prefix, task.queue) for task in tasks)]
        members = [game] * len(lists) + [task.name for task in tasks]
        if not self._remove(names, [*end, keys.news(game), *members]):
            raise Conflict


def size_of(entries: Sequence[Entry]) -> int:
    """The bytes that these records take in a stream."""
    size = len(shortened(entries[0].record)) - len(entries[0].record)
    for record, private in entries:
        size += len(record) + len(private)
    return size


@lru_cache(maxsize=1024)
def _for_followers(prefix: str, game: str, *followers: str) -> tuple[list[str], list[str]]:
    """The end of `_changes`, which is the same for each move of a game."""
    args = ["last", game] * len(followers)
    for owner in (game, *followers):
        args += (keys.news(owner), "")
    return [keys.feed(prefix, player) for player in followers], args


def _changes(game: str, effects: Effects) -> tuple[list[str], list[object]]:
    """The effects as append.lua takes them: keys, and arguments."""
    prefix, names, args = keys.partition(game), [], list[object]()
    for listing, rank in effects.listings.items():
        names.append(keys.listing(prefix, listing))
        args += ("remove" if rank is None else rank, game)
    for task, due in effects.tasks.items():
        names.append(keys.outbox(prefix, task.queue))
        args += ("remove" if due is None else score_of(due), task.name)
    feeds, news = _for_followers(prefix, game, *effects.followers)
    names += feeds
    args += news
    if effects.wake_relay:
        for task, due in effects.tasks.items():
            if task.kind == "bot_turn" and due is not None:
                args += (keys.RELAY_CHANNEL, f"{prefix} {task.queue}")
    return names, args
