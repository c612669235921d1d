"""Idempotency keys: the first answer to a request is kept, and given again to its retries."""

from hashlib import sha256
from typing import Any, NamedTuple

import msgspec

from app.games.game import Game
from app.games.service import Core
from app.platform.errors import Kind, Refused
from domain.messages import Value
from replays.log.record import Record, canonical


class Done(NamedTuple):
    """An accepted request: the game right after it, and its records."""

    game: Game
    records: list[Record]


class _Answer(Value, frozen=True, omit_defaults=True):
    """An accepted request keeps only its versions: the log gives the same reply again."""

    request: str
    first: int = 0
    last: int = 0
    refusal: tuple[Kind, str, str, dict[str, Any]] | None = None


class Attempt(NamedTuple):
    """A request as its retries would repeat it. Both parts are empty without an idempotency key."""

    key: str = ""
    request: str = ""

    def accepted(self, records: list[Record]) -> bytes:
        return canonical(_Answer(self.request, records[0].version, records[-1].version)) if self.key else b""

    def refused(self, refusal: Refused) -> bytes:
        facts = (refusal.kind, refusal.code, refusal.detail, refusal.facts)
        return canonical(_Answer(self.request, refusal=facts))

    def answer_again(self, service: Core, game_id: str, kept: bytes) -> Done:
        answer = msgspec.json.decode(kept, type=_Answer)
        if answer.request != self.request:
            raise key_reused()
        if answer.refusal:
            kind, code, detail, facts = answer.refusal
            raise Refused(kind, code, detail, **facts)
        game = service.games.at(service.games.load(game_id), answer.last)
        return Done(game, service.games.records(game, answer.first))


def attempt(player_id: str, key: str | None, request: object) -> Attempt:
    if not key:
        return Attempt()
    return Attempt(_short(f"{player_id}:{key}".encode()), _short(canonical(request)))


def key_reused() -> Refused:
    return Refused("invalid", "idempotency_key_reused", "That Idempotency-Key was used for another request.")


def _short(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]
