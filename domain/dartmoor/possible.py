"""Whether typed forests could have come about in a game."""

from collections import Counter
from collections.abc import Sequence

from domain.dartmoor.cards import Cards
from domain.dartmoor.components import HALF_FOR, HALVES_AT, UNIVERSAL_MOOR
from domain.dartmoor.forest import obstacle, refusal, residents
from domain.dartmoor.score import Holding
from domain.dartmoor.state import Dweller, Host
from domain.messages import RuleBroken

_LAYOUTS = {"top": "top_bottom", "bottom": "top_bottom", "side": "left_right"}
_GOES = {"top": "in a top slot", "bottom": "in a bottom slot", "side": "in a left or right slot"}


def impossible(place: str, fault: str, ruling: str | None = None) -> RuleBroken:
    return RuleBroken("impossible_forest", f"{place}: {fault}", ruling)


def check_forest(cards: Cards, hosts: Sequence[Host], place: str) -> None:
    for number, host in enumerate(hosts, 1):
        species = cards.species[host.species]
        if species.position in _GOES:
            fault = f"the {species.name} is no tree, shrub or moor: it goes {_GOES[species.position]} of one."
            raise impossible(f"{place}, host {number}", fault)
        _check_dwellers(cards, host, place, f"host {number}")
    _check_symbols(cards, hosts, place)


def _check_dwellers(cards: Cards, host: Host, place: str, which: str) -> None:
    """Plays them one by one, in the order that suits them best, as they may be typed in any order."""

    def can_join(dweller: Dweller) -> bool:
        species = cards.species[dweller.species]
        return species.placement == "with_bird" or not cards.shared_tags.isdisjoint(species.tags)

    so_far = Host(None, host.species, None)
    for dweller in sorted(host.dwellers, key=can_join):
        species = cards.species[dweller.species]
        if HALF_FOR[dweller.slot] not in HALVES_AT[species.position]:
            goes = _GOES.get(species.position, "in the forest as a host")
            fault = f"the {species.name} cannot be in the {dweller.slot} slot: it goes {goes}."
            raise impossible(f"{place}, {which}", fault)
        if code := obstacle(cards, so_far, species, dweller.slot):
            broken = refusal(cards, code, so_far, which, species, dweller.slot)
            raise impossible(place, "t" + broken.sentence[1:], broken.ruling)
        so_far = Host(None, host.species, None, (*so_far.dwellers, dweller))


def _check_symbols(cards: Cards, hosts: Sequence[Host], place: str) -> None:
    """Symbols may be left out, unless some card of the forest counts them."""
    counting = [
        species
        for species in (cards.species[face.species] for face in residents(hosts))
        if any(count.of in ("symbol", "own_symbol") for count in getattr(species.scoring, "count", ()))
    ]
    for number, host in enumerate(hosts if counting else (), 1):
        for face in residents([host]):
            if face.symbol is None and face.species != UNIVERSAL_MOOR:
                name, counter = cards.species[face.species].name, counting[0].name
                fault = f'the {name} needs its "symbol", because the {counter} counts tree symbols.'
                raise RuleBroken("bad_table", f"{place}, host {number}: {fault}")


def check_copies(cards: Cards, table: Sequence[Holding]) -> None:
    copies = Counter(face.species for player in table for face in residents(player.hosts))
    for id, count in copies.items():
        species = cards.species[id]
        if count > species.copies and id != UNIVERSAL_MOOR:
            fault = f"it has {count} copies of the {species.name}, but the game has only {species.copies}."
            raise impossible("The table", fault)
    for cave, count in Counter(player.cave for player in table).items():
        if cave and count > 1:
            raise impossible(
                "The table", f"{count} forests have {cards.caves[cave].name}, but there is only one."
            )
    printed = Counter[str](card.layout for card in cards.file.deck)
    for layout, count in Counter(
        _LAYOUTS.get(cards.species[id].position) for id in copies.elements()
    ).items():
        if layout and count > printed[layout]:
            fault = (
                f"it has {count} {layout.replace('_', '/')} cards, but the game has only {printed[layout]}."
            )
            raise impossible("The table", fault)
    total = copies.total() + sum(len(player.cave_cards) for player in table)
    if total > len(cards.faces):
        fault = f"its forests and caves hold {total} cards, but the game has only {len(cards.faces)}."
        raise impossible("The table", fault)
