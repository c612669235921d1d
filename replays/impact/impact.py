"""A sound log's commands, played again from its seed under another version of its rules."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import msgspec

from domain import registry
from domain.messages import EVERYTHING, RuleBroken, Seat, Value, type_name
from domain.ruleset import AnyRuleset
from domain.table.decide import decide
from domain.table.ending import totals
from domain.table.messages import GameEnded
from domain.table.state import Table
from domain.table.vocabulary import parse_command
from replays.impact.difference import Difference, difference
from replays.log.log import Log
from replays.log.record import Record, canonical

Kind: TypeAlias = Literal["same", "result_changes", "events_change", "cannot_continue", "skipped"]


class Result(Value, frozen=True):
    """A game that is not over has its scores so far, and no winners."""

    scores: tuple[int, ...]
    winners: tuple[Seat, ...]
    over: bool


class Impact(Value, frozen=True):
    impact: Kind
    first_difference: Difference | None = None
    stopped: Difference | None = None
    """Where the game could not go on."""
    old_result: Result | None = None
    new_result: Result | None = None
    winners_change: bool = False
    names: tuple[str, ...] = ()
    skipped_because: str | None = None


def skipped(because: str) -> Impact:
    return Impact("skipped", skipped_because=because)


def impact_of(log: Log, rules_version: int) -> Impact:
    """The log must be sound."""
    try:
        rules = registry.find(log.header.ruleset, rules_version)
    except RuleBroken:
        return skipped(f"There is no version {rules_version} of {log.header.ruleset}.")
    new, first, stopped, old = _play_again(log, rules)
    if first is None and stopped is None and new.result:
        result = _result(new)
        return Impact("same", old_result=result, new_result=result, names=tuple(log.names(new)))
    if old is None or old.version < len(log.records):
        old = log.table()
    names, was = tuple(log.names(old)), _result(old)
    if stopped is None and old.result and not new.result:
        sentence = "The game is not over, and the log has no more moves."
        stopped = Difference(new.version, "the game would go on", sentence)
    if stopped:
        return Impact("cannot_continue", first or stopped, stopped, was, _ended(new), names=names)
    try:
        now = _result(new)
        if first is None and now != was:
            so_far = (GameEnded("played", each.scores, ()) for each in (was, now))
            first = difference(old, [next(so_far)], new, [next(so_far)], names)
    except Exception as fault:
        stopped = _failure(new.version, fault)
        return Impact("cannot_continue", first or stopped, stopped, was, names=names)
    kind: Kind = "result_changes" if now != was else "events_change" if first else "same"
    return Impact(kind, first, None, was, now, now.winners != was.winners, names)


def _play_again(
    log: Log, rules: AnyRuleset
) -> tuple[Table, Difference | None, Difference | None, Table | None]:
    """The last table reached, the first difference, what stopped play, and any old table folded."""
    assert log.seal
    table, seed, first, old = Table(rules), log.seal.seed, None, None
    replaced = set(registry.find(log.header.ruleset, log.header.rules_version).commands) - set(rules.commands)
    for record in log.records:
        try:
            command = record.command
            if type(command) in replaced:
                command = parse_command(rules, msgspec.to_builtins(command))
            events, table = decide(table, record.actor, command, record.time, seed)
            if not first and tuple(events) != record.events and canonical(events) != canonical(record.events):
                old = log.table(record.version)
                first = difference(old, record.events, table, events, log.names(old))
        except RuleBroken as refusal:
            return table, first, _refused(log, record, refusal), old
        except Exception as fault:
            return table, first, _failure(record.version, fault), old
    return table, first, None, old


def _refused(log: Log, record: Record, refusal: RuleBroken) -> Difference:
    kind = type_name(record.command)
    what = _move(log.table(record.version - 1), record, log) if record.version > 1 else kind
    return Difference(record.version, f"{kind} is refused as {refusal.code}", f"{what} is refused: {refusal}")


def _move(table: Table, record: Record, log: Log) -> str:
    rules, seat = table.rules, record.actor.seat
    names: Sequence[str] = log.names(table)
    if seat is None or not isinstance(record.command, rules.commands):
        return f"The command {type_name(record.command)}"
    return (
        f'{names[seat]}\'s move "{rules.notation(rules.view(table.game, seat), seat).write(record.command)}"'
    )


def _failure(version: int, fault: Exception) -> Difference:
    """New rules may have bugs, and one game must not end the report."""
    return Difference(version, f"the rules raise {type(fault).__name__}", f"The rules raise {fault!r:.200}.")


def _ended(table: Table) -> Result | None:
    return table.result and Result(table.result.scores, table.result.winners, True)


def _result(table: Table) -> Result:
    return _ended(table) or Result(tuple(totals(table, EVERYTHING)), (), False)
