"""Retrying a request whose reply is a secret. The secret is never stored: it is worked out again."""

import secrets
from typing import NamedTuple

from app.platform.idempotency import Attempt, key_reused
from app.platform.service import Platform


class Draw(NamedTuple):
    secret: str
    """64 hexadecimal digits. For a day, the same for each request with this idempotency key."""
    finished: bool = False
    """Whether an earlier try got as far as `finish`."""
    note: str = ""


def draw(service: Platform, attempt: Attempt) -> Draw:
    if not attempt.key:
        return Draw(secrets.token_hex(32))
    note = service.store.retries.first(_mark(service, attempt), f"{attempt.request} {secrets.token_hex(16)}")
    request, salt, *finished = note.split()
    if request != attempt.request:
        raise key_reused()
    return Draw(service.derived("retried secret", attempt.key, salt), bool(finished), note)


def finish(service: Platform, attempt: Attempt, drawn: Draw) -> None:
    if attempt.key and not drawn.finished:
        service.store.retries.amend(_mark(service, attempt), f"{drawn.note} finished")


def _mark(service: Platform, attempt: Attempt) -> str:
    return service.derived("retry", attempt.key)[:32]
