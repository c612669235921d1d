"""Why the service turns a request down, apart from a game's own rules."""

from typing import Any, Literal, TypeAlias

from domain.phrases import Phrase, phrase

Kind: TypeAlias = Literal[
    "unreadable",
    "unauthenticated",
    "forbidden",
    "missing",
    "conflict",
    "changed",
    "too_large",
    "invalid",
    "too_many",
    "damaged",
    "unavailable",
]


class Refused(Exception):
    """A stable code, a sentence that names the cause, and any facts that help a client recover."""

    def __init__(self, kind: Kind, code: str, detail: str, **facts: Any) -> None:
        super().__init__(detail)
        self.kind: Kind = kind
        self.code = code
        self.detail = detail
        self.facts = facts


def field_fault(field: str, fault: str) -> Phrase:
    """What is wrong with one field of a request."""
    return phrase("{field}: {fault}", field=field, fault=fault)
