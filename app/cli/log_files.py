"""The logs in folders and zips. One inside a zip is named as if that were a folder: `games.zip/ID.jsonl`."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from app.cli.terminal import CannotAnswer
from replays.log.files import LARGEST_FILE, Unreadable, read_bytes

_LOG_NAME = re.compile(r".*\.(jsonl|ndjson|json)(\.gz)?", re.IGNORECASE | re.DOTALL)
_IN_ZIP = re.compile(r"(.*?\.zip)/(.+)", re.IGNORECASE | re.DOTALL)
_LEAGUE = "league.json"
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def is_league(source: str) -> bool:
    """The file that marks an unpacked archive."""
    return os.path.basename(source) == _LEAGUE and os.path.isfile(source)


def holds_logs(source: str) -> bool:
    """A folder, or a zip other than a league's archive."""
    names = _names_in_zip(source)
    return os.path.isdir(source) or (names is not None and all(_parts(name)[-1] != _LEAGUE for name in names))


def logs_in(paths: Iterable[str], but: Sequence[str] = (), leagues: bool = False) -> Iterator[str]:
    """With `leagues`, an unpacked archive comes as the file that marks it. Otherwise its logs come."""
    left_out = {os.path.abspath(path) for path in but}
    for path in paths:
        if os.path.isdir(path):
            found = _walk(path, leagues)
        elif (names := _names_in_zip(path)) is not None and (not leagues or holds_logs(path)):
            found = (f"{path}/{name}" for name in names if _is_log_in_zip(name))
        else:
            yield path
            continue
        logs = (file for file in found if not left_out or os.path.abspath(file) not in left_out)
        if (first := next(logs, None)) is None:
            kind = "folder" if os.path.isdir(path) else "zip"
            raise CannotAnswer(f"{path}: The {kind} holds no .jsonl, .ndjson or .json file, gzipped or not.")
        yield from chain([first], logs)


def _walk(folder: str, leagues: bool) -> Iterator[str]:
    """Unsorted, so that no list of names is held."""
    own: Sequence[str] = ()
    if is_league(league := os.path.join(folder, _LEAGUE)):
        from replays.proof.league_archive import PARTS

        own = PARTS if leagues else [part for part in PARTS if not os.path.isdir(os.path.join(folder, part))]
        if leagues:
            yield league
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.startswith(".") or entry.name in own:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    yield from _walk(entry.path, leagues)
                elif _LOG_NAME.fullmatch(entry.name):
                    yield entry.path
    except OSError as fault:
        raise CannotAnswer(f"{folder}: The folder cannot be read: {fault.strerror}.") from None


def _parts(name: str) -> list[str]:
    """A zip made on Windows may have backslashes in its names."""
    return name.replace("\\", "/").split("/")


def _is_log_in_zip(name: str) -> bool:
    parts = _parts(name)
    hidden = any(part.startswith(".") for part in parts)
    return not hidden and parts[-1] != _LEAGUE and _LOG_NAME.fullmatch(name) is not None


def _names_in_zip(path: str) -> list[str] | None:
    if not path.lower().endswith(".zip") or not os.path.isfile(path):
        return None
    try:
        return _zip(path).namelist()
    except _BAD_ZIP:
        return None


def _zip(path: str) -> zipfile.ZipFile:
    found = os.stat(path)
    # By process too, since a forked one would share its parent's place in the file.
    return _opened(path, (os.getpid(), found.st_ino, found.st_mtime_ns, found.st_size))


@lru_cache(1)
def _opened(path: str, key: tuple[int, ...]) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)


def read_file(source: str) -> bytes:
    inside = _IN_ZIP.fullmatch(source)
    if not inside or not os.path.isfile(inside[1]):
        return read_bytes(source)
    try:
        with _zip(inside[1]).open(inside[2]) as file:
            # The reader refuses what is over the limit.
            return file.read(LARGEST_FILE + 1)
    except KeyError:
        raise Unreadable("The zip holds no such file.") from None
    except _BAD_ZIP as fault:
        raise Unreadable(f"The zip cannot be read: {fault}.") from None
