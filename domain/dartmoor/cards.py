"""A card file compiled into the tables that play runs on.

Where cards may go is one integer a forest, its *room*. Bit 0 stands for a new host and is always set.
Each host then has one bit for each of `Cards.spots`. `room & face.mask` is where the face may go.
"""

from functools import reduce
from operator import or_
from typing import TypeAlias

from domain.dartmoor.components import HALF_FOR, HALVES_AT, CardFile, Effect, Half, Slot, Species
from domain.dartmoor.messages import Step
from domain.data import packaged
from domain.messages import Value
from domain.phrases import chained, named

Card: TypeAlias = str
NEW_HOST = 1


class Face(Value, frozen=True):
    half: Half
    species: Species
    symbol: str
    cost: int
    mask: int


class ShownFace(Value, frozen=True):
    half: Half
    species: str
    name: str
    symbol: str
    cost: int


class ShownCard(Value, frozen=True):
    id: str
    faces: tuple[ShownFace, ...]


class Cards:
    def __init__(self, file: CardFile) -> None:
        self.file = file
        self.hand_limit = file.constants.hand_limit
        self.clearing_limit = file.constants.clearing_limit
        self.winter_cards = file.constants.winter_cards
        self.removed = {int(players): count for players, count in file.constants.removed_cards.items()}
        self.species = {species.id: species for species in file.species}
        self.caves = {cave.id: cave for cave in file.caves}
        self.shared_tags = {species.sharing.tag for species in file.species if species.sharing}
        self.tree_tags = {
            tag for species in file.species if species.position == "tree" for tag in species.tags
        }

        self.kin = self._kin()
        """Species that the placement rules cannot tell apart, once placed, have the same number."""
        self.spots: list[tuple[Species, Slot]] = []
        """Each slot that a half may ask for, with one species standing for all that are placed alike."""
        self.rooms: dict[object, int] = {}
        """Remembers the room at each shape of host."""
        self._tagged_anywhere: dict[tuple[str, ...], int] = {}
        masks = self._masks()

        self.faces: dict[Card, dict[Half, Face]] = {}
        for card in file.deck:
            self.faces[card.id] = faces = {}
            for half in sorted(card.faces, key=card.layout.index):
                species = self.species[card.faces[half].species]
                mask = masks[species.id, half]
                faces[half] = Face(half, species, card.faces[half].symbol, species.cost or 0, mask)
        self.symbols = {card: {face.symbol for face in faces.values()} for card, faces in self.faces.items()}
        self.shown = {
            card: ShownCard(
                card,
                tuple(
                    ShownFace(f.half, f.species.id, f.species.name, f.symbol, f.cost) for f in faces.values()
                ),
            )
            for card, faces in self.faces.items()
        }
        self._titles: dict[Card, str] = {}
        dearest = max(species.cost or 0 for species in file.species)
        affordable = [
            {
                card: sum(f.mask for f in faces.values() if f.cost <= spare)
                for card, faces in self.faces.items()
            }
            for spare in range(dearest + 1)
        ]
        self.affordable = [affordable[max(0, min(size - 1, dearest))] for size in range(self.hand_limit + 1)]
        """By size of hand, then by card: the mask of the faces that can be paid for."""

    def _kin(self) -> dict[str, int]:
        numbers: dict[object, int] = {}
        telling = {"bird", *self.shared_tags}
        return {
            s.id: numbers.setdefault(
                (s.position == "moor", s.placement == "with_bird", s.sharing, frozenset(s.tags) & telling),
                len(numbers),
            )
            for s in self.file.species
        }

    def _masks(self) -> dict[tuple[str, Half], int]:
        alike: dict[object, int] = {}
        at_one_host: dict[tuple[str, Half], int] = {}
        for species in self.file.species:
            for half in HALVES_AT[species.position]:
                fit = half, species.placement, frozenset(species.tags) & self.shared_tags
                if fit not in alike:
                    slots = [slot for slot in HALF_FOR if HALF_FOR[slot] == half]
                    alike[fit] = (1 << len(slots)) - 1 << len(self.spots)
                    self.spots += [(species, slot) for slot in slots]
                at_one_host[species.id, half] = alike[fit]
        every_host = sum(2 << host * len(self.spots) for host in range(len(self.file.deck)))
        return {face: bits * every_host or NEW_HOST for face, bits in at_one_host.items()}

    def face(self, card: Card, slot: Slot | None) -> Face:
        return self.faces[card][HALF_FOR[slot] if slot else "whole"]

    def is_tree(self, card: Card) -> bool:
        return any(face.species.position == "tree" for face in self.faces[card].values())

    def tagged(self, card: Card, tags: tuple[str, ...]) -> int:
        """The mask of the card's faces that have one of the tags."""
        mask = 0
        for face in self.faces[card].values():
            for tag in face.species.tags:
                if tag in tags:
                    mask |= face.mask
        return mask

    def tagged_anywhere(self, tags: tuple[str, ...]) -> int:
        """The mask of all faces in the deck that have one of the tags."""
        if tags not in self._tagged_anywhere:
            self._tagged_anywhere[tags] = reduce(or_, [self.tagged(card, tags) for card in self.faces])
        return self._tagged_anywhere[tags]

    def earns_bonus(self, face: Face, paid: tuple[Card, ...]) -> bool:
        """Each card paid must show the face's symbol, on either half (R8)."""
        return face.species.bonus is not None and all(face.symbol in self.symbols[card] for card in paid)

    def effect(self, step: Step) -> Effect | None:
        if step.source is None:
            return None
        if step.part == "cave":
            return self.caves[step.source].effect
        return self.species[step.source].bonus if step.part == "bonus" else self.species[step.source].effect

    def source_name(self, source: str, part: str | None) -> str:
        return named(self.caves[source].name if part == "cave" else self.species[source].name)

    def title(self, card: Card) -> str:
        """`Cuckoo / Otter`: what players call the card."""
        if card not in self._titles:
            self._titles[card] = chained([named(face.name) for face in self.shown[card].faces], " / ")
        return self._titles[card]

    def name(self, card: Card) -> str:
        """`Cuckoo / Otter (D101)`, for refusing a command that gave the id. An unknown id is quoted."""
        if card not in self.shown:
            return repr(card[:40])
        return chained([self.title(card), f"({card})"])


STANDARD = Cards(packaged("domain.dartmoor", "cards.json", CardFile))
