"""Each score line worked out plant by plant, with a line for each area that paid a planter nothing."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.messages import Seat, Viewer
from domain.phrases import chained, phrase, phrase_in, tally
from domain.pieces import Term, misses
from domain.renature.components import KINDS, VALUE, at
from domain.renature.messages import AreaScored, PlantPlaced
from domain.renature.score import ranking, score, scorings, token_piece
from domain.renature.state import Plants, State
from domain.renature.words import NEUTRAL, PLANT
from domain.ruleset import ScoreLine, Scores

SOURCE_NAMES = {
    "start": phrase_in("renature", "Starting points"),
    "planting": phrase_in("renature", "Planting"),
    "area": phrase_in("renature", "Enclosed areas"),
    "open_area": phrase_in("renature", "Open areas"),
    "clouds": phrase_in("renature", "Clouds"),
    "token": phrase_in("renature", "Backs of tokens"),
    "unplanted": phrase_in("renature", "Plants not planted"),
}


def token_name(area: str) -> str:
    return phrase("token of area {area}", area=area)


def piece_names(state: State) -> dict[str, str]:
    names = {token_piece(area): token_name(area) for area in state.board.letters}
    for _, plants in state.gains:
        for each in plants:
            plant, place, n = PLANT[each.plant, each.seat is None], at(each.space), VALUE[each.plant]
            names[each.piece] = phrase("{plant} on {place} worth {n}", plant=plant, place=place, n=n)
    return names


def worked_score(state: State, viewer: Viewer, names: Sequence[str]) -> Scores:
    return [[*_worked(state, seat, iter(lines), names)] for seat, lines in enumerate(score(state, viewer))]


def _worked(
    state: State, seat: Seat, lines: Iterator[ScoreLine], names: Sequence[str]
) -> Iterator[ScoreLine]:
    """The lines come in the order of `score`: the start, one for each scoring that paid, and the rest."""
    start, number = state.starting_points[seat], seat + 1
    yield replace(
        next(lines), terms=(Term((start,), phrase("Player {n_seat} starts on {n}.", n_seat=number, n=start)),)
    )
    for event, plants in scorings(state):
        if isinstance(event, PlantPlaced):
            if event.seat == seat:
                yield replace(next(lines), terms=_planting(plants))
        elif event.points[seat] or any(each.seat == seat for each in plants):
            line = next(lines) if event.points[seat] else _unpaid(event, plants, seat)
            yield replace(line, terms=tuple(_area(state, event, plants, seat, names)))
    for line in lines:
        yield replace(line, terms=tuple(_closing(state, seat, line)))


def _planting(plants: Plants) -> tuple[Term, ...]:
    *earlier, new = plants
    value = VALUE[new.plant]
    lower = tuple(each.piece for each in earlier if VALUE[each.plant] <= value)
    higher = (each.piece for each in earlier if VALUE[each.plant] > value)
    itself = Term((1,), phrase("The plant itself scores 1."), (new.piece,))
    text = phrase("It scores 1 for each plant already there that is worth {n} or less.", n=value)
    missed = misses((phrase("These are worth more than {n}.", n=value), higher))
    company = Term((len(lower), 1), text, (), lower, missed)
    return (itself, company) if earlier else (itself,)


def _unpaid(event: AreaScored, plants: Plants, seat: Seat) -> ScoreLine:
    return ScoreLine(
        0,
        "area" if event.enclosed else "open_area",
        phrase("No points in area {area}, with plants worth {n}", area=event.area, n=event.values[seat]),
        phrase("Tied colours drop out, and only two places are paid (R17, R18)."),
        tuple(each.piece for each in plants if each.seat == seat),
    )


def _area(
    state: State, event: AreaScored, plants: Plants, seat: Seat, names: Sequence[str]
) -> Iterator[Term]:
    area, values = state.board.area_named[event.area], (*event.values, event.neutral)
    ranked, large, small = ranking(values), state.tokens[area].large, state.tokens[area].small
    totals = tally((name, value) for name, value in zip((*names, NEUTRAL), values, strict=True) if value)
    if seat not in ranked:
        points, text = 0, phrase("This one is tied, and drops out.")
    elif ranked[0] == seat:
        points, text = large, phrase("First place pays {n}.", n=large)
    elif ranked[1] == seat:
        points, text = small, phrase("Second place pays {n}.", n=small)
    else:
        points, text = 0, phrase("This one is behind the two that are paid.")
    text = chained([phrase("The colours stand at {totals}.", totals=totals), text])
    rivals = [
        (phrase("These count for {name}.", name=name), [each.piece for each in plants if each.seat == other])
        for other, name in enumerate(names)
        if other != seat
    ]
    ever = {each: None for _, then in state.gains for each in then if each.seat == seat}
    absent = [each.piece for each in ever if state.board.area_at[each.space] == area and each not in plants]
    missed = misses(
        *rivals,
        (
            phrase("Neutral plants are a colour of their own (R19)."),
            (it.piece for it in plants if it.seat is None),
        ),
        (phrase("These were not in the area when it was scored."), absent),
    )
    yield Term((points,), text, (), tuple(each.piece for each in plants if each.seat == seat), missed)
    if ranked == [seat]:
        yield Term((small,), phrase("No other colour is left, so second place pays {n} too.", n=small))


def _closing(state: State, seat: Seat, line: ScoreLine) -> Iterator[Term]:
    if line.source == "clouds":
        yield Term((state.clouds[seat], 1), phrase("Each cloud scores 1."))
    elif line.source == "token":
        back = state.tokens[state.board.area_named[line.pieces[0].removeprefix("token:")]].back
        yield Term((back,), phrase("Its back shows {n}.", n=back), line.pieces)
    else:
        for count, (plant, neutral) in zip(state.supplies[seat], KINDS, strict=True):
            kind, value = PLANT[plant, neutral], VALUE[plant]
            if count:
                yield Term(
                    (count, -value), phrase("Each {plant} left in the supply costs {n}.", plant=kind, n=value)
                )
