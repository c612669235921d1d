"""What follows from each command of rules version 1. `moments.py` has what version 2 adds."""

from collections.abc import Callable, Iterator
from typing import Any

from domain.messages import Event, RuleBroken, Seat
from domain.phrases import Phrase, phrase
from domain.renature.board import Board
from domain.renature.components import (
    ANIMALS,
    DOMINO,
    DOMINOES,
    HAND_SIZE,
    JOKER_PRICE,
    KIND,
    MOST_CLOUDS,
    TURN_PRICE,
    VALUE,
    Animal,
    Domino,
    Space,
    at,
)
from domain.renature.evolve import evolve
from domain.renature.legal import anchors, clashes, has_room_for
from domain.renature.messages import (
    BuyBack,
    BuyTurn,
    ChangeJoker,
    CloudsCollected,
    CloudsScored,
    DiscardDomino,
    DominoDiscarded,
    DominoDrawn,
    DominoesRanOut,
    DominoPlaced,
    EndTurn,
    JokerChanged,
    PlaceDomino,
    PlacePlant,
    PlantBoughtBack,
    PlantPlaced,
    PlantSkipped,
    SkipPlant,
    SupplyCharged,
    TokensLaidOut,
    TokensTurnedOver,
    TokenTaken,
    TurnBought,
    TurnEnded,
)
from domain.renature.score import area_scored, backs, planted_open_areas, planting_points, supply_value
from domain.renature.state import State, empty
from domain.renature.words import ANIMAL, PAIR, PLANT, an, n_clouds
from domain.shuffle import Dealer

_OWED = {
    "domino": ("domino_first", phrase("Lay or discard a domino first."), "R24"),
    "plant": (
        "plant_or_skip",
        phrase("You have laid this turn's domino: now plant, or skip planting."),
        "R24",
    ),
    "close": (
        "close_the_turn",
        phrase("This turn's domino and planting are over: end the turn or buy another."),
        "R24",
    ),
}


def deal(board: Board, players: int, dealer: Dealer) -> list[Event]:
    dominoes = dealer.shuffle("dominoes", DOMINOES)
    tokens = dealer.shuffle("tokens", range(len(board.tokens)))
    state = evolve(evolve(empty(board, players), dominoes), tokens)
    fronts = {
        area: (token.large, token.small) for area, token in zip(board.letters, state.tokens, strict=True)
    }
    hands = [
        DominoDrawn(seat, domino) for seat, stack in enumerate(state.stacks) for domino in stack[:HAND_SIZE]
    ]
    return [dominoes, tokens, TokensLaidOut(fronts), *hands]


# Step 1: the domino


def place_domino(state: State, seat: Seat, command: PlaceDomino) -> list[Event]:
    animals, spaces = command.animals, command.spaces
    _must_hold(state, seat, animals)
    one, other = spaces
    covered = _free_brook(state, one) | _free_brook(state, other)
    if abs(one[0] - other[0]) + abs(one[1] - other[1]) != 1:
        raise RuleBroken(
            "halves_apart",
            phrase(
                "A domino covers two spaces that share a side; {first} and {second} do not.",
                first=at(one),
                second=at(other),
            ),
            "R5",
        )
    if not covered & anchors(state):
        raise RuleBroken(
            "not_connected",
            phrase(
                "A domino on {first} and {second} would neither cover a start space "
                "nor touch another domino.",
                first=at(one),
                second=at(other),
            ),
            "R5",
        )
    _must_match(state, animals[0], one)
    _must_match(state, animals[1], other)
    if other < one:
        animals, spaces = (animals[1], animals[0]), (other, one)
    return [DominoPlaced(seat, animals, spaces)]


def discard_domino(state: State, seat: Seat, command: DiscardDomino) -> list[Event]:
    _must_hold(state, seat, command.animals)
    return [DominoDiscarded(seat, DOMINO[command.animals])]


def _must_hold(state: State, seat: Seat, animals: Domino) -> None:
    if DOMINO[animals] not in state.hands[seat]:
        # Listing the hand would show a draw to a list of commands that is then refused and undone.
        raise RuleBroken(
            "not_in_hand", phrase("The domino {domino} is not in your hand.", domino=PAIR[animals]), "R5"
        )


