"""The moves open to the seat to act. Parcels of one variety are interchangeable (S14)."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from domain.messages import Command, Seat
from domain.shamazantha.components import DISC_SIZE, NAME, most_portions
from domain.shamazantha.messages import Cut, Disintegrate, EndTurn, TakePortion
from domain.shamazantha.state import Parcels, State

_DISINTEGRATE = {number: Disintegrate(number) for number in NAME}
_END_TURN = EndTurn()


@cache
def _cuts(players: int) -> tuple[Cut, ...]:
    sizes = range(2, most_portions(players) + 1)
    return tuple(Cut(starts) for size in sizes for starts in combinations(range(DISC_SIZE), size))


@lru_cache(maxsize=4096)
def _takes(start: int, parcels: Parcels) -> list[TakePortion]:
    keeps: list[Parcels] = [()]
    for parcel in sorted(parcels):
        keeps += [(*keep, parcel) for keep in keeps]
    return [TakePortion(start, keep) for keep in dict.fromkeys(keeps[1:])]


def legal(state: State, seat: Seat) -> Sequence[Command]:
    if state.phase == "cut":
        return _cuts(state.players)
    commands: list[Command] = []
    if state.phase == "choose":
        for portion in state.portions:
            commands += _takes(portion.start, portion.parcels)
    else:
        commands.append(_END_TURN)
    commands += [_DISINTEGRATE[parcel] for parcel in dict.fromkeys(state.kept[seat])]
    return commands
