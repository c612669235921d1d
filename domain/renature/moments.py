"""The two moments that rules version 2 adds to a turn. Whoever asks for neither plays version 1.

A player may hold a planting, to spend clouds before any are lost or an area is scored (R13, R20), and may
draw before deciding on another turn (R23). Each is offered only where it can matter.
"""

from typing import Any

from domain.messages import Command, Event, RuleBroken, Seat
from domain.phrases import phrase
from domain.renature import decide as version_1
from domain.renature.components import KIND, MOST_CLOUDS, TURN_PRICE, VALUE
from domain.renature.legal import cloud_actions, has_room_for
from domain.renature.legal import legal as legal_in_version_1
from domain.renature.messages import (
    BuyBack,
    ChangeJoker,
    CloudsCollected,
    DominoDrawn,
    DrawDomino,
    FinishPlanting,
    JokerChanged,
    PlacePlant,
    PlantBoughtBack,
    PlantingFinished,
    PlantingHeld,
)
from domain.renature.state import Held, State
from domain.renature.words import n_clouds

_DRAW_DOMINO, _FINISH_PLANTING = DrawDomino(), FinishPlanting()


def legal(state: State, seat: Seat) -> list[Command]:
    if state.held:
        return [_FINISH_PLANTING, *cloud_actions(state, seat)]
    commands = legal_in_version_1(state, seat)
    if state.phase == "plant" and ((enclosed := version_1.enclosed_areas(state)) or _near_clouds(state)):
        commands += [
            PlacePlant(command.plant, command.space, command.neutral, hold=True)
            for command in commands
            if type(command) is PlacePlant and _worth_holding(state, seat, command, enclosed)
        ]
    elif state.phase == "close" and not state.drawn and state.stacks[seat]:
        commands += [_DRAW_DOMINO] * (state.clouds[seat] >= TURN_PRICE)
    return commands


def decide(state: State, seat: Seat, command: Any) -> list[Event]:
    if state.held:
        return _while_held(state, state.held, seat, command)
    if type(command) is PlacePlant and command.hold:
        return _plant_and_hold(state, seat, command)
    if type(command) is DrawDomino:
        return _draw_first(state, seat)
    if type(command) is FinishPlanting:
        raise RuleBroken("nothing_held", phrase("There is no held planting to finish."), "R20")
    return version_1.decide(state, seat, command)


def _near_clouds(state: State) -> bool:
    land, (one, other) = state.board.land_next_to, state.laid[-1].spaces
    return any(space in state.cloud_spaces for space in land[one] + land[other])


def _worth_holding(state: State, seat: Seat, command: PlacePlant, enclosed: list[int]) -> bool:
    """Whether clouds would be lost, or a plant could be bought back from an area that is about to pay."""
    clouds = state.clouds[seat] + (
        state.board.clouds[command.space] if command.space in state.cloud_spaces else 0
    )
    if clouds > MOST_CLOUDS:
        return True
    if state.board.area_at[command.space] in enclosed and VALUE[command.plant] <= clouds:
        return True
    # Planting makes room in the supply for one plant of the same kind.
    kind = KIND[command.plant, command.neutral]
    return any(
        planted.seat in (seat, None)
        and VALUE[planted.plant] <= clouds
        and (has_room_for(state, seat, planted) or KIND[planted.plant, planted.seat is None] == kind)
        for area in enclosed
        for planted in state.plants[area]
    )


def _plant_and_hold(state: State, seat: Seat, command: PlacePlant) -> list[Event]:
    planted, *following = version_1.decide(
        state, seat, PlacePlant(command.plant, command.space, command.neutral)
    )
    enclosed = version_1.enclosed_areas(state)
    if not _worth_holding(state, seat, command, enclosed):
        raise RuleBroken(
            "nothing_to_hold",
            phrase(
                "This planting loses no cloud and scores no plant that you could buy back: leave out hold."
            ),
            "R20",
        )
    events, waiting = [planted], 0
    if following and type(clouds := following[0]) is CloudsCollected:
        waiting = clouds.lost
        if clouds.clouds:
            events.append(CloudsCollected(seat, command.space, clouds.clouds, 0))
    areas = tuple([state.board.letters[area] for area in enclosed])
    return [*events, PlantingHeld(seat, command.space, areas, waiting)]


def _while_held(state: State, held: Held, seat: Seat, command: Any) -> list[Event]:
    if type(command) is FinishPlanting:
        enclosed = version_1.enclosed_areas(state)
        return [PlantingFinished(seat, held.clouds), *version_1.enclosures(state, seat, enclosed)]
    if not isinstance(command, ChangeJoker | BuyBack):
        raise RuleBroken(
            "finish_planting", phrase("Your planting is held: spend clouds, or finish it."), "R20"
        )
    [paid] = version_1.decide(state, seat, command)
    assert isinstance(paid, JokerChanged | PlantBoughtBack)
    # Clouds wait only while the player has no room, so the price is just the room that paying makes.
    fitting = min(held.clouds, paid.price)
    return [paid, CloudsCollected(seat, held.space, fitting, 0)] if fitting else [paid]


def _draw_first(state: State, seat: Seat) -> list[Event]:
    version_1.must_be_in(state, "close")
    if state.drawn:
        raise RuleBroken("already_drawn", phrase("You have drawn this turn: end it or buy another."), "R23")
    if not state.stacks[seat]:
        raise RuleBroken("stack_empty", phrase("Your stack has no domino left to draw."), "R23")
    if state.clouds[seat] < TURN_PRICE:
        raise RuleBroken(
            "too_few_clouds",
            phrase(
                "Drawing first is for deciding on another turn, which costs {price}; "
                "you have {n}. Ending the turn draws too.",
                price=n_clouds(TURN_PRICE),
                n=state.clouds[seat],
            ),
            "R23",
        )
    return [DominoDrawn(seat, state.stacks[seat][0])]
