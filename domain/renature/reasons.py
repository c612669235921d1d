"""Why a legal command is legal. Each sentence uses only what an onlooker sees once it is played."""

from collections.abc import Iterator

from domain.messages import Command, Seat
from domain.phrases import phrase
from domain.renature import messages as m
from domain.renature.board import START, sides
from domain.renature.components import JOKER_PRICE, TURN_PRICE, VALUE, Space, at
from domain.renature.view import View
from domain.renature.words import ANIMAL, PAIR, PLANT, n_clouds


def reasons(view: View, seat: Seat, command: Command) -> Iterator[str]:
    clouds = n_clouds(view.players[seat].clouds)
    match command:
        case m.PlaceDomino():
            yield from _domino(view, command)
        case m.DiscardDomino(animals):
            domino = PAIR[animals]
            yield phrase(
                "The domino {domino} is in the hand, and may be discarded whether it fits or not (R8).",
                domino=domino,
            )
        case m.PlacePlant():
            yield from _planting(view, seat, command)
        case m.SkipPlant():
            yield phrase("A domino has been laid, and nobody has to plant (R10).")
        case m.FinishPlanting():
            yield phrase("A planting is held, and may be finished at any time (R20).")
        case m.DrawDomino():
            yield phrase(
                "With {clouds}, enough for another turn, the player may see the draw first (R23).",
                clouds=clouds,
            )
        case m.EndTurn():
            yield phrase("This turn's domino and planting are over (R24).")
        case m.BuyTurn():
            yield phrase(
                "Another turn costs {n}, and the player has {clouds} and a domino left (R23).",
                n=TURN_PRICE,
                clouds=clouds,
            )
        case m.ChangeJoker():
            joker, animal = ANIMAL[view.joker], ANIMAL[command.animal]
            yield phrase(
                "The joker is the {joker}, so it can change to the {animal} (R21).",
                joker=joker,
                animal=animal,
            )
            yield phrase(
                "A new joker costs {n}, and the player has {clouds} (R21).", n=JOKER_PRICE, clouds=clouds
            )
        case m.BuyBack(space):
            there = next(planted for area in view.areas for planted in area.plants if planted.space == space)
            plant, place, n = PLANT[there.plant, False], at(space), VALUE[there.plant]
            if there.seat is None:
                yield phrase(
                    "The {plant} on {place} is neutral, and the supply has room for it (R22).",
                    plant=plant,
                    place=place,
                )
            else:
                yield phrase(
                    "The {plant} on {place} is the player's own, and the supply has room for it (R22).",
                    plant=plant,
                    place=place,
                )
            yield phrase("It costs {n}, and the player has {clouds} (R22).", n=n, clouds=clouds)


def _domino(view: View, command: m.PlaceDomino) -> Iterator[str]:
    showing = {
        space: ANIMAL[animal]
        for laid in view.dominoes
        for space, animal in zip(laid.spaces, laid.animals, strict=True)
    }
    domino, joker, (first, second) = PAIR[command.animals], ANIMAL[view.joker], map(at, command.spaces)
    yield phrase(
        "The domino {domino} is in the hand, and {first} and {second} are free brook, side by side (R5).",
        domino=domino,
        first=first,
        second=second,
    )
    yield phrase("The joker is the {joker}.", joker=joker)
    for half, space in zip(command.animals, command.spaces, strict=True):
        animal, place = ANIMAL[half], at(space)
        if _mark(view, space) == START:
            yield phrase("The {animal} covers the start space {place} (R5).", animal=animal, place=place)
        neighbours = [(showing[side], at(side)) for side in sides(space) if side in showing]
        if not neighbours:
            yield phrase(
                "The {animal} at {place} touches no other domino, so it has nothing to match.",
                animal=animal,
                place=place,
            )
        for neighbour, beside in neighbours:
            if neighbour == animal:
                yield phrase(
                    "The {animal} at {place} matches the {neighbour} at {beside} (R6).",
                    animal=animal,
                    place=place,
                    neighbour=neighbour,
                    beside=beside,
                )
            elif animal == joker:
                yield phrase(
                    "The {animal} at {place} is the joker, and matches the {neighbour} at {beside} (R7).",
                    animal=animal,
                    place=place,
                    neighbour=neighbour,
                    beside=beside,
                )
            else:
                yield phrase(
                    "The {animal} at {place} matches the {neighbour} at {beside}, which is the joker (R7).",
                    animal=animal,
                    place=place,
                    neighbour=neighbour,
                    beside=beside,
                )


def _planting(view: View, seat: Seat, command: m.PlacePlant) -> Iterator[str]:
    player, last, area = view.players[seat], view.dominoes[-1], _mark(view, command.space)
    plant, place = PLANT[command.plant, command.neutral], at(command.space)
    n = (player.neutral_plants if command.neutral else player.own_plants)[command.plant]
    beside = next(at(space) for space in last.spaces if command.space in sides(space))
    yield phrase("The {plant} is in the supply, which holds {n} of that kind (R10).", plant=plant, n=n)
    yield phrase(
        "{place} is a free space of area {area}, next to this turn's domino at {beside} (R10).",
        place=place,
        area=area,
        beside=beside,
    )
    if command.hold:
        yield phrase("It may be held, to save clouds or to buy back a plant before its area pays (R20).")


def _mark(view: View, space: Space) -> str:
    return view.rows[space[0]][space[1]]
