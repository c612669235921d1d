"""The moves open to the seat to act. A domino is listed with its upper or left half first."""

from functools import cache
from itertools import compress

from domain.messages import Command, Seat
from domain.renature.board import LONGEST_SIDE
from domain.renature.components import (
    ANIMALS,
    DOMINOES,
    FULL_SUPPLY,
    JOKER_PRICE,
    KIND,
    KINDS,
    NUMBER,
    TURN_PRICE,
    VALUE,
    Animal,
    Domino,
    Space,
)
from domain.renature.messages import (
    BuyBack,
    BuyTurn,
    ChangeJoker,
    DiscardDomino,
    EndTurn,
    PlaceDomino,
    PlacePlant,
    SkipPlant,
)
from domain.renature.state import Planted, State

_DISCARD = {domino: DiscardDomino(domino) for domino in DOMINOES.values()}
_NEW_JOKERS = {joker: [ChangeJoker(animal) for animal in ANIMALS if animal != joker] for joker in ANIMALS}
_SKIP_PLANT, _END_TURN, _BUY_TURN = SkipPlant(), EndTurn(), BuyTurn()


def anchors(state: State) -> int:
    """R5: a domino must cover one of these, a start space or a space next to a domino."""
    board = state.board
    return board.starts | board.next_to(board.brook ^ state.free)


def clashes(state: State, animal: Animal) -> int:
    """R7: the covered spaces whose animal does not match this one."""
    if animal == state.joker:
        return 0
    return state.board.brook ^ (
        state.free | state.showing[NUMBER[animal]] | state.showing[NUMBER[state.joker]]
    )


@cache
def _pairs(stride: int, step: int) -> list[tuple[Space, Space]]:
    """The two spaces of a domino, by the bit length of the mask of its first half."""
    return [(divmod(bit, stride), divmod(bit + step, stride)) for bit in range(-1, stride * LONGEST_SIDE)]


def fitting(state: State, seat: Seat) -> list[tuple[Domino, int, int]]:
    """Four ways to lay each domino in hand: its animals, the step between its halves, and where it fits."""
    stride, next_to, free, anchored = state.board.stride, state.board.next_to, state.free, anchors(state)
    rooms = [(step, free & free >> step & (anchored | anchored >> step)) for step in (1, stride)]
    ways: list[tuple[Domino, int, int]] = []
    for one, other in state.hands[seat]:
        barred, other_barred = next_to(clashes(state, one)), next_to(clashes(state, other))
        for step, room in rooms:
            ways.append(((one, other), step, room ^ room & (barred | other_barred >> step)))
        for step, room in rooms:
            # R9: the two ways round of a double are one move.
            fits = 0 if one == other else room ^ room & (other_barred | barred >> step)
            ways.append(((other, one), step, fits))
    return ways


def placements(state: State, seat: Seat) -> list[PlaceDomino]:
    commands = []
    for animals, step, fits in fitting(state, seat):
        pairs = _pairs(state.board.stride, step)
        while fits:
            top = fits.bit_length()
            commands.append(PlaceDomino(animals, pairs[top]))
            fits ^= 1 << top - 1
    return commands


def planting_spaces(state: State) -> list[Space]:
    """R10: the free area spaces next to the domino just laid."""
    one, other = state.laid[-1].spaces
    land = state.board.land_next_to
    return [space for space in land[one] + land[other] if state.plant_on(space) is None]


@cache
def _plantings(space: Space) -> list[PlacePlant]:
    return [PlacePlant(plant, space, neutral) for plant, neutral in KINDS]


def has_room_for(state: State, seat: Seat, planted: Planted) -> bool:
    """R22: a supply never holds more of a kind than it began with."""
    kind = KIND[planted.plant, planted.seat is None]
    return state.supplies[seat][kind] < FULL_SUPPLY[state.players][kind]


def cloud_actions(state: State, seat: Seat) -> list[Command]:
    clouds = state.clouds[seat]
    commands: list[Command] = [
        BuyBack(planted.space)
        for plants in state.plants
        for planted in plants
        if planted.seat in (seat, None)
        and VALUE[planted.plant] <= clouds
        and has_room_for(state, seat, planted)
    ]
    if clouds >= JOKER_PRICE:
        commands += _NEW_JOKERS[state.joker]
    return commands


def legal(state: State, seat: Seat) -> list[Command]:
    clouds = state.clouds[seat]
    commands: list[Command]
    if state.phase == "domino":
        commands = [*placements(state, seat)]
        commands += map(_DISCARD.__getitem__, state.hands[seat])
    elif state.phase == "plant":
        commands = []
        for space in planting_spaces(state):
            commands += compress(_plantings(space), state.supplies[seat])
        commands.append(_SKIP_PLANT)
    elif clouds >= TURN_PRICE and state.has_dominoes(seat):
        commands = [_END_TURN, _BUY_TURN]
    else:
        commands = [_END_TURN]
    if clouds:
        commands += cloud_actions(state, seat)
    return commands
