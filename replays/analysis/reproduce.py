"""Works a bot's moves out again from a finished log, to show that nobody else made them."""

from collections.abc import Iterator

from domain.bots import BOTS, choose
from domain.messages import RuleBroken, Value
from domain.phrases import phrase
from domain.table.decide import ROLES, bot_seed
from domain.table.state import Table
from replays.analysis.decisions import Move, move_of
from replays.log.log import Log
from replays.log.record import Record

LAST_RESORT = "first"
"""The name under which a server makes the first legal move, when every bot has failed."""


class Reproduction(Value, frozen=True):
    version: int
    bot: str
    same: bool
    recorded: Move
    reproduced: Move


def reproduce(log: Log, version: int | None = None) -> Iterator[Reproduction]:
    """The bot's move at a version, or every bot's move, also those that were taken back."""
    if log.seal is None:
        raise RuleBroken(
            "no_seed", phrase("A bot's move follows from the seed, which only a finished game shows.")
        )
    if version is None:
        for before, record in zip(log.tables(), log.records[1:], strict=False):
            if record.actor.role == "bot":
                yield _again(before, record, log.seal.seed)
        return
    log.table(version)
    record = log.records[version - 1]
    if record.actor.role != "bot":
        raise RuleBroken(
            "not_a_bot",
            phrase(
                "Version {n_version} came from the {role}, not from a bot.",
                n_version=version,
                role=ROLES[record.actor.role],
            ),
        )
    yield _again(log.table(version - 1), record, log.seal.seed)


def _again(before: Table, record: Record, secret: str) -> Reproduction:
    rules, seat, bot = before.rules, record.actor.seat, record.actor.bot or ""
    if seat is None or bot not in (*BOTS, LAST_RESORT):
        raise RuleBroken(
            "unknown_bot",
            phrase("Version {n_version} is not a move by one of Turnbook's bots.", n_version=record.version),
        )
    view, legal = rules.view(before.game, seat), rules.legal(before.game, seat)
    move = legal[0] if bot == LAST_RESORT else choose(bot, rules, view, seat, legal, bot_seed(before, secret))
    recorded, reproduced = move_of(rules, view, record.command), move_of(rules, view, move)
    return Reproduction(record.version, bot, move == record.command, recorded, reproduced)
