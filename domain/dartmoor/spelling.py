"""Words as people type them: in any letter case, with or without accents, spaces and punctuation."""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from domain.words import listed

_LONGEST = 60


def plain(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word[:1000]).casefold()))


def printable(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:_LONGEST])
    return shown + "..." * (len(text) > _LONGEST)


def quoted(value: object) -> str:
    """A JSON value, short and safe enough for a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return printable(json.dumps(value, ensure_ascii=False))


class Lexicon:
    """Finds ids by how they are typed."""

    def __init__(self, names: Mapping[str, str] | Iterable[str]) -> None:
        self.names = dict(names) if isinstance(names, Mapping) else {id: id for id in names}
        self._ids = {plain(word): id for id, name in self.names.items() for word in (name, id)}

    def find(self, word: str) -> str | None:
        return self._ids.get(plain(word))

    def near(self, word: str, cutoff: float = 0.6) -> list[str]:
        """The names that the word may stand for: those that contain it, or else the most alike."""
        typed = plain(word)
        within = [known for known in self._ids if len(typed) > 2 and typed in known][:5]
        alike = get_close_matches(typed, self._ids, 1, 0.85 if within else cutoff)
        return [self.names[self._ids[known]] for known in alike or within]

    def hint(self, word: str) -> str:
        if near := self.near(word):
            return f"Did you mean {listed(near, 'or')}?"
        if len(self.names) > 10:
            return "Use the English name that is printed on the card."
        return f"Use {listed(self.names.values(), 'or')}."
