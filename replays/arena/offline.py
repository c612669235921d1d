"""A game with no server, recorded as it is played, and bots to play it out."""

import os
from collections.abc import Callable, Sequence
from time import process_time
from typing import Any, NamedTuple

import msgspec

from domain.messages import Command, Seat
from domain.ruleset import AnyRuleset
from domain.table.messages import HOST, Actor, CreateGame, Join, Resign
from domain.table.setup import Settings, Setup
from domain.table.state import Table
from replays.arena.bot import is_own
from replays.arena.bot_process import SECONDS, BotFailed, BotProcess, Seating
from replays.log.chain import new_chain
from replays.log.log import Log
from replays.log.record import Record, Seal

# There is no clock offline: play begins at the start of the year 2000 and each step takes a second.
_OPENING_TIME = 946_684_800_000
_LONGEST_NAME = 40


class OfflineGame:
    """`bots` names the built-in bot of each seat. A seat without one is a player's, who has a name."""

    def __init__(
        self,
        rules: AnyRuleset,
        game_id: str,
        secret: str,
        bots: Sequence[str | None],
        names: Sequence[str | None],
        setup: Setup,
    ) -> None:
        self.id, self.secret = game_id, secret
        self._chain = new_chain(game_id, rules, secret, signed=False)
        self._records: list[Record] = []
        self._names = tuple(name and name[-_LONGEST_NAME:] for name in names) if any(names) else ()
        seats = tuple(f"bot:{bot}" if bot else "open" for bot in bots)
        self.send(HOST, CreateGame(seats, Settings(rated=False, variant=variant_of(rules)), setup))
        for seat, bot in enumerate(bots):
            if not bot:
                self.send(Actor("player", seat), Join())

    @property
    def table(self) -> Table:
        return self._chain.table

    def send(self, actor: Actor, command: Command) -> None:
        record, self._chain = self._chain.play(actor, command, _OPENING_TIME + 1000 * len(self._records))
        self._records.append(record)

    def move(self, seat: Seat, command: Command) -> None:
        bot = self.table.chairs[seat].bot
        self.send(Actor("bot", seat, bot) if bot else Actor("player", seat), command)

    def log(self) -> Log:
        return Log(self._chain.header, self._records, Seal(self.secret, self._names))


def variant_of(rules: AnyRuleset) -> dict[str, Any] | None:
    """The rules' variant as JSON data, unless it is the usual one."""
    usual = rules.variant_type and rules.variant_type()
    return None if rules.variant == usual else msgspec.json.decode(msgspec.json.encode(rules.variant))


class Fault(NamedTuple):
    """Why a bot of one's own lost a game without playing it to the end."""

    bot: str
    seat: Seat
    version: int
    """The position in the log that the bot was asked about."""
    sentence: str
    traceback: str


class Played(NamedTuple):
    log: Log
    table: Table
    times: list[list[float]]
    """By seat, the processor time of each step that had more than one legal move."""
    faults: list[Fault]


Think = Callable[[str, Table, Any, Seat, Sequence[Command]], Command]
"""A built-in bot's move, from its name, the table, the view, the seat and the legal commands."""

# Kept from game to game, since a bot's module may take long to load. A forked worker starts its own.
_PROCESSES: dict[tuple[int, str, float], BotProcess] = {}


def process_of(bot: str, seconds: float) -> BotProcess:
    return _PROCESSES.setdefault((os.getpid(), bot, seconds), BotProcess(bot, seconds))


def stop_processes() -> None:
    while _PROCESSES:
        _PROCESSES.popitem()[1].close()


def play_out(
    rules: AnyRuleset,
    bots: Sequence[str],
    game_id: str,
    secret: str,
    setup: Setup,
    think: Think,
    seconds: float = SECONDS,
) -> Played:
    """A bot of one's own sits as a player, as it does on a server, and resigns if it fails."""
    own = [bot if is_own(bot) else None for bot in bots]
    game = OfflineGame(rules, game_id, secret, [None if is_own(bot) else bot for bot in bots], own, setup)
    times: list[list[float]] = [[] for _ in bots]
    faults = []
    variant = variant_of(rules)
    while (seat := (table := game.table).to_act) is not None:
        view, legal = rules.view(table.game, seat), rules.legal(table.game, seat)
        if built_in := table.chairs[seat].bot:
            began = process_time()
            command = think(built_in, table, view, seat, legal)
            took = process_time() - began
        else:
            seating = Seating(game_id, seat, rules.name, rules.rules_version, variant)
            try:
                command, took = process_of(bots[seat], seconds).choose(seating, view, legal)
            except BotFailed as failure:
                faults.append(Fault(bots[seat], seat, table.version, failure.sentence, failure.traceback))
                game.send(Actor("player", seat), Resign())
                continue
        if len(legal) > 1 and not table.chairs[seat].resigned:
            times[seat].append(took)
        game.move(seat, command)
    for bot in filter(None, own):
        process_of(bot, seconds).forget(game_id)
    return Played(game.log(), game.table, times, faults)
