"""The latest commands that were refused, for each sender in each game."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from app.games.store.traces import Traces
from app.platform.errors import Refused
from app.platform.idempotency import Answer, Attempt
from app.platform.packed_phrases import packed, unpacked
from app.platform.store import keys
from app.platform.store.writes import Answers, Write
from languages import ENGLISH
from replays.log.signing import SignedRefusal

MOST_REFUSALS = 50
"""For each sender, so that nobody can push another's refusals out."""

_ADD = """
redis.call('RPUSH', KEYS[1], ARGV[1])
redis.call('LTRIM', KEYS[1], -tonumber(ARGV[2]), -1)
return 1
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
    refusal: SignedRefusal | None = None


class _Stored(Refusal, frozen=True):
    wording: Any = None
    """`detail`, packed. Releases before 1.2.0 neither write nor read it."""


class Refusals:
    def __init__(self, redis: Any, replicas: int) -> None:
        self._redis = redis
        self._answers = Answers(redis, replicas)
        self._add = Write(redis, replicas, _ADD)

    def add(self, game: str, player: str, refusal: Refusal, attempt: Attempt, why: Refused) -> Answer:
        """Keeps `why` as the key's answer in the same step. A key that has one already gets that instead."""
        if first := self._answers.find(attempt.in_log(game)):
            return first  # The retry of a move must leave no trace of a refusal.
        Traces(self._redis).add(player, game)
        stored = _Stored(**asdict(refusal), wording=packed(refusal.detail))
        return self._add(
            [_key(game, player)],
            [ENGLISH.encode(stored), MOST_REFUSALS],
            attempt.in_log(game),
            refusal=ENGLISH.said((why.kind, why.code, why.detail, why.facts)),
            wording=msgspec.json.encode(packed(why.detail)).decode(),
        )

    def of(self, game: str, player: str) -> list[Refusal]:
        return list(map(_read, self._redis.lrange(_key(game, player), 0, -1)))

    def forget(self, game: str, player: str) -> None:
        self._redis.delete(_key(game, player))


def _read(raw: bytes) -> Refusal:
    fields = asdict(msgspec.json.decode(raw, type=_Stored))
    fields["detail"] = unpacked(fields.pop("wording")) or fields["detail"]
    return Refusal(**fields)


def _key(game: str, player: str) -> str:
    return keys.beside(game, f"refusals:{player}")
