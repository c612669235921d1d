"""A game's log as it grows: the table so far, and the hash that the next record builds on."""

from collections.abc import Iterable
from typing import Any

from msgspec.json import decode, encode
from msgspec.structs import replace

from domain import registry
from domain.messages import Command, Value
from domain.ruleset import AnyRuleset
from domain.table.decide import decide
from domain.table.evolve import advance
from domain.table.messages import Actor, CreateGame
from domain.table.state import Table
from replays.log.public import hash_of
from replays.log.record import FORMAT, NO_HASH, Header, Record, Signature, canonical, record_decoder, salt_of


class Chain(Value, frozen=True):
    header: Header
    seed: str
    table: Table
    hash: str = NO_HASH

    def play(self, actor: Actor, command: Command, time: int) -> tuple[Record, "Chain"]:
        """Decides a command: its record, and the chain with that record added."""
        record, _, chain = self.write(actor, command, time)
        return record, chain

    def write(
        self, actor: Actor, command: Command, time: int, sent: Any = None, signature: Signature | None = None
    ) -> tuple[Record, bytes, "Chain"]:
        """Like `play`, with the record's line too. A signed command stands there as the JSON data `sent`."""
        # Hosts' clocks differ, but a log's times never run backwards.
        time = max(time, self.table.time)
        if isinstance(command, CreateGame):
            # The table keeps these settings, and shows them.
            command = decode(canonical(replace(command, table_version=self.header.format)), type=CreateGame)
        events, table = decide(self.table, actor, command, time, self.seed)
        version = table.version
        header, salt = self.header if version == 1 else None, salt_of(self.seed, version)
        record = Record(
            version, time, actor, command, tuple(events), salt, self.hash, "", header, None, signature
        )
        # msgspec leaves out a default only if it is the very same object, which an equal string need not be.
        # So the record is read back first, and has one spelling, cached or not.
        record = record_decoder(type(table.rules))((canonical if header else encode)(record))
        bare = canonical(record if sent is None else replace(record, command=sent))
        hashed = hash_of(bare, self.header.format)
        # The hash goes in where canonical JSON has it. No player could have put this text in a command.
        follows = b',"header":%b' % canonical(header) if header else b""
        follows += b',"prev":"%b","salt":"%b"' % (self.hash.encode(), salt.encode())
        before, _, after = bare.rpartition(follows)
        line = b'%b,"hash":"%b"%b%b' % (before, hashed.encode(), follows, after)
        return replace(record, hash=hashed), line, Chain(self.header, self.seed, table, hashed)

    def fold(self, records: Iterable[Record]) -> "Chain":
        """Applies recorded events to the chain, without checking them."""
        table, hashed = self.table, self.hash
        for record in records:
            table, hashed = advance(table, record.time, record.actor, record.events), record.hash
        return Chain(self.header, self.seed, table, hashed)


def new_chain(game: str, rules: AnyRuleset, seed: str, signed: bool, log_format: int = FORMAT) -> Chain:
    return Chain(Header(log_format, game, rules.name, rules.rules_version, signed), seed, Table(rules))


def empty_chain(header: Header, seed: str) -> Chain:
    """The chain before a recorded game's first record, under the rules that the game began with."""
    return Chain(header, seed, Table(registry.find(header.ruleset, header.rules_version)))
