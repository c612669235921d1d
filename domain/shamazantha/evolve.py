"""What each event does to the state."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from domain.messages import Shuffled
from domain.ruleset import with_item
from domain.shamazantha.components import DISC_SIZE
from domain.shamazantha.messages import (
    DiscCut,
    DiscLaidOut,
    LastRoundEnded,
    MajorityScored,
    ParcelDisintegrated,
    PortionTaken,
    TurnEnded,
)
from domain.shamazantha.state import Parcels, State, portions_of


def _adding(holdings: tuple[Parcels, ...], seat: int, parcels: Parcels) -> tuple[Parcels, ...]:
    return with_item(holdings, seat, tuple(sorted(holdings[seat] + parcels))) if parcels else holdings


def _disc_laid_out(state: State, event: DiscLaidOut) -> State:
    return replace(
        state,
        face_down=state.face_down[DISC_SIZE:],
        round=event.round,
        disc=event.disc,
        phase="cut",
        seat=event.cutter,
    )


def _disc_cut(state: State, event: DiscCut) -> State:
    portions = portions_of(state.disc, event.starts)
    return replace(state, portions=portions, phase="choose", seat=(event.seat + 1) % state.players)


def _portion_taken(state: State, event: PortionTaken) -> State:
    return replace(
        state,
        portions=tuple([portion for portion in state.portions if portion.start != event.start]),
        kept=_adding(state.kept, event.seat, event.kept),
        disintegrated=_adding(state.disintegrated, event.seat, event.disintegrated),
        seat=(event.seat + 1) % state.players,
    )


def _parcel_disintegrated(state: State, event: ParcelDisintegrated) -> State:
    kept = state.kept[event.seat]
    at = kept.index(event.parcel)
    return replace(
        state,
        kept=with_item(state.kept, event.seat, kept[:at] + kept[at + 1 :]),
        disintegrated=_adding(state.disintegrated, event.seat, (event.parcel,)),
        phase="disintegrate",
    )


_REDUCERS: dict[type, Callable[[State, Any], State]] = {
    Shuffled: lambda state, event: replace(state, face_down=event.order),
    DiscLaidOut: _disc_laid_out,
    DiscCut: _disc_cut,
    PortionTaken: _portion_taken,
    ParcelDisintegrated: _parcel_disintegrated,
    TurnEnded: lambda state, event: replace(state, phase="choose", seat=(event.seat + 1) % state.players),
    MajorityScored: lambda state, event: state,
    LastRoundEnded: lambda state, event: replace(state, phase="over", seat=0),
}


def evolve(state: State, event: Any) -> State:
    return _REDUCERS[type(event)](state, event)
