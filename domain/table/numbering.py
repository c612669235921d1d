"""Turns as players count them: from 1, over all seats, however many moves each one takes."""

from typing import NamedTuple

from domain.messages import Seat
from domain.table.seating import opening_parts
from domain.table.state import Table


class _Count(NamedTuple):
    begun: int = 0
    unfinished: tuple[tuple[Seat | None, int], ...] = ()
    """Each seat that is in the middle of a turn, with that turn's number."""

    def after(self, seat: Seat | None, ends_turn: bool) -> "tuple[int, _Count]":
        """The turn of a move by this seat, and the count after it."""
        unfinished = dict(self.unfinished)
        number = unfinished.pop(seat, self.begun + 1)
        if not ends_turn:
            unfinished[seat] = number
        return number, _Count(max(self.begun, number), tuple(unfinished.items()))


def turn_numbers(table: Table) -> dict[int, int]:
    """By version, the turn of each move. An undone move keeps its number, which its replacement gets too."""
    numbers: dict[int, int] = {}
    counts = {table.started: _inherited(table)}
    for step in reversed(list(table.steps())):
        if step.moved and step.stands_on:
            before = counts[step.stands_on.version]
            numbers[step.version], counts[step.version] = before.after(step.actor.seat, step.ended_turn)
    return numbers


def _inherited(table: Table) -> _Count:
    """A fork counts on from its original."""
    count, fork, rules, players = _Count(), table.setup.fork, table.rules, len(table.chairs)
    if fork and table.started:
        parts = opening_parts(rules, players, fork.deal_key, table.setup)
        game = rules.fold(rules.empty(players), next(parts))
        for move, events in zip(fork.moves, parts, strict=True):
            game = rules.fold(game, events)
            count = count.after(move.seat, move.seat not in rules.acting(game) or rules.ends_turn(events))[1]
    return count
