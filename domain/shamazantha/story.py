"""Events and commands in plain sentences."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from domain.messages import Command, Event
from domain.phrases import all_of, phrase, phrase_in, plural
from domain.shamazantha.components import DISC_SIZE, POPULATION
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
from domain.shamazantha.state import Parcels
from domain.shamazantha.view import View
from domain.shamazantha.words import VARIETY, n_points

_END_TURN = phrase_in("shamazantha", "End the turn")


@cache
def _some(parcel: int, count: int) -> str:
    if count == 1:
        return phrase("{variety} ({n_variety})", variety=VARIETY[parcel], n_variety=parcel)
    return phrase("{n} {variety} ({n_variety})", n=count, variety=VARIETY[parcel], n_variety=parcel)


@lru_cache(maxsize=2048)
def _named(parcels: Parcels) -> str:
    return all_of(_some(parcel, count) for parcel, count in Counter(parcels).items())


def _numbers(parcels: Parcels) -> str:
    """A parcel shows its variety's number, so players know it by that too."""
    return " ".join(map(str, parcels))


def tell(event: Event, names: Sequence[str]) -> str:
    name = names[getattr(event, "seat", 0)]
    match event:
        case DiscLaidOut(round, cutter, disc):
            return phrase(
                "Round {n}: {name} lays out the disc {parcels}.",
                n=round,
                name=names[cutter],
                parcels=_numbers(disc),
            )
        case DiscCut(_, starts):
            sizes = all_of(end - start for start, end in pairwise((*starts, starts[0] + DISC_SIZE)))
            return phrase("{name} cuts the disc into portions of {sizes} parcels.", name=name, sizes=sizes)
        case PortionTaken(_, _, kept, (), _):
            return phrase("{name} takes a portion and keeps {kept}.", name=name, kept=_named(kept))
        case PortionTaken(_, _, kept, disintegrated, points):
            return phrase(
                "{name} takes a portion, keeps {kept}, and disintegrates {parcels} for {points}.",
                name=name,
                kept=_named(kept),
                parcels=_named(disintegrated),
                points=n_points(points),
            )
        case ParcelDisintegrated(_, parcel, points):
            return phrase(
                "{name} disintegrates a kept {parcel} for {points}.",
                name=name,
                parcel=_some(parcel, 1),
                points=n_points(points),
            )
        case TurnEnded():
            return phrase_in("shamazantha", "{name} ends the turn.", name=name)
        case MajorityScored():
            return _majority(event, names)
    return phrase("The last round is over.")


def _majority(event: MajorityScored, names: Sequence[str]) -> str:
    values = {
        "names": all_of(names[seat] for seat in event.seats),
        "variety": VARIETY[event.variety],
        "parcels": plural("{n} parcel", "{n} parcels", event.parcels),
        "points": n_points(event.variety),
    }
    if len(event.seats) > 1:
        return phrase("{names} kept the most {variety} ({parcels}): {points} each.", **values)
    return phrase("{names} kept the most {variety} ({parcels}): {points}.", **values)


def tell_together(events: Sequence[Event], names: Sequence[str]) -> str | None:
    if not (gone := [event for event in events if isinstance(event, ParcelDisintegrated)]):
        return None
    return phrase(
        "{name} disintegrates their kept {parcels} for {points}.",
        name=names[gone[0].seat],
        parcels=_named(tuple(each.parcel for each in gone)),
        points=n_points(sum(each.points for each in gone)),
    )


def describe(view: View, command: Command) -> str:
    """Every reply describes the whole legal list, which may hold hundreds of cuts."""
    if type(command) is Cut:
        runs, starts = _runs(view.disc), sorted(command.starts)
        portions = " | ".join([runs[ends] for ends in pairwise([*starts, starts[0]])])
        return phrase("Cut into {portions}", portions=portions)
    if type(command) is TakePortion:
        index = [portion.start for portion in view.portions].index(command.start)
        return _take(index + 1, view.portions[index].parcels, command.keep)
    return _disintegrate(command.parcel) if type(command) is Disintegrate else _END_TURN


@lru_cache(maxsize=64)
def _runs(disc: Parcels) -> dict[tuple[int, int], str]:
    """The parcels from each position of the disc round to each other."""
    twice, size = list(map(str, disc * 2)), len(disc)
    return {
        (start, (start + length) % size): " ".join(twice[start : start + length])
        for start in range(size)
        for length in range(1, size + 1)
    }


@lru_cache(maxsize=4096)
def _take(number: int, parcels: Parcels, keep: Parcels) -> str:
    values = {
        "n": number,
        "parcels": _numbers(parcels),
        "points": n_points(population(parcels) - population(keep)),
    }
    if len(keep) == len(parcels) > 1:
        return phrase("Take portion {n} ({parcels}), keep all, score {points}", **values)
    return phrase("Take portion {n} ({parcels}), keep {kept}, score {points}", kept=_named(keep), **values)


@cache
def _disintegrate(parcel: int) -> str:
    points = n_points(POPULATION[parcel])
    return phrase("Disintegrate a kept {parcel} for {points}", parcel=_some(parcel, 1), points=points)
