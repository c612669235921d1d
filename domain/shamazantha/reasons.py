"""Why a legal command is legal."""

from collections.abc import Iterator

from domain.messages import Command, Seat
from domain.phrases import all_of, phrase, plural
from domain.shamazantha.messages import Cut, Disintegrate, EndTurn, TakePortion
from domain.shamazantha.view import View
from domain.shamazantha.words import VARIETY


def reasons(view: View, seat: Seat, command: Command) -> Iterator[str]:
    match command:
        case Cut(starts):
            yield phrase("The disc is whole, and this round's cut falls to this player (S3).")
            yield phrase(
                "The cut makes {n} portions, and {n_players} players allow from 2 to {n_most} (S6, S7).",
                n=len(starts),
                n_players=len(view.kept),
                n_most=view.most_portions,
            )
        case TakePortion(start, keep):
            [parcels] = [portion.parcels for portion in view.portions if portion.start == start]
            held, kept = all_of(map(VARIETY.get, parcels)), all_of(map(VARIETY.get, keep))
            yield phrase("The portion of {held} has not been taken (S10).", held=held)
            yield phrase(
                "At least one of its parcels must be kept, and the player keeps {kept} (S10).", kept=kept
            )
        case Disintegrate(parcel):
            yield plural(
                "The player keeps {n} parcel of {variety}, and has taken no portion this turn (S12).",
                "The player keeps {n} parcels of {variety}, and has taken no portion this turn (S12).",
                view.kept[seat].count(parcel),
                variety=VARIETY[parcel],
            )
        case EndTurn():
            yield phrase("The player has disintegrated a parcel this turn, so this is no pass (S13).")
