"""Each table's chat."""

from typing import Any

import msgspec
from msgspec import Struct

from app.store import keys
from app.store.accounts.traces import Traces

MOST_MESSAGES = 2000

_SAY = """#!lua
if redis.call('LLEN', KEYS[1]) >= tonumber(ARGV[2]) then return 0 end
local number = redis.call('RPUSH', KEYS[1], ARGV[1])
redis.call('PUBLISH', ARGV[3], '')
return number
"""


class Said(Struct, frozen=True):
    time: int
    player: str
    text: str


class Chat:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._say = redis.register_script(_SAY)

    def say(self, game: str, said: Said) -> int:
        """The message's number, from 1, or 0 if the chat is full."""
        Traces(self._redis).add(said.player, game)
        args = [msgspec.json.encode(said), MOST_MESSAGES, keys.news(game)]
        return int(self._say([keys.beside(game, "chat")], args))

    def of(self, game: str, after: int = 0) -> dict[int, Said]:
        kept = enumerate(self._redis.lrange(keys.beside(game, "chat"), after, -1), after + 1)
        return {number: msgspec.json.decode(raw, type=Said) for number, raw in kept if raw}

    def length(self, game: str) -> int:
        return int(self._redis.llen(keys.beside(game, "chat")))

    def forget(self, game: str, player: str) -> None:
        for number, said in self.of(game).items():
            if said.player == player:
                # Blanked and not removed, so that the other messages keep their numbers.
                self._redis.lset(keys.beside(game, "chat"), number - 1, b"")
