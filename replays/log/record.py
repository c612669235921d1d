"""A record of the log and its hash. docs/log-format.md is the specification."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import Any

import msgspec

from domain.messages import Command, Event, RuleBroken, Value
from domain.phrases import phrase
from domain.ruleset import AnyRuleset
from domain.table.messages import Actor
from domain.table.vocabulary import command_union, event_union

FORMAT = 3
FORMATS = (1, 2, 3)
"""A log of each format is played at the table of the same version."""
NO_HASH = "0" * 64
LARGEST_INTEGER = 2**53 - 1

canonical: Callable[[object], bytes] = msgspec.json.Encoder(order="sorted").encode
"""RFC 8785, for the values that `check_recordable` lets through."""


class Header(Value, frozen=True):
    """The fields that only a log's first record has."""

    format: int
    game: str
    ruleset: str
    rules_version: int
    signed: bool
    """A server made this log, so its seal must carry a signature."""


class Handover(Value, frozen=True):
    """A server's old key names the key that follows it."""

    public_key: str
    successor: str
    signature: str


class Seal(Value, frozen=True, omit_defaults=True):
    """What an export adds to its last record, outside the hash."""

    seed: str
    names: tuple[str | None, ...] = ()
    public_key: str | None = None
    signature: str | None = None
    handovers: tuple[Handover, ...] = ()
    """The way from the server's first key to this one, oldest first."""


class Signature(Value, frozen=True, omit_defaults=True, gc=False):
    """A seat's signature over a list of commands. Each record of that list repeats it."""

    value: str
    version: int
    """The version whose hash was signed."""
    unplayed: tuple[dict[str, Any], ...] = ()
    """The end of the list, as it was sent, if a hidden card cut the list short."""


class Record(Value, frozen=True, omit_defaults=True, gc=False):
    version: int
    time: int
    actor: Actor
    command: Command
    events: tuple[Event, ...]
    salt: str
    prev: str
    hash: str = ""
    header: Header | None = None
    seal: Seal | None = None
    signature: Signature | None = None


@cache
def record_type(rules: type[AnyRuleset]) -> type[Record]:
    """`Record`, narrowed to one ruleset's commands and events, for decoding."""
    events = tuple[event_union(rules), ...]  # type: ignore[misc,valid-type]
    fields = [("command", command_union(rules)), ("events", events)]
    return msgspec.defstruct("Record", fields, bases=(Record,), frozen=True)  # type: ignore[return-value]


@cache
def record_decoder(rules: type[AnyRuleset]) -> Callable[[bytes], Record]:
    return msgspec.json.Decoder(record_type(rules)).decode


class _Opening(msgspec.Struct):
    header: Header


def header_of(first_line: bytes) -> Header:
    return msgspec.json.decode(first_line, type=_Opening).header


def salt_of(seed: str, version: int) -> str:
    return sha256(f"salt:{seed}:{version}".encode()).hexdigest()[:32]


fields_of: Callable[[bytes], dict[str, Any]] = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
"""A line's fields, each as the very bytes that it has there. `canonical` puts them together again."""


def with_seal(line: bytes, seal: Seal | None) -> bytes:
    """The line with this seal or with none, and every other byte as it was."""
    fields = fields_of(line)
    fields.pop("seal", None)
    return canonical(fields | {"seal": seal} if seal else fields)


def check_recordable(value: Any, where: str) -> None:
    """Refuses the JSON data that would not hash alike in every language."""
    if isinstance(value, dict):
        for key, item in value.items():
            # Past U+FFFF, the order of UTF-8 and that of UTF-16 differ.
            if not key.isascii() and max(key) > "\uffff":
                sentence = phrase(
                    "The key {key} in {field} has a character past U+FFFF.", key=repr(key), field=where
                )
                raise RuleBroken("not_recordable", sentence)
            if type(item) is not str:
                check_recordable(item, f"{where}.{key}")
    elif isinstance(value, (list, tuple)):
        for index, item in enumerate(value):
            if type(item) is not str:
                check_recordable(item, f"{where}[{index}]")
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) > LARGEST_INTEGER):
        sentence = phrase(
            "{field} must be a whole number below 2^53, not {value}.", field=where, value=str(value)
        )
        raise RuleBroken("not_recordable", sentence)
