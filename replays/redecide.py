"""The deal and every command, decided again and compared with what the log says happened."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from domain.messages import Event, RuleBroken, Value, type_name
from domain.ruleset import AnyRuleset
from domain.table.decide import decide
from domain.table.evolve import advance
from domain.table.messages import GameCreated, GameStarted
from domain.table.state import Table
from domain.table.vocabulary import parse_command
from replays.changes import changes
from replays.record import Record, canonical
from replays.verdict import Verdict, failed


class Redecided(Value, frozen=True):
    table: Table
    """After the last record that the rules accept."""
    deal_fault: Verdict | None
    rules_fault: Verdict | None


def redecide(rules: AnyRuleset, records: Sequence[Record], seed: str | None, foreign: bool) -> Redecided:
    """Without a seed the deal is taken on trust. `foreign` rules are not those that wrote the records."""
    table, deal_fault, secret = Table(rules), None, seed or ""
    for record in records:
        version, time = record.version, record.time
        if time < table.time:
            sentence = f"Version {version} has an earlier time than the record before it."
            return Redecided(table, deal_fault, failed(version, sentence))
        try:
            command = parse_command(rules, msgspec.to_builtins(record.command)) if foreign else record.command
            events, after = decide(table, record.actor, command, time, secret)
            # The first record holds free-form data, in which Python would take `true` for 1.
            if (tuple(events) != record.events or version == 1) and _differ(events, record.events):
                difference = _difference(events, record.events)
                if foreign or _differ(_without_chance(events), _without_chance(record.events)):
                    sentence = f"Version {version} is not what the rules give: {difference}."
                    return Redecided(table, deal_fault, failed(version, sentence))
                if seed is not None:
                    sentence = f"Version {version} is not the deal that the seed gives: {difference}."
                    deal_fault = failed(version, sentence)
                # Whether play kept to the rules is a question of its own, so it goes on from this deal.
                after = advance(table, time, record.actor, record.events)
        except RuleBroken as refusal:
            sentence = (
                f"Version {version} holds a {type_name(record.command)} that the rules refuse: {refusal}"
            )
            return Redecided(table, deal_fault, failed(version, sentence))
        except Exception as fault:
            # Reducers never validate, so a forged deal or set-up can make them fail in any way.
            sentence = (
                f"Version {version} cannot be played: it leads to no position of this game ({fault!r:.100})."
            )
            return Redecided(table, deal_fault, failed(version, sentence))
        table = after
    return Redecided(table, deal_fault, None)


def _differ(events: Sequence[Event], others: Sequence[Event]) -> bool:
    return canonical(events) != canonical(others)


def _without_chance(events: Sequence[Event]) -> list[Event]:
    """The events less all that follows from the seed."""
    kept: list[Event] = []
    for event in events:
        if isinstance(event, GameStarted):
            return [*kept, GameStarted(())]
        kept.append(replace(event, commitment="") if isinstance(event, GameCreated) else event)
    return kept


def _difference(decided: Sequence[Event], recorded: Sequence[Event]) -> str:
    for due, found in zip(decided, recorded, strict=False):
        if type_name(due) != type_name(found):
            return f"it has {type_name(found)} where {type_name(due)} is due"
        for change in changes(due, found):
            has, wanted = (_short(value) for value in (change.after, change.before))
            return f"its {type_name(found)} has {has} for {change.path}, where {wanted} is due"
    if len(decided) > len(recorded):
        return f"it lacks {type_name(decided[len(recorded)])}"
    return f"it has a {type_name(recorded[len(decided)])} too many"


def _short(value: object) -> str:
    return "nothing" if value is None else canonical(value).decode()[:80]
