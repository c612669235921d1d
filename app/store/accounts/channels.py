"""Where a player's notices go, and what became of each one."""

from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

from app.store import keys

ChannelKind: TypeAlias = Literal["webhook", "email", "discord", "slack"]
ChannelStatus: TypeAlias = Literal["active", "unconfirmed", "disabled"]
NoticeKind: TypeAlias = Literal[
    "your_turn", "deadline_near", "game_over", "takeback_asked", "dispute_opened", "dispute_ruled"
]
MOST_CHANNELS = 5
MOST_SETTLED = 100
"""The deliveries that a channel's log keeps, besides those that are pending."""

# Each script first looks for what it writes to, so that a late job cannot bring back what was deleted.
_ADD = """#!lua
if redis.call('EXISTS', KEYS[2]) == 0 or redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[3]) then return 0 end
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
"""
_CHANGE = """#!lua
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
"""
_REMOVE = """#!lua flags=allow-oom
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('DEL', KEYS[2], KEYS[3])
"""
_QUEUE = """#!lua
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return end
local kept = redis.call('HGET', KEYS[2], ARGV[2])
if kept and cjson.decode(kept).status ~= 'dropped' then return kept end
redis.call('HSET', KEYS[2], ARGV[2], ARGV[3])
redis.call('LREM', KEYS[3], 0, ARGV[2])
return ARGV[3]
"""
_RECORD = """#!lua
if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 0 then return end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
if ARGV[3] ~= 'pending' and redis.call('RPUSH', KEYS[3], ARGV[1]) > tonumber(ARGV[4]) then
  redis.call('HDEL', KEYS[2], redis.call('LPOP', KEYS[3]))
end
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


class Try(Struct, frozen=True):
    time: int
    code: int | None
    """The receiver's HTTP status or the mail server's reply code, if there was one."""
    error: str | None


class Delivery(Struct, frozen=True):
    """One notice on its way to one channel. `id` is its `webhook-id`."""

    id: str
    notice: NoticeKind | Literal["test", "confirmation"]
    game: str | None
    created_at: int
    status: Literal["pending", "delivered", "failed", "dropped"]
    """`dropped`: it was out of date before it got through, or its channel was disabled."""
    next_try_at: int | None
    tries: tuple[Try, ...]


class Channels:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        scripts = map(redis.register_script, (_ADD, _CHANGE, _REMOVE, _QUEUE, _RECORD, _COUNT))
        self._add, self._change, self._remove, self._queue, self._record, self._count = scripts

    def add(self, player: str, channel: Channel) -> bool:
        """False if the player has no room for it."""
        args = [channel.id, msgspec.json.encode(channel), MOST_CHANNELS]
        return bool(self._add([keys.channels(player), keys.player(player)], args))

    def change(self, player: str, channel: Channel) -> None:
        self._change([keys.channels(player)], [channel.id, msgspec.json.encode(channel)])

    def of(self, player: str) -> list[Channel]:
        kept = (msgspec.json.decode(raw, type=Channel) for raw in self._redis.hvals(keys.channels(player)))
        return sorted(kept, key=lambda channel: channel.created_at)

    def find(self, player: str, channel: str) -> Channel | None:
        return next((each for each in self.of(player) if each.id == channel), None)

    def remove(self, player: str, channel: str) -> None:
        self._remove(_keys(player, channel), [channel])

    def queue(self, player: str, channel: str, delivery: Delivery) -> Delivery | None:
        """The delivery with this id: the new one, unless an earlier one stands. None without the channel."""
        kept = self._queue(_keys(player, channel), [channel, delivery.id, msgspec.json.encode(delivery)])
        return msgspec.json.decode(kept, type=Delivery) if kept else None

    def record(self, player: str, channel: str, delivery: Delivery) -> None:
        args = [delivery.id, msgspec.json.encode(delivery), delivery.status, MOST_SETTLED]
        self._record(_keys(player, channel), args)

    def delivery(self, player: str, channel: str, delivery: str) -> Delivery | None:
        kept = self._redis.hget(keys.deliveries(player, channel), delivery)
        return msgspec.json.decode(kept, type=Delivery) if kept else None

    def deliveries(self, player: str, channel: str) -> list[Delivery]:
        """Newest first."""
        kept = self._redis.hvals(keys.deliveries(player, channel))
        found = (msgspec.json.decode(raw, type=Delivery) for raw in kept)
        return sorted(found, key=lambda delivery: -delivery.created_at)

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
    return [keys.channels(player), keys.deliveries(player, channel), keys.settled(player, channel)]
