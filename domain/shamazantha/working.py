"""Each score line worked out parcel by parcel, with a line for each majority that a holder missed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.messages import Seat
from domain.pieces import Term, misses
from domain.ruleset import ScoreLine, Scores
from domain.shamazantha.components import NAME, POPULATION
from domain.shamazantha.score import pieces, score
from domain.shamazantha.state import State
from domain.words import tallied

SOURCE_NAMES = {"population": "Population", "majority": "Majorities"}


def _held(state: State, seat: Seat, variety: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The seat's kept parcels of a variety, and its disintegrated ones."""
    return (
        pieces("kept", seat, variety, state.kept[seat].count(variety)),
        pieces("disintegrated", seat, variety, state.disintegrated[seat].count(variety)),
    )


def piece_names(state: State) -> dict[str, str]:
    return {
        piece: name
        for seat in range(state.players)
        for variety, name in NAME.items()
        for zone in _held(state, seat, variety)
        for piece in zone
    }


def worked_score(state: State, names: Sequence[str]) -> Scores:
    return [[*_worked(state, seat, lines, names)] for seat, lines in enumerate(score(state))]


def _worked(
    state: State, seat: Seat, lines: Sequence[ScoreLine], names: Sequence[str]
) -> Iterator[ScoreLine]:
    line_for = {line.pieces: line for line in lines}
    for variety, each in POPULATION.items():
        kept, gone = _held(state, seat, variety)
        if gone:
            missed = misses(("A parcel that is kept scores no population.", kept))
            term = Term((len(gone), each), f"Each scores {each}.", gone, (), missed)
            yield replace(line_for[gone], terms=(term,))
    for variety, name in NAME.items():
        kept, gone = _held(state, seat, variety)
        if not kept:
            continue
        counts = [parcels.count(variety) for parcels in state.kept]
        tally = tallied((player, count) for player, count in zip(names, counts, strict=True) if count)
        if len(kept) == max(counts):
            points, text = variety, f"The parcels kept stand at {tally}. The most pays {variety}."
        else:
            points, text = 0, f"The parcels kept stand at {tally}. There is no second prize."
        rule = "Whoever keeps the most of a variety scores its number (S15)."
        line = line_for.get(kept) or ScoreLine(0, "majority", f"Not the most {name}", rule, kept)
        missed = misses(("A disintegrated parcel counts towards no majority (S15).", gone))
        yield replace(line, terms=(Term((points,), text, (), kept, missed),))
