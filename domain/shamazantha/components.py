"""The parcels. A parcel is written as its variety's number, which is also its count and its prize."""

from domain.data import packaged
from domain.messages import Value


class Variety(Value, frozen=True):
    number: int
    name: str
    population: int


class Components(Value, frozen=True):
    rounds: int
    disc_size: int
    varieties: tuple[Variety, ...]


COMPONENTS = packaged("domain.shamazantha", "parcels.json", Components)
ROUNDS = COMPONENTS.rounds
DISC_SIZE = COMPONENTS.disc_size
NAME = {variety.number: variety.name for variety in COMPONENTS.varieties}
POPULATION = {variety.number: variety.population for variety in COMPONENTS.varieties}
PARCELS = tuple(number for number in NAME for _ in range(number))


def most_portions(players: int) -> int:
    return min(2 * players, DISC_SIZE)
