"""A sound log's commands, played again from its seed under another version of its rules."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import msgspec
from msgspec.structs import replace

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


def impact_of(log: Log, old: Table, rules_version: int) -> Impact:
    """The log must be sound, and `old` is its last table."""
    try:
        rules = registry.find(log.header.ruleset, rules_version)
    except RuleBroken:
        return skipped(f"There is no version {rules_version} of {log.header.ruleset}.")
    new, first, stopped = _play_again(log, old, rules)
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
    log: Log, old: Table, rules: AnyRuleset
) -> tuple[Table, Difference | None, Difference | None]:
    """The last table reached, the first difference, and what stopped play."""
    assert log.seal
    table, seed, first = Table(rules), log.seal.seed, None
    replaced = set(old.rules.commands) - set(rules.commands)
    for record in log.records:
        try:
            command = record.command
            if type(command) in replaced:
                command = parse_command(rules, msgspec.to_builtins(command))
            events, table = decide(table, record.actor, command, record.time, seed)
            if not first and tuple(events) != record.events and canonical(events) != canonical(record.events):
                first = difference(_as_at(old, record.version), record.events, table, events, log.names(old))
        except RuleBroken as refusal:
            return table, first, _refused(old, record, refusal, log.names(old))
        except Exception as fault:
            return table, first, _failure(record.version, fault)
    return table, first, None


def _as_at(table: Table, version: int) -> Table:
    """With the position and the scores of that version, which is all that telling an event needs."""
    if version == table.version or not (step := table.step_at(version)):
        return table
    return replace(table, game=step.game, adjustments=step.adjustments, result=None)


def _refused(old: Table, record: Record, refusal: RuleBroken, names: Sequence[str]) -> Difference:
    rules, seat, kind = old.rules, record.actor.seat, type_name(record.command)
    what = f"The command {kind}"
    if seat is not None and isinstance(record.command, rules.commands):
        text = rules.notation(rules.view(old.game_at(record.version - 1), seat), seat).write(record.command)
        what = f'{names[seat]}\'s move "{text}"'
    return Difference(record.version, f"{kind} is refused as {refusal.code}", f"{what} is refused: {refusal}")


def _failure(version: int, fault: Exception) -> Difference:
    """New rules may have bugs, and one game must not end the report."""
    return Difference(version, f"the rules raise {type(fault).__name__}", f"The rules raise {fault!r:.200}.")


def _ended(table: Table) -> Result | None:
    return Result(table.result.scores, table.result.winners, True) if table.result else None


def _result(table: Table) -> Result:
    return _ended(table) or Result(tuple(totals(table, EVERYTHING)), (), False)
