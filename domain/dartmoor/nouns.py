"""What the things of the game are called. A translation gives each the forms that its sentences need."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.dartmoor import components as c
from domain.dartmoor.cards import Cards
from domain.dartmoor.state import Host
from domain.phrases import all_of, named, one_of, phrase, phrase_in, plural, quantity


class Kind(NamedTuple):
    label: str
    """As a card lists it."""
    one: str
    many: str
    each: str


_TAGS = {
    "tree": Kind(
        # Translators: a card type's form for "of" is plural, as in "species of trees".
        phrase_in("card type", "tree"),
        phrase_in("dartmoor", "tree"),
        phrase_in("dartmoor", "trees"),
        phrase("each tree"),
    ),
    "shrub": Kind(
        phrase_in("card type", "shrub"),
        phrase_in("dartmoor", "shrub"),
        phrase_in("dartmoor", "shrubs"),
        phrase("each shrub"),
    ),
    "moor": Kind(
        phrase_in("card type", "moor"),
        phrase_in("dartmoor", "moor"),
        phrase_in("dartmoor", "moors"),
        phrase("each moor"),
    ),
    "bird": Kind(
        phrase_in("card type", "bird"),
        phrase_in("dartmoor", "bird"),
        phrase_in("dartmoor", "birds"),
        phrase("each bird"),
    ),
    "insect": Kind(
        phrase_in("card type", "insect"),
        phrase_in("dartmoor", "insect"),
        phrase_in("dartmoor", "insects"),
        phrase("each insect"),
    ),
    "dragonfly": Kind(
        phrase_in("card type", "dragonfly"),
        phrase_in("dartmoor", "dragonfly"),
        phrase_in("dartmoor", "dragonflies"),
        phrase("each dragonfly"),
    ),
    "plant": Kind(
        phrase_in("card type", "plant"),
        phrase_in("dartmoor", "plant"),
        phrase_in("dartmoor", "plants"),
        phrase("each plant"),
    ),
    "amphibian": Kind(
        phrase_in("card type", "amphibian"),
        phrase_in("dartmoor", "amphibian"),
        phrase_in("dartmoor", "amphibians"),
        phrase("each amphibian"),
    ),
    "pawed": Kind(
        phrase_in("card type", "pawed"),
        phrase_in("dartmoor", "pawed animal"),
        phrase_in("dartmoor", "pawed animals"),
        phrase("each pawed animal"),
    ),
    "mouse": Kind(
        phrase_in("card type", "mouse"),
        phrase_in("dartmoor", "mouse"),
        phrase_in("dartmoor", "mice"),
        phrase("each mouse"),
    ),
    "rabbit": Kind(
        phrase_in("card type", "rabbit"),
        phrase_in("dartmoor", "rabbit"),
        phrase_in("dartmoor", "rabbits"),
        phrase("each rabbit"),
    ),
    "bat": Kind(
        phrase_in("card type", "bat"),
        phrase_in("dartmoor", "bat"),
        phrase_in("dartmoor", "bats"),
        phrase("each bat"),
    ),
    "hoofed": Kind(
        phrase_in("card type", "hoofed"),
        phrase_in("dartmoor", "hoofed animal"),
        phrase_in("dartmoor", "hoofed animals"),
        phrase("each hoofed animal"),
    ),
}
_SYMBOLS = {
    "ash": phrase_in("tree symbol", "ash"),
    "black_alder": phrase_in("tree symbol", "black alder"),
    "crab_apple": phrase_in("tree symbol", "crab apple"),
    "goat_willow": phrase_in("tree symbol", "goat willow"),
    "moor_birch": phrase_in("tree symbol", "moor birch"),
    "sessile_oak": phrase_in("tree symbol", "sessile oak"),
}
SLOT_NAMES: dict[str, str] = {
    "top": phrase_in("slot", "top"),
    "bottom": phrase_in("slot", "bottom"),
    "left": phrase_in("slot", "left"),
    "right": phrase_in("slot", "right"),
    "top1": phrase_in("slot", "top left"),
    "top2": phrase_in("slot", "top right"),
    "bottom1": phrase_in("slot", "bottom left"),
    "bottom2": phrase_in("slot", "bottom right"),
}
SLOT_IDS = SLOT_NAMES | {
    "top1": phrase_in("slot", "top1"),
    "top2": phrase_in("slot", "top2"),
    "bottom1": phrase_in("slot", "bottom1"),
    "bottom2": phrase_in("slot", "bottom2"),
}
"""For refusals, which in English call a slot what the command called it."""
_PLACES = {
    "top": phrase("on top of {host}"),
    "bottom": phrase("below {host}"),
    "left": phrase("to the left of {host}"),
    "right": phrase("to the right of {host}"),
    "top1": phrase("at the top left of {host}"),
    "top2": phrase("at the top right of {host}"),
    "bottom1": phrase("at the bottom left of {host}"),
    "bottom2": phrase("at the bottom right of {host}"),
}
FROM = {
    "hand": phrase_in("dartmoor", "from the hand"),
    "deck": phrase_in("dartmoor", "from the deck"),
    "clearing": phrase_in("dartmoor", "from the clearing"),
}


def spoken(id: str) -> str:
    return id.replace("_", " ")


def tag_words(tag: str) -> Kind:
    """A tag from a user's card file stays as it is."""
    if tag in _TAGS:
        return _TAGS[tag]
    label = spoken(tag)
    return Kind(
        label,
        phrase("{tag} card", tag=label),
        phrase("{tag} cards", tag=label),
        phrase("each {tag} card", tag=label),
    )


