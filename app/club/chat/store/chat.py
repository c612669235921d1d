"""Each table's chat."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.games.store.traces import Traces
from app.platform.idempotency import NO_KEY, Attempt
from app.platform.store import keys
from app.platform.store.outbox import Task
from app.platform.store.writes import Write

MOST_MESSAGES = 1000
"""For each player in a game, so that nobody can use up another's."""

# The second key counts each player's messages.
_SAY = """
if tonumber(redis.call('HGET', KEYS[2], ARGV[4]) or 0) >= tonumber(ARGV[2]) then return 0 end
redis.call('HINCRBY', KEYS[2], ARGV[4], 1)
redis.call('PUBLISH', ARGV[3], '')
return redis.call('RPUSH', KEYS[1], ARGV[1])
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
        self._say = Write(redis, 0, _SAY)
        self._change = redis.register_script(_CHANGE)

    def say(
        self, game: str, said: Said, attempt: Attempt = NO_KEY, tasks: Mapping[Task, int] | None = None
    ) -> int:
        """The message's number from 1, or 0 if the player has none left."""
        Traces(self._redis).add(said.player, game)
        args = [msgspec.json.encode(said), MOST_MESSAGES, keys.news(game), said.player]
        return self._say([keys.beside(game, "chat"), keys.beside(game, "said")], args, attempt, tasks).result

    def of(self, game: str, after: int = 0) -> dict[int, Said]:
        kept = enumerate(self._redis.lrange(keys.beside(game, "chat"), after, -1), after + 1)
        return {number: msgspec.json.decode(raw, type=Said) for number, raw in kept if raw}

    def find(self, game: str, number: int) -> Said | None:
        kept = self._redis.lindex(keys.beside(game, "chat"), number - 1) if number > 0 else None
        return msgspec.json.decode(kept, type=Said) if kept else None

    def length(self, game: str) -> int:
        return int(self._redis.llen(keys.beside(game, "chat")))

    def lengths(self, games: Sequence[str]) -> list[int]:
        pipeline = self._redis.pipeline(transaction=False)
        for game in games:
            pipeline.llen(keys.beside(game, "chat"))
        return list(pipeline.execute())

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
