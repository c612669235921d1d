"""Where a player's notices go, and what became of each one."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from app.platform.idempotency import NO_KEY, Answer, Attempt
from app.platform.packed_phrases import packed, unpacked
from app.platform.store import keys
from app.platform.store.outbox import Task, score_of
from app.platform.store.writes import Write
from domain.phrases import english

ChannelKind: TypeAlias = Literal["webhook", "email", "discord", "slack", "push"]
ChannelStatus: TypeAlias = Literal["active", "unconfirmed", "disabled"]
NoticeKind: TypeAlias = Literal[
    "your_turn",
    "deadline_near",
    "game_over",
    "takeback_asked",
    "dispute_opened",
    "dispute_ruled",
    "timed_out",
    "challenge",
    "rematch_asked",
    "share_needed",
    "game_started",
    "chat_message",
    "pause_asked",
    "call_off_asked",
    "seat_offered",
    "key_replaced",
    "vacation_ending",
    "turn_overdue",
    "request_lapsed",
]
NOTICES: tuple[NoticeKind, ...] = get_args(NoticeKind)
_NOTICES_OF_1_0, _NOTICES_OF_1_1 = NOTICES[:6], NOTICES[:17]
DIGEST_HOUR = 7
_HELD_MS = 8 * 86_400_000
"""Longer than a digest's day and all of its retries."""
MOST_CHANNELS = 5
MOST_SETTLED = 100
"""The deliveries that a channel's log keeps, besides those that are pending."""

# Each script first looks for what it writes to, so that a late job cannot bring back what was deleted.
_ADD = """
local new = cjson.decode(ARGV[2])
for _, raw in ipairs(redis.call('HVALS', KEYS[1])) do
  local kept = cjson.decode(raw)
  if kept.kind == new.kind and kept.address == new.address then return -1 end
end
if redis.call('EXISTS', KEYS[3]) == 0 or redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[3]) then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
if ARGV[4] then redis.call('HSET', KEYS[2], ARGV[4], ARGV[5]) end
return 1
"""
_CHANGE = """#!lua
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
"""
# It adds its own task, as a full Redis would refuse a `Write`.
_REMOVE = """#!lua flags=allow-oom
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('DEL', KEYS[2], KEYS[3], KEYS[4])
if KEYS[5] then redis.call('ZADD', KEYS[5], 'NX', ARGV[2], ARGV[3]) end
"""
_QUEUE = """
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
local kept = redis.call('HGET', KEYS[2], ARGV[2])
if kept and cjson.decode(kept).status ~= 'dropped' then return 0 end
redis.call('HSET', KEYS[2], ARGV[2], ARGV[3])
redis.call('LREM', KEYS[3], 0, ARGV[2])
return 1
"""
_RECORD = """#!lua
if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 0 then return end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
if ARGV[3] ~= 'pending' and redis.call('RPUSH', KEYS[3], ARGV[1]) > tonumber(ARGV[4]) then
  redis.call('HDEL', KEYS[2], redis.call('LPOP', KEYS[3]))
end
"""
_PUT_IN_DIGEST = """#!lua
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return end
redis.call('ZREMRANGEBYSCORE', KEYS[4], '-inf', ARGV[3] - ARGV[4])
redis.call('ZADD', KEYS[4], 'NX', ARGV[3], ARGV[2])
redis.call('PEXPIRE', KEYS[4], ARGV[4])
"""
_COUNT = """#!lua
local count = redis.call('INCR', KEYS[1])
if count == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return {count, redis.call('TTL', KEYS[1])}
"""


class Channel(Struct, frozen=True):
    id: str
    kind: ChannelKind
    address: str
    notices: tuple[NoticeKind, ...]
    status: ChannelStatus
    created_at: int
    secret: str = ""
    """The key of a webhook's signatures, or the keys of a push subscription."""
    digest: bool = False
    digest_hour: int = DIGEST_HOUR
    """In the player's time zone."""
    chosen_among: int = len(NOTICES)
    """How many kinds of notice there were when it was stored."""
    replies: bool = False
    device: str = ""
    """A push channel ends with the device that added it. This is the hash of that device's token."""
    language: str = ""
    """That of the request that added it, unless that was English. The player's own setting comes first."""


