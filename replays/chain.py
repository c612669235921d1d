"""A game's log as it grows: the table so far, and the hash that the next record builds on."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain import registry
from domain.messages import Command, Value
from domain.ruleset import AnyRuleset
from domain.table.decide import decide
from domain.table.evolve import advance
from domain.table.messages import Actor
from domain.table.state import Table
from replays.record import FORMAT, NO_HASH, Header, Record, hash_of, salt_of


class Chain(Value, frozen=True):
    header: Header
    seed: str
    table: Table
    hash: str = NO_HASH

    def play(self, actor: Actor, command: Command, time: int) -> tuple[Record, "Chain"]:
        """Decides a command: its record, and the chain with that record added."""
        # Hosts' clocks differ, but a log's times never run backwards.
        time = max(time, self.table.time)
        events, table = decide(self.table, actor, command, time, self.seed)
        version = table.version
        header = self.header if version == 1 else None
        salt = salt_of(self.seed, version)
        record = Record(version, time, actor, command, tuple(events), salt, self.hash, header=header)
        hashed = hash_of(record)
        return replace(record, hash=hashed), Chain(self.header, self.seed, table, hashed)

    def fold(self, records: Iterable[Record]) -> "Chain":
        """The chain with recorded events applied, taken on trust."""
        table, hashed = self.table, self.hash
        for record in records:
            table, hashed = advance(table, record.time, record.actor, record.events), record.hash
        return Chain(self.header, self.seed, table, hashed)


def new_chain(game: str, rules: AnyRuleset, seed: str, signed: bool) -> Chain:
    return Chain(Header(FORMAT, game, rules.name, rules.rules_version, signed), seed, Table(rules))


def empty_chain(header: Header, seed: str) -> Chain:
    """The chain before a recorded game's first record, under the rules that the game began with."""
    return Chain(header, seed, Table(registry.find(header.ruleset, header.rules_version)))
