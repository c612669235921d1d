"""Where a card may go in a forest, and the forest once it is there."""

from collections.abc import Iterable
from functools import lru_cache

from domain.dartmoor.cards import Cards
from domain.dartmoor.components import HALF_FOR, MOOR_SLOTS, TREE_SLOTS, Slot, Species
from domain.dartmoor.nouns import SLOT_IDS
from domain.dartmoor.state import Dweller, Forest, Host
from domain.messages import RuleBroken
from domain.phrases import all_of, named, phrase
from domain.ruleset import with_item

_TWIN: dict[Slot, Slot] = {"top2": "top1", "bottom2": "bottom1"}
_SHARING_AT = {"left": "join_at_sides", "right": "join_at_sides", "top": "stack_on_top"}


def slots_of(cards: Cards, host: Host) -> tuple[Slot, ...]:
    return MOOR_SLOTS if cards.species[host.species].position == "moor" else TREE_SLOTS


def obstacle(cards: Cards, host: Host, species: Species, slot: Slot) -> str | None:
    """The code of the rule that keeps the species out of the slot, if one does."""
    slots = slots_of(cards, host)
    if slot not in slots:
        return "no_such_slot"
    if species.placement == "moor_only" and slots is not MOOR_SLOTS:
        return "needs_a_moor"
    there = [cards.species[dweller.species] for dweller in host.dwellers if dweller.slot == slot]
    if species.placement == "with_bird":
        if slot != "top" or not any("bird" in other.tags for other in there):
            return "needs_a_bird"
        return "one_cuckoo" if any(other.placement == "with_bird" for other in there) else None
    return None if not there or sharer(cards, host, species, slot) else "slot_taken"


def sharer(cards: Cards, host: Host, species: Species, slot: Slot) -> Species | None:
    """The card at this host that lets the species into an occupied slot, if one does."""
    there = [cards.species[dweller.species] for dweller in host.dwellers if dweller.slot == slot]
    wanted = _SHARING_AT.get(HALF_FOR[slot])
    for resident in (host.species, *[dweller.species for dweller in host.dwellers]):
        sharing = cards.species[resident].sharing
        shares = sharing and sharing.kind == wanted and sharing.tag in species.tags
        if sharing and shares and (wanted == "join_at_sides" or all(sharing.tag in o.tags for o in there)):
            return cards.species[resident]
    return None


def refusal(cards: Cards, code: str, host: Host, place: str, species: Species, slot: Slot) -> RuleBroken:
    """An obstacle in words. `place` says which host this is."""
    there = all_of(named(cards.species[it.species].name) for it in host.dwellers if it.slot == slot)
    reason, ruling = {
        "no_such_slot": (
            phrase("its slots are {slots}", slots=all_of(map(SLOT_IDS.get, slots_of(cards, host)))),
            "R7",
        ),
        "needs_a_moor": (phrase("it lives only on moors"), "R7"),
        "needs_a_bird": (phrase("it must join a bird on top of a tree or shrub"), "R28"),
        "one_cuckoo": (
            phrase("that slot holds {cards}, and a nest takes only one such guest", cards=there),
            "R28",
        ),
        "slot_taken": (
            phrase("that slot holds {cards}", cards=there),
            {"join_at_sides": "R26", "stack_on_top": "R27"}.get(_SHARING_AT.get(HALF_FOR[slot], ""), "R7"),
        ),
    }[code]
    sentence = phrase(
        "The {species} cannot go to the {slot} slot of the {host} ({which}): {reason}.",
        species=named(species.name),
        slot=SLOT_IDS[slot],
        host=named(cards.species[host.species].name),
        which=place,
        reason=reason,
    )
    return RuleBroken(code, sentence, ruling)


def first_of_equals(host: Host, slot: Slot) -> Slot:
    """Of a moor's two empty top slots, or bottom slots, the first is used (R29)."""
    twin = _TWIN.get(slot)
    return twin if twin and all(dweller.slot not in (slot, twin) for dweller in host.dwellers) else slot


def _room_at(cards: Cards, host: Host) -> int:
    kin = cards.kin
    shape = kin[host.species], frozenset([(dweller.slot, kin[dweller.species]) for dweller in host.dwellers])
    room = cards.rooms.get(shape)
    if room is None:
        room = cards.rooms[shape] = sum(
            1 << bit
            for bit, (species, slot) in enumerate(cards.spots)
            if first_of_equals(host, slot) == slot and not obstacle(cards, host, species, slot)
        )
    return room


def _permanents(cards: Cards, forest: Forest, species: str) -> tuple[tuple[str, str], ...]:
    permanent = cards.species[species].permanent
    return tuple(sorted([*forest.permanents, (permanent.tag, species)])) if permanent else forest.permanents


def with_host(cards: Cards, forest: Forest, host: Host) -> Forest:
    room = forest.room | _room_at(cards, host) << 1 + len(forest.hosts) * len(cards.spots)
    return Forest((*forest.hosts, host), room, _permanents(cards, forest, host.species))


def with_dweller(cards: Cards, forest: Forest, index: int, dweller: Dweller) -> Forest:
    old = forest.hosts[index]
    host = Host(old.card, old.species, old.symbol, (*old.dwellers, dweller), old.face_down_from)
    width = len(cards.spots)
    shift = 1 + index * width
    changed = (forest.room >> shift & (1 << width) - 1) ^ _room_at(cards, host)
    hosts = with_item(forest.hosts, index, host)
    return Forest(hosts, forest.room ^ changed << shift, _permanents(cards, forest, dweller.species))


# A search guesses many times from one view.
@lru_cache(maxsize=64)
def grown(cards: Cards, hosts: tuple[Host, ...]) -> Forest:
    forest = Forest()
    for host in hosts:
        forest = with_host(cards, forest, host)
        for dweller in host.dwellers:
            forest = Forest(forest.hosts, forest.room, _permanents(cards, forest, dweller.species))
    return forest


def residents(hosts: Iterable[Host]) -> list[Host | Dweller]:
    """Every visible face."""
    faces: list[Host | Dweller] = []
    for host in hosts:
        faces.append(host)
        faces += host.dwellers
    return faces


def count_tag(cards: Cards, forest: Forest, tag: str) -> int:
    return sum([tag in cards.species[face.species].tags for face in residents(forest.hosts)])
