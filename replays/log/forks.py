"""A new game that begins from a position of another."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from domain.messages import Command, RuleBroken, Seat
from domain.phrases import phrase
from domain.shuffle import digest
from domain.table.messages import HOST, Actor, CreateGame, Join
from domain.table.seating import deal_key
from domain.table.setup import Fork, Move, Parent, Points, Settings, Setup
from domain.table.state import Table
from replays.log.chain import Chain, empty_chain
from replays.log.log import Log
from replays.log.record import FORMAT, Record, Seal, canonical


def fork_setup(then: Chain, records: Sequence[Record]) -> Setup:
    """What leads a new game to the position of this chain, whose records these are."""
    table = then.table
    if table.game is None or table.rules.to_act(table.game) is None:
        raise RuleBroken(
            "nothing_to_fork",
            phrase(
                "Nobody was to move at version {n}. Fork from after the deal and before the end.",
                n=table.version,
            ),
        )
    played = [records[step.version - 1] for step in table.line()[1:]]
    moves = [Move(each.actor.seat or 0, msgspec.json.decode(canonical(each.command))) for each in played]
    inherited = table.setup.fork.moves if table.setup.fork else ()
    adjustments = tuple(Points(each.seat, each.points, each.reason) for each in table.adjustments)
    origin, key = Parent(then.header.game, table.version, then.hash), deal_key(table, then.seed)
    return replace(table.setup, fork=Fork(origin, key, (*inherited, *moves), adjustments))


class Line:
    """Moves that are tried offline, as the log of a fork. No server and no player signs it."""

    def __init__(self, log: Log, at: int) -> None:
        """Goes on from a version of a log, which stays as it is."""
        if log.seal is None:
            raise RuleBroken(
                "no_seed", phrase("This log has no seal, and so no seed to deal the same pieces from.")
            )
        self._seal, self._records = log.seal, list(log.records[:at])
        self._chain = empty_chain(log.header, log.seal.seed).fold(self._records)

    @classmethod
    def forked(cls, log: Log, at: int) -> "Line":
        """A new game from that version, with a person in every seat and no clock."""
        line = cls(log, at)
        then, setup = line._chain, fork_setup(line._chain, line._records)
        seed, players = digest("fork", then.seed, then.hash), len(then.table.chairs)
        header = replace(log.header, format=FORMAT, game=digest("game", seed)[:16], signed=False)
        line._seal, line._records = Seal(seed, tuple(map(str, log.names(then.table)))), []
        line._chain = empty_chain(header, seed)
        settings = Settings(rated=False, variant=then.table.settings.variant)
        line._write(HOST, CreateGame(("me", *["open"] * (players - 1)), settings, setup), then.table.time)
        for seat in range(1, players):
            line.play(seat, Join())
        if line.table.game != then.table.game:
            raise RuleBroken(
                "bad_fork", phrase("The moves of this log do not lead to the position that it shows.")
            )
        return line

    @property
    def table(self) -> Table:
        return self._chain.table

    @property
    def log(self) -> Log:
        return Log(self._chain.header, tuple(self._records), self._seal)

    def play(self, seat: Seat, command: Command) -> None:
        self._write(Actor("player", seat), command, self.table.time)

    def _write(self, actor: Actor, command: Command, time: int) -> None:
        record, self._chain = self._chain.play(actor, command, time)
        self._records.append(record)
