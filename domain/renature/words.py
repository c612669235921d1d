"""What players call the pieces. Ids and notation keep the plain names in components.py."""

from functools import cache

from domain.phrases import phrase_in, plural
from domain.renature.components import DOMINO, Animal, Domino, Plant, Space, at

ANIMAL: dict[Animal, str] = {
    # Translators: The board as text shows an animal's first three letters, so no two may begin alike.
    "butterfly": phrase_in("renature", "butterfly"),
    "badger": phrase_in("renature", "badger"),
    "bat": phrase_in("renature", "bat"),
    "frog": phrase_in("renature", "frog"),
    "hedgehog": phrase_in("renature", "hedgehog"),
    "owl": phrase_in("renature", "owl"),
    "snail": phrase_in("renature", "snail"),
    "squirrel": phrase_in("renature", "squirrel"),
    "turtle": phrase_in("renature", "turtle"),
    "woodpecker": phrase_in("renature", "woodpecker"),
}
PLANT: dict[tuple[Plant, bool], str] = {
    ("turf", False): phrase_in("renature", "turf"),
    ("bush", False): phrase_in("renature", "bush"),
    ("pine", False): phrase_in("renature", "pine"),
    ("oak", False): phrase_in("renature", "oak"),
    ("turf", True): phrase_in("renature", "neutral turf"),
    ("bush", True): phrase_in("renature", "neutral bush"),
    ("pine", True): phrase_in("renature", "neutral pine"),
    ("oak", True): phrase_in("renature", "neutral oak"),
}
"""By the plant, and whether it is neutral."""
PAIR: dict[Domino, str] = {
    halves: phrase_in("renature", "{one}-{other}", one=ANIMAL[one], other=ANIMAL[other])
    for halves, (one, other) in DOMINO.items()
}
"""A domino's name, whichever way round its animals come."""
# Translators: The colour, listed among the players' names.
NEUTRAL = phrase_in("renature", "neutral")


@cache
def an(thing: str) -> str:
    """An animal or a plant with its indefinite article."""
    if thing[0] in "aeiou":
        return phrase_in("renature", "an {thing}", thing=thing)
    return phrase_in("renature", "a {thing}", thing=thing)


def halves(animals: Domino, spaces: tuple[Space, Space]) -> dict[str, str]:
    """A laid domino, as a sentence's values."""
    (one, other), (first, second) = animals, spaces
    return {"one": ANIMAL[one], "first": at(first), "other": ANIMAL[other], "second": at(second)}


@cache
def n_clouds(n: int) -> str:
    return plural("{n} cloud", "{n} clouds", n)


@cache
def n_points(n: int) -> str:
    return plural("{n} point", "{n} points", n)
