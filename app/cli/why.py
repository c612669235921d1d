"""`turnbook why`: whether a command was legal, and if not, by which rule."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import click
from msgspec.structs import asdict

from app.cli.seats import SEAT, chosen_seat
from app.cli.sources import json_option, opened, token_option
from app.cli.telling import first_typed, grounds, legality_lines, undone, why_typed
from app.cli.terminal import language_option, said, say, say_json
from domain.messages import RuleBroken, Seat
from domain.notation.reader import UnclearMove
from domain.phrases import phrase
from domain.table.state import Table
from replays.log.log import Log
from replays.telling.played import Played, is_move, played_at, played_in
from replays.telling.why import Legality


@click.command()
@click.argument("source", metavar="FILE")
@click.argument("command", required=False)
@click.option("--turn", type=int, metavar="N", help="Judge what was played in this turn, with no COMMAND.")
@click.option("--at", type=int, metavar="N", help="The command's expected_version.  [default: the last]")
@click.option("--seat", metavar=SEAT, help="Who sends it.  [default: the seat to act]")
@json_option
@language_option
@token_option
def why(
    source: str,
    command: str | None,
    turn: int | None,
    at: int | None,
    seat: str | None,
    as_json: bool,
    token: str | None,
) -> None:
    """Say whether a command was legal and, if not, by which rule.

    FILE is a log, a game's URL, or - for standard input. COMMAND is moves in the game's notation, or JSON
    as the API takes it. Exits with 0 if it was legal and 1 if not.
    """
    if turn is not None and (command, at, seat) != (None, None, None):
        raise click.UsageError("--turn judges what was played, so it takes no COMMAND, --at or --seat.")
    if turn is None and command is None:
        raise click.UsageError("Give a COMMAND to judge, or --turn to judge what was played.")
    with opened(source, token) as log:
        table = log.table(at)
        names = log.names(table)
        data: dict[str, object]
        if command is None:
            moves = played_in(log, turn or 0)
            legal = all(move.answer.legal for move in moves)
            data, lines = {"turn": turn, "legal": legal, "moves": moves}, turn_lines(moves, names)
        else:
            answer, played = judge_typed(log, table, chosen_seat(names, seat), command)
            legal, data = answer.legal, asdict(answer) | {"played": played}
            lines = answer_lines(answer, played, names)
        say_json(data) if as_json else say(*lines)
    raise SystemExit(0 if legal else 1)


def judge_typed(log: Log, table: Table, seat: Seat | None, text: str) -> tuple[Legality, Played | None]:
    """The answer at this table, and the move that led to the table, if the text names that very move."""
    played, record = None, log.records[table.version - 1]
    if 0 < table.started < table.version and record.actor.seat is not None:
        before = log.table(table.version - 1)
        with suppress(RuleBroken):
            if is_move(record, before, seat, first_typed(before, record.actor.seat, text)):
                played = played_at(log, table.version)
    try:
        return why_typed(table, seat, text), played
    except UnclearMove as unclear:
        if played is None:
            raise
        asker = (table.seat or 0) if seat is None else seat
        return Legality(table.version, asker, False, unclear.sentence, unclear.code), played


def answer_lines(answer: Legality, played: Played | None, names: Sequence[str]) -> Iterator[str]:
    if played:
        name, version, turn = names[played.answer.seat], played.version, played.turn
        yield phrase(
            "{name} played this very move as version {n_version}, in turn {n_turn}.",
            name=name,
            n_version=version,
            n_turn=turn,
        )
        yield from legality_lines(played.answer, names)
        yield from ("", phrase("If it were sent once more, after version {n_version}:", n_version=version))
    yield from legality_lines(answer, names)


def turn_lines(moves: Sequence[Played], names: Sequence[str]) -> Iterator[str]:
    turn, name = moves[0].turn, names[moves[-1].answer.seat]
    if all(move.answer.legal for move in moves):
        yield phrase("Turn {n_turn}, by {name}, was legal.", n_turn=turn, name=name)
    else:
        yield phrase("Turn {n_turn}, by {name}, was not legal.", n_turn=turn, name=name)
    for move in moves:
        verdict = phrase("Legal: {move}") if move.answer.legal else phrase("Not legal: {move}")
        yield f"{move.version:>4}  {undone(move.undone)}{said(verdict.format(move=move.answer.sentence))}"
        yield from (f"{'':6}{said(line)}" for line in grounds(move.answer))
