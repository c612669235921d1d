"""Majorities and final scoring, and the pieces behind each point.

Piece ids:
- `domino:frog-owl`: a laid domino, by its name in the pile.
- `plant:4:12:9`: the plant put on (4,12) in turn 9. The turn tells it from one that was bought back.
- `token:E`: the token of area E, once it is taken.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import starmap

from domain.messages import EVERYTHING, Event, Seat, Viewer
from domain.phrases import phrase, phrase_in, plural
from domain.renature.components import DOMINO, KINDS, VALUE, Plant, Space, Supply, at, domino_name
from domain.renature.messages import AreaScored, DominoPlaced, PlantPlaced, TokenTaken
from domain.renature.state import Gain, Plants, State
from domain.renature.words import PLANT, an
from domain.ruleset import ScoreLine, Scores

DOMINO_PIECE = {animals: f"domino:{domino_name(animals)}" for animals in DOMINO}


def plant_piece(state: State, event: PlantPlaced) -> str:
    return f"plant:{event.space[0]}:{event.space[1]}:{state.turn}"


def token_piece(area: str) -> str:
    return f"token:{area}"


def placed(state: State, event: Event) -> Iterator[str]:
    if isinstance(event, DominoPlaced):
        yield DOMINO_PIECE[event.animals]
    elif isinstance(event, PlantPlaced):
        yield plant_piece(state, event)
    elif isinstance(event, TokenTaken):
        yield token_piece(event.area)


def planting_points(plants: Plants, plant: Plant) -> int:
    """R12: 1, and 1 for each plant already in the area whose value is not higher."""
    value = VALUE[plant]
    return 1 + sum([VALUE[planted.plant] <= value for planted in plants])


def colour_values(plants: Plants, players: int) -> tuple[int, ...]:
    """The plants' values added up by seat, and last for the neutral colour (R19)."""
    values = [0] * (players + 1)
    for planted in plants:
        values[players if planted.seat is None else planted.seat] += VALUE[planted.plant]
    return tuple(values)


def ranking(values: tuple[int, ...]) -> list[int]:
    """R17: the colours that have a plant and share their total with no other, best first."""
    left = [colour for colour, value in enumerate(values) if value and values.count(value) == 1]
    return sorted(left, key=values.__getitem__, reverse=True)


@lru_cache(maxsize=16384)
def majority(values: tuple[int, ...], large: int, small: int) -> tuple[int, ...]:
    """R18: what each seat scores for these `colour_values`. Neutral's points go to nobody."""
    points = [0] * len(values)
    if ranked := ranking(values):
        points[ranked[0]] += large
        points[ranked[1] if len(ranked) > 1 else ranked[0]] += small
    return tuple(points[:-1])


def area_scored(state: State, area: int, enclosed: bool) -> AreaScored:
    values, token = colour_values(state.plants[area], state.players), state.tokens[area]
    points = majority(values, token.large, token.small)
    return AreaScored(state.board.letters[area], enclosed, values[:-1], values[-1], points)


def planted_open_areas(state: State) -> list[int]:
    awards = state.awards
    return [area for area, plants in enumerate(state.plants) if plants and awards[area] is None]


@lru_cache(maxsize=4096)
def supply_value(supply: Supply) -> int:
    return sum(count * VALUE[plant] for count, (plant, _) in zip(supply, KINDS, strict=True))


def backs(state: State, seat: Seat) -> dict[str, int]:
    """The backs of the seat's tokens, by area."""
    held = zip(state.board.letters, state.tokens, state.taken_by, strict=True)
    return {letter: token.back for letter, token, holder in held if holder == seat}


def sees_backs(state: State, viewer: Viewer, seat: Seat) -> bool:
    return viewer in (seat, EVERYTHING) or state.phase == "over"


def totals(state: State, viewer: Viewer) -> list[int]:
    players, tokens = state.players, state.tokens
    points = [
        points + clouds - supply_value(supply)
        for points, clouds, supply in zip(state.points, state.clouds, state.supplies, strict=True)
    ]
    for area in planted_open_areas(state):
        token = tokens[area]
        for seat, won in enumerate(
            majority(colour_values(state.plants[area], players), token.large, token.small)
        ):
            points[seat] += won
    for area, holder in enumerate(state.taken_by):
        if holder is not None and sees_backs(state, viewer, holder):
            points[holder] += tokens[area].back
    return points


def scorings(state: State) -> tuple[Gain, ...]:
    """What has scored so far, then the open areas as if the game ended now."""
    still_open = [(area_scored(state, area, False), state.plants[area]) for area in planted_open_areas(state)]
    return (*state.gains, *still_open)


