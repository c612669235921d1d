"""Each point of each score, traced to its rule, its pieces and the versions that put them there."""

from domain.messages import Seat, Value, Viewer
from domain.ruleset import ScoreLine
from domain.table.ending import score, tiebreak
from domain.table.state import Table


class TracedPiece(Value, frozen=True):
    id: str
    version: int | None
    """The version that put it in place, or null if no move did."""


class TracedLine(Value, frozen=True):
    points: int
    source: str
    text: str
    rule: str
    pieces: tuple[TracedPiece, ...]
    versions: tuple[int, ...]
    """Those of its pieces, in order."""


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
    tiebreak: str | None = None
    """Why the winner won, if someone else had as many points."""


def explain(table: Table, viewer: Viewer) -> Explanation:
    placed = _placed(table)
    seats = tuple(
        SeatScore(seat, sum(line.points for line in lines), tuple(_traced(line, placed) for line in lines))
        for seat, lines in enumerate(score(table, viewer))
    )
    totals = tuple(seat.total for seat in seats)
    return Explanation(table.version, table.result is not None, totals, seats, tiebreak(table))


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


def _traced(line: ScoreLine, placed: dict[str, int]) -> TracedLine:
    pieces = tuple(TracedPiece(piece, placed.get(piece)) for piece in line.pieces)
    versions = tuple(sorted({piece.version for piece in pieces if piece.version}))
    return TracedLine(line.points, line.source, line.text, line.rule, pieces, versions)
