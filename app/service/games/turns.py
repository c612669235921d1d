"""Several commands as one all-or-nothing turn, which must never be a free look at the next card."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.messages import Command, RuleBroken, Seat
from domain.shuffle import Shuffle
from domain.table.decide import decide
from domain.table.messages import EVENTS, Actor
from domain.table.state import Table
from replays.chain import Chain
from replays.record import Record


def play_turn(
    chain: Chain, actor: Actor, commands: Sequence[Command], time: int
) -> tuple[list[Record], Chain]:
    """The commands' records and the chain after them.

    If a hidden card alone cuts the list short, as by ending the game, the steps before it stand.
    """
    if len(commands) == 1:
        record, chain = chain.play(actor, commands[0], time)
        return [record], chain
    rules, seat, start = chain.table.rules, actor.seat, chain.table
    if seat is None or not all(isinstance(command, rules.commands) for command in commands):
        raise RuleBroken("one_at_a_time", "A list holds only a game's own moves. Send other commands alone.")
    records: list[Record] = []
    for index, command in enumerate(commands):
        before = chain.table
        try:
            record, chain = chain.play(actor, command, time)
        except RuleBroken as broken:
            if not any(_reveals(start, record) for record in records):
                raise _at(index, broken) from None
            _rehearse(start, actor, seat, commands)
            break
        if _reveals(start, record) and not any(_reveals(start, earlier) for earlier in records):
            _check_foreseen(before, seat, commands, index + 1)
        records.append(record)
    return records, chain


def _reveals(table: Table, record: Record) -> bool:
    return any(type(event) not in EVENTS and table.rules.reveals(event) for event in record.events)


def _check_foreseen(table: Table, seat: Seat, commands: Sequence[Command], first: int) -> None:
    for index in range(first, len(commands)):
        if not table.rules.foreseen(table.game, seat, commands[index]):
            sentence = "It depends on what an earlier step reveals. Send it once you have seen that."
            raise _at(index, RuleBroken("not_foreseen", sentence))


def _rehearse(table: Table, actor: Actor, seat: Seat, commands: Sequence[Command]) -> None:
    """Plays the list with guessed hidden cards, so that a refusal tells nothing of the true ones."""
    rules = table.rules
    table = replace(table, game=rules.guess(rules.view(table.game, seat), Shuffle(table.version)))
    for index, command in enumerate(commands):
        if table.result:
            return
        try:
            table = decide(table, actor, command, table.time, "")[1]
        except RuleBroken as broken:
            raise _at(index, broken) from None


def _at(index: int, broken: RuleBroken) -> RuleBroken:
    sentence = f"Command {index + 1} of the list is refused, so none was played. {broken.sentence}"
    return RuleBroken(broken.code, sentence, broken.ruling)
