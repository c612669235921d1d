"""The card file as the bots see it: what each face counts as, and what it counts."""

from collections import Counter, defaultdict
from functools import lru_cache

from domain.dartmoor import components as c
from domain.dartmoor.cards import Cards
from domain.dartmoor.forest import residents
from domain.dartmoor.state import Forest

Key = str
"""Something that cards count, such as `tag:bird`."""
BOTTOM, CAVE = "bottom_cards", "cave_cards"


def key_of(count: c.Count, own_symbol: str | None) -> Key:
    if count.of in ("symbol", "own_symbol"):
        return f"symbol:{count.symbol or own_symbol}"
    return f"{count.of}:{count.tag}" if count.tag else count.of


class Profile:
    """One species with one symbol: what it counts as, and what it counts."""

    __slots__ = ("copy", "counts", "keys", "kinds", "rule", "species")

    def __init__(self, species: c.Species, symbol: str | None) -> None:
        self.species = species
        self.rule = species.scoring
        self.copy = f"species:{species.id}"
        self.keys = [self.copy, f"symbol:{symbol}", *[f"tag:{tag}" for tag in species.tags]]
        if species.position == "bottom":
            self.keys.append(BOTTOM)
        self.kinds = [f"species_with_tag:{tag}" for tag in species.tags]
        """These count only for the first of the species."""
        self.counts = [key_of(count, symbol) for count in getattr(self.rule, "count", ())]


class Deck:
    """What a card file offers, for each face played from it."""

    def __init__(self, cards: Cards) -> None:
        self.profiles = {
            (species.id, symbol): Profile(species, symbol)
            for species in cards.file.species
            for symbol in (*cards.file.symbols, None)
        }
        self.faces = {
            card: [(face, self.profiles[face.species.id, face.symbol]) for face in faces.values()]
            for card, faces in cards.faces.items()
        }
        self.keys = {
            card: tuple(dict.fromkeys([key for _, profile in faces for key in profile.keys + profile.kinds]))
            for card, faces in self.faces.items()
        }
        printed = [profile for faces in self.faces.values() for _, profile in faces]
        supply: Counter[Key] = Counter({CAVE: len(printed) // 5})
        demand: Counter[Key] = Counter()
        for profile in printed:
            supply.update(profile.keys + profile.kinds)
            if isinstance(profile.rule, c.Per):
                demand.update(dict.fromkeys(profile.counts, profile.rule.points))
        self.supply = {key: count / len(printed) for key, count in supply.items()}
        self.demand = {key: points / len(printed) for key, points in demand.items()}


deck_of = lru_cache(maxsize=8)(Deck)


def tally(deck: Deck, forest: Forest, cave_cards: int) -> tuple[defaultdict[Key, int], Counter[Profile]]:
    have: defaultdict[Key, int] = defaultdict(int, {CAVE: cave_cards})
    faces = Counter([deck.profiles[face.species, face.symbol] for face in residents(forest.hosts)])
    for profile, copies in faces.items():
        if not have[profile.copy]:
            for key in profile.kinds:
                have[key] += 1
        for key in profile.keys:
            have[key] += copies
    return have, faces
