"""Each score line worked out parcel by parcel, with a line for each majority that a holder missed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.messages import Seat
from domain.phrases import chained, phrase, phrase_in, tally
from domain.pieces import Term, misses
from domain.ruleset import ScoreLine, Scores
from domain.shamazantha.components import POPULATION
from domain.shamazantha.score import MAJORITY_RULE, pieces, score
from domain.shamazantha.state import State
from domain.shamazantha.words import VARIETY

SOURCE_NAMES = {"population": phrase("Population"), "majority": phrase("Majorities")}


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
        for variety, name in VARIETY.items()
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
            missed = misses((phrase("A parcel that is kept scores no population."), kept))
            term = Term(
                (len(gone), each), phrase_in("shamazantha", "Each scores {n}.", n=each), gone, (), missed
            )
            yield replace(line_for[gone], terms=(term,))
    for variety, name in VARIETY.items():
        kept, gone = _held(state, seat, variety)
        if not kept:
            continue
        counts = [parcels.count(variety) for parcels in state.kept]
        holders = tally((player, count) for player, count in zip(names, counts, strict=True) if count)
        if len(kept) == max(counts):
            points, text = variety, phrase("The most pays {n}.", n=variety)
        else:
            points, text = 0, phrase("There is no second prize.")
        text = chained([phrase("The parcels kept stand at {totals}.", totals=holders), text])
        lost = phrase("Not the most {variety}", variety=name)
        line = line_for.get(kept) or ScoreLine(0, "majority", lost, MAJORITY_RULE, kept)
        missed = misses((phrase("A disintegrated parcel counts towards no majority (S15)."), gone))
        yield replace(line, terms=(Term((points,), text, (), kept, missed),))
