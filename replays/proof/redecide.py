"""The deal and every command, decided again and compared with what the log says happened."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from domain.messages import CHANCE, Event, Rolled, RuleBroken, Value, type_name
from domain.phrases import chained, phrase, phrase_in
from domain.ruleset import AnyRuleset
from domain.table.decide import decide
from domain.table.evolve import advance
from domain.table.keys import may_build_on
from domain.table.messages import CreateGame, GameCreated, GameStarted, Join
from domain.table.state import Table
from domain.table.takebacks import reveals
from domain.table.vocabulary import parse_command
from replays.log.changes import changes
from replays.log.record import Record, canonical
from replays.proof.names import command_name
from replays.proof.verdict import Verdict, failed


class Redecided(Value, frozen=True):
    table: Table
    """After the last record that the rules accept."""
    deal_fault: Verdict | None
    rules_fault: Verdict | None


def redecide(rules: AnyRuleset, records: Sequence[Record], seed: str | None) -> Redecided:
    """Without a seed the deal is taken on trust."""
    table, deal_fault, secret = Table(rules), None, seed or ""
    for record in records:
        version, time = record.version, record.time
        if time < table.time:
            sentence = phrase("Version {n} has an earlier time than the record before it.", n=version)
            return Redecided(table, deal_fault, failed(version, sentence))
        try:
            command = record.command
            if fault := _framing_fault(table, record, records):
                return Redecided(table, deal_fault, failed(version, fault))
            events, after = decide(table, record.actor, command, time, secret)
            # The first record holds free-form data, in which Python would take `true` for 1.
            if (tuple(events) != record.events or version == 1) and _differ(events, record.events):
                difference = _difference(events, record.events)
                if _differ(_without_chance(events), _without_chance(record.events)):
                    sentence = phrase(
                        "Version {n} is not what the rules give: {difference}.",
                        n=version,
                        difference=difference,
                    )
                    return Redecided(table, deal_fault, failed(version, sentence))
                if seed is not None:
                    sentence = (
                        phrase(
                            "Version {n} is not the chance that the seed gives: {difference}.",
                            n=version,
                            difference=difference,
                        )
                        if table.started
                        else phrase(
                            "Version {n} is not the deal that the seed gives: {difference}.",
                            n=version,
                            difference=difference,
                        )
                    )
                    deal_fault = deal_fault or failed(version, sentence)
                # Whether play kept to the rules is a question of its own, so it goes on from this deal.
                after = advance(table, time, record.actor, record.events)
            if record.signature and record.signature.unplayed and _cut_without_cause(after, record, records):
                sentence = phrase(
                    "Version {n} ends a signed list early, though no hidden card cut it short.", n=version
                )
                return Redecided(table, deal_fault, failed(version, sentence))
        except RuleBroken as refusal:
            why = chained([refusal.sentence, f"({refusal.ruling})"]) if refusal.ruling else refusal.sentence
            sentence = phrase(
                "Version {n} holds a {command} that the rules refuse: {why}",
                n=version,
                command=command_name(type_name(record.command)),
                why=why,
            )
            return Redecided(table, deal_fault, failed(version, sentence))
        except Exception as fault:
            # Reducers never validate, so a forged deal or set-up can make them fail in any way.
            detail = repr(fault)[:100]
            sentence = phrase(
                "Version {n} cannot be played: it leads to no position of this game ({detail}).",
                n=version,
                detail=detail,
            )
            return Redecided(table, deal_fault, failed(version, sentence))
        table = after
    return Redecided(table, deal_fault, None)


def _framing_fault(table: Table, record: Record, records: Sequence[Record]) -> str | None:
    """What is wrong around the command: the table's version, or the version that was signed."""
    version, command, signature = record.version, record.command, record.signature
    if record.header and isinstance(command, CreateGame) and command.table_version != record.header.format:
        return phrase(
            "Version {n} is of format {n_format}, but names version {n_table} of the table.",
            n=version,
            n_format=record.header.format,
            n_table=command.table_version,
        )
    if record.actor.signed != (signature is not None):
        return (
            phrase("Version {n} has a signature that its actor does not mention.", n=version)
            if signature
            else phrase("Version {n} has lost its signature.", n=version)
        )
    if signature is None or isinstance(command, CreateGame | Join):
        return None
    if records[record.version - 2].signature == signature:
        return None
    if not may_build_on(table, record.actor.seat, command, signature.version):
        return phrase(
            "Version {n} replays a command that was signed for version {n_other}, and does not hold here.",
            n=version,
            n_other=signature.version,
        )
    return None


def _cut_without_cause(after: Table, record: Record, records: Sequence[Record]) -> bool:
    """Whether a list of commands stops at this record, although its next command should have been played."""
    signature, rules = record.signature, after.rules
    if signature is None or (
        record.version < len(records) and records[record.version].signature == signature
    ):
        return False
    unplayed = [parse_command(rules, command) for command in signature.unplayed]
    played = takewhile(lambda each: each.signature == signature, reversed(records[: record.version]))
    try:
        decide(after, record.actor, unplayed[0], record.time, "")
    except RuleBroken:
        return not any(reveals(rules, each.events) for each in played)
    return True


def _differ(events: Sequence[Event], others: Sequence[Event]) -> bool:
    return canonical(events) != canonical(others)


def _without_chance(events: Sequence[Event]) -> list[Event]:
    """The events, without the values that depend on the seed."""
    kept: list[Event] = []
    for event in events:
        if isinstance(event, GameStarted):
            return [*kept, GameStarted(())]
        if isinstance(event, CHANCE):
            return [*kept, Rolled("", 0, ())]
        kept.append(replace(event, commitment="") if isinstance(event, GameCreated) else event)
    return kept


def _difference(decided: Sequence[Event], recorded: Sequence[Event]) -> str:
    for due, found in zip(decided, recorded, strict=False):
        if type_name(due) != type_name(found):
            return phrase("it has {found} where {due} is due", found=type_name(found), due=type_name(due))
        for change in changes(due, found):
            has, wanted = (_short(value) for value in (change.after, change.before))
            return phrase(
                "its {event} has {found} for {path}, where {due} is due",
                event=type_name(found),
                found=has,
                path=change.path,
                due=wanted,
            )
    if len(decided) > len(recorded):
        return phrase("it lacks {event}", event=type_name(decided[len(recorded)]))
    return phrase("it has a {event} too many", event=type_name(recorded[len(decided)]))


def _short(value: object) -> str:
    return phrase_in("value", "nothing") if value is None else canonical(value).decode()[:80]
