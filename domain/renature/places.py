"""Where each event takes the dominoes, tokens and plants. A plant is followed from its planting."""

from collections.abc import Iterator, Sequence

from domain.messages import Event, Shuffled
from domain.pieces import Place
from domain.renature import messages as m
from domain.renature.components import Domino, at, domino_name, kind_name
from domain.renature.evolve import evolve
from domain.renature.score import DOMINO_PIECE, plant_piece, token_piece
from domain.renature.state import State
from domain.renature.working import token_name


def _domino(animals: Domino, text: str) -> Place:
    return Place(DOMINO_PIECE[animals], domino_name(animals), text)


def _plant(piece: str, event: m.PlantPlaced | m.PlantBoughtBack, text: str) -> Place:
    plant, place = kind_name(event.plant, event.neutral), at(event.space)
    return Place(piece, f"{plant} on {place}", text)


def moved(state: State, event: Event, places: object, names: Sequence[str]) -> Iterator[Place]:
    player = names[getattr(event, "seat", 0)]
    match event:
        case Shuffled("dominoes"):
            dealt = evolve(state, event)
            for owner, stack in zip(names, dealt.stacks, strict=True):
                for number, domino in enumerate(stack, 1):
                    yield _domino(domino, f"It is domino {number} of {owner}'s stack.")
            for domino in dealt.spare_dominoes:
                yield _domino(domino, "It is set aside unseen, out of the game.")
        case m.DominoDrawn(_, animals) if animals:
            yield _domino(animals, f"It is in {player}'s hand.")
        case m.DominoPlaced(_, animals, spaces):
            one, other = map(at, spaces)
            yield _domino(animals, f"It lies on {one} and {other}.")
        case m.DominoDiscarded(_, animals):
            yield _domino(animals, "It is among the discards.")
        case m.TokensLaidOut(fronts):
            for area, (large, small) in fronts.items():
                text = f"It lies on area {area}, and shows {large} and {small}."
                yield Place(token_piece(area), token_name(area), text)
        case m.TokenTaken(_, area):
            yield Place(token_piece(area), token_name(area), f"{player} holds it.")
        case m.PlantPlaced(area=area):
            yield _plant(plant_piece(state, event), event, f"It stands in area {area}.")
        case m.PlantBoughtBack(space=space) if planted := state.plant_on(space):
            yield _plant(planted.piece, event, f"It is in {player}'s supply.")