def _must_be_on_board(board: Board, space: Space, ruling: str) -> None:
    if space not in board.bit:
        last = at((len(board.rows) - 1, len(board.rows[0]) - 1))
        raise RuleBroken(
            "off_the_board",
            phrase("The board runs from (0,0) to {last}; {place} is off it.", last=last, place=at(space)),
            ruling,
        )


def _free_brook(state: State, space: Space) -> int:
    board = state.board
    if bit := board.bit.get(space, 0) & state.free:
        return bit
    _must_be_on_board(board, space, "R5")
    if space in board.area_at:
        area = board.letters[board.area_at[space]]
        raise RuleBroken(
            "not_brook",
            phrase("Dominoes lie on the brook, and {place} is in area {area}.", place=at(space), area=area),
            "R5",
        )
    raise _taken(space, ANIMAL[_animal_on(state, space)], "R5")


def _taken(space: Space, by: str, ruling: str) -> RuleBroken:
    sentence = phrase("There is {thing} on {place} already.", thing=an(by), place=at(space))
    return RuleBroken("space_taken", sentence, ruling)


def _must_match(state: State, animal: Animal, space: Space) -> None:
    board = state.board
    if clashing := board.next_to(board.bit[space]) & clashes(state, animal):
        other = next(board.spaces(clashing))
        raise RuleBroken(
            "animals_differ",
            phrase(
                "The {animal} at {place} would touch {neighbour} at {beside}, and the joker is the {joker}.",
                animal=ANIMAL[animal],
                place=at(space),
                neighbour=an(ANIMAL[_animal_on(state, other)]),
                beside=at(other),
                joker=ANIMAL[state.joker],
            ),
            "R6",
        )


def _animal_on(state: State, space: Space) -> Animal:
    bit = state.board.bit[space]
    return next(animal for animal, spaces in zip(ANIMALS, state.showing, strict=True) if spaces & bit)


# Steps 2 and 3: the plant, and enclosure


def place_plant(state: State, seat: Seat, command: PlacePlant) -> list[Event]:
    board, space = state.board, command.space
    if command.hold:
        raise RuleBroken(
            "rules_version_1",
            phrase("This game began under rules version 1, which cannot hold a planting."),
            "R20",
        )
    if not state.supplies[seat][KIND[command.plant, command.neutral]]:
        raise RuleBroken(
            "not_in_supply",
            phrase("You have no {plant} left.", plant=PLANT[command.plant, command.neutral]),
            "R10",
        )
    if (area := board.area_at.get(space)) is None:
        _must_be_on_board(board, space, "R10")
        raise RuleBroken(
            "not_an_area", phrase("Plants grow in areas, and {place} is brook.", place=at(space)), "R10"
        )
    one, other = state.laid[-1].spaces
    if space not in board.land_next_to[one] and space not in board.land_next_to[other]:
        raise RuleBroken(
            "not_next_to_domino",
            phrase(
                "Plant next to the domino on {first} and {second}; {place} shares no side with it.",
                first=at(one),
                second=at(other),
                place=at(space),
            ),
            "R10",
        )
    if there := state.plant_on(space):
        raise _taken(space, PLANT[there.plant, False], "R10")
    points = planting_points(state.plants[area], command.plant)
    plant = PlantPlaced(seat, command.plant, command.neutral, space, board.letters[area], points)
    events: list[Event] = [plant]
    if space in state.cloud_spaces:
        kept = min(board.clouds[space], MOST_CLOUDS - state.clouds[seat])
        events.append(CloudsCollected(seat, space, kept, board.clouds[space] - kept))
    if enclosed := enclosed_areas(state):
        events += enclosures(evolve(state, plant), seat, enclosed)
    return events


def skip_plant(state: State, seat: Seat, command: SkipPlant) -> list[Event]:
    return [PlantSkipped(seat), *enclosures(state, seat, enclosed_areas(state))]


def enclosed_areas(state: State) -> list[int]:
    """R14: the unscored areas where each brook space alongside is covered or isolated."""
    room, awards = state.board.unisolated(state.free), state.awards
    return [area for area, bank in enumerate(state.board.banks) if not bank & room and awards[area] is None]


def enclosures(state: State, seat: Seat, areas: list[int]) -> Iterator[Event]:
    for area in areas:
        yield area_scored(state, area, enclosed=True)
        yield TokenTaken(seat, state.board.letters[area], state.tokens[area].back)


