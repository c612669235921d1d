"""Files as people pass them on: gzipped or not, in any Unicode encoding, within limits."""

import codecs
import gzip
import io
import json
import re
import sys
import zlib
from array import array
from collections.abc import Callable, Iterator
from itertools import accumulate, compress, count
from os import PathLike
from typing import Any

from replays.log import pasted

LARGEST_FILE = 32 * 2**20
DEEPEST_NESTING = 64
MOST_VALUES = 1_000_000
_MOST_IN_A_ROW = 100_000

_GZIP = b"\x1f\x8b"
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"BZh": "a bzip2 archive",
    b"\xfd7zXZ": "an xz archive",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive",
    b"{\\rtf": "a rich text document",
}
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
_STRETCH = re.compile(rf'(?:[^"]{{1,64}}+|{_STRING.pattern}){{1,4096}}+')
_SPACE = re.compile(r"[ \t\n]*")
_UNFINISHED_WORD = re.compile(r'[\w.+\-\\"]*\s*')
_DEPTH_STEPS = bytes.maketrans(b"[{]}\n", b"\x01\x01\xff\xff\x00")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b"[{]}\n"))


class Unreadable(Exception):
    """The file cannot be judged at all. The message names the cause, and the line if there is one."""


class TooLarge(Unreadable):
    """The file is over one of the limits on size."""


def read_bytes(source: str | PathLike[str]) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        if source == "-":
            return _bounded(sys.stdin.buffer.read(LARGEST_FILE + 1))
        with open(source, "rb") as file:
            # Asking for the whole limit at once would set that much memory aside for every small file.
            start = file.read(2**20)
            return start if len(start) < 2**20 else _bounded(start + file.read(LARGEST_FILE))
    except OSError as fault:
        raise Unreadable(f"The file cannot be read: {fault.strerror or fault}.") from None


def _bounded(data: bytes, when: str = "", largest: int = LARGEST_FILE) -> bytes:
    if len(data) > largest:
        raise TooLarge(f"The file is larger than the limit of {largest // 2**20} MiB{when}.")
    return data


def unpacked(data: bytes, largest: int = LARGEST_FILE) -> bytes:
    # Twice, as a download may pack a file that was packed already.
    for _ in range(2):
        if not data.startswith(_GZIP):
            break
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(_bounded(data, "", largest))) as file:
                data = _bounded(file.read(largest + 1), " when unpacked", largest)
        except EOFError:
            raise Unreadable("The gzip file is cut off.") from None
        except (OSError, zlib.error) as fault:
            raise Unreadable(f"The gzip file is damaged: {fault}.") from None
    return _bounded(data, "", largest)


