"""Scores, places, and the ways that a game ends."""

from collections.abc import Collection, Sequence

from domain.messages import EVERYTHING, Event, RuleBroken, Seat, Viewer
from domain.phrases import phrase, plural
from domain.ruleset import ScoreLine, Scores
from domain.table import guards, shares
from domain.table import messages as m
from domain.table.state import Chair, Step, Table

STAND_IN = "greedy"
_SCORES = phrase("Scores")
_PROJECTED = phrase("Scores if the game ended now")
_SO_FAR = phrase("Points so far")
_GIVING_UP = frozenset((m.PlayerResigned, m.PlayerRemoved, m.TurnTimedOut))


def _informed(table: Table, viewer: Viewer) -> Viewer:
    return EVERYTHING if table.result else viewer


def totals(table: Table, viewer: Viewer) -> list[int]:
    if table.game is None:
        return []
    return _adjusted(table, table.rules.totals(table.game, _informed(table, viewer)))


def track(table: Table) -> list[int] | None:
    """The points on the score track, while a game that has one is being played."""
    points = None if table.game is None or table.result else table.rules.track(table.game)
    return None if points is None else _adjusted(table, list(points))


def scoreboard(table: Table, viewer: Viewer) -> dict[str, list[int]]:
    """Each seat's points under a heading that says what they are. Those that players go by come first."""
    if table.result:
        return {_SCORES: totals(table, viewer)}
    projected: dict[str, list[int]]
    projected, so_far = {_PROJECTED: totals(table, viewer)}, track(table)
    return projected if so_far is None else {_SO_FAR: so_far, **projected}


def _adjusted(table: Table, points: list[int]) -> list[int]:
    for adjustment in table.adjustments:
        points[adjustment.seat] += adjustment.points
    return points


def score(table: Table, viewer: Viewer) -> Scores:
    """The ruleset's lines, then the referee's. A ruling's piece is `ruling:VERSION`."""
    if table.game is None:
        return []
    return _with_rulings(table, table.rules.score(table.game, _informed(table, viewer)))


def worked_score(table: Table, viewer: Viewer, names: Sequence[str]) -> Scores:
    """The same with each line's arithmetic."""
    if table.game is None:
        return []
    return _with_rulings(table, table.rules.worked_score(table.game, _informed(table, viewer), names))


def _with_rulings(table: Table, scores: Scores) -> Scores:
    lines = [list(seat) for seat in scores]
    for change in table.adjustments:
        pieces = (f"ruling:{change.version}",)
        lines[change.seat].append(
            ScoreLine(change.points, "ruling", change.reason, phrase("A referee adjusted the score."), pieces)
        )
    return lines


def places(table: Table) -> list[int]:
    """Each seat's place, from 1. Whoever gave up comes after all who played on."""
    out = [seat for seat, chair in enumerate(table.chairs) if chair.resigned]
    return [] if table.game is None else table.rules.places(table.game, totals(table, EVERYTHING), out)


def tiebreak(table: Table) -> str | None:
    """Why the winner won, if someone else had as many points."""
    if table.result is None or table.result.ending != "played" or not table.result.winners:
        return None
    standing = table.rules.standing(table.game, table.result.scores)
    named, points, best = standing[table.result.winners[0]]
    level = [
        own
        for seat, (_, equal, own) in enumerate(standing)
        if equal == points and own < best and not table.chairs[seat].resigned
    ]
    if named or not level:
        return None
    rule = table.rules.tiebreak_rule or phrase("the game's own rule")
    if max(level) >= 0:
        rule = phrase("{rule} ({n_best} against {n_next})", rule=rule, n_best=best, n_next=max(level))
    return plural(
        "The tie at {n} point is broken by {rule}.",
        "The tie at {n} points is broken by {rule}.",
        points,
        rule=rule,
    )


def game_ended(table: Table, ending: m.Ending) -> m.GameEnded:
    rules, scores = table.rules, tuple(totals(table, EVERYTHING))
    named = rules.winners(table.game) if ending == "played" else None
    if ending in ("voided", "cancelled") or (named is not None and not named):
        return m.GameEnded(ending, scores, ())
    first = (seat for seat, place in enumerate(places(table)) if place == 1)
    return m.GameEnded(ending, scores, tuple(seat for seat in first if not table.chairs[seat].resigned))


def is_contest(table: Table, chairs: Sequence[Chair], without: Collection[Seat] = ()) -> bool:
    """Whether two sides still play, or the only one in a game that has no other."""
    teams = table.rules.teams(len(chairs)) or range(len(chairs))
    left = {team for seat, team in enumerate(teams) if not chairs[seat].resigned and seat not in without}
    return len(left) >= min(2, len(set(teams)))


def resign(table: Table, actor: m.Actor, command: m.Resign) -> list[Event]:
    guards.playing(table)
    seat = guards.person(table, actor)
    return [m.PlayerResigned(seat), *hand_over(table, seat)]


def remove_player(table: Table, actor: m.Actor, command: m.RemovePlayer) -> list[Event]:
    seat = guards.person_in(table, command.seat)
    if table.status != "waiting":
        guards.playing(table)
        return [m.PlayerRemoved(seat), *hand_over(table, seat)]
    frozen = any(chair.share is not None for chair in table.chairs)
    return shares.called_off(table) if frozen else [m.PlayerUnseated(seat)]


def hand_over(table: Table, seat: Seat, leaving_too: Collection[Seat] = ()) -> list[Event]:
    """A bot plays on for a seat that gives up, if that still leaves a contest."""
    goes_on = is_contest(table, table.chairs, (seat, *leaving_too))
    return [m.SeatTakenOver(seat, STAND_IN, "end")] if goes_on else []


def call_off(table: Table, actor: m.Actor, command: m.CallOff) -> list[Event]:
    guards.playing(table)
    overdue = {each for each in table.acting if each != actor.seat and table.is_overdue(each)}
    # Someone could fill the log and then vanish.
    if not (overdue and command.agree):
        guards.room_in_log(table)
    seat, asked_by = guards.person(table, actor), table.call_off_asked_by
    if not command.agree:
        if not asked_by:
            raise RuleBroken("no_call_off_asked", phrase("Nobody has asked to call the game off."))
        return [m.CallOffDeclined(seat)]
    if table.dispute:
        raise RuleBroken("in_dispute", phrase("A dispute is open. Withdraw it, or wait for its ruling."))
    if overdue and set(table.present) - overdue <= {seat, *asked_by}:
        return [m.CallOffAsked(seat), game_ended(table, "cancelled")]
    if seat in asked_by:
        raise RuleBroken("already_agreed", phrase("You have already asked to call the game off."))
    # Whoever has seen the deal of a rated game could otherwise throw it away for a better one.
    begun = (table.rated and table.table_version > 2) or any(
        _is_a_persons(table, step) for step in table.steps() if step.version > table.started
    )
    if begun and table.rated and not overdue and any(chair.kind == "bot" for chair in table.chairs):
        raise RuleBroken(
            "bots_play_on", phrase("A bot does not agree to call off a rated game. You can resign.")
        )
    agreed = not begun or set(table.people) <= {seat, *asked_by}
    return [m.CallOffAsked(seat), game_ended(table, "cancelled")] if agreed else [m.CallOffAsked(seat)]


def _is_a_persons(table: Table, step: Step) -> bool:
    """Whether a person's seat moved in this record, or gave up, or ran out of time."""
    if step.moved and step.actor.seat is not None:
        return table.chairs[step.actor.seat].kind == "player"
    return not _GIVING_UP.isdisjoint(map(type, step.events))
