"""Files as people pass them on: gzipped or not, in any Unicode encoding, within limits."""

import json
import re
import sys
import zlib
from os import PathLike

from domain.phrases import phrase
from replays.log import pasted

LARGEST_FILE = 32 * 2**20
MOST_VALUES = 1_000_000
_GZIP = b"\x1f\x8b"
_MOST_MEMBERS = 20_000
_NOT_PADDING = re.compile(rb"[^\0]")
_PIECE = 4096


class Unreadable(Exception):
    """The file cannot be judged at all. The message names the cause, and the line if there is one."""

    @property
    def sentence(self) -> str:
        """The message as a phrase, where `str` gives only its English."""
        return self.args[0]  # type: ignore[no-any-return]


class TooLarge(Unreadable):
    """The file is over one of the limits on size."""


def too_many(most: int = MOST_VALUES) -> TooLarge:
    return TooLarge(phrase("The file holds more than the limit of about {n:,} values.", n=most))


def read_bytes(source: str | PathLike[str]) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        if source == "-":
            return _within(LARGEST_FILE, sys.stdin.buffer.read(LARGEST_FILE + 1))
        with open(source, "rb") as file:
            # Asking for the whole limit at once would set that much memory aside for every small file.
            start = file.read(2**20)
            return start if len(start) < 2**20 else _within(LARGEST_FILE, start + file.read(LARGEST_FILE))
    except OSError as fault:
        raise Unreadable(
            phrase("The file cannot be read: {detail}.", detail=fault.strerror or fault)
        ) from None


def _within(largest: int, data: bytes) -> bytes:
    if len(data) > largest:
        raise TooLarge(phrase("The file is larger than the limit of {n} MiB.", n=largest // 2**20))
    return data


def unpacked(data: bytes, largest: int = LARGEST_FILE) -> bytes:
    if not _within(largest, data).startswith(_GZIP):
        return data
    # Python's gzip module reads names and padding a byte at a time, and takes any number of members.
    whole, at = bytearray(), 0
    for _ in range(_MOST_MEMBERS):
        member = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
        while not member.eof:
            if not (piece := data[at : at + _PIECE]):
                raise Unreadable(phrase("The gzip file is cut off."))
            try:
                whole += member.decompress(piece, largest + 1 - len(whole))
            except zlib.error as fault:
                raise Unreadable(phrase("The gzip file is damaged: {detail}.", detail=str(fault))) from None
            if len(whole) > largest:
                raise TooLarge(
                    phrase("The file is larger than the limit of {n} MiB when unpacked.", n=largest // 2**20)
                )
            at += len(piece) - len(member.unused_data)
        if not (following := _NOT_PADDING.search(data, at)):
            return bytes(whole)
        at = following.start()
    raise TooLarge(phrase("The gzip file joins more than the limit of {n:,} parts.", n=_MOST_MEMBERS))


def bounded(data: bytes, largest: int) -> bytes:
    """A stranger's file, unpacked, if parsing it cannot take much more memory than a log of `largest` bytes.

    A parsed value takes up to 200 bytes, however short its text is. A log spends over 16 bytes of text on
    each value, and over 32 on each object or list.
    """
    data = unpacked(data, largest)
    if data.startswith(_GZIP):
        # The reader would unpack that again, under its own higher limit.
        raise Unreadable(phrase("The file is gzipped twice."))
    # Counting marks inside strings too is quick, and holds in every encoding.
    count, most = data.count, largest // 16
    nested, quotes = count(b"{") + count(b"["), count(b'"') + count("“".encode()[:2])
    if max(2 * nested, count(b","), count(b"\n"), count(b"\r"), quotes // 4) > most:
        raise too_many(most)
    return data


def text_of(data: bytes) -> str:
    """The JSON text in an unpacked file, with `\\n` ending its lines."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as fault:
        line = fault.object[: fault.start].decode(fault.encoding).count("\n") + 1
        if fault.end == len(fault.object):
            raise Unreadable(phrase("The file is cut off in line {n}.", n=line)) from None
        raise Unreadable(phrase("Line {n} is not text in UTF-8, UTF-16 or UTF-32.", n=line)) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > 4 * MOST_VALUES:
        raise too_many()
    return pasted.straightened(pasted.unwrapped(text))