class _Stored(Struct):
    digest: bool | None = None
    """Release 1.0.0 wrote none."""
    chosen_among: int | None = None
    """Nor did release 1.1.0."""

    @property
    def offered(self) -> tuple[NoticeKind, ...]:
        if self.chosen_among:
            return NOTICES[: self.chosen_among]
        return _NOTICES_OF_1_0 if self.digest is None else _NOTICES_OF_1_1


def _channel(raw: bytes) -> Channel:
    """A person who chose every notice there was gets new ones too. A program gets only those it knows."""
    channel = replace(msgspec.json.decode(raw, type=Channel), chosen_among=len(NOTICES))
    had_all = channel.notices == msgspec.json.decode(raw, type=_Stored).offered
    return replace(channel, notices=NOTICES) if had_all and channel.kind != "webhook" else channel


class Try(Struct, frozen=True):
    time: int
    code: int | None
    """The receiver's HTTP status or the mail server's reply code, if there was one."""
    error: str | None


class Delivery(Struct, frozen=True):
    """One notice on its way to one channel. `id` is its `webhook-id`."""

    id: str
    notice: NoticeKind | Literal["test", "confirmation", "sign_in", "digest", "answer"]
    game: str | None
    created_at: int
    status: Literal["pending", "delivered", "failed", "dropped"]
    """`dropped`: it was out of date before it got through, or its channel was disabled."""
    next_try_at: int | None
    tries: tuple[Try, ...]


class _Errors(Struct):
    errors: tuple[Any, ...] = ()
    """Each try's error, packed. Releases before 1.2.0 kept only its English."""


def _encoded(delivery: Delivery) -> bytes:
    errors = [each.error and packed(each.error) for each in delivery.tries]
    return msgspec.json.encode(
        asdict(delivery) | ({"errors": errors} if any(errors) else {}), enc_hook=english
    )


def _delivery(raw: bytes) -> Delivery:
    delivery = msgspec.json.decode(raw, type=Delivery)
    if not (errors := msgspec.json.decode(raw, type=_Errors).errors):
        return delivery
    tries = (replace(each, error=unpacked(error)) for each, error in zip(delivery.tries, errors, strict=True))
    return replace(delivery, tries=tuple(tries))


class Owed(NamedTuple):
    """A new delivery, with the task that sends it and when that is due."""

    delivery: Delivery
    task: Task
    due: int


