"""Idempotency keys: the first answer to a request is kept, and given again to its retries.

A handler first asks `Answers.find` for a kept answer, before any check that could since have changed.
Then it makes one `Write`, which keeps the answer in the same step as the change.
"""

import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from app.platform.errors import Kind, Refused
from app.platform.packed_phrases import unpacked
from app.platform.store import keys
from domain.phrases import phrase
from replays.log.record import canonical


class Answer(Struct, frozen=True, omit_defaults=True):
    """Just enough to give the same reply again. It never holds a secret."""

    request: str
    result: int = 1
    """What the write's script returned. Zero or less says that it wrote nothing."""
    value: str = ""
    """Whatever the handler needs, such as an id."""
    first: int = 0
    last: int = 0
    """The versions that it added to a game's log."""
    refusal: tuple[Kind, str, str, dict[str, Any]] | None = None
    wording: str = ""
    """The refusal's sentence, packed and as JSON, so that a retry can have it in any language."""
    repeated: bool = False
    """Whether an earlier request got this answer, so that nothing was written now."""

    @property
    def written(self) -> bool:
        """Whether the change is stored, by this request or by its first try."""
        return self.result > 0


class Unchanged(NamedTuple):
    """Some fields of a Redis hash, as they were read."""

    key: str
    fields: bytes
    """Their names, as a JSON list."""
    values: bytes
    """With a NUL between them."""


class Attempt(NamedTuple):
    """A request as its retries would repeat it. It is empty without an idempotency key."""

    key: str = ""
    request: str = ""
    place: str = ""
    """The Redis hash that keeps the answer. `at` or `in_log` chooses it."""
    field: str = ""
    only_if: Unchanged | None = None
    """If these fields have changed, a write does nothing, and gives no earlier answer either."""

    def at(self, owner: str) -> "Attempt":
        """For a write to the keys of a player, a game or a league, or of `keys.INVITES` and the like."""
        # Secrets are worked out from the key, so the store sees only its hash.
        mark = _short(f"{owner}:{self.key}".encode())
        return self._replace(place=keys.retry(owner, mark), field="answer") if self.key else self

    def in_log(self, game_id: str) -> "Attempt":
        """For a write to a game's log. These answers are backed up and deleted together with the log."""
        return self._replace(place=keys.beside(game_id, "answers"), field=self.key) if self.key else self

    def first_answer(self, kept: bytes) -> Answer:
        """Raises a kept refusal, and refuses a key that came with another request."""
        answer = msgspec.json.decode(kept, type=Answer)
        if answer.request != self.request:
            raise key_reused()
        if answer.refusal:
            kind, code, detail, facts = answer.refusal
            if answer.wording:
                detail = unpacked(msgspec.json.decode(answer.wording))
            raise Refused(kind, code, detail, **facts)
        return msgspec.structs.replace(answer, repeated=True)

    def new_id(self, derived: Callable[..., str], what: str) -> str:
        """For a new game or league. The key decides the id, so that a retry knows where to look."""
        return derived(what, self.key)[:16] if self.key else secrets.token_hex(8)

    def secret(self, derived: Callable[..., str], salt: str) -> str:
        """64 hexadecimal digits. The answer keeps only the salt, from which a retry works them out again."""
        return derived("retried secret", self.key, salt)


NO_KEY = Attempt()


def attempt(scope: str, key: str | None, request: object) -> Attempt:
    """`scope` says whose key it is."""
    if not key:
        return NO_KEY
    return Attempt(_short(f"{scope}:{key}".encode()), _short(canonical(request)))


def new_salt() -> str:
    return secrets.token_hex(16)


def key_reused() -> Refused:
    return Refused(
        "invalid", "idempotency_key_reused", phrase("That Idempotency-Key was used for another request.")
    )


def _short(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]