_START = phrase_in("renature", "Starting points")
_START_RULE = phrase("The first seat starts on 4, each next on 1 less (R1).")
_PLANTING_RULE = phrase("A plant scores 1, and 1 for each plant in its area whose value is not higher (R12).")
_CLOUD_RULE = phrase("A cloud is worth 1 (R27).")
_TOKEN_RULE = phrase("A token scores its back for whoever enclosed its area (R16, R27).")
_SUPPLY_RULE = phrase("A plant left in the supply costs its value (R27).")
_AREA_TEXT = {
    ("alone", True): phrase("The only colour left in area {area}, with plants worth {n}"),
    ("first", True): phrase("First in area {area}, with plants worth {n}"),
    ("second", True): phrase("Second in area {area}, with plants worth {n}"),
    ("alone", False): phrase("The only colour left in open area {area}, with plants worth {n}"),
    ("first", False): phrase("First in open area {area}, with plants worth {n}"),
    ("second", False): phrase("Second in open area {area}, with plants worth {n}"),
}
"""By the colour's place, and whether the area is enclosed."""
_AREA_RULE = {
    "alone": phrase("Tied colours drop out. A colour left alone scores both numbers of the token ({rules})."),
    "first": phrase("Tied colours drop out. The best colour left scores the large number ({rules})."),
    "second": phrase("Tied colours drop out. The second colour left scores the small number ({rules})."),
}


def score(state: State, viewer: Viewer) -> Scores:
    lines = [[ScoreLine(points, "start", _START, _START_RULE)] for points in state.starting_points]
    for event, plants in scorings(state):
        if isinstance(event, PlantPlaced):
            lines[event.seat].append(_planting_line(event, plants))
            continue
        for seat, points in enumerate(event.points):
            if points:
                lines[seat].append(_area_line(event, plants, seat))
    for seat in range(state.players):
        lines[seat] += _closing_lines(state, viewer, seat)
    return lines


def _planting_line(event: PlantPlaced, plants: Plants) -> ScoreLine:
    text = _planted(event.plant, event.neutral, event.space, event.area, event.points - 1)
    return ScoreLine(event.points, "planting", text, _PLANTING_RULE, (plants[-1].piece,))


@lru_cache(maxsize=4096)
def _planted(plant: Plant, neutral: bool, space: Space, area: str, company: int) -> str:
    values = {"plant": an(PLANT[plant, neutral]), "place": at(space), "area": area}
    if not company:
        return phrase("Planted {plant} on {place} in area {area}", **values)
    return plural(
        "Planted {plant} on {place} in area {area}, with {n} plant no higher",
        "Planted {plant} on {place} in area {area}, with {n} plants no higher",
        company,
        **values,
    )


def _area_line(event: AreaScored, plants: Plants, seat: Seat) -> ScoreLine:
    ranked = ranking((*event.values, event.neutral))
    place = "alone" if len(ranked) == 1 else "first" if ranked[0] == seat else "second"
    return ScoreLine(
        event.points[seat],
        "area" if event.enclosed else "open_area",
        *_text_and_rule(place, event.enclosed, event.area, event.values[seat]),
        tuple(planted.piece for planted in plants if planted.seat == seat),
    )


@lru_cache(maxsize=2048)
def _text_and_rule(place: str, enclosed: bool, area: str, value: int) -> tuple[str, str]:
    rule = _AREA_RULE[place].format(rules="R17, R18" if enclosed else "R17, R18, R26")
    return _AREA_TEXT[place, enclosed].format(area=area, n=value), rule


def _closing_lines(state: State, viewer: Viewer, seat: Seat) -> Iterator[ScoreLine]:
    if clouds := state.clouds[seat]:
        yield _clouds_line(clouds)
    if sees_backs(state, viewer, seat):
        yield from starmap(_token_line, backs(state, seat).items())
    if plants := sum(supply := state.supplies[seat]):
        yield _supply_line(plants, supply_value(supply))


@cache
def _clouds_line(clouds: int) -> ScoreLine:
    return ScoreLine(clouds, "clouds", plural("{n} cloud left", "{n} clouds left", clouds), _CLOUD_RULE)


@lru_cache(maxsize=512)
def _token_line(area: str, back: int) -> ScoreLine:
    text = phrase("The back of area {area}'s token", area=area)
    return ScoreLine(back, "token", text, _TOKEN_RULE, (token_piece(area),))


@cache
def _supply_line(plants: int, value: int) -> ScoreLine:
    text = plural("{n} plant not planted", "{n} plants not planted", plants)
    return ScoreLine(-value, "unplanted", text, _SUPPLY_RULE)
