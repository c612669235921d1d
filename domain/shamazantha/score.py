"""Population and majorities, and the pieces behind them."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Protocol

from domain.messages import Event, Seat
from domain.phrases import phrase, plural
from domain.ruleset import ScoreLine, Scores
from domain.shamazantha.components import NAME, POPULATION
from domain.shamazantha.messages import MajorityScored, ParcelDisintegrated, PortionTaken
from domain.shamazantha.state import Parcels, State
from domain.shamazantha.words import VARIETY


class Holdings(Protocol):
    """All that scoring needs. It is public, so a view serves as well as a state."""

    @property
    def kept(self) -> tuple[Parcels, ...]: ...
    @property
    def disintegrated(self) -> tuple[Parcels, ...]: ...


def majorities(state: Holdings) -> Iterator[MajorityScored]:
    for variety in NAME:
        counts = [kept.count(variety) for kept in state.kept]
        if most := max(counts):
            seats = tuple([seat for seat, count in enumerate(counts) if count == most])
            yield MajorityScored(variety, seats, most)


def population(parcels: Parcels) -> int:
    return sum(map(POPULATION.__getitem__, parcels))


def totals(state: Holdings) -> list[int]:
    points = [population(parcels) for parcels in state.disintegrated]
    for majority in majorities(state):
        for seat in majority.seats:
            points[seat] += majority.variety
    return points


def pieces(zone: str, seat: Seat, variety: int, count: int, after: int = 0) -> tuple[str, ...]:
    """`kept:1:8:2` is the second parcel of variety 8 that seat 1 holds."""
    return tuple(f"{zone}:{seat}:{variety}:{after + nth}" for nth in range(1, count + 1))


_POPULATION_RULE = phrase("A disintegrated parcel scores its population (S10, S12).")
MAJORITY_RULE = phrase("Whoever keeps the most of a variety scores its number (S15).")
_TIE_RULE = phrase("All who tie for the most of a variety score its full number (S16).")


def score(state: State) -> Scores:
    lines = [
        [_population_line(seat, variety, count) for variety, count in Counter(parcels).items()]
        for seat, parcels in enumerate(state.disintegrated)
    ]
    for majority in majorities(state):
        for seat in majority.seats:
            lines[seat].append(
                _majority_line(seat, majority.variety, majority.parcels, len(majority.seats) > 1)
            )
    return lines


@cache
def _population_line(seat: Seat, variety: int, count: int) -> ScoreLine:
    each = POPULATION[variety]
    text = plural(
        "{n} {variety} parcel disintegrated, {n_each} each",
        "{n} {variety} parcels disintegrated, {n_each} each",
        count,
        variety=VARIETY[variety],
        n_each=each,
    )
    return ScoreLine(
        count * each, "population", text, _POPULATION_RULE, pieces("disintegrated", seat, variety, count)
    )


@cache
def _majority_line(seat: Seat, variety: int, count: int, shared: bool) -> ScoreLine:
    name = VARIETY[variety]
    if shared:
        text = plural(
            "Tied for most {variety}, with {n} parcel",
            "Tied for most {variety}, with {n} parcels",
            count,
            variety=name,
        )
    else:
        text = plural(
            "Most {variety}, with {n} parcel", "Most {variety}, with {n} parcels", count, variety=name
        )
    rule = _TIE_RULE if shared else MAJORITY_RULE
    return ScoreLine(variety, "majority", text, rule, pieces("kept", seat, variety, count))


def placed(state: State, event: Event) -> Iterator[str]:
    if isinstance(event, PortionTaken):
        seat, kept, disintegrated = event.seat, event.kept, event.disintegrated
    elif isinstance(event, ParcelDisintegrated):
        seat, kept, disintegrated = event.seat, (), (event.parcel,)
    else:
        return
    for zone, held, new in (
        ("kept", state.kept, kept),
        ("disintegrated", state.disintegrated, disintegrated),
    ):
        for variety, count in Counter(new).items():
            yield from pieces(zone, seat, variety, count, after=held[seat].count(variety))
