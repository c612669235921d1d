"""Where each event takes the parcels. `parcel:9` is the ninth of the shuffle.

Parcels of a variety are all alike (S14), so no move says which one it means. Here a player keeps the first
ones of a portion, and disintegrates the one that came last.
"""

from collections.abc import Iterator, Sequence

from domain.messages import Event, Shuffled
from domain.phrases import phrase, phrase_in
from domain.pieces import Place, Places
from domain.shamazantha.components import DISC_SIZE, ROUNDS
from domain.shamazantha.messages import DiscLaidOut, ParcelDisintegrated, PortionTaken
from domain.shamazantha.state import State
from domain.shamazantha.words import VARIETY


def _parcel(round: int, position: int, variety: int, text: str, zone: str = "") -> Place:
    number = (round - 1) * DISC_SIZE + position % DISC_SIZE + 1
    return Place(f"parcel:{number}", VARIETY[variety], text, zone)


def moved(state: State, event: Event, places: Places, names: Sequence[str]) -> Iterator[Place]:
    name = names[getattr(event, "seat", 0)]
    gone = phrase("It is among {name}'s disintegrated parcels.", name=name)
    match event:
        case Shuffled(_, order):
            for index, variety in enumerate(order):
                round = index // DISC_SIZE + 1
                if round <= ROUNDS:
                    yield _parcel(
                        round,
                        index,
                        int(variety),
                        phrase("It is face down in the pile for round {n}.", n=round),
                    )
                else:
                    yield _parcel(
                        round,
                        index,
                        int(variety),
                        phrase_in("shamazantha", "It is set aside unseen, out of the game."),
                    )
        case DiscLaidOut(round, _, disc):
            for number, variety in enumerate(disc, 1):
                yield _parcel(round, number - 1, variety, phrase("It is parcel {n} of the disc.", n=number))
        case PortionTaken(seat, start, kept):
            [portion] = [each for each in state.portions if each.start == start]
            to_keep = list(kept)
            for position, variety in enumerate(portion.parcels, start):
                if variety in to_keep:
                    to_keep.remove(variety)
                    yield _parcel(
                        state.round,
                        position,
                        variety,
                        phrase("{name} keeps it.", name=name),
                        f"kept:{seat}:{variety}",
                    )
                else:
                    yield _parcel(state.round, position, variety, gone)
        case ParcelDisintegrated(seat, variety):
            *_, last = (place for place in places.values() if place.zone == f"kept:{seat}:{variety}")
            yield Place(last.piece, last.name, gone)
