"""Renature's moves as text: `lay owl 3,4 frog 3,5; plant oak 4,5; end`. A space is its row and column."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from domain.messages import Command
from domain.notation.base import Notation
from domain.notation.words import Words, is_number, without
from domain.renature import messages as m
from domain.renature.components import DOMINO, PLANTS, Animal, Space, kind_name
from domain.renature.view import View
from domain.renature.words import ANIMAL, PLANT

_VERBS: dict[type[Command], tuple[str, ...]] = {
    m.PlaceDomino: ("lay", "place", "play"),
    m.DiscardDomino: ("discard",),
    m.PlacePlant: ("plant", "place"),
    m.SkipPlant: ("skip", "skip plant", "plant nothing"),
    m.FinishPlanting: ("finish", "finish planting"),
    m.DrawDomino: ("draw",),
    m.EndTurn: ("end", "end turn"),
    m.BuyTurn: ("buy turn", "again"),
    m.ChangeJoker: ("joker",),
    m.BuyBack: ("buy back", "buy"),
}
_ANIMALS = {animal: (name,) for animal, name in ANIMAL.items()}
_PLANTS = {plant: (PLANT[plant, False],) for plant in PLANTS}
_NEUTRAL_PLANTS = {plant: (PLANT[plant, True],) for plant in PLANTS}
_FLAGS = {flag: (flag,) for flag in ("neutral", "hold")}


def _at(space: Space) -> str:
    return f"{space[0]},{space[1]}"


class RenatureNotation(Notation[View]):
    def write(self, command: Any) -> str:
        verb = _VERBS[type(command)][0]
        match command:
            case m.PlaceDomino(animals, spaces):
                return f"{verb} {animals[0]} {_at(spaces[0])} {animals[1]} {_at(spaces[1])}"
            case m.DiscardDomino(animals):
                return f"{verb} {animals[0]} {animals[1]}"
            case m.PlacePlant(plant, space, neutral, hold):
                return f"{verb} {kind_name(plant, neutral)} {_at(space)}{' hold' * hold}"
            case m.ChangeJoker(animal):
                return f"{verb} {animal}"
            case m.BuyBack(space):
                return f"{verb} {_at(space)}"
        return verb

    def meanings(self, words: Words, legal: Sequence[Command]) -> Iterator[Command]:
        words = without(words, ",", "/", "-", "on", "at", "and", "the")
        numbers = [int(word) for word in words if is_number(word)]
        if len(numbers) % 2:
            return
        spaces = list(zip(numbers[::2], numbers[1::2], strict=True))
        names = tuple(word for word in words if not is_number(word))
        # A domino or a plant with its spaces needs no verb.
        bare: list[tuple[type[Command], Words]] = [(m.PlaceDomino, names), (m.PlacePlant, names)]
        for kind, rest in self.verbs(names, _VERBS) + bare:
            yield from self._commands(kind, rest, spaces)

    def _commands(self, kind: type[Command], names: Words, spaces: list[Space]) -> Iterator[Command]:
        if kind is m.PlaceDomino and len(spaces) == 2:
            for animals in self._animals(names, 2):
                (first, one), (second, other) = sorted(zip(spaces, animals, strict=True))
                yield m.PlaceDomino((one, other), (first, second))
        elif kind is m.PlacePlant and len(spaces) == 1:
            yield from self._plantings(names, spaces[0])
        elif kind is m.BuyBack and len(spaces) == 1 and not names:
            yield m.BuyBack(spaces[0])
        elif kind is m.DiscardDomino and not spaces:
            yield from (m.DiscardDomino(DOMINO[one, other]) for one, other in self._animals(names, 2))
        elif kind is m.ChangeJoker and not spaces:
            yield from (m.ChangeJoker(*animals) for animals in self._animals(names, 1))
        elif not (kind.__struct_fields__ or names or spaces):
            yield kind()

    def _animals(self, names: Words, count: int) -> list[tuple[Animal, ...]]:
        if not count:
            return [] if names else [()]
        return [
            (animal, *others)
            for found, rest in self.leading(names, _ANIMALS)
            for animal, others in product(found, self._animals(rest, count - 1))
        ]

    def _plantings(self, names: Words, space: Space) -> Iterator[Command]:
        flags = [flag for name in names for flag in self.called((name,), _FLAGS)]
        rest = tuple(name for name in names if not self.called((name,), _FLAGS))
        plain = self.called(rest, _PLANTS)
        # In another language, the word for neutral is part of the plant's name.
        for plant in plain or self.called(rest, _NEUTRAL_PLANTS):
            yield m.PlacePlant(plant, space, "neutral" in flags or not plain, "hold" in flags)
