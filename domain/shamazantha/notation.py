"""Shamazantha's moves as text, by the numbers on the parcels: `take 3 7 7 keep 7 7`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from domain.messages import Command
from domain.notation.base import Notation
from domain.notation.words import Words, is_number, split, without
from domain.shamazantha.messages import Cut, Disintegrate, EndTurn, TakePortion
from domain.shamazantha.state import Parcels, Portion, portions_of
from domain.shamazantha.view import View
from domain.shamazantha.words import VARIETY

_VERBS: dict[type[Command], tuple[str, ...]] = {
    Cut: ("cut", "cut into"),
    TakePortion: ("take",),
    Disintegrate: ("disintegrate",),
    EndTurn: ("end", "end turn"),
}
_VARIETIES = {number: (name,) for number, name in VARIETY.items()}


def _numbers(parcels: Parcels) -> str:
    return " ".join(map(str, parcels))


def _which(twins: Sequence[object], one: object) -> str:
    return f" #{twins.index(one) + 1}" if len(twins) > 1 else ""


def _picked(twins: list[Any], number: Words | None) -> list[Any]:
    """All of them or, after a `#`, the one with that number."""
    return [each for at, each in enumerate(twins, 1) if number in (None, (str(at),))]


def _numbered(words: Words) -> tuple[Words, Words | None]:
    return (words[:-2], words[-1:]) if words[-2:-1] == ("#",) else (words, None)


class ShamazanthaNotation(Notation[View]):
    def write(self, command: Any) -> str:
        match command:
            case Cut(starts):
                starts = tuple(sorted(starts))
                groups = [portion.parcels for portion in portions_of(self.view.disc, starts)]
                return f"cut {' / '.join(map(_numbers, groups))}{_which(self._cuts(groups), Cut(starts))}"
            case TakePortion(start, keep):
                portion = next(each for each in self.view.portions if each.start == start)
                kept = "all" if len(keep) == len(portion.parcels) else _numbers(tuple(sorted(keep)))
                which = _which(self._portions(portion.parcels), portion)
                return f"take {_numbers(portion.parcels)}{which} keep {kept}"
            case Disintegrate(parcel):
                return f"disintegrate {parcel}"
        return "end"

    def meanings(self, words: Words, legal: Sequence[Command]) -> Iterator[Command]:
        words = without(words, "and", "the", "-")
        # `keep 7 7` is enough where only one portion has them.
        yield from self._takes(without(words, ","), whole=False)
        for kind, rest in self.verbs(words, _VERBS):
            if kind is Cut:
                yield from self._cuttings(rest)
            rest = without(rest, ",")
            if kind is TakePortion:
                yield from self._takes(rest, whole=True)
            if kind is Disintegrate and len(parcels := self._parcels(rest)) == 1:
                yield Disintegrate(parcels[0])
            if kind is EndTurn and not rest:
                yield EndTurn()

    def _parcels(self, words: Words) -> Parcels:
        """Numbers or names of varieties. Empty if any word is neither."""
        parcels = []
        while words:
            ways = [([int(words[0])], words[1:])] if is_number(words[0]) else self.leading(words, _VARIETIES)
            if not ways or len(ways[0][0]) > 1:
                return ()
            [parcel], words = ways[0]
            parcels.append(parcel)
        return tuple(parcels)

    def _cuts(self, groups: Sequence[Parcels]) -> list[Cut]:
        """The cuts that give these portions, going round the disc from anywhere."""
        disc, row = self.view.disc, tuple(parcel for group in groups for parcel in group)
        steps = list(accumulate(map(len, groups[:-1]), initial=0))
        turns = [turn for turn in range(len(disc)) if disc[turn:] + disc[:turn] == row]
        cuts = {tuple(sorted((turn + step) % len(disc) for step in steps)) for turn in turns}
        return list(map(Cut, sorted(cuts)))

    def _cuttings(self, words: Words) -> list[Cut]:
        if words[:1] == ("at",):
            places = without(words[1:], ",")
            readable = places and all(map(is_number, places))
            return [Cut(tuple(sorted(int(place) - 1 for place in places)))] if readable else []
        words, number = _numbered(words)
        parts = split(without(words, ","), "/") if "/" in words else split(words, ",")
        groups = list(map(self._parcels, parts))
        return _picked(self._cuts(groups), number) if all(groups) else []

    def _portions(self, parcels: Parcels) -> list[Portion]:
        """Those that are just these parcels or, if none is, those that hold them."""
        holding = [each for each in self.view.portions if Counter(parcels) <= Counter(each.parcels)]
        return [each for each in holding if len(each.parcels) == len(parcels)] or holding

    def _takes(self, words: Words, whole: bool) -> Iterator[Command]:
        at = next((at for at, word in enumerate(words) if self.called((word,), {0: ("keep",)})), None)
        if at is None or (at and not whole):
            return
        (named, number), kept = _numbered(words[:at]), words[at + 1 :]
        if len(named) == 2 and self.called(named[:1], {0: ("portion",)}) and is_number(named[1]):
            portions = _picked(list(self.view.portions), named[1:])
        else:
            parcels = self._parcels(named)
            portions = _picked(self._portions(parcels), number) if parcels or not named else []
            if len(named) == 1 and not any(portion.parcels == parcels for portion in portions):
                # A lone number may also be the one that the board as text gives a portion.
                portions += _picked(list(self.view.portions), named)
        keeps_all = bool(self.called(kept, {0: ("all",)}))
        if keeps_all or self._parcels(kept) or kept in (("none",), ("nothing",)):
            for portion in portions:
                keep = portion.parcels if keeps_all else self._parcels(kept)
                yield TakePortion(portion.start, tuple(sorted(keep)))
