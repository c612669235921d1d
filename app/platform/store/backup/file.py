"""A backup file: gzipped JSON Lines, with a heading and then a line for each key."""

import gzip
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from app.platform.store.backup.snapshot import KINDS, Copy
from app.platform.store.format import FORMATS, STORE_FORMAT

_HEADING = {"turnbook_backup": 1, "store_format": STORE_FORMAT}


class BadBackup(Exception):
    pass


class Contents(NamedTuple):
    games: int
    players: int


def write_backup(path: Path, copies: Iterable[Copy]) -> Contents:
    """The file appears whole and synced, or not at all, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(handle, "wb") as file:
            contents = _pack(file, copies)
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)
    return contents


def send_backup(stream: IO[bytes], copies: Iterable[Copy]) -> Contents:
    """Sends nothing until the backup is whole, since one that broke off would still end as gzip should."""
    with tempfile.TemporaryFile() as draft:
        contents = _pack(draft, copies)
        draft.seek(0)
        shutil.copyfileobj(draft, stream)
    stream.flush()
    return contents


def _pack(file: IO[bytes], copies: Iterable[Copy]) -> Contents:
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
        packed.write(json.dumps(_HEADING).encode() + b"\n")
        return count(_written(copies, packed))


@contextmanager
def rereadable(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A pipe can be read only once, so what it brings is kept in a private file with no name."""
    if stream.seekable():
        yield stream
        return
    with tempfile.TemporaryFile() as kept:
        shutil.copyfileobj(stream, kept)
        kept.seek(0)
        yield kept


def read_backup(path: Path) -> Iterator[Copy]:
    with path.open("rb") as file:
        yield from copies_in(file, str(path))


def copies_in(file: IO[bytes], name: str) -> Iterator[Copy]:
    """gzip's checksum comes last, so read a file to its end before trusting any of it."""
    try:
        with gzip.open(file) as lines:
            heading = json.loads(next(lines, b"null"))
            if not isinstance(heading, dict) or "turnbook_backup" not in heading:
                raise BadBackup(f"{name} is not a Turnbook backup.")
            if heading not in (_HEADING | {"store_format": known} for known in FORMATS):
                raise BadBackup(f"{name} comes from a later Turnbook. Restore it with that release.")
            for line in lines:
                key, kind, expires_at, value = json.loads(line)
                if kind not in KINDS or not key.startswith("tb:"):
                    raise ValueError(f"{key!r} is not a key of ours")
                yield Copy(_bytes(key), kind, int(expires_at), _bytes(value))
    except (OSError, EOFError, zlib.error, ValueError, TypeError, AttributeError) as fault:
        raise BadBackup(f"{name} is damaged, or is not a Turnbook backup: {fault}.") from None


def count(copies: Iterable[Copy]) -> Contents:
    games = players = 0
    for copy in copies:
        games += copy.is_log
        players += copy.is_player
    return Contents(games, players)


def _written(copies: Iterable[Copy], file: gzip.GzipFile) -> Iterator[Copy]:
    for copy in copies:
        file.write(json.dumps(copy, default=_text, separators=(",", ":")).encode() + b"\n")
        yield copy


def _text(raw: bytes) -> str:
    return raw.decode(errors="surrogateescape")


def _bytes(value: Any) -> Any:
    if isinstance(value, list):
        return [_bytes(inner) for inner in value]
    return value.encode(errors="surrogateescape")
