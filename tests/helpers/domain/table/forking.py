"""A table that goes on from a position of another."""

import msgspec

from domain.table.seating import deal_key
from domain.table.setup import Fork, Move, Parent


def fork_of(game, version):
    records = [game.records[step.version - 1] for step in game.table.line(version)[1:]]
    moves = tuple(Move(record.actor.seat, msgspec.to_builtins(record.command)) for record in records)
    parent = Parent("game", version, game.records[version - 1].hash)
    return Fork(parent, deal_key(game.table, game.chain.seed), moves)
