"""The latest commands that were refused, for each sender in each game."""

from typing import Any

import msgspec
from msgspec import Struct

from app.games.store.traces import Traces
from app.platform.store import keys
from replays.log.signing import SignedRefusal

MOST_REFUSALS = 50
"""For each sender, so that nobody can push another's refusals out."""


class Refusal(Struct, frozen=True):
    """A command that was refused. `version` is where the game stood."""

    time: int
    version: int
    seat: int | None
    command: Any
    code: str
    detail: str
    rule: str | None
    refusal: SignedRefusal | None = None


class Refusals:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def add(self, game: str, player: str, refusal: Refusal) -> None:
        Traces(self._redis).add(player, game)
        key = _key(game, player)
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.rpush(key, msgspec.json.encode(refusal)).ltrim(key, -MOST_REFUSALS, -1).execute()

    def of(self, game: str, player: str) -> list[Refusal]:
        return [
            msgspec.json.decode(raw, type=Refusal) for raw in self._redis.lrange(_key(game, player), 0, -1)
        ]

    def forget(self, game: str, player: str) -> None:
        self._redis.delete(_key(game, player))


def _key(game: str, player: str) -> str:
    return keys.beside(game, f"refusals:{player}")
