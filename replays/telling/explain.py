"""Each point of each score, traced to its rule, its pieces and the versions that put them there."""

from collections.abc import Mapping, Sequence
from math import prod

from msgspec import UNSET, UnsetType

from domain.messages import Seat, Value, Viewer
from domain.phrases import phrase
from domain.pieces import Term
from domain.ruleset import ScoreLine, Scores
from domain.table.ending import score, tiebreak, track, worked_score
from domain.table.state import Table
from domain.table.story import seat_names


class TracedPiece(Value, frozen=True):
    id: str
    version: int | None
    """The version that put it in place, or null if no move did."""
    name: str | UnsetType = UNSET
    """Only in a worked explanation."""


class TracedMiss(Value, frozen=True):
    """Pieces that do not count, and why."""

    text: str
    pieces: tuple[TracedPiece, ...]


class TracedTerm(Value, frozen=True):
    points: int
    """The product of the factors."""
    factors: tuple[int, ...]
    text: str
    pieces: tuple[TracedPiece, ...]
    """Those that score, each alike."""
    counted: tuple[TracedPiece, ...]
    missed: tuple[TracedMiss, ...]


class TracedLine(Value, frozen=True):
    points: int
    source: str
    text: str
    rule: str
    pieces: tuple[TracedPiece, ...]
    versions: tuple[int, ...]
    """Those of its pieces, in order."""
    terms: tuple[TracedTerm, ...] | UnsetType = UNSET
    """Only in a worked explanation. They add up to the points, unless there are none, as for a ruling."""


class SeatScore(Value, frozen=True):
    seat: Seat
    total: int
    lines: tuple[TracedLine, ...]


class Explanation(Value, frozen=True):
    """The scores as if the game ended at this version, as far as the viewer may know them."""

    version: int
    final: bool
    """The game is over, so nothing is held back."""
    totals: tuple[int, ...]
    seats: tuple[SeatScore, ...]
    sources: dict[str, str]
    """A heading for each `source` of the lines."""
    tiebreak: str | None = None
    """Why the winner won, if someone else had as many points."""
    track: list[int] | None = None
    """The points on the score track, while a game that has one is being played."""


def explain(table: Table, viewer: Viewer, names: Sequence[str] = ()) -> Explanation:
    """Worked: with each line's arithmetic, the pieces' names, and lines of 0 for near misses."""
    called: dict[str, str] = {f"ruling:{change.version}": phrase("Ruling") for change in table.adjustments}
    if table.game is not None:
        called |= table.rules.piece_names(table.game)
    return _explanation(table, worked_score(table, viewer, names or seat_names(table)), called)


def outline(table: Table, viewer: Viewer) -> Explanation:
    """The lines alone, which is cheap enough for a page to ask for after every move."""
    return _explanation(table, score(table, viewer), None)


def _explanation(table: Table, scores: Scores, called: Mapping[str, str] | None) -> Explanation:
    tracer = _Tracer(_placed(table), called)
    seats = tuple(
        SeatScore(seat, sum(line.points for line in lines), tuple(map(tracer.line, lines)))
        for seat, lines in enumerate(scores)
    )
    sources = {
        source: phrase("Rulings") if source == "ruling" else table.rules.source_name(source)
        for source in dict.fromkeys([line.source for lines in scores for line in lines])
    }
    totals = tuple(seat.total for seat in seats)
    final = table.result is not None
    return Explanation(table.version, final, totals, seats, sources, tiebreak(table), track(table))


def _placed(table: Table) -> dict[str, int]:
    """The version that last put each piece in place, along the moves that still stand."""
    rules = table.rules
    placed = {f"ruling:{change.version}": change.version for change in table.adjustments}
    state = rules.empty(len(table.chairs))
    for step in table.line():
        for event in step.game_events:
            placed.update(dict.fromkeys(rules.placed(state, event), step.version))
            state = rules.evolve(state, event)
    return placed


class _Tracer:
    """Gives each piece its version. With the pieces' names, it gives those and the terms too."""

    def __init__(self, placed: Mapping[str, int], called: Mapping[str, str] | None) -> None:
        self.placed = placed
        self.called = called

    def pieces(self, ids: Sequence[str]) -> tuple[TracedPiece, ...]:
        placed, called = self.placed, self.called
        return tuple(
            [TracedPiece(id, placed.get(id), UNSET if called is None else called.get(id, id)) for id in ids]
        )

    def term(self, term: Term) -> TracedTerm:
        missed = tuple(TracedMiss(miss.text, self.pieces(miss.pieces)) for miss in term.missed)
        pieces, counted = self.pieces(term.pieces), self.pieces(term.counted)
        return TracedTerm(prod(term.factors), term.factors, term.text, pieces, counted, missed)

    def line(self, line: ScoreLine) -> TracedLine:
        pieces = self.pieces(line.pieces)
        versions = tuple(sorted({piece.version for piece in pieces if piece.version}))
        terms = UNSET if self.called is None else tuple(map(self.term, line.terms))
        return TracedLine(line.points, line.source, line.text, line.rule, pieces, versions, terms)
