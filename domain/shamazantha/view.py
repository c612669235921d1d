"""What can be seen: everything but the face-down parcels."""

from collections import Counter

from domain.messages import EVERYTHING, Seat, Value, Viewer
from domain.shamazantha.components import PARCELS, most_portions
from domain.shamazantha.score import population
from domain.shamazantha.state import Parcels, Phase, Portion, State
from domain.shuffle import Shuffle


class View(Value, frozen=True, omit_defaults=True):
    round: int
    phase: Phase
    cutter: Seat
    to_act: Seat | None
    disc: Parcels
    """The round's disc as it was laid out, by position."""
    most_portions: int
    portions: tuple[Portion, ...]
    """Those still there to take."""
    kept: tuple[Parcels, ...]
    disintegrated: tuple[Parcels, ...]
    population: tuple[int, ...]
    face_down: Parcels | None = None
    """Only for a viewer who may see everything."""


def view(state: State, viewer: Viewer) -> View:
    return View(
        round=state.round,
        phase=state.phase,
        cutter=(state.round - 1) % state.players,
        to_act=None if state.phase == "over" else state.seat,
        disc=state.disc,
        most_portions=most_portions(state.players),
        portions=state.portions,
        kept=state.kept,
        disintegrated=state.disintegrated,
        population=tuple(map(population, state.disintegrated)),
        face_down=state.face_down if viewer == EVERYTHING else None,
    )


def face_up(table: State | View) -> Counter[int]:
    disc = (table.disc,) if table.phase == "cut" else [portion.parcels for portion in table.portions]
    return Counter(parcel for parcels in (*disc, *table.kept, *table.disintegrated) for parcel in parcels)


def guess(view: View, shuffle: Shuffle) -> State:
    return State(
        players=len(view.kept),
        kept=view.kept,
        disintegrated=view.disintegrated,
        face_down=tuple(shuffle.shuffled((Counter(PARCELS) - face_up(view)).elements())),
        round=view.round,
        disc=view.disc,
        portions=view.portions,
        phase=view.phase,
        seat=view.to_act or 0,
    )
