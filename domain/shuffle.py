"""All chance: Fisher-Yates over a SHA-256 counter stream, as docs/log-format.md specifies."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from struct import Struct
from typing import TypeVar

from domain.messages import Event, Item, Rolled, RuleBroken, Shuffled
from domain.phrases import plural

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
    """Shuffles a game's piles and rolls its dice by the key. The creator may fix the top of any pile.

    A result depends only on the key, the name and how often that name was used, so a move that is taken
    back and made again meets the same chance.
    """

    def __init__(self, key: str, fixed: Mapping[str, Sequence[Item]] | None = None) -> None:
        self._key = key
        self._fixed = fixed or {}
        self._numbers: dict[tuple[type, str], int] = {}
        self._earlier: Callable[[], Iterable[Event]] | None = None

    def play_on(self, earlier: Callable[[], Iterable[Event]]) -> None:
        """Ends the deal. `earlier` gives the events that stand so far, newest first."""
        self._earlier, self._numbers = earlier, {}

    def _number(self, kind: type, name: str) -> int:
        last = self._numbers.get((kind, name))
        if last is None:
            earlier = self._earlier() if self._earlier else ()
            last = next((number for event in earlier if (number := _number_of(event, kind, name)) >= 0), -1)
        self._numbers[kind, name] = last + 1
        return last + 1

    def roll(self, name: str, sides: int = 6, count: int = 1) -> Rolled:
        number = self._number(Rolled, name)
        stream = Shuffle(f"{self._key}:roll:{name}:{number}")
        return Rolled(name, sides, tuple(stream.below(sides) + 1 for _ in range(count)), number)

    def shuffle(self, pile: str, items: Iterable[Item]) -> Shuffled:
        # Sorting first lets a checker redo the shuffle without knowing the game.
        pieces = sorted(items)
        number = self._number(Shuffled, pile) if self._earlier else 0
        top = () if number else self._fixed.get(pile, ())
        if top:
            wanted, given = Counter(pieces), Counter(top)
            if extra := given - wanted:
                raise _misdealt(pile, len(pieces), extra, wanted - given if len(top) >= len(pieces) else None)
            pieces = sorted((wanted - given).elements())
        key = f"{self._key}:{pile}:{number}" if number else f"{self._key}:{pile}"
        return Shuffled(pile, (*top, *Shuffle(key).shuffled(pieces)), number)


def _misdealt(pile: str, size: int, extra: Counter[Item], missing: Counter[Item] | None) -> RuleBroken:
    too_many, lacking = (
        ", ".join(map(repr, list(each.elements())[:8])) for each in (extra, missing or Counter())
    )
    if lacking:
        return RuleBroken(
            "bad_deal",
            plural(
                "The pile '{pile}' must hold its {n} piece once each: it lacks {lacking} and has too "
                "many of {too_many}.",
                "The pile '{pile}' must hold its {n} pieces once each: it lacks {lacking} and has too "
                "many of {too_many}.",
                size,
                pile=pile,
                lacking=lacking,
                too_many=too_many,
            ),
        )
    return RuleBroken(
        "bad_deal",
        plural(
            "The pile '{pile}' must hold its {n} piece once each: it has too many of {too_many}.",
            "The pile '{pile}' must hold its {n} pieces once each: it has too many of {too_many}.",
            size,
            pile=pile,
            too_many=too_many,
        ),
    )


def _number_of(event: Event, kind: type, name: str) -> int:
    """The event's number if it is a shuffle or a roll of that name, and otherwise -1."""
    match event:
        case Shuffled(pile=used, number=number) | Rolled(name=used, number=number):
            return number if type(event) is kind and used == name else -1
    return -1
