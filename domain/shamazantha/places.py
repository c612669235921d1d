"""Where each event takes the parcels. `parcel:9` is the ninth of the shuffle.

Parcels of a variety are all alike (S14), so no move says which one it means. Here a player keeps the first
ones of a portion, and disintegrates the one that came last.
"""

from collections.abc import Iterator, Sequence

from domain.messages import Event, Shuffled
from domain.pieces import Place, Places
from domain.shamazantha.components import DISC_SIZE, NAME, ROUNDS
from domain.shamazantha.messages import DiscLaidOut, ParcelDisintegrated, PortionTaken
from domain.shamazantha.state import State


def _parcel(round: int, position: int, variety: int, text: str, zone: str = "") -> Place:
    return Place(f"parcel:{(round - 1) * DISC_SIZE + position % DISC_SIZE + 1}", NAME[variety], text, zone)


def moved(state: State, event: Event, places: Places, names: Sequence[str]) -> Iterator[Place]:
    player = names[getattr(event, "seat", 0)]
    gone = f"It is among {player}'s disintegrated parcels."
    match event:
        case Shuffled(_, order):
            for index, variety in enumerate(order):
                round = index // DISC_SIZE + 1
                if round <= ROUNDS:
                    yield _parcel(
                        round, index, int(variety), f"It is face down in the pile for round {round}."
                    )
                else:
                    yield _parcel(round, index, int(variety), "It is set aside unseen, out of the game.")
        case DiscLaidOut(round, _, disc):
            for number, variety in enumerate(disc, 1):
                yield _parcel(round, number - 1, variety, f"It is parcel {number} of the disc.")
        case PortionTaken(seat, start, kept):
            [portion] = [each for each in state.portions if each.start == start]
            to_keep = list(kept)
            for position, variety in enumerate(portion.parcels, start):
                if variety in to_keep:
                    to_keep.remove(variety)
                    yield _parcel(
                        state.round, position, variety, f"{player} keeps it.", f"kept:{seat}:{variety}"
                    )
                else:
                    yield _parcel(state.round, position, variety, gone)
        case ParcelDisintegrated(seat, variety):
            *_, last = (place for place in places.values() if place.zone == f"kept:{seat}:{variety}")
            yield Place(last.piece, last.name, gone)
