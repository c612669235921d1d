"""Slows a flood of table commands in a game of log format 2, where each makes a signed move stale."""

from itertools import takewhile
from math import ceil

from app.platform.errors import Refused
from domain.messages import Command
from domain.phrases import plural
from domain.table import messages as m
from domain.table.state import Table

FREE_COMMANDS = 4


def check(table: Table, actor: m.Actor, command: Command, now: int) -> None:
    """While another is to move, each table command past the first few waits twice as long as the last."""
    if table.table_version != 2 or actor.role != "player" or isinstance(command, m.Resign):
        return
    signers = [
        turn.since
        for turn in table.turns
        if turn.seat != actor.seat and table.chairs[turn.seat].key and not table.chairs[turn.seat].bot
    ]
    if not signers or not table.acting:
        return
    since = min(signers)
    steps = takewhile(lambda step: step.version > since, table.steps())
    sent = [step for step in steps if step.actor.seat == actor.seat and not step.moved]
    if len(sent) < FREE_COMMANDS:
        return
    # A log from before this limit may hold thousands.
    gap = 2 ** min(len(sent) - FREE_COMMANDS, 20)
    if (wait := ceil(gap - (now - sent[0].time) / 1000)) > 0:
        detail = plural(
            "Let the other player move first, or try again in {n} second.",
            "Let the other player move first, or try again in {n} seconds.",
            wait,
        )
        raise Refused("too_many", "rate_limited", detail, retry_after=wait)
