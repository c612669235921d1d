"""Checks a card file, so that any file that passes gives a game that can be played to its end."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from domain.dartmoor.breadth import breadth_faults
from domain.dartmoor.components import (
    HALVES_AT,
    UNIVERSAL_MOOR,
    WINTER,
    CardFile,
    Cave,
    CopiesTable,
    Count,
    DistinctSets,
    DoubleBelow,
    DrawAndKeep,
    DrawThenDiscard,
    Nothing,
    PrintedCard,
    Species,
    Tiers,
)
from domain.messages import RuleBroken
from domain.words import listed

# Each sharing rule doubles the kinds of slot that `Cards` tabulates.
MOST_SHARED_TAGS = 3


def checked(data: object) -> CardFile:
    try:
        file = msgspec.convert(data, CardFile)
        msgspec.json.encode(file)  # A lone surrogate in a note could be neither logged nor served.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _refusal(f"{_entry_at(data, str(error))}{str(error)[:300]}") from None
    for fault in _faults(file):
        raise _refusal(fault)
    return file


def _refusal(fault: str) -> RuleBroken:
    shown = "".join(letter if letter.isprintable() else "?" for letter in fault)
    return RuleBroken("bad_cards", f"The card file is faulty: {shown}.")


def _entry_at(data: object, error: str) -> str:
    """The id of the entry that a validation error gives only by its index."""
    if (path := re.search(r"`\$\.(species|caves|deck)\[(\d+)\][^`]*`$", error)) and isinstance(data, dict):
        entry = data[path[1]][int(path[2])]
        if isinstance(entry, dict) and isinstance(entry.get("id"), str):
            return f"{entry['id'][:40]}: "
    return ""


def _faults(file: CardFile) -> Iterator[str]:
    for what, ids in (
        ("symbol", file.symbols),
        ("tag", file.tags),
        ("species", [species.id for species in file.species]),
        ("cave", [cave.id for cave in file.caves]),
        ("card", [card.id for card in file.deck]),
    ):
        yield from (f"the {what} {id} is listed {n} times" for id, n in Counter(ids).items() if n > 1)
    by_id = {species.id: species for species in file.species}
    back = by_id.get(UNIVERSAL_MOOR)
    if not back or back.position != "moor":
        yield f"the species {UNIVERSAL_MOOR} must be there, with the position moor"
    elif (
        back.copies
        or back.effect
        or back.bonus
        or back.permanent
        or back.sharing
        or back.scoring != Nothing()
    ):
        yield f"species {UNIVERSAL_MOOR}: the back of a card has no copies, effects, sharing or points"
    for card in file.deck:
        yield from _about(f"card {card.id}", _card_faults(file, card, by_id))
    printed = Counter(face.species for card in file.deck for face in card.faces.values())
    for species in file.species:
        yield from _about(f"species {species.id}", _species_faults(file, species, printed[species.id]))
        yield from _about(f"species {species.id}", _scoring_faults(file, species))
    for cave in file.caves:
        yield from _about(f"cave {cave.id}", _cave_faults(file, cave))
    if len({species.sharing.tag for species in file.species if species.sharing}) > MOST_SHARED_TAGS:
        yield f"at most {MOST_SHARED_TAGS} different tags may share slots"
    yield from _about("constants", _constants_faults(file))
    yield from breadth_faults(file)


def _about(entry: str, faults: Iterable[str]) -> Iterator[str]:
    return (f"{entry}: {fault}" for fault in faults)


def _constants_faults(file: CardFile) -> Iterator[str]:
    constants = file.constants
    if constants.starting_hand > constants.hand_limit:
        yield "starting_hand is above hand_limit"
    if len(constants.removed_cards) < 4:
        yield "removed_cards needs a number for each of 2, 3, 4 and 5 players"
    for players, removed in constants.removed_cards.items():
        left = max(len(file.deck) - removed, 0)
        if left - left // 3 < int(players) * constants.starting_hand:
            yield f"{left} cards are too few to deal to {players} players before winter"


def _card_faults(file: CardFile, card: PrintedCard, by_id: dict[str, Species]) -> Iterator[str]:
    if card.id == WINTER:
        yield "that id is kept for the winter cards"
    if set(card.faces) != set(halves := card.layout.split("_")):
        yield f"its layout needs the faces {listed(halves)}, but it has {listed(card.faces)}"
    for half, face in card.faces.items():
        if face.symbol not in file.symbols:
            yield f"the symbol {face.symbol} is not in `symbols`"
        if face.species not in by_id:
            yield f"the species {face.species} is not in `species`"
        elif half not in HALVES_AT[position := by_id[face.species].position]:
            yield f"{face.species} has the position {position}, so it cannot be a {half} face"


def _species_faults(file: CardFile, species: Species, printed: int) -> Iterator[str]:
    if not species.name.isprintable():
        yield "its name holds a character that cannot be printed"
    if species.id == "cave":
        yield "that id is kept for the cave's points"
    if species.copies != printed:
        yield f"`copies` is {species.copies}, but the deck shows it {printed} times"
    if species.cost is None and species.id != UNIVERSAL_MOOR:
        yield "it needs a cost"
    if len(set(species.tags)) < len(species.tags):
        yield "it has a tag twice"
    allowed = {"moor_only": ("top", "bottom"), "with_bird": ("top",)}.get(species.placement)
    if allowed and species.position not in allowed:
        yield f"the placement {species.placement} needs the position {listed(allowed, 'or')}"
    parts = (species, species.effect, species.bonus, species.permanent, species.sharing, species.scoring)
    yield from _unknown_tags(file, *parts)


def _scoring_faults(file: CardFile, species: Species) -> Iterator[str]:
    counts: tuple[Count, ...] = getattr(species.scoring, "count", ())
    for count in counts:
        needs = {"tag": ["tag"], "species_with_tag": ["tag"], "symbol": ["symbol"]}.get(count.of, [])
        if [field for field in ("tag", "symbol") if getattr(count, field)] != needs:
            yield f"a count of {count.of} takes {listed(needs)} besides `of`"
        if count.symbol and count.symbol not in file.symbols:
            yield f"the symbol {count.symbol} is not in `symbols`"
    yield from _unknown_tags(file, *counts)
    match species.scoring:
        case Tiers(_, steps) if (mins := [step.min for step in steps]) != sorted({0, *mins}):
            yield "its steps must begin at min 0 and rise"
        case CopiesTable(table) if len(table) <= species.copies:
            yield f"its table needs an entry for each of 0 to {species.copies} copies"
        case DistinctSets(tag, table):
            kin = [other for other in file.species if tag in other.tags]
            if species not in kin or any(other.scoring != species.scoring for other in kin):
                yield f"it must have the tag {tag}, and all species with that tag must score alike"
            if tag == "cave" or any(other.id == tag for other in file.species):
                yield f"its sets are scored under the name {tag}, which is taken"
            if len(table) <= len(kin):
                yield f"its table needs an entry for each of 0 to {len(kin)} species"
        case DoubleBelow(tag):
            for other in file.species:
                if tag in other.tags and isinstance(other.scoring, CopiesTable | DistinctSets):
                    yield f"it cannot double {other.id}, whose cards score together"


def _cave_faults(file: CardFile, cave: Cave) -> Iterator[str]:
    if not cave.name.isprintable():
        yield "its name holds a character that cannot be printed"
    yield from _unknown_tags(file, cave.effect)
    room = file.constants.hand_limit - file.constants.starting_hand
    if isinstance(cave.effect, DrawAndKeep | DrawThenDiscard) and cave.effect.n > room:
        yield f"it draws {cave.effect.n} cards, but a starting hand has room for {max(room, 0)}"
    if isinstance(cave.effect, DrawAndKeep) and cave.effect.keep >= cave.effect.n:
        yield "it must keep fewer cards than it draws"


def _unknown_tags(file: CardFile, *parts: object) -> Iterator[str]:
    for part in parts:
        for tag in (*getattr(part, "tags", ()), getattr(part, "tag", None)):
            if tag and tag not in file.tags:
                yield f"the tag {tag} is not in `tags`"
