"""Dartmoor's moves as text: `play otter 2 bottom; pay ash, gnat`. Hosts count from 1, as they are shown."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards
from domain.dartmoor.components import HALF_FOR, Slot
from domain.dartmoor.forest import first_of_equals, slots_of
from domain.dartmoor.nouns import spoken
from domain.dartmoor.view import View
from domain.messages import Command, Seat
from domain.notation.base import Notation
from domain.notation.words import Words, is_number, without
from domain.phrases import named

_VERBS: dict[type[Command], tuple[str, ...]] = {
    m.PickCave: ("pick",),
    m.DrawCard: ("draw", "draw card"),
    m.TakeCard: ("take",),
    m.PlayCard: ("play",),
    m.Pay: ("pay",),
    m.LayMoor: ("lay",),
    m.PutInCave: ("cave",),
    m.Discard: ("discard",),
    m.Redraw: ("redraw",),
    m.Decline: ("decline", "done"),
}
_ONE_CARD: dict[type[Command], Callable[[Card], Command]] = {
    kind: kind for kind in (m.TakeCard, m.LayMoor, m.PutInCave)
}
_SOME_CARDS: dict[type[Command], Callable[[tuple[Card, ...]], Command]] = {
    kind: kind for kind in (m.Pay, m.Discard, m.Redraw)
}
_SIDES = {"top1": "top left", "top2": "top right", "bottom1": "bottom left", "bottom2": "bottom right"}
_PLACES = {place: (place,) for place in ("top", "bottom", "left", "right")}
_MOST_NAMED = 12

Pile = tuple[Card, ...]


class DartmoorNotation(Notation[View]):
    def __init__(self, cards: Cards, view: View, seat: Seat) -> None:
        super().__init__(m.COMMANDS, view, seat)
        self.cards = cards
        self.hand = tuple(card.id for card in view.players[seat].hand or ())
        self.clearing = tuple(card.id for card in view.clearing)
        self.forest = view.players[seat].forest

    def _pile(self, kind: type[Command]) -> Pile:
        """The cards that a command of this kind chooses from."""
        pending = self.view.pending
        if kind is m.Pay and pending:
            return tuple(card for card in self.hand if card != pending.card)
        if kind is m.PlayCard and pending and pending.kind == "play_free":
            source = getattr(self.cards.effect(pending.steps[0]), "source", "hand")
            return self.hand if source == "hand" else self.clearing
        return self.clearing if kind in (m.TakeCard, m.PutInCave) else self.hand

    def _species(self, card: Card) -> list[str]:
        return [face.species for face in self.cards.shown[card].faces]

    def _showing(self, pile: Sequence[Card], species: Sequence[str]) -> list[Card]:
        return [card for card in pile if set(species) <= set(self._species(card))]

    def _unlike(self, some: Sequence[Card]) -> list[Card]:
        """The first of each kind. Cards that are wholly alike need not be told apart."""
        faces = [self.cards.shown[card].faces for card in some]
        return [card for at, card in enumerate(some) if faces.index(faces[at]) == at]

    # Writing

    def write(self, command: Any) -> str:
        verb, pile = _VERBS[type(command)][0], self._pile(type(command))
        match command:
            case m.PickCave(cave):
                return f"{verb} {spoken(cave)}"
            case m.PlayCard(card, host, slot) if host is not None and slot:
                name = self._name(card, pile, self.cards.face(card, slot).species.id)
                return f"{verb} {name} on {host + 1} {_SIDES.get(slot, slot)}"
            case m.PlayCard(card) | m.TakeCard(card) | m.LayMoor(card) | m.PutInCave(card):
                return f"{verb} {self._name(card, pile)}"
            case m.Pay(some) | m.Discard(some) | m.Redraw(some):
                return f"{verb} {', '.join(self._name(card, pile) for card in pile if card in some)}".strip()
        return verb

    def _name(self, card: Card, pile: Pile, played: str | None = None) -> str:
        """One half's name if that is enough, else both, and then a number among the cards of that name."""
        both = sorted(dict.fromkeys(self._species(card)), key=lambda species: species != played)
        for species in (*([each] for each in both[: 1 if played else 2]), both):
            twins = self._showing(pile, species)
            if clear := len(self._unlike(twins)) == 1:
                break
        number = twins.index(card) + 1
        return "/".join(map(spoken, species)) + ("" if clear and number == 1 else f" #{number}")

    # Reading

    def meanings(self, words: Words, legal: Sequence[Command]) -> Iterator[Command]:
        words = tuple(
            "," if word in ("and", "+", "&") else word for word in without(words, "the", "with", "-")
        )
        caves = {cave.id: (cave.id, named(cave.name)) for cave in self.cards.caves.values()}
        if any(map(is_number, words)) and len(words) > 1:
            yield from map(m.PickCave, self.called(words, caves))
        for kind, rest in self.verbs(words, _VERBS):
            pile = self._pile(kind)
            if kind is m.PickCave:
                yield from map(m.PickCave, self.called(rest, caves))
            elif kind is m.PlayCard:
                yield from self._plays(without(rest, ","), pile)
            elif kind in _SOME_CARDS:
                yield from map(_SOME_CARDS[kind], self._sets(rest, pile))
            elif kind in _ONE_CARD:
                meant, left = self._cards(rest, pile)
                yield from () if left else map(_ONE_CARD[kind], self._unlike(list(meant)))
            elif not rest:
                yield kind()

    @cached_property
    def _all_species(self) -> dict[str, tuple[str, str]]:
        return {each.id: (each.id, named(each.name)) for each in self.cards.species.values()}

    def _cards(self, words: Words, pile: Pile) -> tuple[dict[Card, list[str]], Words]:
        """The cards that the first words name, each with the species that was named first, and the rest."""
        halves: list[list[str]] = []
        while ways := self.leading(words, self._all_species):
            found, words = ways[0]
            halves.append(found)
            if words[:1] != ("/",) or len(halves) == 2:
                break
            words = words[1:]
        if not halves:
            return {}, words

        def among(some: Sequence[Card]) -> list[Card]:
            return [card for card in some if all(set(half) & set(self._species(card)) for half in halves)]

        meant = among(pile)
        if words[:1] == ("#",):
            meant, words = [c for at, c in enumerate(meant, 1) if words[1:2] == (str(at),)], words[2:]
        elif not meant and len(halves[0]) == 1:
            # A card that is somewhere else, so that the rules can say so. The list of all cards is public.
            meant = among(self.hand + self.clearing) or among(list(self.cards.faces))[:1]
        return dict.fromkeys(meant, halves[0]), words

    def _sets(self, words: Words, pile: Pile) -> list[Pile]:
        sets: set[Pile] = {()}
        for _ in range(_MOST_NAMED):
            meant, words = self._cards(words, pile)
            sets = {
                tuple(sorted((*chosen, card)))
                for chosen in sets
                for card in self._unlike([each for each in meant if each not in chosen]) or list(meant)[:1]
            }
            words = words[words[:1] == (",",) :]
            if not words:
                return sorted(sets)
        return []

    def _plays(self, words: Words, pile: Pile) -> Iterator[Command]:
        meant, rest = self._cards(words, pile)
        for card in self._unlike(list(meant)):
            faces = self.cards.faces[card]
            if "whole" in faces and not rest:
                yield m.PlayCard(card)
                continue
            halves = [half for half, face in faces.items() if face.species.id in meant[card]]
            for host, places in self._hosts(without(rest, "on", "at", "of", "to")):
                for slot in self._slots(host, places, halves):
                    yield m.PlayCard(card, host, slot)

    def _hosts(self, words: Words) -> Iterator[tuple[int, list[str]]]:
        """The hosts that a number or a name fits, or all if there is neither, each with the places named."""
        places = [place for word in words for place in self.called((word,), _PLACES)]
        rest = tuple(word for word in words if not self.called((word,), _PLACES))
        if len(rest) == 1 and is_number(rest[0]):
            yield int(rest[0]) - 1, places
        elif not rest:
            yield from ((at, places) for at in range(len(self.forest) or 1))
        else:
            species = self.called(rest, self._all_species)
            yield from ((at, places) for at, host in enumerate(self.forest) if host.species in species)

    def _slots(self, index: int, places: list[str], halves: Sequence[str]) -> list[Slot]:
        """Only slots for the half that was named, so that `otter ... top` never plays the card's cuckoo."""
        slots = [
            slot
            for slot, half in HALF_FOR.items()
            if half in halves or "whole" in halves
            if places in ([], [half], _SIDES.get(slot, slot).split())
        ]
        if not 0 <= index < len(self.forest):
            return slots[:1]
        host = self.forest[index]
        there = [first_of_equals(host, slot) for slot in slots if slot in slots_of(self.cards, host)]
        return there or slots[:1]
