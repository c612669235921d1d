"""Dominoes, plants and clouds. The board and its tokens are in board.py."""

from itertools import combinations_with_replacement
from typing import Literal, TypeAlias, get_args

from domain.data import packaged
from domain.messages import Value

Animal: TypeAlias = Literal[
    "butterfly", "badger", "bat", "frog", "hedgehog", "owl", "snail", "squirrel", "turtle", "woodpecker"
]
Plant: TypeAlias = Literal["turf", "bush", "pine", "oak"]
Domino: TypeAlias = tuple[Animal, Animal]
Space: TypeAlias = tuple[int, int]
"""Row and column, from (0,0) at the top left."""
Supply: TypeAlias = tuple[int, ...]
"""How many plants of each of `KINDS` a seat holds."""


class Setup(Value, frozen=True):
    players: int
    dominoes: int
    own: dict[str, int]
    neutral: dict[str, int]
    points: tuple[int, ...]


class Pieces(Value, frozen=True):
    hand_size: int
    most_clouds: int
    joker_price: int
    turn_price: int
    first_joker: Animal
    plant_values: dict[str, int]
    setups: tuple[Setup, ...]


PIECES = packaged("domain.renature", "pieces.json", Pieces)
HAND_SIZE = PIECES.hand_size
MOST_CLOUDS = PIECES.most_clouds
JOKER_PRICE = PIECES.joker_price
TURN_PRICE = PIECES.turn_price
VALUE = PIECES.plant_values
SETUP = {setup.players: setup for setup in PIECES.setups}

ANIMALS: tuple[Animal, ...] = get_args(Animal)
NUMBER = {animal: number for number, animal in enumerate(ANIMALS)}
DOMINOES: dict[str, Domino] = {f"{a}-{b}": (a, b) for a, b in combinations_with_replacement(ANIMALS, 2)}
"""By the name that each has in the pile."""
DOMINO = {halves: (a, b) for a, b in DOMINOES.values() for halves in ((a, b), (b, a))}
"""The domino that shows two animals, whichever way round they are named."""

PLANTS: tuple[Plant, ...] = get_args(Plant)
KINDS = tuple((plant, neutral) for neutral in (False, True) for plant in PLANTS)
"""Each plant in a seat's own colour, then in the neutral one."""
KIND = {kind: index for index, kind in enumerate(KINDS)}
FULL_SUPPLY: dict[int, Supply] = {
    players: tuple((setup.neutral if neutral else setup.own)[plant] for plant, neutral in KINDS)
    for players, setup in SETUP.items()
}


def domino_name(animals: Domino) -> str:
    return "-".join(DOMINO[animals])


def kind_name(plant: Plant, neutral: bool) -> str:
    return f"neutral {plant}" if neutral else plant


def at(space: Space) -> str:
    return f"({space[0]},{space[1]})"
