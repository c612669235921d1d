"""Why a legal command is legal."""

from collections.abc import Iterator

from domain.messages import Command, Seat
from domain.shamazantha.components import NAME
from domain.shamazantha.messages import Cut, Disintegrate, EndTurn, TakePortion
from domain.shamazantha.view import View
from domain.words import counted, listed


def reasons(view: View, seat: Seat, command: Command) -> Iterator[str]:
    match command:
        case Cut(starts):
            made, most, players = len(starts), view.most_portions, len(view.kept)
            yield "The disc is whole, and this round's cut falls to this player (S3)."
            yield f"The cut makes {made} portions, and {players} players allow from 2 to {most} (S6, S7)."
        case TakePortion(start, keep):
            [parcels] = [portion.parcels for portion in view.portions if portion.start == start]
            held, kept = listed(map(NAME.get, parcels)), listed(map(NAME.get, keep))
            yield f"The portion of {held} has not been taken (S10)."
            yield f"At least one of its parcels must be kept, and the player keeps {kept} (S10)."
        case Disintegrate(parcel):
            variety, held = NAME[parcel], counted(view.kept[seat].count(parcel), "parcel")
            yield f"The player keeps {held} of {variety}, and has taken no portion this turn (S12)."
        case EndTurn():
            yield "The player has disintegrated a parcel this turn, so this is no pass (S13)."
