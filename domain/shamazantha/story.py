"""Events and commands in plain sentences."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from domain.messages import Command, Event
from domain.shamazantha.components import DISC_SIZE, NAME, POPULATION
from domain.shamazantha.messages import (
    Cut,
    DiscCut,
    DiscLaidOut,
    Disintegrate,
    MajorityScored,
    ParcelDisintegrated,
    PortionTaken,
    TakePortion,
    TurnEnded,
)
from domain.shamazantha.score import population
from domain.shamazantha.state import Parcels, portions_of
from domain.shamazantha.view import View
from domain.words import counted, listed


def _named(parcels: Parcels) -> str:
    return listed(
        f"{f'{count} ' if count > 1 else ''}{NAME[parcel]} ({parcel})"
        for parcel, count in Counter(parcels).items()
    )


def _numbers(parcels: Parcels) -> str:
    """A parcel shows its variety's number, so players know it by that too."""
    return " ".join(map(str, parcels))


def tell(event: Event, names: Sequence[str]) -> str:
    match event:
        case DiscLaidOut(round, cutter, disc):
            return f"Round {round}: {names[cutter]} lays out the disc {_numbers(disc)}."
        case DiscCut(seat, starts):
            sizes = [end - start for start, end in pairwise((*starts, starts[0] + DISC_SIZE))]
            return f"{names[seat]} cuts the disc into portions of {listed(sizes)} parcels."
        case PortionTaken(seat, _, kept, (), _):
            return f"{names[seat]} takes a portion and keeps {_named(kept)}."
        case PortionTaken(seat, _, kept, disintegrated, points):
            return (
                f"{names[seat]} takes a portion, keeps {_named(kept)}, "
                f"and disintegrates {_named(disintegrated)} for {counted(points, 'point')}."
            )
        case ParcelDisintegrated(seat, parcel, points):
            return f"{names[seat]} disintegrates a kept {_named((parcel,))} for {counted(points, 'point')}."
        case TurnEnded(seat):
            return f"{names[seat]} ends the turn."
        case MajorityScored(variety, seats, parcels):
            return (
                f"{listed(names[seat] for seat in seats)} kept the most {NAME[variety]} "
                f"({counted(parcels, 'parcel')}): {variety} points{' each' if len(seats) > 1 else ''}."
            )
    return "The last round is over."


def tell_together(events: Sequence[Event], names: Sequence[str]) -> str | None:
    if not (gone := [event for event in events if isinstance(event, ParcelDisintegrated)]):
        return None
    parcels, points = _named(tuple(each.parcel for each in gone)), sum(each.points for each in gone)
    return f"{names[gone[0].seat]} disintegrates their kept {parcels} for {counted(points, 'point')}."


def describe(view: View, command: Command) -> str:
    match command:
        case Cut(starts):
            portions = portions_of(view.disc, tuple(sorted(starts)))
            return "Cut into " + " | ".join(_numbers(portion.parcels) for portion in portions)
        case TakePortion(start, keep):
            index = [portion.start for portion in view.portions].index(start)
            parcels = view.portions[index].parcels
            kept = "all" if len(keep) == len(parcels) > 1 else _named(keep)
            points = counted(population(parcels) - population(keep), "point")
            return f"Take portion {index + 1} ({_numbers(parcels)}), keep {kept}, score {points}"
        case Disintegrate(parcel):
            return f"Disintegrate a kept {_named((parcel,))} for {counted(POPULATION[parcel], 'point')}"
    return "End the turn"
