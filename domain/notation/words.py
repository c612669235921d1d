"""Typed text as words, whatever its letter case, spacing and accents."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, TypeAlias

Words: TypeAlias = tuple[str, ...]

_WORD = re.compile(r"(?<![^\s(\[,\"])-\d{1,18}|\d{1,18}|[^\W\d_]+|(?<!\w)-(?!\w)|[^\w\s.:!()\[\]\"“”«»*`-]")
_SAME = str.maketrans({"|": "/", "–": "-", "—": "-", "−": "-", "'": None, "’": None, "‘": None})


class Spelling(Protocol):
    """The typist's language. A `languages.Language` is one."""

    def spellings(self, name: str) -> Sequence[str]: ...


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    """`Rhôs-Pasture 2,3` gives `rhos`, `pasture`, `2`, `,` and `3`. Brackets and full stops are dropped."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_SAME)
    bare = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    return tuple(_WORD.findall(bare))


def either_way(name: str) -> list[Words]:
    """With its ligatures and without, since few keyboards have `œ`."""
    return [words_of(name), words_of(name.casefold().replace("œ", "oe").replace("æ", "ae"))]


def is_number(word: str) -> bool:
    return word.removeprefix("-").isdecimal()


def without(words: Sequence[str], *dropped: str) -> Words:
    return tuple(word for word in words if word not in dropped)


def split(words: Sequence[str], mark: str) -> list[Words]:
    parts: list[Words] = [()]
    for word in words:
        if word == mark:
            parts.append(())
        else:
            parts[-1] += (word,)
    return parts


def begins(typed: str, word: str) -> bool:
    """A number is never shortened."""
    return typed == word or (typed.isalpha() and word.startswith(typed))


def shortens(typed: Words, name: Words) -> bool:
    """Whether these are the name's first letters, or the first letters of some of its words, in order."""
    rest = iter(name)
    return begins("".join(typed), "".join(name)) or all(any(begins(t, word) for word in rest) for t in typed)
