"""The report of `turnbook verify --rules-version`: each game that would change, and then the causes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import click
import msgspec

from app.cli.terminal import CannotAnswer, say
from domain import registry
from domain.messages import RuleBroken
from domain.table.state import Table
from domain.words import counted, listed, tallied
from replays.impact.cases import Case, as_pytest, case_of
from replays.impact.impact import Impact, Kind, Result, impact_of, skipped
from replays.log.log import Log
from replays.log.reader import Reading

_KINDS: dict[Kind, str] = {
    "same": "the same",
    "events_change": "with other events but the same result",
    "result_changes": "with another result",
    "cannot_continue": "that cannot go on",
    "skipped": "skipped",
}
_HEADLINES: dict[Kind, str] = {
    "events_change": "the events change, but not the result",
    "result_changes": "the result changes",
    "cannot_continue": "it cannot go on",
}


class Finding(msgspec.Struct, frozen=True):
    impact: Impact
    ruleset: str = ""
    records: int = 0
    case: Case | None = None


UNREAD = Finding(skipped("The log could not be checked."))


class Question(msgspec.Struct, frozen=True):
    rules_version: int
    ruleset: str | None
    tests: Path | None

    def check(self) -> None:
        """Refuses at once what could only give an empty report."""
        if self.ruleset:
            try:
                registry.find(self.ruleset, self.rules_version)
            except RuleBroken as fault:
                raise CannotAnswer(fault) from None
        elif all(rules.rules_version != self.rules_version for rules in registry.versions()):
            raise CannotAnswer(f"This Turnbook has no version {self.rules_version} of any game's rules.")
        if self.tests and self.tests.exists():
            raise click.UsageError(f"{self.tests} exists. --write-tests never replaces a file.")
        if self.tests and not self.tests.parent.is_dir():
            raise click.UsageError(f"There is no folder {self.tests.parent}.")

    def answer(self, reading: Reading, table: Table | None) -> Finding:
        """`table` is the log's last, if the log is sound."""
        if table is None:
            return Finding(skipped("The log is not sound."))
        assert reading.header
        log = Log(reading.header, reading.records, reading.records[-1].seal)
        if self.ruleset not in (None, log.header.ruleset):
            return Finding(skipped(f"The game is not one of {self.ruleset}."))
        impact = impact_of(log, table, self.rules_version)
        case = case_of(log, impact.first_difference) if self.tests and impact.first_difference else None
        return Finding(impact, log.header.ruleset, len(log.records), case)


@dataclass
class _Group:
    source: str
    example: Finding
    kinds: Counter[Kind] = field(default_factory=Counter)
    winners_change: int = 0


def _length(finding: Finding, source: str) -> tuple[int, int, str]:
    assert finding.impact.first_difference
    return finding.impact.first_difference.version, finding.records, source


class Report:
    """Holds one example of each cause, and so does not grow with the number of games."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self._kinds, self._skipped = Counter[Kind](), Counter[str]()
        self._groups: dict[tuple[str, str], _Group] = {}

    def add(self, source: str, finding: Finding) -> None:
        impact = finding.impact
        self._kinds[impact.impact] += 1
        if impact.skipped_because:
            self._skipped[impact.skipped_because] += 1
        if impact.first_difference:
            key = finding.ruleset, impact.first_difference.cause
            group = self._groups.setdefault(key, _Group(source, finding))
            group.kinds[impact.impact] += 1
            group.winners_change += impact.winners_change
            if _length(finding, source) < _length(group.example, group.source):
                group.source, group.example = source, finding

    def finish(self, as_json: bool) -> None:
        groups = sorted(self._groups.items(), key=lambda item: (-item[1].kinds.total(), item[0]))
        if not as_json:
            say(*self._summary(groups))
        if not (file := self._question.tests):
            return
        if not (cases := [group.example.case for _, group in groups if group.example.case]):
            say("No game differs, so there is no test to write.", err=as_json)
            return
        try:
            file.write_text(as_pytest(cases, self._question.rules_version), encoding="utf-8")
        except OSError as fault:
            raise CannotAnswer(f"Cannot write {file}: {fault.strerror}.") from None
        say(f"Wrote {counted(len(cases), 'test')} to {file}.", err=as_json)

    def _summary(self, groups: list[tuple[tuple[str, str], _Group]]) -> Iterator[str]:
        winners = sum(group.winners_change for _, group in groups)
        yield f"Under version {self._question.rules_version}: {_counts(self._kinds, winners)}"
        yield from (f"  {count} skipped. {because}" for because, count in sorted(self._skipped.items()))
        for number, ((ruleset, cause), group) in enumerate(groups, 1):
            first = group.example.impact.first_difference
            assert first
            yield f"{number}. In {counted(group.kinds.total(), 'game')} of {ruleset}, {cause}."
            yield f"   {_counts(group.kinds, group.winners_change)}"
            yield f"   Shortest: {group.source}, version {first.version}. {first.sentence}"


def _counts(kinds: Counter[Kind], winners: int) -> str:
    counts = ", ".join(f"{kinds[kind]} {words}" for kind, words in _KINDS.items() if kinds[kind])
    return f"{counts}. The winners change in {counted(winners, 'game')}."


def lines_of(source: str, impact: Impact) -> Iterator[str]:
    """Nothing for a game that stays the same."""
    if not (first := impact.first_difference):
        return
    yield f"{source}: {'the winners change' if impact.winners_change else _HEADLINES[impact.impact]}"
    yield f"  Version {first.version}. {first.sentence}"
    if impact.stopped and impact.stopped != first:
        yield f"  It stops at version {impact.stopped.version}. {impact.stopped.sentence}"
    for label, result in (("Old", impact.old_result), ("New", impact.new_result)):
        if result:
            yield f"  {label}: {_in_words(result, impact.names)}"


def _in_words(result: Result, names: tuple[str, ...]) -> str:
    winners = listed([names[seat] for seat in result.winners] or ["nobody"])
    scores = tallied(zip(names, result.scores, strict=False)) or "no scores"
    return f"{scores}; won by {winners}." if result.over else f"{scores} so far."
