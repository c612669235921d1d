"""The part of a format 3 record that anyone may see during play, and the hash that follows from it.

Everything here works on a record's line, so that a value is hashed just as it is spelt there. No game's rules
are asked. docs/log-format.md is the specification.
"""

from hashlib import sha256
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder, encode

from domain.messages import type_name
from domain.table import messages as m
from replays.log.record import canonical

TABLE_COMMANDS = frozenset(map(type_name, m.COMMANDS))
PUBLIC_EVENTS = frozenset(map(type_name, m.PUBLIC_EVENTS))
_PUBLIC_COMMANDS = TABLE_COMMANDS - {type_name(m.CreateGame)}
_ABSENT = Raw()


class _Line(Struct, gc=False):
    actor: Raw
    command: Raw
    events: list[Raw]
    prev: str
    salt: str
    time: int
    version: int
    header: Raw = _ABSENT
    signature: Raw = _ABSENT


class _Message(Struct, gc=False):
    type: str


class _Types(Struct, gc=False):
    command: _Message
    events: list[_Message]


# These two have their fields in the order of the alphabet, so plain encoding gives canonical JSON.
class _Public(Struct, omit_defaults=True, kw_only=True, gc=False):
    actor: Raw
    command: Raw = _ABSENT
    command_hash: str | None = None
    events: list[Raw]
    header: Raw = _ABSENT
    prev: str
    record_hash: str
    signature: Raw = _ABSENT
    time: int
    version: int


class _Opening(Struct, omit_defaults=True, gc=False):
    command: Raw
    salt: str
    signature: Raw = _ABSENT


_line, _types, _data = Decoder(_Line).decode, Decoder(_Types).decode, Decoder(dict[str, Any]).decode


def digest_of(value: object) -> str:
    return sha256(canonical(value)).hexdigest()


def without_hash(line: bytes, hashed: str) -> bytes:
    """A line that has no seal and says that its hash is `hashed`, without that field."""
    before, _, after = line.rpartition(b',"hash":"%b"' % hashed.encode())
    return before + after


def parts_of(bare: bytes) -> tuple[bytes, bytes | None]:
    """The public part of a line without its hash, and its opening unless the command is public."""
    line, types = _line(bare), _types(bare)
    events = [
        raw for raw, event in zip(line.events, types.events, strict=True) if event.type in PUBLIC_EVENTS
    ]
    public = _Public(
        actor=line.actor,
        events=events,
        header=line.header,
        prev=line.prev,
        record_hash=sha256(bare).hexdigest(),
        time=line.time,
        version=line.version,
    )
    if types.command.type in TABLE_COMMANDS:
        public.signature = line.signature
    if types.command.type in _PUBLIC_COMMANDS:
        public.command = line.command
        return encode(public), None
    # The record's own salt would let the sender try each hidden card against `record_hash`.
    salt = sha256(f"opening:{line.salt}".encode()).hexdigest()[:32]
    opening = encode(_Opening(line.command, salt, line.signature))
    public.command_hash = sha256(opening).hexdigest()
    return encode(public), opening


def hash_of(bare: bytes, log_format: int) -> str:
    """The hash that a line without its hash and seal is to have."""
    return sha256(parts_of(bare)[0] if log_format > 2 else bare).hexdigest()


def public_part(line: bytes) -> dict[str, Any]:
    """As JSON data, for a whole line of a log."""
    fields = _data(line)
    return _data(parts_of(canonical({key: fields[key] for key in fields.keys() - {"hash", "seal"}}))[0])
