"""Why a legal command is legal. Each sentence uses only what an onlooker sees once it is played."""

from collections.abc import Iterator

from domain.messages import Command, Seat
from domain.renature import messages as m
from domain.renature.board import START, sides
from domain.renature.components import JOKER_PRICE, TURN_PRICE, VALUE, Space, at, domino_name, kind_name
from domain.renature.view import View
from domain.words import counted


def reasons(view: View, seat: Seat, command: Command) -> Iterator[str]:
    clouds = counted(view.players[seat].clouds, "cloud")
    match command:
        case m.PlaceDomino():
            yield from _domino(view, command)
        case m.DiscardDomino(animals):
            domino = domino_name(animals)
            yield f"The domino {domino} is in the hand, and may be discarded whether it fits or not (R8)."
        case m.PlacePlant():
            yield from _planting(view, seat, command)
        case m.SkipPlant():
            yield "A domino has been laid, and nobody has to plant (R10)."
        case m.FinishPlanting():
            yield "A planting is held, and may be finished at any time (R20)."
        case m.DrawDomino():
            yield f"With {clouds}, enough for another turn, the player may see the draw first (R23)."
        case m.EndTurn():
            yield "This turn's domino and planting are over (R24)."
        case m.BuyTurn():
            yield f"Another turn costs {TURN_PRICE}, and the player has {clouds} and a domino left (R23)."
        case m.ChangeJoker(animal):
            joker = view.joker
            yield f"The joker is the {joker}, so it can change to the {animal} (R21)."
            yield f"A new joker costs {JOKER_PRICE}, and the player has {clouds} (R21)."
        case m.BuyBack(space):
            there = next(planted for area in view.areas for planted in area.plants if planted.space == space)
            plant, place, price = there.plant, at(space), VALUE[there.plant]
            if there.seat is None:
                yield f"The {plant} on {place} is neutral, and the supply has room for it (R22)."
            else:
                yield f"The {plant} on {place} is the player's own, and the supply has room for it (R22)."
            yield f"It costs {price}, and the player has {clouds} (R22)."


def _domino(view: View, command: m.PlaceDomino) -> Iterator[str]:
    showing = {
        space: animal
        for laid in view.dominoes
        for space, animal in zip(laid.spaces, laid.animals, strict=True)
    }
    domino, joker, (one, other) = domino_name(command.animals), view.joker, map(at, command.spaces)
    yield f"The domino {domino} is in the hand, and {one} and {other} are free brook, side by side (R5)."
    yield f"The joker is the {joker}."
    for animal, space in zip(command.animals, command.spaces, strict=True):
        place = at(space)
        if _mark(view, space) == START:
            yield f"The {animal} covers the start space {place} (R5)."
        neighbours = [(showing[side], at(side)) for side in sides(space) if side in showing]
        if not neighbours:
            yield f"The {animal} at {place} touches no other domino, so it has nothing to match."
        for neighbour, beside in neighbours:
            if neighbour == animal:
                yield f"The {animal} at {place} matches the {neighbour} at {beside} (R6)."
            elif animal == joker:
                yield f"The {animal} at {place} is the joker, and matches the {neighbour} at {beside} (R7)."
            else:
                yield f"The {animal} at {place} matches the {neighbour} at {beside}, which is the joker (R7)."


def _planting(view: View, seat: Seat, command: m.PlacePlant) -> Iterator[str]:
    player, last, area = view.players[seat], view.dominoes[-1], _mark(view, command.space)
    plant, place = kind_name(command.plant, command.neutral), at(command.space)
    left = (player.neutral_plants if command.neutral else player.own_plants)[command.plant]
    beside = next(at(space) for space in last.spaces if command.space in sides(space))
    yield f"The {plant} is in the supply, which holds {left} of that kind (R10)."
    yield f"{place} is a free space of area {area}, next to this turn's domino at {beside} (R10)."
    if command.hold:
        yield "It may be held, to save clouds or to buy back a plant before its area pays (R20)."


def _mark(view: View, space: Space) -> str:
    return view.rows[space[0]][space[1]]
