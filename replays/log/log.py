"""A whole log in memory."""

from collections.abc import Iterator, Mapping, Sequence

from domain.messages import RuleBroken, Value
from domain.phrases import phrase
from domain.table.evolve import advance
from domain.table.state import Table
from domain.table.story import seat_names
from replays.log.chain import empty_chain
from replays.log.record import Header, Record, Seal, canonical, with_seal


def export_lines(lines: Sequence[bytes], seal: Seal | None) -> bytes:
    """JSON Lines: line N is the record of version N, and the last one carries the seal."""
    return b"\n".join((*lines[:-1], with_seal(lines[-1], seal), b""))


class Log(Value, frozen=True):
    header: Header
    records: Sequence[Record]
    """The records, without the seal."""
    seal: Seal | None
    spelt_out: Mapping[int, bytes] = {}
    """By version, the lines that spell out a default, which encoding their records again would drop."""

    def tables(self) -> Iterator[Table]:
        """The table after each record."""
        table = empty_chain(self.header, "").table
        for record in self.records:
            table = advance(table, record.time, record.actor, record.events)
            yield table

    def table(self, at: int | None = None) -> Table:
        """The table at a version, or at the end."""
        if at is not None and not 1 <= at <= len(self.records):
            raise RuleBroken(
                "no_such_version",
                phrase("This game has versions 1 to {n_last}, not {n}.", n_last=len(self.records), n=at),
            )
        return empty_chain(self.header, "").fold(self.records[:at]).table

    def names(self, table: Table) -> list[str]:
        return seat_names(table, self.seal.names if self.seal else ())

    def lines(self) -> list[bytes]:
        """The records as they were hashed, with their hashes."""
        return [self.spelt_out.get(record.version) or canonical(record) for record in self.records]

    def export(self) -> bytes:
        return export_lines(self.lines(), self.seal)