# Step 4: closing the turn


def end_turn(state: State, seat: Seat, command: EndTurn) -> list[Event]:
    if any(state.hands) or any(state.stacks):
        return [TurnEnded(seat), *_draw(state, seat)]
    return [TurnEnded(seat), DominoesRanOut(), *_final_scoring(state)]


def buy_turn(state: State, seat: Seat, command: BuyTurn) -> list[Event]:
    if not state.has_dominoes(seat):
        raise RuleBroken("no_dominoes_left", phrase("You have no domino left for another turn."), "R23")
    _must_afford(state, seat, TURN_PRICE, "R23", phrase("Another turn costs {price}; you have {n}."))
    return [TurnBought(seat, TURN_PRICE), *_draw(state, seat)]


def _draw(state: State, seat: Seat) -> tuple[Event, ...]:
    stack = state.stacks[seat]
    return (DominoDrawn(seat, stack[0]),) if stack and not state.drawn else ()


def _final_scoring(state: State) -> Iterator[Event]:
    for area in planted_open_areas(state):
        yield area_scored(state, area, enclosed=False)
    for seat, supply in enumerate(state.supplies):
        if state.clouds[seat]:
            yield CloudsScored(seat, state.clouds[seat])
        if held := backs(state, seat):
            yield TokensTurnedOver(seat, held, sum(held.values()))
        if any(supply):
            yield SupplyCharged(seat, sum(supply), -supply_value(supply))


# Before any step: the cloud actions


def change_joker(state: State, seat: Seat, command: ChangeJoker) -> list[Event]:
    if command.animal == state.joker:
        raise RuleBroken(
            "already_the_joker",
            phrase("The {animal} is the joker already.", animal=ANIMAL[command.animal]),
            "R21",
        )
    _must_afford(state, seat, JOKER_PRICE, "R21", phrase("A new joker costs {price}; you have {n}."))
    return [JokerChanged(seat, command.animal, JOKER_PRICE)]


def buy_back(state: State, seat: Seat, command: BuyBack) -> list[Event]:
    planted = state.plant_on(command.space)
    if planted is None:
        raise RuleBroken(
            "no_plant_there", phrase("There is no plant on {place}.", place=at(command.space)), "R22"
        )
    which = {"plant": PLANT[planted.plant, planted.seat is None], "place": at(command.space)}
    if planted.seat not in (seat, None):
        raise RuleBroken(
            "not_your_plant", phrase("The {plant} on {place} is neither yours nor neutral.", **which), "R22"
        )
    if not has_room_for(state, seat, planted):
        raise RuleBroken(
            "supply_full",
            phrase(
                "Your supply has no room for the {plant} on {place}: it holds as many as it began with.",
                **which,
            ),
            "R22",
        )
    _must_afford(
        state,
        seat,
        price := VALUE[planted.plant],
        "R22",
        phrase("The {plant} on {place} costs {price}; you have {n}."),
        **which,
    )
    return [PlantBoughtBack(seat, planted.plant, planted.seat is None, command.space, price)]


def _must_afford(state: State, seat: Seat, price: int, ruling: str, refusal: Phrase, **values: str) -> None:
    if (clouds := state.clouds[seat]) < price:
        raise RuleBroken("too_few_clouds", refusal.format(price=n_clouds(price), n=clouds, **values), ruling)


_RULES: dict[type, tuple[str | None, Callable[[State, Seat, Any], list[Event]]]] = {
    PlaceDomino: ("domino", place_domino),
    DiscardDomino: ("domino", discard_domino),
    PlacePlant: ("plant", place_plant),
    SkipPlant: ("plant", skip_plant),
    EndTurn: ("close", end_turn),
    BuyTurn: ("close", buy_turn),
    ChangeJoker: (None, change_joker),
    BuyBack: (None, buy_back),
}


def must_be_in(state: State, phase: str) -> None:
    if phase != state.phase:
        raise RuleBroken(*_OWED[state.phase])


def decide(state: State, seat: Seat, command: Any) -> list[Event]:
    phase, rule = _RULES[type(command)]
    if phase:
        must_be_in(state, phase)
    return rule(state, seat, command)
