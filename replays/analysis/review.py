"""A game in review: the chances after every turn, the costliest decisions and the turning point."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from domain.messages import EVERYTHING, Seat, Value
from domain.phrases import phrase
from domain.table.messages import Ending
from domain.table.state import Table
from replays.analysis.chances import forecast
from replays.analysis.decisions import CostlyDecision, Decision, costliest
from replays.log.log import Log

NOTE = phrase(
    "Chances and costs are estimates by Turnbook's bots. Chances see the hidden cards and "
    "take the players as equals. A decision is judged only on what its player could know at the time."
)


class Turn(Value, frozen=True):
    """The position after one seat's unbroken run of steps, or after each turn of a game for one."""

    version: int
    seat: Seat | None
    """Who played. None for the deal, and for a result that came by resignation or by a ruling."""
    scores: tuple[int, ...]
    """By seat, had the game ended here."""
    estimated_chances: tuple[float, ...]
    """Of winning, by seat. A shared win is split."""


class TurningPoint(Value, frozen=True):
    """The turn in which the winners' estimated chance rose most."""

    version: int
    seat: Seat
    """Who played that turn."""
    chance_before: float
    chance_after: float


class SeatReview(Value, frozen=True):
    seat: Seat
    costliest_decisions: tuple[CostlyDecision, ...]
    """At most three, the costliest first. The moves of a stand-in bot are not held against a player."""


class Analysis(Value, frozen=True):
    game: str
    ruleset: str
    version: int
    """The last record that was analysed."""
    ending: Ending | None
    """None if the log stops before the game does."""
    winners: tuple[Seat, ...]
    note: str
    turns: tuple[Turn, ...]
    """The turns that still count, without those that were taken back or rewound."""
    seats: tuple[SeatReview, ...]
    turning_point: TurningPoint | None


def analyse(log: Log) -> Analysis:
    """The same log always gives the same analysis."""
    tables = list(log.tables())
    final = tables[-1]
    line = [tables[step.version - 1] for step in final.line()]
    decisions = list(_decisions(log, line))
    turns = tuple(_turns(line, final))
    winners = final.result.winners if final.result else ()
    return Analysis(
        game=log.header.game,
        ruleset=log.header.ruleset,
        version=final.version,
        ending=final.result.ending if final.result else None,
        winners=winners,
        note=NOTE,
        turns=turns,
        seats=tuple(
            SeatReview(seat, costliest(final.rules, [made for made in decisions if made.seat == seat]))
            for seat in range(len(final.chairs))
        ),
        turning_point=_turning_point(turns, winners),
    )


def _decisions(log: Log, line: Sequence[Table]) -> Iterator[Decision]:
    for before, after in pairwise(line):
        record = log.records[after.version - 1]
        seat = record.actor.seat
        if seat is not None and (record.actor.role == "player" or after.chairs[seat].kind == "bot"):
            yield Decision(after.version, seat, before.game, record.command)


def _turns(line: Sequence[Table], final: Table) -> Iterator[Turn]:
    """The deal, each turn, and the result if the last turn did not bring it."""
    if not line:
        return
    last = _turn(line[0], None)
    for after in line[1:]:
        assert after.history
        seat, alone = after.history.actor.seat, len(after.chairs) == 1
        passed = after.history.ended_turn if alone else after.rules.acting(after.game) != (seat,)
        if passed or after is line[-1]:
            yield last
            last = _turn(after, seat)
    yield last
    if final.counts:
        result = _turn(final, None)
        if (result.scores, result.estimated_chances) != (last.scores, last.estimated_chances):
            yield result


def _turn(table: Table, seat: Seat | None) -> Turn:
    seats = range(len(table.chairs))
    given = [sum(change.points for change in table.adjustments if change.seat == each) for each in seats]
    scores = tuple(map(sum, zip(table.rules.totals(table.game, EVERYTHING), given, strict=True)))
    if table.result and table.counts:
        winners = table.result.winners
        estimates = [1 / len(winners) if each in winners else 0.0 for each in seats]
    else:
        ahead = forecast(table.rules, table.game)
        points = [own + more for own, more in zip(ahead.points, given, strict=True)]
        estimates = ahead._replace(points=points).chances([chair.resigned for chair in table.chairs])
        # An estimate is never rounded to 0 or 1, which would read as certain.
        estimates = [chance and min(max(chance, 0.001), 0.999) for chance in estimates]
    return Turn(table.version, seat, scores, tuple(round(chance, 3) for chance in estimates))


def _turning_point(turns: Sequence[Turn], winners: Sequence[Seat]) -> TurningPoint | None:
    def chance(turn: Turn) -> float:
        return round(min(1.0, sum(turn.estimated_chances[seat] for seat in winners)), 3)

    if not turns or (len(winners) == len(turns[0].scores) and chance(turns[0]) > 0.99):
        return None
    rises = [
        TurningPoint(after.version, after.seat, chance(before), chance(after))
        for before, after in pairwise(turns)
        if after.seat is not None and chance(after) > chance(before)
    ]
    return max(rises, key=lambda rise: rise.chance_after - rise.chance_before, default=None)
