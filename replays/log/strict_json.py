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

from domain.phrases import Phrase, chained, phrase
from replays.log import pasted
from replays.log.files import MOST_VALUES, TooLarge, Unreadable, read_bytes, text_of, too_many, unpacked

DEEPEST_NESTING = 64
_MOST_IN_A_ROW = 100_000
_MOST_DIGITS = 40
_LONGEST_QUOTED = 82
_TWICE = phrase("the key {word} twice")
_TOO_LONG = phrase("a number of {word} digits")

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
        super().__init__(phrase("The JSON has {what}.", what=what))
        self.what = what


class _Flaw:
    """Stands in a parsed value until `checked` meets it, so that a log can tell which record has it."""

    __slots__ = ("what", "word")

    def __init__(self, what: Phrase, word: str) -> None:
        self.what, self.word = what, word[:_LONGEST_QUOTED]

    def refuse(self) -> NoReturn:
        raise Flawed(self.what.format(word=self.word))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = _Flaw(_TWICE, repr(key[:80])) if key in found else value
    return found


def _integer(word: str) -> int | _Flaw:
    return int(word) if len(word) <= _MOST_DIGITS else _Flaw(_TOO_LONG, str(len(word)))


_decoder = partial(
    json.JSONDecoder,
    object_pairs_hook=_object,
    parse_int=_integer,
    parse_constant=partial(_Flaw, phrase("{word}, which is not a JSON value")),
)
_ANY_NUMBERS = _decoder()
_WHOLE_NUMBERS = _decoder(parse_float=partial(_Flaw, phrase("{word} where only whole numbers can stand")))
_encode = msgspec.json.Encoder(order="sorted", enc_hook=_Flaw.refuse).encode


def checked(value: object) -> bytes:
    """One of `json_values` as canonical JSON, or `Flawed`."""
    try:
        return _encode(value)
    except UnicodeError:
        raise Flawed(phrase("half of a surrogate pair, which is not text")) from None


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
        raise TooDeep(
            phrase("Line {n} nests deeper than the limit of {n_other} levels.", n=line, n_other=deepest)
        )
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
            raise TooLarge(
                phrase("The file holds more than the limit of {n:,} values in a row.", n=_MOST_IN_A_ROW)
            )
        yield value


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def _cause(text: str, start: int, fault: json.JSONDecodeError) -> str:
    at_the_end = fault.msg.startswith("Unterminated") or _UNFINISHED_WORD.fullmatch(text, fault.pos)
    if at_the_end and fault.pos > start:
        return phrase("The JSON is cut off in line {n}.", n=_line_at(text, len(text.rstrip())))
    if text.startswith("<", start):
        return phrase("Line {n} is HTML or XML, not JSON.", n=fault.lineno)
    if fault.colno == 1 and fault.lineno == _line_at(text, start) + 1 and text[fault.pos] == "{":
        return phrase("Line {n} is cut off.", n=fault.lineno - 1)
    cause = phrase(
        "Line {n} is not JSON: {detail} at column {n_column}.",
        n=fault.lineno,
        detail=fault.msg.removesuffix(" at"),
        n_column=fault.colno,
    )
    if text.startswith("\n", fault.pos):
        return chained(
            [
                cause,
                phrase("A line ends inside a string, as when a mail program wraps it: send the file itself."),
            ]
        )
    if mark := pasted.mark_in(text[max(fault.pos - 80, start) : fault.pos + 80]):
        return chained([cause, phrase("Near it stands {mark}, which pasting may have put there.", mark=mark)])
    return cause


def all_values(text: str, deepest: int = DEEPEST_NESTING) -> list[Any]:
    """One at least, and none with a flaw."""
    if not (values := list(json_values(text, deepest))):
        raise Unreadable(phrase("The file is empty."))
    checked(values)
    return values


def one_value(text: str, deepest: int = DEEPEST_NESTING) -> Any:
    if len(values := all_values(text, deepest)) > 1:
        raise Unreadable(phrase("There are {n} JSON values, not one.", n=len(values)))
    return values[0]


def parse_json(data: bytes) -> object:
    """The one value in a file's bytes."""
    return one_value(text_of(unpacked(data)))


def read_json(source: str | PathLike[str]) -> object:
    """The one value in a file, or in standard input for `-`."""
    return parse_json(read_bytes(source))
