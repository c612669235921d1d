"""Majorities and final scoring, and the pieces behind each point.

Piece ids:
- `domino:frog-owl`: a laid domino, by its name in the pile.
- `plant:4:12:9`: the plant put on (4,12) in turn 9. The turn tells it from one that was bought back.
- `token:E`: the token of area E, once it is taken.
"""

from collections.abc import Iterator
from functools import lru_cache

from domain.messages import EVERYTHING, Event, Seat, Viewer
from domain.renature.components import DOMINO, KINDS, VALUE, Plant, Supply, an, at, domino_name, kind_name
from domain.renature.messages import AreaScored, DominoPlaced, PlantPlaced, TokenTaken
from domain.renature.state import Gain, Plants, State
from domain.ruleset import ScoreLine, Scores
from domain.words import counted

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


def score(state: State, viewer: Viewer) -> Scores:
    lines = [
        [
            ScoreLine(
                points, "start", "Starting points", "The first seat starts on 4, each next on 1 less (R1)."
            )
        ]
        for points in state.starting_points
    ]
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
    company = f", with {counted(event.points - 1, 'plant')} no higher" if event.points > 1 else ""
    return ScoreLine(
        event.points,
        "planting",
        f"Planted {an(kind_name(event.plant, event.neutral))} on {at(event.space)} "
        f"in area {event.area}{company}",
        "A plant scores 1, and 1 for each plant in its area whose value is not higher (R12).",
        (plants[-1].piece,),
    )


def _area_line(event: AreaScored, plants: Plants, seat: Seat) -> ScoreLine:
    ranked = ranking((*event.values, event.neutral))
    if len(ranked) == 1:
        place, rule = "The only colour left", "A colour left alone scores both numbers of the token"
    elif ranked[0] == seat:
        place, rule = "First", "The best colour left scores the large number"
    else:
        place, rule = "Second", "The second colour left scores the small number"
    return ScoreLine(
        event.points[seat],
        "area" if event.enclosed else "open_area",
        f"{place} in {'' if event.enclosed else 'open '}area {event.area}, "
        f"with plants worth {event.values[seat]}",
        f"Tied colours drop out. {rule} (R17, R18{'' if event.enclosed else ', R26'}).",
        tuple(planted.piece for planted in plants if planted.seat == seat),
    )


def _closing_lines(state: State, viewer: Viewer, seat: Seat) -> Iterator[ScoreLine]:
    if clouds := state.clouds[seat]:
        yield ScoreLine(clouds, "clouds", f"{counted(clouds, 'cloud')} left", "A cloud is worth 1 (R27).")
    if sees_backs(state, viewer, seat):
        for area, back in backs(state, seat).items():
            rule = "A token scores its back for whoever enclosed its area (R16, R27)."
            yield ScoreLine(back, "token", f"The back of area {area}'s token", rule, (token_piece(area),))
    if plants := sum(supply := state.supplies[seat]):
        rule = "A plant left in the supply costs its value (R27)."
        yield ScoreLine(-supply_value(supply), "unplanted", f"{counted(plants, 'plant')} not planted", rule)
