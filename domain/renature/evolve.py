"""What each event does to the state."""

from collections.abc import Callable
from operator import add
from typing import Any

from msgspec.structs import replace

from domain.messages import Seat, Shuffled
from domain.renature.components import DOMINO, DOMINOES, KIND, NUMBER, SETUP, Domino, Space, Supply
from domain.renature.messages import (
    AreaScored,
    CloudsCollected,
    CloudsScored,
    DominoDiscarded,
    DominoDrawn,
    DominoesRanOut,
    DominoPlaced,
    JokerChanged,
    PlantBoughtBack,
    PlantingFinished,
    PlantingHeld,
    PlantPlaced,
    PlantSkipped,
    SupplyCharged,
    TokensLaidOut,
    TokensTurnedOver,
    TokenTaken,
    TurnBought,
    TurnEnded,
)
from domain.renature.score import DOMINO_PIECE, plant_piece
from domain.renature.state import Dominoes, Held, Laid, Planted, State
from domain.ruleset import with_item


def _adding(numbers: tuple[int, ...], index: int, more: int) -> tuple[int, ...]:
    changed = list(numbers)
    changed[index] += more
    return tuple(changed)


def _hands_without(state: State, seat: Seat, animals: Domino) -> tuple[Dominoes, ...]:
    hand = state.hands[seat]
    at = hand.index(DOMINO[animals])
    return with_item(state.hands, seat, hand[:at] + hand[at + 1 :])


def _supplies_with(state: State, event: PlantPlaced | PlantBoughtBack, more: int) -> tuple[Supply, ...]:
    supply = _adding(state.supplies[event.seat], KIND[event.plant, event.neutral], more)
    return with_item(state.supplies, event.seat, supply)


def _paying(state: State, seat: Seat, price: int, action: str, **changes: Any) -> State:
    return replace(
        state,
        clouds=_adding(state.clouds, seat, -price),
        spent_clouds=state.spent_clouds + price,
        cloud_actions=with_item(state.cloud_actions, seat, state.cloud_actions[seat] | {action}),
        **changes,
    )


def _shuffled(state: State, event: Shuffled) -> State:
    if event.pile == "tokens":
        tokens, spare = state.board.deal_tokens(map(int, event.order))
        return replace(state, tokens=tokens, spare_tokens=spare)
    pile = tuple([DOMINOES[str(name)] for name in event.order])
    each = SETUP[state.players].dominoes
    stacks = tuple([pile[seat * each : (seat + 1) * each] for seat in range(state.players)])
    return replace(state, stacks=stacks, spare_dominoes=pile[state.players * each :])


def _domino_drawn(state: State, event: DominoDrawn) -> State:
    seat = event.seat
    stack = state.stacks[seat]
    return replace(
        state,
        hands=with_item(state.hands, seat, state.hands[seat] + stack[:1]),
        stacks=with_item(state.stacks, seat, stack[1:]),
        drawn=state.phase == "close",
    )


def _domino_placed(state: State, event: DominoPlaced) -> State:
    animals, spaces = event.animals, event.spaces
    first, second = state.board.bit[spaces[0]], state.board.bit[spaces[1]]
    showing = list(state.showing)
    showing[NUMBER[animals[0]]] |= first
    showing[NUMBER[animals[1]]] |= second
    return replace(
        state,
        hands=_hands_without(state, event.seat, animals),
        free=state.free ^ first ^ second,
        showing=tuple(showing),
        laid=(*state.laid, Laid(DOMINO_PIECE[animals], animals, spaces)),
        phase="plant",
    )


def _domino_discarded(state: State, event: DominoDiscarded) -> State:
    hands = _hands_without(state, event.seat, event.animals)
    return replace(state, hands=hands, discarded=(*state.discarded, event.animals), phase="close")