class Channels:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._add, self._queue = Write(redis, 0, _ADD), Write(redis, 0, _QUEUE)
        scripts = map(redis.register_script, (_CHANGE, _REMOVE, _RECORD, _COUNT))
        self._change, self._remove, self._record, self._count = scripts
        self._put_in_digest = redis.register_script(_PUT_IN_DIGEST)

    def add(self, player: str, channel: Channel, first: Owed | None, attempt: Attempt) -> Answer:
        """The answer's value is its id. The result is 0 without room, and -1 if the player has it already."""
        args, tasks = [channel.id, msgspec.json.encode(channel), MOST_CHANNELS], {}
        if first:
            args += (first.delivery.id, _encoded(first.delivery))
            tasks[first.task] = first.due
        names = [keys.channels(player), keys.deliveries(player, channel.id), keys.player(player)]
        return self._add(names, args, attempt, tasks, value=channel.id)

    def change(self, player: str, channel: Channel) -> None:
        self._change([keys.channels(player)], [channel.id, msgspec.json.encode(channel)])

    def of(self, player: str) -> list[Channel]:
        kept = map(_channel, self._redis.hvals(keys.channels(player)))
        return sorted(kept, key=lambda channel: channel.created_at)

    def owners(self) -> Iterator[str]:
        """Every player who has a channel, by a scan of the whole store."""
        return map(keys.owner_of, self._redis.scan_iter(match="tb:{p??}:channels:*", count=5000))

    def find(self, player: str, channel: str) -> Channel | None:
        return next((each for each in self.of(player) if each.id == channel), None)

    def remove(self, player: str, channel: str, task: Task | None, due: int) -> None:
        outbox = [keys.outbox(keys.partition(player), task.queue)] if task else []
        self._remove([*_keys(player, channel), *outbox], [channel, score_of(due), task.name if task else ""])

    def queue(self, player: str, channel: str, owed: Owed, attempt: Attempt = NO_KEY) -> Delivery | None:
        """The delivery with this id: the new one, unless an earlier one stands. None without the channel."""
        new = owed.delivery
        args = [channel, new.id, _encoded(new)]
        answer = self._queue(_keys(player, channel), args, attempt, {owed.task: owed.due}, value=new.id)
        return new if answer.written and not answer.repeated else self.delivery(player, channel, answer.value)

    def record(self, player: str, channel: str, delivery: Delivery) -> None:
        args = [delivery.id, _encoded(delivery), delivery.status, MOST_SETTLED]
        self._record(_keys(player, channel), args)

    def delivery(self, player: str, channel: str, delivery: str) -> Delivery | None:
        kept = self._redis.hget(keys.deliveries(player, channel), delivery)
        return _delivery(kept) if kept else None

    def deliveries(self, player: str, channel: str) -> list[Delivery]:
        """Newest first."""
        kept = self._redis.hvals(keys.deliveries(player, channel))
        return sorted(map(_delivery, kept), key=lambda delivery: -delivery.created_at)

    def put_in_digest(self, player: str, channel: str, notice: str, due: int) -> None:
        """Keeps a notice for the digest that is due then, unless an earlier digest has it."""
        self._put_in_digest(_keys(player, channel), [channel, notice, due, _HELD_MS])

    def move_digest(self, player: str, channel: str, due: int, to: int) -> None:
        if kept := self.in_digest(player, channel, due):
            self._redis.zadd(_held(player, channel), dict.fromkeys(kept, to), xx=True)

    def in_digest(self, player: str, channel: str, due: int) -> list[str]:
        return [each.decode() for each in self._redis.zrangebyscore(_held(player, channel), due, due)]

    def hold(self, delivery: str, seconds: float) -> bool:
        """Whether the caller is now the only one to send it."""
        return bool(self._redis.set(keys.sending(delivery), 1, nx=True, px=int(seconds * 1000)))

    def release(self, delivery: str) -> None:
        self._redis.delete(keys.sending(delivery))

    def count_confirmation(self, mark: str, seconds: int) -> tuple[int, int]:
        """How many have been asked for under this mark, and the seconds until the count starts again."""
        count, left = self._count([keys.confirmations(mark)], [seconds])
        return count, left


def _keys(player: str, channel: str) -> list[str]:
    log = keys.deliveries(player, channel), keys.settled(player, channel)
    return [keys.channels(player), *log, _held(player, channel)]


def _held(player: str, channel: str) -> str:
    return f"{keys.partition(player)}:held:{channel}:{player}"


class Addresses:
    """Finds players by a confirmed e-mail address, which is known here only by a keyed hash."""

    _COMPLETE = keys.ADDRESSES_INDEXED

    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def is_complete(self) -> bool:
        """False until the addresses that release 1.0.0 confirmed have been added."""
        return bool(self._redis.exists(self._COMPLETE))

    def set_complete(self) -> None:
        self._redis.set(self._COMPLETE, 1)

    def add(self, hashed: str, player: str) -> None:
        self._redis.sadd(self._key(hashed), player)

    def remove(self, hashed: str, player: str) -> None:
        self._redis.srem(self._key(hashed), player)

    def players(self, hashed: str) -> list[str]:
        return sorted(player.decode() for player in self._redis.smembers(self._key(hashed)))

    def keep_link(self, channel: str, until: int, url: str, seconds: int) -> None:
        """A sign-in link, for the worker that mails it."""
        self._redis.set(f"tb:sign-in-mail:{channel}:{until}", url, ex=seconds)

    def link(self, channel: str, until: int) -> str:
        return bytes(self._redis.get(f"tb:sign-in-mail:{channel}:{until}") or b"").decode()

    def _key(self, hashed: str) -> str:
        return f"{keys.partition(hashed)}:address:{hashed}"
