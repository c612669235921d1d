"""Plays several commands as one turn, all or nothing, without letting a refusal reveal a hidden card."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from domain.messages import Command, RuleBroken, Seat
from domain.phrases import chained, phrase
from domain.shuffle import Shuffle
from domain.table.decide import decide
from domain.table.messages import Actor
from domain.table.state import Table
from domain.table.takebacks import reveals
from replays.log.chain import Chain
from replays.log.record import Record, Signature


class Signed(NamedTuple):
    """A list of commands as JSON data, just as it was sent, with its signature and the version signed."""

    commands: Sequence[Any]
    signature: str
    version: int


class Played(NamedTuple):
    records: list[Record]
    lines: list[bytes]
    """The records as they are hashed and stored."""
    chain: Chain


def play_turn(
    chain: Chain, actor: Actor, commands: Sequence[Command], time: int, signed: Signed | None = None
) -> Played:
    """The commands' records and the chain after them. The caller has checked the signature.

    If a hidden card alone cuts the list short, as by ending the game, the steps before it stand.
    """
    if signed is None:
        return _play(chain, actor, commands, time, [None] * len(commands), None)
    actor, signature = replace(actor, signed=True), Signature(signed.signature, signed.version)
    played = _play(chain, actor, commands, time, signed.commands, signature)
    if unplayed := tuple(signed.commands[len(played.records) :]):
        # Each record's hash covers what was left unplayed, which only playing could tell.
        return _play(chain, actor, commands, time, signed.commands, replace(signature, unplayed=unplayed))
    return played


def _play(
    chain: Chain,
    actor: Actor,
    commands: Sequence[Command],
    time: int,
    sent: Sequence[Any],
    signature: Signature | None,
) -> Played:
    if len(commands) == 1:
        record, line, chain = chain.write(actor, commands[0], time, sent[0], signature)
        return Played([record], [line], chain)
    rules, seat, start = chain.table.rules, actor.seat, chain.table
    if seat is None or not all(isinstance(command, rules.commands) for command in commands):
        raise RuleBroken(
            "one_at_a_time", phrase("A list holds only a game's own moves. Send other commands alone.")
        )
    records, lines, revealed = [], [], False
    for index, command in enumerate(commands):
        before = chain.table
        try:
            record, line, chain = chain.write(actor, command, time, sent[index], signature)
        except RuleBroken as broken:
            if not revealed:
                raise _at(index, broken) from None
            _rehearse(start, actor, seat, commands)
            break
        if not revealed and (revealed := reveals(rules, record.events)):
            _check_foreseen(before, seat, commands, index + 1)
        records.append(record)
        lines.append(line)
    return Played(records, lines, chain)


def _check_foreseen(table: Table, seat: Seat, commands: Sequence[Command], first: int) -> None:
    for index in range(first, len(commands)):
        if not table.rules.foreseen(table.game, seat, commands[index]):
            sentence = phrase("It depends on what an earlier step reveals. Send it once you have seen that.")
            raise _at(index, RuleBroken("not_foreseen", sentence))


def _rehearse(table: Table, actor: Actor, seat: Seat, commands: Sequence[Command]) -> None:
    """Plays the list with guessed hidden cards, so that a refusal tells nothing of the true ones."""
    rules = table.rules
    if not rules.can_guess:
        return
    table = replace(table, game=rules.guess(rules.view(table.game, seat), Shuffle(table.version)))
    for index, command in enumerate(commands):
        if table.result:
            return
        try:
            table = decide(table, actor, command, table.time, "")[1]
        except RuleBroken as broken:
            raise _at(index, broken) from None


def _at(index: int, broken: RuleBroken) -> RuleBroken:
    sentence = chained(
        [phrase("Command {n} of the list is refused, so none was played.", n=index + 1), broken.sentence]
    )
    return RuleBroken(broken.code, sentence, broken.ruling)