def _plant_placed(state: State, event: PlantPlaced) -> State:
    area, colour = state.board.area_at[event.space], None if event.neutral else event.seat
    plants = (*state.plants[area], Planted(plant_piece(state, event), event.plant, colour, event.space))
    return replace(
        state,
        supplies=_supplies_with(state, event, -1),
        plants=with_item(state.plants, area, plants),
        points=_adding(state.points, event.seat, event.points),
        gains=(*state.gains, (event, plants)),
        phase="close",
    )


def _clouds_without(state: State, space: Space) -> tuple[Space, ...]:
    return tuple([other for other in state.cloud_spaces if other != space])


def _clouds_collected(state: State, event: CloudsCollected) -> State:
    held = state.held
    return replace(
        state,
        held=held and replace(held, clouds=held.clouds - event.clouds),
        clouds=_adding(state.clouds, event.seat, event.clouds),
        spent_clouds=state.spent_clouds + event.lost,
        cloud_spaces=_clouds_without(state, event.space),
    )


def _planting_held(state: State, event: PlantingHeld) -> State:
    held = Held(event.space, event.areas, event.clouds)
    return replace(state, held=held, cloud_spaces=_clouds_without(state, event.space))


def _planting_finished(state: State, event: PlantingFinished) -> State:
    return replace(state, held=None, spent_clouds=state.spent_clouds + event.lost)


def _area_scored(state: State, event: AreaScored) -> State:
    area = state.board.area_named[event.area]
    return replace(
        state,
        points=tuple(map(add, state.points, event.points)),
        awards=with_item(state.awards, area, event.points),
        gains=(*state.gains, (event, state.plants[area])),
    )


def _token_taken(state: State, event: TokenTaken) -> State:
    return replace(state, taken_by=with_item(state.taken_by, state.board.area_named[event.area], event.seat))


def _joker_changed(state: State, event: JokerChanged) -> State:
    return _paying(state, event.seat, event.price, "joker", joker=event.animal)


def _plant_bought_back(state: State, event: PlantBoughtBack) -> State:
    area = state.board.area_at[event.space]
    rest = tuple([planted for planted in state.plants[area] if planted.space != event.space])
    plants, supplies = with_item(state.plants, area, rest), _supplies_with(state, event, 1)
    return _paying(state, event.seat, event.price, "buy_back", plants=plants, supplies=supplies)


def _turn_bought(state: State, event: TurnBought) -> State:
    return _paying(
        state, event.seat, event.price, "another_turn", turn=state.turn + 1, phase="domino", drawn=False
    )


def _turn_ended(state: State, event: TurnEnded) -> State:
    """R24: a player with no dominoes is skipped."""
    for step in range(1, state.players + 1):
        seat = (event.seat + step) % state.players
        if state.has_dominoes(seat):
            return replace(state, turn=state.turn + 1, phase="domino", seat=seat, drawn=False)
    return state


def _unchanged(state: State, event: Any) -> State:
    return state


_REDUCERS: dict[type, Callable[[State, Any], State]] = {
    Shuffled: _shuffled,
    DominoDrawn: _domino_drawn,
    DominoPlaced: _domino_placed,
    DominoDiscarded: _domino_discarded,
    PlantPlaced: _plant_placed,
    PlantingHeld: _planting_held,
    PlantingFinished: _planting_finished,
    PlantSkipped: lambda state, event: replace(state, phase="close"),
    CloudsCollected: _clouds_collected,
    AreaScored: _area_scored,
    TokenTaken: _token_taken,
    JokerChanged: _joker_changed,
    PlantBoughtBack: _plant_bought_back,
    TurnBought: _turn_bought,
    TurnEnded: _turn_ended,
    DominoesRanOut: lambda state, event: replace(state, phase="over", seat=0),
    # These announce what the state already implies.
    TokensLaidOut: _unchanged,
    CloudsScored: _unchanged,
    TokensTurnedOver: _unchanged,
    SupplyCharged: _unchanged,
}


def evolve(state: State, event: Any) -> State:
    return _REDUCERS[type(event)](state, event)
