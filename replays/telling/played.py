"""Judges the moves that a log holds, each in the position that it was played in."""

from contextlib import suppress

from domain.messages import Command, RuleBroken, Seat, Value
from domain.phrases import phrase
from domain.table.numbering import turn_numbers
from domain.table.state import Table
from replays.log.log import Log
from replays.log.record import Record
from replays.telling.why import Legality, why_sent


class Played(Value, frozen=True):
    version: int
    """The move's own. It was sent for the version before, which `answer` names."""
    turn: int
    undone: bool
    answer: Legality


def played_in(log: Log, turn: int) -> list[Played]:
    """The moves of a turn, with any that were undone."""
    table = log.table()
    numbers = turn_numbers(table)
    versions = [version for version, number in numbers.items() if number == turn]
    if not numbers:
        raise RuleBroken("no_such_turn", phrase("No move was played in this game."))
    if not versions:
        first, last = min(numbers.values()), max(numbers.values())
        raise RuleBroken(
            "no_such_turn",
            phrase(
                "This game has turns {n_first} to {n_last}, not {n_turn}.",
                n_first=first,
                n_last=last,
                n_turn=turn,
            ),
        )
    return _judged(log, table, versions)


def played_at(log: Log, version: int) -> Played:
    return _judged(log, log.table(), [version])[0]


def is_move(record: Record, before: Table, seat: Seat | None, command: Command) -> bool:
    """Whether the record holds this move, however it is spelt. `before` is the table that it was sent to."""
    rules, mover = before.rules, record.actor.seat
    if mover is None or seat not in (None, mover):
        return False
    if not (isinstance(command, rules.commands) and isinstance(record.command, rules.commands)):
        return False
    with suppress(RuleBroken):
        return rules.decide(before.game, mover, command) == rules.decide(before.game, mover, record.command)
    return command == record.command


def _judged(log: Log, table: Table, versions: list[int]) -> list[Played]:
    numbers, standing = turn_numbers(table), {step.version for step in table.moves()}
    return [
        Played(
            record.version,
            numbers[record.version],
            record.version not in standing,
            why_sent(before, record.actor, record.command),
        )
        for before, record in zip(log.tables(), log.records[1 : versions[-1]], strict=False)
        if record.version in versions
    ]
