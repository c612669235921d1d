"""Text for a player. A phrase is its English, and remembers how it was made, so that it can be translated.

No language is chosen here. `languages.Language.say` translates a phrase where it leaves the program.
Whatever makes a new string of a phrase, such as `+` or an f-string, leaves plain English.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, Protocol

from domain.words import listed

NAME = "name"
"""The context of the messages that `named` looks up."""


class Template(NamedTuple):
    message: str
    values: Mapping[str, Any]
    context: str = ""
    many: str = ""
    """The message's plural, if the value `n` chooses between the two."""


class Series(NamedTuple):
    items: tuple[object, ...]
    joiner: Literal["and", "or"]


class Chain(NamedTuple):
    parts: tuple[object, ...]
    separator: str


class Capital(NamedTuple):
    text: str


class Quantity(NamedTuple):
    value: Any


class Phrase(str):
    """msgspec encodes one only with an `enc_hook`, so none can slip into a record."""

    __slots__ = ("source",)
    source: Template | Series | Chain | Capital | Quantity

    def format(self, /, *unused: object, **values: object) -> "Phrase":
        """Fills in a message that was made without its values, as those in a table are."""
        assert isinstance(self.source, Template) and not unused
        return _made(self.source.message.format_map(values), self.source._replace(values=values))


def _made(english: str, source: Template | Series | Chain | Capital | Quantity) -> Phrase:
    made = Phrase(english)
    made.source = source
    return made


def phrase(message: str, /, **values: object) -> Phrase:
    """A whole sentence or label. `message` must be a literal, or no catalogue will have it."""
    return _made(message.format_map(values) if values else message, Template(message, values))


def phrase_in(context: str, message: str, /, **values: object) -> Phrase:
    """For a message that means different things in different places."""
    return _made(message.format_map(values) if values else message, Template(message, values, context))


def plural(one: str, many: str, n: int, /, **values: object) -> Phrase:
    """A message that depends on a number, which it may show as `{n}`."""
    values["n"] = n
    return _made((one if abs(n) == 1 else many).format_map(values), Template(one, values, "", many))


def named(name: str) -> Phrase:
    """A piece's name from a game's data. One that no catalogue has stays as it is."""
    return _made(name, Template(name, {}, NAME))


def all_of(items: Iterable[object]) -> Phrase:
    """`A, B and C`."""
    return _series(tuple(items), "and")


def one_of(items: Iterable[object]) -> Phrase:
    """`A, B or C`."""
    return _series(tuple(items), "or")


def _series(items: tuple[object, ...], joiner: Literal["and", "or"]) -> Phrase:
    return _made(listed(items, joiner), Series(items, joiner)) if items else phrase("nothing")


def chained(parts: Iterable[object], separator: str = " ") -> Phrase:
    """Sentences or labels one after another. It is not for building one sentence from parts."""
    kept = tuple(parts)
    return _made(separator.join(map(str, kept)), Chain(kept, separator))


def tally(pairs: Iterable[tuple[str, int]]) -> Phrase:
    """`Ada: 3, Bo: 2`. With colons, since a name can end in a number too."""
    return chained((phrase("{name}: {n}", name=name, n=n) for name, n in pairs), ", ")


def capital(text: str) -> Phrase:
    return _made(text[:1].upper() + text[1:], Capital(text))


def quantity(english: str, value: object) -> Phrase:
    """A number, date, time or duration, which other languages write in their own way."""
    return _made(english, Quantity(value))


class Say(Protocol):
    """Puts a phrase into the reader's language at once, for what is laid out by the width of its words."""

    def __call__(self, text: str, form: str = "") -> str: ...


def in_english(text: str, form: str = "") -> str:
    return str(text)


def english(value: object) -> str:
    """msgspec's `enc_hook` for a value that may hold phrases."""
    if not isinstance(value, Phrase):
        raise TypeError(f"Encoding objects of type {type(value).__name__} is unsupported")
    return str(value)
