"""Scores, places, and the ways that a game ends."""

from domain.messages import EVERYTHING, Event, Seat, Viewer
from domain.ruleset import ScoreLine, Scores
from domain.table import guards
from domain.table import messages as m
from domain.table.state import Table

STAND_IN = "greedy"


def _informed(table: Table, viewer: Viewer) -> Viewer:
    return EVERYTHING if table.result else viewer


def totals(table: Table, viewer: Viewer) -> list[int]:
    if table.game is None:
        return []
    points = table.rules.totals(table.game, _informed(table, viewer))
    for adjustment in table.adjustments:
        points[adjustment.seat] += adjustment.points
    return points


def score(table: Table, viewer: Viewer) -> Scores:
    """The ruleset's lines, then the referee's. A ruling's piece is `ruling:VERSION`."""
    if table.game is None:
        return []
    lines = [list(seat) for seat in table.rules.score(table.game, _informed(table, viewer))]
    for change in table.adjustments:
        pieces = (f"ruling:{change.version}",)
        lines[change.seat].append(
            ScoreLine(change.points, "ruling", change.reason, "A referee adjusted the score.", pieces)
        )
    return lines


def places(table: Table) -> list[int]:
    """Each seat's place, from 1. Whoever gave up comes after all who played on."""
    standing = [
        (False, 0, 0)
        if table.chairs[seat].resigned
        else (True, points, table.rules.tiebreak(table.game, seat))
        for seat, points in enumerate(totals(table, EVERYTHING))
    ]
    return [1 + sum(other > own for other in standing) for own in standing]


def game_ended(table: Table, ending: m.Ending) -> m.GameEnded:
    winners = tuple(seat for seat, place in enumerate(places(table)) if place == 1)
    return m.GameEnded(ending, tuple(totals(table, EVERYTHING)), () if ending == "voided" else winners)


def resign(table: Table, actor: m.Actor, wish: m.Resign) -> list[Event]:
    guards.playing(table)
    seat = guards.person(table, actor)
    return [m.PlayerResigned(seat), *hand_over(table, seat)]


def hand_over(table: Table, seat: Seat) -> list[Event]:
    """A bot plays on for a seat that gives up, if that still leaves a contest."""
    others = sum(not chair.resigned for chair in table.chairs) - 1
    return [m.SeatTakenOver(seat, STAND_IN, "end")] if others > 1 else []
