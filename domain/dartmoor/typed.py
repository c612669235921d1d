"""Reads the forests of a real table, typed in as JSON."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from domain.dartmoor.cards import Cards
from domain.dartmoor.components import HALF_FOR, UNIVERSAL_MOOR, Slot, Species
from domain.dartmoor.possible import check_copies, check_forest, impossible
from domain.dartmoor.score import Holding
from domain.dartmoor.spelling import Lexicon, plain, printable, quoted
from domain.dartmoor.state import Dweller, Host
from domain.messages import RuleBroken

_FOREST_KEYS = Lexicon(["name", "cave", "cave_cards", "hosts"])
_HOST_KEYS = Lexicon(["species", "symbol", "slots"])
_DWELLER_KEYS = Lexicon(["species", "symbol"])
_SLOTS = Lexicon(list(HALF_FOR))
_SLOT_BY_ID: dict[str, Slot] = {slot: slot for slot in HALF_FOR}


class TypedForest(NamedTuple):
    name: str
    holding: Holding


def read_table(cards: Cards, data: object) -> list[TypedForest]:
    """The forests, or `RuleBroken` naming the place that is misshapen or impossible."""
    reader, typed = _Reader(cards), _forests_in(data)
    most = cards.file.constants.players_max
    if not 1 <= len(typed) <= most:
        raise impossible("The table", f"it has {len(typed)} forests, but a game has 1 to {most} to score.")
    forests = [reader.forest(entry, number) for number, entry in enumerate(typed, 1)]
    check_copies(cards, [forest.holding for forest in forests])
    return forests


def _misshapen(place: str, fault: str) -> RuleBroken:
    return RuleBroken("bad_table", f"{place}: {fault}")


def _forests_in(data: object) -> list[Any]:
    keys = {plain(key): value for key, value in data.items()} if isinstance(data, dict) else {}
    forests = data if isinstance(data, list) else keys.get("forests")
    if isinstance(forests, list):
        return forests
    if "examples" in keys:
        raise _misshapen("The file", 'it holds several examples. Give one of them, with its own "forests".')
    raise _misshapen("The file", 'it needs "forests": a list with an entry for each player.')


def _fields(value: object, keys: Lexicon, place: str) -> dict[str, Any]:
    """Remarks under other keys are let through, but not a key that may hold cards or be a slip."""
    if not isinstance(value, dict):
        raise _misshapen(place, f"this must be an object, not {quoted(value)}.")
    fields = {}
    for typed, item in value.items():
        key = keys.find(typed)
        if key in fields:
            raise _misshapen(place, f'"{key}" is given twice.')
        if key:
            fields[key] = item
        elif _SLOTS.find(typed):
            raise _misshapen(place, f'{quoted(typed)} belongs inside a host\'s "slots".')
        elif isinstance(item, dict | list) or keys.near(typed, 0.7):
            raise _misshapen(place, f"there is no key {quoted(typed)}. {keys.hint(typed)}")
    return fields


def _word(value: object, words: Lexicon, what: str, place: str) -> str:
    if not isinstance(value, str):
        raise _misshapen(place, f"the {what} must be given by its name, not as {quoted(value)}.")
    found = words.find(value)
    if found is None:
        raise _misshapen(place, f"there is no {what} {quoted(value)}. {words.hint(value)}")
    return found


def _several(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


class _Reader:
    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.species = Lexicon({id: species.name for id, species in cards.species.items()})
        self.symbols = Lexicon(cards.file.symbols)
        self.caves = Lexicon(list(cards.caves))
        self.faces = 0

    def forest(self, value: object, number: int) -> TypedForest:
        place = f"Forest {number}"
        fields = _fields(value, _FOREST_KEYS, place)
        if not isinstance(fields.get("hosts"), list):
            raise _misshapen(place, 'it needs "hosts": a list of its trees, shrubs and moors.')
        hosts = tuple(self.host(host, f"{place}, host {n}") for n, host in enumerate(fields["hosts"], 1))
        check_forest(self.cards, hosts, place)
        holding = Holding(hosts, self.cave(fields.get("cave"), place), ("",) * self.cave_cards(fields, place))
        name = fields.get("name")
        return TypedForest(printable(name) if isinstance(name, str) and name.strip() else place, holding)

    def cave(self, value: object, place: str) -> str | None:
        if value is None:
            return None
        by_number = self.caves.find(f"cave {value}") if str(value).strip().isdecimal() else None
        return by_number or _word(str(value) if type(value) is int else value, self.caves, "cave", place)

    def cave_cards(self, fields: dict[str, Any], place: str) -> int:
        value, most = fields.get("cave_cards"), len(self.cards.faces)
        numbers = {spelt: n for n in range(most + 1) for spelt in (str(n), f"{n}.0")}
        count = 0 if value is None else numbers.get(str(value).strip())
        if count is None:
            raise _misshapen(place, f'"cave_cards" must be a number from 0 to {most}, not {quoted(value)}.')
        return count

    def host(self, value: object, place: str) -> Host:
        fields = _fields({"species": value} if isinstance(value, str) else value, _HOST_KEYS, place)
        species, symbol = self.face(fields, place)
        slots = fields.get("slots") or {}
        if not isinstance(slots, dict):
            raise _misshapen(
                place, f'"slots" must be an object with a key for each slot, not {quoted(slots)}.'
            )
        return Host(None, species.id, symbol, tuple(self.dwellers(slots, place)))

    def dwellers(self, slots: dict[str, Any], place: str) -> Iterator[Dweller]:
        for typed, there in slots.items():
            slot = _SLOT_BY_ID[_word(typed, _SLOTS, "slot", place)]
            for value in _several(there):
                entry, at = {"species": value} if isinstance(value, str) else value, f"{place}, {slot}"
                species, symbol = self.face(_fields(entry, _DWELLER_KEYS, at), at)
                yield Dweller("", species.id, symbol, slot)

    def face(self, fields: dict[str, Any], place: str) -> tuple[Species, str | None]:
        self.faces += 1
        if self.faces > len(self.cards.faces):
            raise impossible(place, f"this is card {self.faces} on the table, more than the game has.")
        if "species" not in fields:
            raise _misshapen(place, 'it needs a "species".')
        species = self.cards.species[_word(fields["species"], self.species, "species", place)]
        if fields.get("symbol") in (None, ""):
            # A tree bears its own symbol.
            return species, species.id if species.id in self.symbols.names else None
        if species.id == UNIVERSAL_MOOR:
            raise impossible(place, "a universal moor has no tree symbol.", "R34")
        return species, _word(fields["symbol"], self.symbols, "tree symbol", place)
