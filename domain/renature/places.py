"""Where each event takes the dominoes, tokens and plants. A plant is followed from its planting."""

from collections.abc import Iterator, Sequence

from domain.messages import Event, Shuffled
from domain.phrases import phrase, phrase_in
from domain.pieces import Place
from domain.renature import messages as m
from domain.renature.components import Domino, at
from domain.renature.evolve import evolve
from domain.renature.score import DOMINO_PIECE, plant_piece, token_piece
from domain.renature.state import State
from domain.renature.words import PAIR, PLANT
from domain.renature.working import token_name


def _domino(animals: Domino, text: str) -> Place:
    return Place(DOMINO_PIECE[animals], PAIR[animals], text)


def _plant(piece: str, event: m.PlantPlaced | m.PlantBoughtBack, text: str) -> Place:
    plant, place = PLANT[event.plant, event.neutral], at(event.space)
    return Place(piece, phrase("{plant} on {place}", plant=plant, place=place), text)


def moved(state: State, event: Event, places: object, names: Sequence[str]) -> Iterator[Place]:
    name = names[getattr(event, "seat", 0)]
    match event:
        case Shuffled("dominoes"):
            dealt = evolve(state, event)
            for owner, stack in zip(names, dealt.stacks, strict=True):
                for n, domino in enumerate(stack, 1):
                    yield _domino(domino, phrase("It is domino {n} of {name}'s stack.", n=n, name=owner))
            for domino in dealt.spare_dominoes:
                yield _domino(domino, phrase_in("renature", "It is set aside unseen, out of the game."))
        case m.DominoDrawn(_, animals) if animals:
            yield _domino(animals, phrase_in("renature", "It is in {name}'s hand.", name=name))
        case m.DominoPlaced(_, animals, spaces):
            first, second = map(at, spaces)
            yield _domino(animals, phrase("It lies on {first} and {second}.", first=first, second=second))
        case m.DominoDiscarded(_, animals):
            yield _domino(animals, phrase_in("renature", "It is among the discards."))
        case m.TokensLaidOut(fronts):
            for area, (n_large, n_small) in fronts.items():
                text = phrase(
                    "It lies on area {area}, and shows {n_large} and {n_small}.",
                    area=area,
                    n_large=n_large,
                    n_small=n_small,
                )
                yield Place(token_piece(area), token_name(area), text)
        case m.TokenTaken(_, area):
            yield Place(token_piece(area), token_name(area), phrase("{name} holds it.", name=name))
        case m.PlantPlaced(area=area):
            yield _plant(plant_piece(state, event), event, phrase("It stands in area {area}.", area=area))
        case m.PlantBoughtBack(space=space) if planted := state.plant_on(space):
            yield _plant(planted.piece, event, phrase("It is in {name}'s supply.", name=name))