def noun(tag: str, many: bool = False) -> str:
    """What a card with the tag is called."""
    return tag_words(tag).many if many else tag_words(tag).one


def symbol_name(symbol: str) -> str:
    return _SYMBOLS.get(symbol) or spoken(symbol)


def ordinal(number: int) -> str:
    """Other languages get the bare number, as their ordinals would have to agree with the noun."""
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return quantity(f"{number}{ending}", number)


def other_cards(n: int) -> str:
    return plural("{n} other card", "{n} other cards", n)


def the(name: str) -> str:
    return phrase_in("dartmoor", "the {name}", name=name)


def nth(number: int, name: str) -> str:
    # Translators: "2nd Ash". You get the bare number.
    return phrase_in("dartmoor", "{n} {name}", n=ordinal(number), name=name)


def host_name(cards: Cards, hosts: Sequence[Host], index: int) -> str:
    """`Ash`, or `2nd Ash` in a forest with several."""
    name = named(cards.species[hosts[index].species].name)
    twins = [at for at, host in enumerate(hosts) if host.species == hosts[index].species]
    return nth(twins.index(index) + 1, name) if len(twins) > 1 else name


def place(slot: c.Slot, host: str) -> str:
    return _PLACES[slot].format(host=host)


def count_words(count: c.Count) -> Kind:
    """What a scoring rule counts. The label is the short name that a card has room for."""
    tag, symbol = tag_words(count.tag or ""), symbol_name(count.symbol or "")
    match count.of:
        case "tag":
            return tag
        case "species_with_tag":
            one = phrase_in("one", "{tag} species", tag=tag.label)
            many = phrase_in("many", "{tag} species", tag=tag.label)
            return Kind(one, one, many, phrase("each {tag} species", tag=tag.label))
        case "symbol":
            return Kind(
                phrase("{symbol} symbol", symbol=symbol),
                phrase("card with the {symbol} symbol", symbol=symbol),
                phrase("cards with the {symbol} symbol", symbol=symbol),
                phrase("each card with the {symbol} symbol", symbol=symbol),
            )
        case "own_symbol":
            return Kind(
                phrase("same symbol"),
                phrase("card with the same tree symbol"),
                phrase("cards with the same tree symbol"),
                phrase("each card with the same tree symbol"),
            )
        case "bottom_cards":
            return Kind(
                phrase("bottom card"),
                phrase("card in a bottom slot"),
                phrase("cards in a bottom slot"),
                phrase("each card in a bottom slot"),
            )
    return Kind(
        phrase("cave card"),
        phrase("card in the cave"),
        phrase("cards in the cave"),
        phrase("each card in the cave"),
    )


@lru_cache(maxsize=512)
def counts_text(counts: tuple[c.Count, ...], many: bool = False) -> str:
    """What is counted."""
    words = list(map(count_words, counts))
    return all_of(each.many for each in words) if many else one_of(each.one for each in words)
