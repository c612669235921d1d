"""What is kept beside a game's log, outside its hashes."""

from typing import Any

import msgspec
from msgspec import Struct

from app.store import keys

MOST_REFUSALS = 50
"""For each sender, so that nobody can push another's refusals out."""
MOST_MESSAGES = 2000

_SAY = """#!lua
if redis.call('LLEN', KEYS[1]) >= tonumber(ARGV[2]) then return 0 end
local number = redis.call('RPUSH', KEYS[1], ARGV[1])
redis.call('PUBLISH', ARGV[3], '')
return number
"""


class Refusal(Struct, frozen=True):
    """A command that was refused. `version` is where the game stood."""

    time: int
    version: int
    seat: int | None
    command: Any
    code: str
    detail: str
    rule: str | None


class Look(Struct, frozen=True):
    """A referee saw more than a spectator would."""

    time: int
    version: int
    referee: str
    what: str


class Said(Struct, frozen=True):
    time: int
    player: str
    text: str


class Beside:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._say = redis.register_script(_SAY)

    def add_refusal(self, game: str, player: str, refusal: Refusal) -> None:
        self._touch(game, player)
        key = keys.beside(game, f"refusals:{player}")
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.rpush(key, msgspec.json.encode(refusal)).ltrim(key, -MOST_REFUSALS, -1).execute()

    def refusals(self, game: str, player: str) -> list[Refusal]:
        kept = self._redis.lrange(keys.beside(game, f"refusals:{player}"), 0, -1)
        return [msgspec.json.decode(raw, type=Refusal) for raw in kept]

    def add_look(self, game: str, look: Look) -> None:
        self._redis.rpush(keys.beside(game, "looks"), msgspec.json.encode(look))

    def looks(self, game: str) -> list[Look]:
        kept = self._redis.lrange(keys.beside(game, "looks"), 0, -1)
        return [msgspec.json.decode(raw, type=Look) for raw in kept]

    def say(self, game: str, said: Said) -> int:
        """The message's number, from 1, or 0 if the chat is full."""
        self._touch(game, said.player)
        args = [msgspec.json.encode(said), MOST_MESSAGES, keys.news(game)]
        return int(self._say([keys.beside(game, "chat")], args))

    def chat(self, game: str, after: int = 0) -> dict[int, Said]:
        kept = enumerate(self._redis.lrange(keys.beside(game, "chat"), after, -1), after + 1)
        return {number: msgspec.json.decode(raw, type=Said) for number, raw in kept if raw}

    def chat_length(self, game: str) -> int:
        return int(self._redis.llen(keys.beside(game, "chat")))

    def notes(self, game: str, player: str) -> str:
        return str((self._redis.hget(keys.beside(game, "notes"), player) or b"").decode())

    def set_notes(self, game: str, player: str, text: str) -> None:
        self._touch(game, player)
        self._redis.hset(keys.beside(game, "notes"), player, text)

    def analysis(self, game: str, version: int) -> bytes | None:
        """The analysis, if it was made for the result that was reached at this version."""
        made_for, analysis = self._redis.hmget(keys.beside(game, "analysis"), ["version", "json"])
        return bytes(analysis) if made_for == b"%d" % version else None

    def set_analysis(self, game: str, version: int, analysis: bytes) -> None:
        self._redis.hset(keys.beside(game, "analysis"), mapping={"version": version, "json": analysis})

    def _touch(self, game: str, player: str) -> None:
        self._redis.sadd(keys.touched(player), game)

    def touched_by(self, player: str) -> list[str]:
        return sorted(game.decode() for game in self._redis.smembers(keys.touched(player)))

    def forget(self, game: str, player: str) -> None:
        self._redis.delete(keys.beside(game, f"refusals:{player}"))
        self._redis.hdel(keys.beside(game, "notes"), player)
        for number, said in self.chat(game).items():
            if said.player == player:
                # Blanked and not removed, so that the other messages keep their numbers.
                self._redis.lset(keys.beside(game, "chat"), number - 1, b"")
        self._redis.srem(keys.touched(player), game)
