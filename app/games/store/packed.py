"""A log as one short string, and back to the very same bytes.

Half of a record is its hash, the hash before it, its salt and its version. These are left out and worked
out again, and the rest is deflated. No game's rules are asked, so a packed log opens whatever becomes of
them. A record that would not come out the same is kept whole.

The string is a heading, a line break, and a MessagePack pair: the deflated columns, and the players'
signatures, which nothing can shrink. Stored games depend on every detail here.
"""

import re
import zlib
from collections.abc import Sequence
from hashlib import sha1
from itertools import accumulate
from typing import NamedTuple

import msgspec

from app.games.store.deflating import deflate, inflate
from app.games.store.repeats import restored, shortened
from replays.log.public import hash_of
from replays.log.record import NO_HASH, salt_of

_RECORD = re.compile(
    rb'(.*),"hash":"[0-9a-f]{64}"(.*),"prev":"[0-9a-f]{64}","salt":"[0-9a-f]{32}"(.*),"time":([0-9]{1,16}),'
    rb'"version":[0-9]+\}'
)
_SIGNATURE = re.compile(rb',"signature":\{"value":"([0-9a-f]{128})","version":([1-9][0-9]{0,8})\}')
_SIGNATURE_BYTES = 64
_FORMAT = re.compile(rb',"header":\{"format":([0-9])')
_HASH = re.compile(rb'.*"hash":"([0-9a-f]{64})"', re.DOTALL)


class Entry(NamedTuple):
    record: bytes
    private: bytes = b""
    """What the server knows with this record and keeps out of the hash: the seed, and who sits where."""


class BadPack(Exception):
    pass


class _Columns(msgspec.Struct, array_like=True):
    """A log's fields in columns, which deflate better than rows. The mappings' keys are versions."""

    before_hash: bytes
    """A line for each record, with its actor, command and events."""
    pauses: list[int]
    """The milliseconds since the record before."""
    signed_ago: list[int]
    """How many versions back the record's signature was made, or 0. Negative if it repeats the last one."""
    before_prev: dict[int, bytes]
    after_salt: dict[int, bytes]
    whole: dict[int, bytes]
    privates: dict[int, bytes]
    log_format: int = 2
    """It decides how a record is hashed. Formats 1 and 2 are hashed alike."""


class _Secret(msgspec.Struct):
    seed: str


def origin_of(first: Entry) -> str:
    """Tells a stored game from another that once had its id and even its log, such as an earlier import."""
    return sha1(first.private, usedforsecurity=False).hexdigest()


def pack(entries: Sequence[Entry]) -> bytes:
    """The heading has the version, the last hash and the origin, for scripts to read."""
    columns, lines = _Columns(b"", [], [], {}, {}, {}, {}), []
    signatures: list[bytes] = []
    if named := _FORMAT.match(_parts(entries[0].record)[1]):
        columns.log_format = int(named[1])
    seed, prev, last_time = _seed(entries[0].private), NO_HASH.encode(), 0
    for version, (record, private) in enumerate(entries, 1):
        if private:
            columns.privates[version] = private
        start, middle, end, time = _parts(record)
        try:
            alike = _record(start, middle, end, prev, seed, time, version, columns.log_format)[0] == record
        except (msgspec.DecodeError, UnicodeError):
            alike = False
        if not alike:
            columns.whole[version] = record
            start, middle, end, time = b"", b"", b"", last_time
        if middle:
            columns.before_prev[version] = middle
        signed = _SIGNATURE.fullmatch(end)
        ago = max(version - int(signed[2]), 0) if signed else 0
        if signed and ago:
            if signatures[-1:] == [value := bytes.fromhex(signed[1].decode())]:
                ago = -ago
            else:
                signatures.append(value)
        elif end:
            columns.after_salt[version] = end
        columns.signed_ago.append(ago)
        lines.append(shortened(start) if version == 1 else start)
        columns.pauses.append(time - last_time)
        prev, last_time = _hash_in(record), time
    columns.before_hash = b"\n".join(lines)
    heading = b"%d %b %b\n" % (len(entries), prev, origin_of(entries[0]).encode())
    return heading + msgspec.msgpack.encode((deflate(msgspec.msgpack.encode(columns)), b"".join(signatures)))


def unpack(packed: bytes) -> list[Entry]:
    heading, _, body = packed.partition(b"\n")
    try:
        deflated, signatures = msgspec.msgpack.decode(body, type=tuple[bytes, bytes])
        entries, last_hash = _entries(msgspec.msgpack.decode(inflate(deflated), type=_Columns), signatures)
    except (zlib.error, msgspec.DecodeError, ValueError, LookupError) as fault:
        raise BadPack(f"Its packed form is damaged: {fault}") from None
    if heading.split()[:2] != [b"%d" % len(entries), last_hash]:
        raise BadPack("Its packed form does not lead to the hash that it was packed with.")
    return entries


def _entries(columns: _Columns, signatures: bytes) -> tuple[list[Entry], bytes]:
    records, seed, prev = [], _seed(columns.privates[1]), NO_HASH.encode()
    whole, middle, end = columns.whole, columns.before_prev.get, _after_salt(columns, signatures).get
    rows = zip(columns.before_hash.split(b"\n"), accumulate(columns.pauses), strict=True)
    for version, (start, time) in enumerate(rows, 1):
        if version in whole:
            record, prev = whole[version], _hash_in(whole[version])
        else:
            parts = restored(start) if version == 1 else start, middle(version, b""), end(version, b"")
            record, prev = _record(*parts, prev, seed, time, version, columns.log_format)
        records.append(record)
    entries = list(map(Entry, records))
    for version, private in columns.privates.items():
        entries[version - 1] = Entry(records[version - 1], private)
    return entries, prev


def _after_salt(columns: _Columns, signatures: bytes) -> dict[int, bytes]:
    found, end = dict(columns.after_salt), 0
    for version, ago in enumerate(columns.signed_ago, 1):
        if ago:
            end += _SIGNATURE_BYTES * (ago > 0)
            value = signatures[end - _SIGNATURE_BYTES : end].hex().encode()
            found[version] = b',"signature":{"value":"%b","version":%d}' % (value, version - abs(ago))
    return found


def _record(
    start: bytes, middle: bytes, end: bytes, prev: bytes, seed: str, time: int, version: int, log_format: int
) -> tuple[bytes, bytes]:
    """A record's line, and its hash."""
    salt = salt_of(seed, version).encode()
    rest = b'%b,"prev":"%b","salt":"%b"%b,"time":%d,"version":%d}' % (middle, prev, salt, end, time, version)
    hashed = hash_of(start + rest, log_format).encode()
    return b'%b,"hash":"%b"%b' % (start, hashed, rest), hashed


def _parts(record: bytes) -> tuple[bytes, bytes, bytes, int]:
    """What stands before the hash, after it and after the salt, and the time."""
    found = _RECORD.fullmatch(record)
    return (found[1], found[2], found[3], int(found[4])) if found else (b"", b"", b"", 0)


def _hash_in(record: bytes) -> bytes:
    found = _HASH.match(record)
    return found[1] if found else NO_HASH.encode()


def _seed(private: bytes) -> str:
    return msgspec.json.decode(private, type=_Secret).seed
