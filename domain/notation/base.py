"""A game's notation. The default writes a command's type and then its values, such as `take 2`."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

import msgspec

from domain.messages import Command, Seat, type_name
from domain.notation.words import Spelling, Words, begins, either_way, is_number, shortens, without, words_of

View = TypeVar("View")
T = TypeVar("T")
_LONGEST_NAME = 8
_MOST_READINGS = 256
_BARE = re.compile(r"(?!(yes|no|none)$)[A-Za-z][\w-]*", re.ASCII)
_CONSTANTS = {"yes": True, "no": False, "none": None}


class Notation(Generic[View]):
    """How one seat's moves are written in one position. It holds the seat's view, and so no secret."""

    names: Mapping[str, str] = {}
    """Further names that may be typed, each with the id or the name that it stands for."""
    language: Spelling | None = None
    """The typist's. A name that is a phrase, here or in `called`, may be typed in it too."""

    def __init__(self, commands: Sequence[type[Command]], view: View, seat: Seat) -> None:
        self.commands = commands
        self.view = view
        self.seat = seat

    def write(self, command: Any) -> str:
        """A legal move as one line of ASCII with no `;`. No two of a position are alike."""
        fields = {name: getattr(command, name) for name in command.__struct_fields__}
        values = [_written(value, len(fields) > 1) for value in msgspec.to_builtins(fields).values()]
        verb = json.dumps(type_name(command))[1:-1].replace("_", " ")
        return " ".join(filter(None, (verb, *values)))

    def meanings(self, words: Words, legal: Sequence[Command]) -> Iterable[Command]:
        """Every command that the words could stand for. Include illegal ones, so that they get their rule."""
        words = without(words, ",")
        written = [(without(words_of(self.write(move)), ","), move) for move in legal]
        if whole := [move for text, move in written if text == words]:
            return whole
        return [move for each in self._readings(words) for move in self._meant(each, written)]

    def _readings(self, words: Words) -> list[Words]:
        """The words as they are, and with further names turned into what they stand for."""
        things: dict[str, list[str]] = {}
        for name, meant in self.names.items():
            things.setdefault(meant, [meant]).append(name)
        readings: list[Words] = [()]
        while things and words:
            found, rest = next(iter(self.leading(words, things)), (list[str](), words[1:]))
            ways = dict.fromkeys([*map(words_of, found), words[: len(words) - len(rest)]])
            readings, words = [each + way for each in readings for way in ways], rest
            if len(readings) > _MOST_READINGS:
                return []
        return [each + words for each in readings]

    def _meant(self, words: Words, written: Sequence[tuple[Words, Command]]) -> list[Command]:
        found: list[Command] = []
        for kind, rest in self.verbs(words, {kind: (type_name(kind),) for kind in self.commands}):
            verb = len(words_of(type_name(kind)))
            alike = [(text[verb:], move) for text, move in written if type(move) is kind]
            found += (
                [move for values, move in alike if values == rest]
                or [
                    move
                    for values, move in alike
                    if len(values) == len(rest) and all(map(begins, rest, values))
                ]
                or _filled(kind, rest)
            )
        return found

    def called(self, typed: Words, things: Mapping[T, Sequence[str]]) -> list[T]:
        """The things that have this name or, if none has, those with a name that it shortens.

        A whole English name means the same to everyone. A shortened one may fit a translation as well.
        """
        if not typed:
            return []
        known = {thing: self._with_further(names) for thing, names in things.items()}
        whole = "".join(typed)
        if found := [thing for thing, names in known.items() if whole in map("".join, names)]:
            return found
        if self.language:
            for thing, names in things.items():
                for forms in map(self.language.spellings, names):
                    if any(whole == "".join(way) for form in forms for way in either_way(form)):
                        found.append(thing)
                    # The other forms may begin with an article, which would fit too much.
                    known[thing] += either_way(forms[0]) if forms else []
        return list(dict.fromkeys(found)) or [
            thing for thing, names in known.items() if any(shortens(typed, name) for name in names)
        ]

    def leading(self, words: Words, things: Mapping[T, Sequence[str]]) -> list[tuple[list[T], Words]]:
        """Each way that the words begin with a name, the longest first: the things, and the words left."""
        ways = []
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if found := self.called(words[:length], things):
                ways.append((found, words[length:]))
        return ways

    def verbs(self, words: Words, verbs: Mapping[T, Sequence[str]]) -> list[tuple[T, Words]]:
        """Each verb that the words begin with, and the rest. No word of a verb may be left out."""
        return [
            (thing, words[length:])
            for thing, names in verbs.items()
            for name in self._with_further(names)
            for length in range(1, min(len(name), len(words)) + 1)
            if "".join(words[:length]) == "".join(name)
            or (length == len(name) and all(map(begins, words, name)))
        ]

    def _with_further(self, names: Sequence[str]) -> list[Words]:
        own = [words_of(name) for name in names]
        return own + [words_of(name) for name, meant in self.names.items() if words_of(meant) in own]


def _written(value: Any, bracketed: bool = True) -> str:
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        items = " ".join(map(_written, value))
        return f"({items})" if bracketed else items
    if isinstance(value, str):
        return value if _BARE.fullmatch(value) else json.dumps(value).replace(";", "\\u003b")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _filled(kind: type[Command], words: Words) -> list[Command]:
    """The command with a word for each field, or with all the words in its only field."""
    values = [int(word) if is_number(word) else _CONSTANTS.get(word, word) for word in words]
    names = kind.__struct_encode_fields__
    for given in (values, [values]) if values else ([],):
        with suppress(msgspec.ValidationError):
            if len(given) == len(names):
                return [msgspec.convert(dict(zip(names, given, strict=True)), kind)]
    return []
