"""The one reader of JSON that others wrote: requests, logs, evidence and what people type.

It takes nothing that two parsers could read differently, such as a repeated key.
"""

import json
import re
from array import array
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, compress, count
from os import PathLike
from typing import Any, NoReturn

import msgspec

from replays.log import pasted
from replays.log.files import MOST_VALUES, TooLarge, Unreadable, read_bytes, text_of, too_many, unpacked

DEEPEST_NESTING = 64
_MOST_IN_A_ROW = 100_000
_MOST_DIGITS = 40

_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
_STRETCH = re.compile(rf'(?:[^"]{{1,64}}+|{_STRING.pattern}){{1,4096}}+')
_SPACE = re.compile(r"[ \t\r\n]*")
_UNFINISHED_WORD = re.compile(r'[\w.+\-\\"]*\s*')
_DEPTH_STEPS = bytes.maketrans(b"[{]}\n", b"\x01\x01\xff\xff\x00")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b"[{]}\n"))


class TooDeep(Unreadable):
    """Lists and objects nest deeper than the limit."""


class Flawed(Unreadable):
    """A value holds what strict JSON may not."""

    def __init__(self, what: str) -> None:
        super().__init__(f"The JSON has {what}.")
        self.what = what


class _Flaw:
    """Stands in a parsed value until `checked` meets it, so that a log can tell which record has it."""

    __slots__ = ("what", "word")

    def __init__(self, what: str, word: str) -> None:
        self.what, self.word = what, word[:80]

    def refuse(self) -> NoReturn:
        raise Flawed(self.what.format(self.word))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = _Flaw("the key {!r} twice", key) if key in found else value
    return found


def _integer(word: str) -> int | _Flaw:
    return int(word) if len(word) <= _MOST_DIGITS else _Flaw("a number of {} digits", str(len(word)))


_decoder = partial(
    json.JSONDecoder,
    object_pairs_hook=_object,
    parse_int=_integer,
    parse_constant=partial(_Flaw, "{}, which is not a JSON value"),
)
_ANY_NUMBERS = _decoder()
_WHOLE_NUMBERS = _decoder(parse_float=partial(_Flaw, "{} where only whole numbers can stand"))
_encode = msgspec.json.Encoder(order="sorted", enc_hook=_Flaw.refuse).encode


def checked(value: object) -> bytes:
    """One of `json_values` as canonical JSON, or `Flawed`."""
    try:
        return _encode(value)
    except UnicodeError:
        raise Flawed("half of a surrogate pair, which is not text") from None


def check_limits(text: str, deepest: int = DEEPEST_NESTING) -> None:
    """Before parsing, as a small file of tiny values could take a lot of time and memory."""
    if len(text) < MOST_VALUES and text.count("[") + text.count("{") <= deepest:
        return
    # A stretch at a time, as cutting a million strings out at once takes many times the text's memory.
    outline = b"".join(_STRING.sub("", stretch[0]).encode() for stretch in _STRETCH.finditer(text))
    steps = outline.translate(_DEPTH_STEPS, _NOT_STRUCTURE)
    too_deep = map(deepest.__lt__, accumulate(array("b", steps[: 3 * MOST_VALUES])))
    if (place := next(compress(count(), too_deep), None)) is not None:
        line = steps.count(0, 0, place) + 1
        raise TooDeep(f"Line {line} nests deeper than the limit of {deepest} levels.")
    if outline.count(b",") + len(steps) // 2 > MOST_VALUES:
        raise too_many()


def json_values(text: str, deepest: int = DEEPEST_NESTING, *, whole_numbers: bool = False) -> Iterator[Any]:
    """The values that follow each other in a text, however they are spread over lines. See `checked`."""
    check_limits(text, deepest)
    decoder, place, found = _WHOLE_NUMBERS if whole_numbers else _ANY_NUMBERS, 0, 0
    while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as fault:
            raise Unreadable(_cause(text, place, fault)) from None
        if (found := found + 1) > _MOST_IN_A_ROW:
            raise TooLarge(f"The file holds more than the limit of {_MOST_IN_A_ROW:,} values in a row.")
        yield value


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def _cause(text: str, start: int, fault: json.JSONDecodeError) -> str:
    at_the_end = fault.msg.startswith("Unterminated") or _UNFINISHED_WORD.fullmatch(text, fault.pos)
    if at_the_end and fault.pos > start:
        return f"The JSON is cut off in line {_line_at(text, len(text.rstrip()))}."
    if text.startswith("<", start):
        return f"Line {fault.lineno} is HTML or XML, not JSON."
    if fault.colno == 1 and fault.lineno == _line_at(text, start) + 1 and text[fault.pos] == "{":
        return f"Line {fault.lineno - 1} is cut off."
    cause = f"Line {fault.lineno} is not JSON: {fault.msg.removesuffix(' at')} at column {fault.colno}."
    if text.startswith("\n", fault.pos):
        return f"{cause} A line ends inside a string, as when a mail program wraps it: send the file itself."
    if mark := pasted.mark_in(text[max(fault.pos - 80, start) : fault.pos + 80]):
        return f"{cause} Near it stands {mark}, which pasting may have put there."
    return cause


def all_values(text: str, deepest: int = DEEPEST_NESTING) -> list[Any]:
    """One at least, and none with a flaw."""
    if not (values := list(json_values(text, deepest))):
        raise Unreadable("The file is empty.")
    checked(values)
    return values


def one_value(text: str, deepest: int = DEEPEST_NESTING) -> Any:
    if len(values := all_values(text, deepest)) > 1:
        raise Unreadable(f"There are {len(values)} JSON values, not one.")
    return values[0]


def parse_json(data: bytes) -> object:
    """The one value in a file's bytes."""
    return one_value(text_of(unpacked(data)))


def read_json(source: str | PathLike[str]) -> object:
    """The one value in a file, or in standard input for `-`."""
    return parse_json(read_bytes(source))
