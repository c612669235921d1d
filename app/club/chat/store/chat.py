"""Each table's chat."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.games.store.traces import Traces
from app.platform.store import keys

MOST_MESSAGES = 1000
"""For each player in a game, so that nobody can use up another's."""

# The second key counts each player's messages, and keeps the number that each idempotency key got.
_SAY = """#!lua
local player, key, request = ARGV[4], ARGV[5], ARGV[6]
local earlier = key ~= '' and redis.call('HGET', KEYS[2], player .. ':' .. key)
if earlier then return earlier end
if tonumber(redis.call('HGET', KEYS[2], player) or 0) >= tonumber(ARGV[2]) then return '0 ' .. request end
redis.call('HINCRBY', KEYS[2], player, 1)
local answer = redis.call('RPUSH', KEYS[1], ARGV[1]) .. ' ' .. request
if key ~= '' then redis.call('HSET', KEYS[2], player .. ':' .. key, answer) end
redis.call('PUBLISH', ARGV[3], '')
return answer
"""
# A message that was blanked meanwhile stays blank.
_CHANGE = """#!lua
local kept = redis.call('LINDEX', KEYS[1], ARGV[1])
if kept and kept ~= '' then redis.call('LSET', KEYS[1], ARGV[1], ARGV[2]) end
"""


class Said(Struct, frozen=True, omit_defaults=True):
    time: int
    player: str
    text: str
    referee: bool | None = None
    """Whether it was said as a referee. Release 1.0.0 did not keep that."""
    hidden: bool = False
    """By the operator."""


class Chat:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._say = redis.register_script(_SAY)
        self._change = redis.register_script(_CHANGE)

    def say(self, game: str, said: Said, key: str = "", request: str = "") -> tuple[int, str]:
        """The message's number from 1, or 0 with none left, and the request that first had the key."""
        Traces(self._redis).add(said.player, game)
        args = [msgspec.json.encode(said), MOST_MESSAGES, keys.news(game), said.player, key, request]
        answer = self._say([keys.beside(game, "chat"), keys.beside(game, "said")], args)
        number, _, first = answer.decode().partition(" ")
        return int(number), first

    def of(self, game: str, after: int = 0) -> dict[int, Said]:
        kept = enumerate(self._redis.lrange(keys.beside(game, "chat"), after, -1), after + 1)
        return {number: msgspec.json.decode(raw, type=Said) for number, raw in kept if raw}

    def find(self, game: str, number: int) -> Said | None:
        kept = self._redis.lindex(keys.beside(game, "chat"), number - 1) if number > 0 else None
        return msgspec.json.decode(kept, type=Said) if kept else None

    def length(self, game: str) -> int:
        return int(self._redis.llen(keys.beside(game, "chat")))

    def set_hidden(self, game: str, number: int, hidden: bool) -> None:
        if said := self.find(game, number):
            changed = msgspec.json.encode(replace(said, hidden=hidden))
            self._change([keys.beside(game, "chat")], [number - 1, changed])

    def forget(self, game: str, player: str) -> None:
        for number, said in self.of(game).items():
            if said.player == player:
                # Blanked and not removed, so that the other messages keep their numbers.
                self._redis.lset(keys.beside(game, "chat"), number - 1, b"")
        counts = keys.beside(game, "said")
        if theirs := [field for field in self._redis.hkeys(counts) if field.startswith(player.encode())]:
            self._redis.hdel(counts, *theirs)
