"""Whole games between bots, offline. The same seed gives the same log, byte for byte."""

from collections.abc import Sequence
from typing import Any

from domain.bots import choose
from domain.messages import Command, Seat
from domain.ruleset import AnyRuleset
from domain.shuffle import digest
from domain.table.decide import bot_seed
from domain.table.setup import Setup
from domain.table.state import Table
from replays.arena.bot_process import SECONDS
from replays.arena.offline import Played, play_out
from replays.log.log import Log


def play(rules: AnyRuleset, bots: Sequence[str], seed: object, seconds: float = SECONDS) -> Played:
    """One game with a bot in each seat. `seconds` is how long a bot of one's own may take for a decision."""
    secret = digest("selfplay", rules.name, len(bots), seed)

    def think(bot: str, table: Table, view: Any, seat: Seat, legal: Sequence[Command]) -> Command:
        return choose(bot, rules, view, seat, legal, bot_seed(table, secret))

    return play_out(rules, bots, digest("game", secret, *bots)[:16], secret, Setup(), think, seconds)


def selfplay(rules: AnyRuleset, bots: Sequence[str], seed: object) -> tuple[Log, Table]:
    """One game's log, and the table at its end."""
    played = play(rules, bots, seed)
    return played.log, played.table
