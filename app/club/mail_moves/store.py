"""What each reply address stands for, and what a reply is answered."""

from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from app.platform.packed_phrases import packed, unpacked
from domain.phrases import english

TICKET_DAYS = 100
"""Longer than the longest turn on a clock."""
_OUTCOME_DAYS = 8
"""Longer than all the tries of a delivery."""
_DAY = 86_400


class Ticket(Struct, frozen=True):
    """Lets the owner of one address make the move that a game waited for at one version."""

    player: str
    channel: str
    game: str
    version: int
    languages: tuple[str, ...] = ()
    """Those other than English in which mails have given the address."""


class Outcome(Struct, frozen=True):
    """What became of a reply."""

    message_id: str
    played: int = 0
    """The first version that it added to the log, if any."""
    refusal: str = ""
    candidates: tuple[str, ...] = ()


class MailMoves:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def keep_ticket(self, secret: str, ticket: Ticket) -> None:
        self._redis.set(_ticket(secret), msgspec.json.encode(ticket), ex=TICKET_DAYS * _DAY)

    def ticket(self, secret: str) -> Ticket | None:
        kept = self._redis.get(_ticket(secret))
        return msgspec.json.decode(kept, type=Ticket) if kept else None

    def keep_outcome(self, delivery: str, outcome: Outcome) -> None:
        kept = msgspec.json.encode(asdict(outcome) | {"packed": packed(outcome.refusal)}, enc_hook=english)
        self._redis.set(_outcome(delivery), kept, ex=_OUTCOME_DAYS * _DAY)

    def outcome(self, delivery: str) -> Outcome | None:
        if not (raw := self._redis.get(_outcome(delivery))):
            return None
        kept = msgspec.json.decode(raw)
        outcome = msgspec.convert(kept, Outcome)
        return replace(outcome, refusal=unpacked(kept.get("packed", outcome.refusal)))


def _ticket(secret: str) -> str:
    return f"tb:reply-ticket:{sha256(secret.encode()).hexdigest()[:32]}"


def _outcome(delivery: str) -> str:
    return f"tb:reply-outcome:{delivery}"
