"""Whole games between bots, offline. The same seed gives the same log, byte for byte."""

from collections.abc import Sequence

from domain.bots import choose
from domain.ruleset import AnyRuleset
from domain.shuffle import digest
from domain.table.decide import bot_seed
from domain.table.messages import HOST, Actor, CreateGame
from domain.table.setup import Settings, Setup
from domain.table.state import Table
from replays.chain import new_chain
from replays.log import Log
from replays.record import Seal

# There is no clock offline: play begins at the start of the year 2000 and each step takes a second.
_OPENING_TIME = 946_684_800_000


def selfplay(rules: AnyRuleset, bots: Sequence[str], seed: object) -> tuple[Log, Table]:
    """One game with a bot in each seat: its log, and the table at its end."""
    secret = digest("selfplay", rules.name, len(bots), seed)
    chain = new_chain(digest("game", secret, *bots)[:16], rules, secret, signed=False)
    create = CreateGame(tuple(f"bot:{bot}" for bot in bots), Settings(rated=False), Setup())
    record, chain = chain.play(HOST, create, _OPENING_TIME)
    records = [record]
    while (seat := chain.table.to_act) is not None:
        table = chain.table
        view, legal = rules.view(table.game, seat), rules.legal(table.game, seat)
        command = choose(bots[seat], rules, view, seat, legal, bot_seed(table, secret))
        record, chain = chain.play(Actor("bot", seat, bots[seat]), command, table.time + 1000)
        records.append(record)
    return Log(chain.header, records, Seal(secret)), chain.table
