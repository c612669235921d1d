"""All chance: Fisher-Yates over a SHA-256 counter stream, as docs/log-format.md specifies."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from struct import Struct
from typing import TypeVar

from domain.messages import Item, RuleBroken, Shuffled

T = TypeVar("T")
_WORDS = Struct(">8I")
_SPAN = 1 << 32


def digest(*parts: object) -> str:
    """SHA-256, in hex, of the parts joined by colons."""
    return sha256(":".join(map(str, parts)).encode()).hexdigest()


class Shuffle:
    """A stream of numbers that follows from its key alone, in every version of Python."""

    __slots__ = ("_block", "_key", "_words")

    def __init__(self, key: object) -> None:
        self._key = f"{key}:".encode()
        self._block = 0
        self._words: list[int] = []

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of the bound would favour small numbers.
        limit = _SPAN - _SPAN % bound
        while True:
            if not self._words:
                block = sha256(b"%b%d" % (self._key, self._block)).digest()
                self._words = list(_WORDS.unpack(block)[::-1])
                self._block += 1
            word = self._words.pop()
            if word < limit:
                return word % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


class Dealer:
    """Orders a game's piles: as the game's creator fixed them, or else by the key."""

    def __init__(self, key: str, fixed: Mapping[str, Sequence[Item]] | None = None) -> None:
        self._key = key
        self._fixed = fixed or {}

    def shuffle(self, pile: str, items: Iterable[Item]) -> Shuffled:
        # Sorting first lets a checker redo the shuffle without knowing the game.
        pieces = sorted(items)
        order = self._fixed.get(pile)
        if order is None:
            return Shuffled(pile, tuple(Shuffle(f"{self._key}:{pile}").shuffled(pieces)))
        wanted, given = Counter(pieces), Counter(order)
        if wanted != given:
            faults = [
                f"{word} {', '.join(map(repr, list(difference.elements())[:8]))}"
                for word, difference in (("lacks", wanted - given), ("has too many of", given - wanted))
                if difference
            ]
            raise RuleBroken(
                "bad_deal",
                f"The pile '{pile}' must hold its {len(pieces)} pieces once each: it {' and '.join(faults)}.",
            )
        return Shuffled(pile, tuple(order))
