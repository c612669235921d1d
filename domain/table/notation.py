"""Moves as text at a table. Only the seat's view and legal moves are passed on."""

from collections.abc import Mapping, Sequence

from domain.messages import Command, RuleBroken, Seat
from domain.notation.reader import read_moves, write_moves
from domain.notation.words import Spelling
from domain.phrases import phrase
from domain.table import guards
from domain.table.state import Table


def write_at(table: Table, seat: Seat, moves: Sequence[Command]) -> list[str]:
    """The text of each of the seat's legal moves."""
    return write_moves(table.rules, table.rules.view(table.game, seat), seat, moves) if moves else []


def read_at(
    table: Table,
    seat: Seat,
    text: str,
    names: Mapping[str, str] | None = None,
    language: Spelling | None = None,
) -> list[Command]:
    """The game's own moves that the seat's text names, and never a table command. See `read_moves`."""
    rules = table.rules
    if table.game is None or seat not in rules.acting(table.game):
        guards.running(table)
        raise RuleBroken("not_your_turn", phrase("It is not your turn."))
    return read_moves(
        rules, rules.view(table.game, seat), seat, rules.legal(table.game, seat), text, names, language
    )
