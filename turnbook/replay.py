"""Read, verify and step through a game's log, with no server. docs/reading-a-log.md teaches it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from os import PathLike

from domain.messages import RuleBroken, Seat
from domain.ruleset import AnyRuleset
from languages import find
from replays.log.files import Unreadable, read_bytes
from replays.log.log import Log
from replays.log.reader import Reading, read_records
from replays.log.record import Record
from replays.proof.evidence import read_evidence
from replays.proof.mismatch import Mismatch, evidence_for
from replays.proof.verdict import Verification
from replays.proof.verify import judge
from replays.telling.explain import Explanation, explain
from replays.telling.position import Position, position, viewer_for
from replays.telling.story import Passage, story

__all__ = [
    "Explanation",
    "Mismatch",
    "Passage",
    "Position",
    "Record",
    "Replay",
    "RuleBroken",
    "Unreadable",
    "Verification",
    "load",
]


def load(source: str | PathLike[str] | bytes, language: str = "en") -> "Replay":
    """The log in a file, or in its bytes. A damaged one loads too, so that `verify` can say where.

    Its sentences and names come in `language`, or in English if there is no such language.
    """
    return Replay(read_records(source if isinstance(source, bytes) else read_bytes(source)), language)


class Replay:
    """A game's log. All but `verify` take its records on trust. A `seat` limits them to what it saw."""

    def __init__(self, reading: Reading, language: str = "en") -> None:
        # Results hold no phrases, so that any encoder takes them.
        self._said = find(language).said
        self._reading = reading

    def verify(
        self,
        evidence: Iterable[str | PathLike[str]] | str | PathLike[str] = (),
        public_key: str | None = None,
    ) -> Verification:
        """`evidence` names files of receipts or evidence, and `public_key` is the server's.

        Raises `Mismatch` if the evidence is another game's, or newer than the log.
        """
        files = [evidence] if isinstance(evidence, str | PathLike) else evidence
        pieces = evidence_for(self._reading, [read_evidence(file) for file in files])
        return self._said(judge(self._reading, public_key=public_key, evidence=pieces))

    @cached_property
    def _log(self) -> Log:
        if self._reading.fault:
            raise Unreadable(self._reading.fault)
        return self._reading.log()

    @property
    def id(self) -> str:
        return self._log.header.game

    @cached_property
    def rules(self) -> AnyRuleset:
        """As the game was played: its version, its variant and its components."""
        return self._log.table().rules

    @cached_property
    def names(self) -> list[str]:
        return self._said(self._log.names(self._log.table()))

    @property
    def records(self) -> Sequence[Record]:
        return self._log.records

    def at(self, version: int | None = None, seat: Seat | None = None) -> Position:
        """The position at a version, or at the end."""
        return position(self._log.table(version), seat)

    def positions(self, seat: Seat | None = None) -> Iterator[Position]:
        """The position after each record."""
        return (position(table, seat) for table in self._log.tables())

    def story(self, seat: Seat | None = None) -> list[Passage]:
        """Each record in sentences."""
        table = self._log.table()
        return self._said(story(self._log, viewer_for(table, seat), table=table))

    def explain(self, version: int | None = None, seat: Seat | None = None) -> Explanation:
        """Where each point came from."""
        table = self._log.table(version)
        return self._said(explain(table, viewer_for(table, seat), self._log.names(table)))