def bounded(data: bytes, largest: int) -> bytes:
    """A stranger's file, unpacked, if parsing it cannot take much more memory than a log of `largest` bytes.

    A parsed value takes up to 200 bytes, however short its text is. A log spends over 16 bytes of text on
    each value, and over 32 on each object or list.
    """
    data = unpacked(data, largest)
    if data.startswith(_GZIP):
        raise Unreadable("The file is gzipped more than twice.")
    # Counting marks inside strings too is quick, and holds in every encoding.
    nested, most = data.count(b"{") + data.count(b"["), largest // 16
    quotes = data.count(b'"') + data.count("“".encode()[:2])
    if max(2 * nested, data.count(b","), data.count(b"\n"), data.count(b"\r"), quotes // 4) > most:
        raise _too_many(most)
    return data


def text_of(data: bytes) -> str:
    """The text, with no byte-order mark and with `\\n` ending its lines."""
    data = unpacked(data)
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Unreadable(f"The file is {kind}, not JSON text (line 1).")
    encoding = json.detect_encoding(data)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        text = decoder.decode(data)
    except UnicodeError as fault:
        line = data[: getattr(fault, "start", 0)].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(f"Line {line} is not text in UTF-8 or UTF-16.") from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if decoder.getstate()[0]:
        raise Unreadable(f"The file is cut off in line {_line_at(text, len(text))}.")
    # Some DOS tools end a file with Ctrl-Z.
    text = text.removesuffix("\x1a")
    if text.count("\n") > 4 * MOST_VALUES:
        raise _too_many()
    text = pasted.unwrapped(text)
    if pasted.has_strays(text) and any(map(pasted.has_strays, _outside_strings(text))):
        text = pasted.straightened(text)
    return text


def _outside_strings(text: str) -> Iterator[str]:
    """A stretch at a time, as cutting a million strings out at once takes many times the text's memory."""
    return (_STRING.sub("", stretch[0]) for stretch in _STRETCH.finditer(text))


def check_limits(text: str) -> None:
    """Before parsing, as a small file of tiny values could take a lot of time and memory."""
    outline = b"".join(map(str.encode, _outside_strings(text)))
    steps = outline.translate(_DEPTH_STEPS, _NOT_STRUCTURE)
    too_deep = map(DEEPEST_NESTING.__lt__, accumulate(array("b", steps[: 3 * MOST_VALUES])))
    if (place := next(compress(count(), too_deep), None)) is not None:
        line = steps.count(0, 0, place) + 1
        raise Unreadable(f"Line {line} nests deeper than the limit of {DEEPEST_NESTING} levels.")
    if outline.count(b",") + len(steps) // 2 > MOST_VALUES:
        raise _too_many()


def _too_many(most: int = MOST_VALUES) -> TooLarge:
    return TooLarge(f"The file holds more than the limit of about {most:,} values.")


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def json_values(text: str, **hooks: Callable[[Any], Any]) -> Iterator[Any]:
    """The JSON values that follow each other in a text, however they are spread over lines."""
    check_limits(text)
    decode = json.JSONDecoder(**hooks).raw_decode  # type: ignore[arg-type]
    place, found = 0, 0
    while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, place = decode(text, place)
        except json.JSONDecodeError as fault:
            raise Unreadable(_cause(text, place, fault)) from None
        except ValueError:
            raise Unreadable(f"Line {_line_at(text, place)} has a number too long to read.") from None
        if (found := found + 1) > _MOST_IN_A_ROW:
            raise TooLarge(f"The file holds more than the limit of {_MOST_IN_A_ROW:,} values in a row.")
        yield value


def _cause(text: str, start: int, fault: json.JSONDecodeError) -> str:
    at_the_end = fault.msg.startswith("Unterminated") or _UNFINISHED_WORD.fullmatch(text, fault.pos)
    if at_the_end and fault.pos > start:
        return f"The file is cut off in line {_line_at(text, len(text.rstrip()))}."
    if text.startswith("<", start):
        return f"Line {fault.lineno} is HTML or XML, not JSON."
    if fault.colno == 1 and fault.lineno == _line_at(text, start) + 1 and text[fault.pos] == "{":
        return f"Line {fault.lineno - 1} is cut off."
    cause = f"Line {fault.lineno} is not JSON: {fault.msg.removesuffix(' at')} at column {fault.colno}."
    if text.startswith("\n", fault.pos):
        return f"{cause} A line ends inside a string, as when a mail program wraps it: send the file itself."
    if mark := pasted.mark_in(text[max(fault.pos - 80, start) : fault.pos + 80]):
        return f"{cause} Near it stands {mark}, which pasting may have put there: use the file itself."
    return cause


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Unreadable(f"The key {key!r} stands twice in one object.")
        found[key] = value
    return found


def _no_constant(word: str) -> None:
    raise Unreadable(f"{word} is not a JSON value.")


def parse_json_values(data: bytes) -> list[Any]:
    """All the JSON values in a file's bytes: one at least."""
    values = list(json_values(text_of(data), object_pairs_hook=_without_repeats, parse_constant=_no_constant))
    if not values:
        raise Unreadable("The file is empty.")
    try:
        json.dumps(values, ensure_ascii=False).encode()
    except UnicodeError:
        raise Unreadable("A string holds half of a surrogate pair, which is not text.") from None
    return values


def parse_json(data: bytes) -> object:
    values = parse_json_values(data)
    if len(values) > 1:
        raise Unreadable(f"There are {len(values)} JSON values, not one.")
    return values[0]


def read_json(source: str | PathLike[str]) -> object:
    """The one JSON value in a file, or in standard input for `-`."""
    return parse_json(read_bytes(source))
