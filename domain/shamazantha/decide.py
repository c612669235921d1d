"""What follows from each command."""

from collections.abc import Callable
from typing import Any

from domain.messages import Event, RuleBroken, Seat
from domain.phrases import all_of, phrase
from domain.shamazantha.components import DISC_SIZE, PARCELS, POPULATION, ROUNDS, most_portions
from domain.shamazantha.evolve import evolve
from domain.shamazantha.messages import (
    Cut,
    DiscCut,
    DiscLaidOut,
    Disintegrate,
    EndTurn,
    LastRoundEnded,
    ParcelDisintegrated,
    PortionTaken,
    TakePortion,
    TurnEnded,
)
from domain.shamazantha.score import majorities
from domain.shamazantha.state import Portion, State
from domain.shuffle import Dealer

_OWED = {
    "cut": ("cut_first", phrase("The disc must be cut first."), "S5"),
    "choose": ("choose_now", phrase("The disc is cut: take a portion or disintegrate a kept parcel."), "S13"),
    "disintegrate": (
        "one_option_a_turn",
        phrase("You are disintegrating kept parcels this turn: disintegrate another or end the turn."),
        "S12",
    ),
}


def deal(dealer: Dealer) -> list[Event]:
    shuffled = dealer.shuffle("parcels", PARCELS)
    return [shuffled, DiscLaidOut(1, 0, tuple(map(int, shuffled.order[:DISC_SIZE])))]


def cut(state: State, seat: Seat, command: Cut) -> list[Event]:
    if state.phase != "cut":
        raise RuleBroken(*_OWED[state.phase])
    starts = tuple(sorted(set(command.starts)))
    if len(starts) != len(command.starts):
        raise RuleBroken("repeated_position", phrase("Name each position of the cut once."), "S5")
    if len(starts) < 2:
        raise RuleBroken("too_few_portions", phrase("Cut the disc into at least 2 portions."), "S7")
    if starts[0] < 0 or starts[-1] >= DISC_SIZE:
        raise RuleBroken("no_such_position", phrase("A cut must be at one of the disc's 8 parcels."), "S4")
    if len(starts) > (most := most_portions(state.players)):
        raise RuleBroken(
            "too_many_portions",
            phrase(
                "With {n_players} players, cut at most {n_most} portions, not {n}.",
                n_players=state.players,
                n_most=most,
                n=len(starts),
            ),
            "S6",
        )
    return [DiscCut(seat, starts)]


def take_portion(state: State, seat: Seat, command: TakePortion) -> list[Event]:
    if state.phase != "choose":
        raise RuleBroken(*_OWED[state.phase])
    portion = _portion_at(state, command.start)
    if not command.keep:
        raise RuleBroken("keep_a_parcel", phrase("Keep at least one parcel of the portion."), "S10")
    rest = sorted(portion.parcels)
    for parcel in command.keep:
        if parcel not in rest:
            raise RuleBroken(
                "not_in_portion",
                phrase(
                    "That portion holds {held}, so you cannot keep {kept} from it.",
                    held=all_of(portion.parcels),
                    kept=all_of(command.keep[: DISC_SIZE + 1]),
                ),
                "S10",
            )
        rest.remove(parcel)
    points = sum([POPULATION[parcel] for parcel in rest])
    taken = PortionTaken(seat, portion.start, tuple(sorted(command.keep)), tuple(rest), points)
    return [taken] if len(state.portions) > 1 else [taken, *_end_of_round(evolve(state, taken))]


def _portion_at(state: State, start: int) -> Portion:
    for portion in state.portions:
        if portion.start == start:
            return portion
    starts = all_of(portion.start for portion in state.portions)
    raise RuleBroken(
        "no_such_portion",
        phrase("No portion begins at {n}; those left begin at {starts}.", n=start, starts=starts),
        "S10",
    )


def _end_of_round(state: State) -> list[Event]:
    if state.round < ROUNDS:
        return [DiscLaidOut(state.round + 1, state.round % state.players, state.face_down[:DISC_SIZE])]
    return [*majorities(state), LastRoundEnded()]


def disintegrate(state: State, seat: Seat, command: Disintegrate) -> list[Event]:
    if state.phase == "cut":
        raise RuleBroken(*_OWED["cut"])
    if command.parcel not in state.kept[seat]:
        raise RuleBroken(
            "parcel_not_kept",
            phrase(
                "You hold no parcel {n}; you hold {held}.", n=command.parcel, held=all_of(state.kept[seat])
            ),
            "S12",
        )
    return [ParcelDisintegrated(seat, command.parcel, POPULATION[command.parcel])]


def end_turn(state: State, seat: Seat, command: EndTurn) -> list[Event]:
    if state.phase == "cut":
        raise RuleBroken(*_OWED["cut"])
    if state.phase == "choose":
        raise RuleBroken(
            "no_passing", phrase("There is no passing: take a portion or disintegrate a parcel."), "S13"
        )
    return [TurnEnded(seat)]


_RULES: dict[type, Callable[[State, Seat, Any], list[Event]]] = {
    Cut: cut,
    TakePortion: take_portion,
    Disintegrate: disintegrate,
    EndTurn: end_turn,
}


def decide(state: State, seat: Seat, command: Any) -> list[Event]:
    return _RULES[type(command)](state, seat, command)
