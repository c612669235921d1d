"""Disputes and a referee's rulings. Each is a new record: nothing is erased."""

from domain.messages import Event, RuleBroken
from domain.phrases import phrase, plural
from domain.table import guards
from domain.table import messages as m
from domain.table.ending import game_ended, is_contest
from domain.table.state import Dispute, Table

MOST_DISPUTES = 3
MOST_RULINGS = 50
LONGEST_REASON = 1000
LARGEST_ADJUSTMENT = 10_000


def open_dispute(table: Table, actor: m.Actor, command: m.OpenDispute) -> list[Event]:
    seat = guards.seat_of(table, actor)
    if not table.started or (table.result and not table.counts):
        raise RuleBroken(
            "nothing_to_dispute", phrase("Only a game that has started and is not void can be disputed.")
        )
    if table.dispute:
        raise RuleBroken("in_dispute", phrase("A dispute is open already. Wait for its ruling."))
    if not 1 <= command.version <= table.version:
        raise RuleBroken(
            "no_such_version", phrase("This game has versions 1 to {n_version}.", n_version=table.version)
        )
    if table.disputes_by.count(seat) >= MOST_DISPUTES:
        raise RuleBroken(
            "too_many_disputes",
            plural(
                "A player can open {n} dispute in one game.",
                "A player can open {n} disputes in one game.",
                MOST_DISPUTES,
            ),
        )
    return [m.DisputeOpened(seat, command.version, _reason(command.reason))]


def withdraw_dispute(table: Table, actor: m.Actor, command: m.WithdrawDispute) -> list[Event]:
    if _open(table).seat != actor.seat:
        raise RuleBroken("not_your_dispute", phrase("Only the player who opened a dispute can withdraw it."))
    return [m.DisputeClosed("withdrawn", "")]


def dismiss_dispute(table: Table, actor: m.Actor, command: m.DismissDispute) -> list[Event]:
    _open(table)
    return [m.DisputeClosed("dismissed", _reason(command.reason))]


def rewind(table: Table, actor: m.Actor, command: m.Rewind) -> list[Event]:
    _check_can_rule(table)
    if not table.started <= command.to < table.version:
        raise RuleBroken(
            "no_such_version",
            phrase(
                "Rewind to a version from {n_first} to {n_last}.",
                n_first=table.started,
                n_last=table.version - 1,
            ),
        )
    if (
        not is_contest(table, table.chairs_at(command.to))
        or table.rules.to_act(table.game_at(command.to)) is None
    ):
        raise RuleBroken(
            "game_over", phrase("The game was already over at version {n_version}.", n_version=command.to)
        )
    return [_ruling(table, "rewound", command.reason), m.GameRewound(command.to)]


def adjust_score(table: Table, actor: m.Actor, command: m.AdjustScore) -> list[Event]:
    _check_can_rule(table)
    if not 0 <= command.seat < len(table.chairs):
        raise RuleBroken(
            "no_such_seat",
            plural(
                "This game has {n} seat, and that is none of them.",
                "This game has {n} seats, and that is none of them.",
                len(table.chairs),
            ),
        )
    if not 0 < abs(command.points) <= LARGEST_ADJUSTMENT:
        raise RuleBroken(
            "bad_adjustment",
            plural(
                "Adjust a score by 1 to {n} point, up or down.",
                "Adjust a score by 1 to {n} points, up or down.",
                LARGEST_ADJUSTMENT,
            ),
        )
    return [
        _ruling(table, "adjusted", command.reason),
        m.ScoreAdjusted(command.seat, command.points, command.reason),
    ]


def void_game(table: Table, actor: m.Actor, command: m.VoidGame) -> list[Event]:
    if table.status != "waiting" or table.table_version == 1:
        _check_can_rule(table)
    return [_ruling(table, "voided", command.reason), game_ended(table, "voided")]


def open_seat(table: Table, actor: m.Actor, command: m.OpenSeat) -> list[Event]:
    _check_can_rule(table)
    guards.playing(table)
    return [
        _ruling(table, "seat_opened", command.reason),
        m.SeatOpened(guards.person_in(table, command.seat)),
    ]


def _check_can_rule(table: Table) -> None:
    if table.dispute or table.table_version == 1:
        _open(table)
    elif not table.started or (table.result and not table.counts):
        raise RuleBroken(
            "nothing_to_rule_on", phrase("Only a game that has started and is not void can be ruled on.")
        )
    elif len(table.rulings) >= MOST_RULINGS:
        raise RuleBroken(
            "no_dispute",
            plural(
                "After {n} ruling, another one needs an open dispute.",
                "After {n} rulings, another one needs an open dispute.",
                MOST_RULINGS,
            ),
        )


def _ruling(table: Table, outcome: m.Outcome, reason: str) -> Event:
    return (m.DisputeClosed if table.dispute else m.Ruled)(outcome, _reason(reason))


def _open(table: Table) -> Dispute:
    if table.dispute is None:
        raise RuleBroken("no_dispute", phrase("No dispute is open."))
    return table.dispute


def _reason(reason: str) -> str:
    if not reason.strip() or len(reason) > LONGEST_REASON:
        raise RuleBroken(
            "reason_needed",
            plural(
                "Give a reason of 1 to {n} character.",
                "Give a reason of 1 to {n} characters.",
                LONGEST_REASON,
            ),
        )
    return reason
