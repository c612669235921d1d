"""`turnbook replay`: the position at any version."""

import click
import msgspec

from app.cli.seats import SEAT, chosen_seat
from app.cli.sources import json_option, opened, token_option
from app.cli.telling import FEW_MOVES, move_lines, position_lines
from app.cli.terminal import (
    CannotAnswer,
    language,
    language_option,
    printable,
    said,
    say,
    say_json,
)
from domain.phrases import phrase
from replays.telling.position import position


@click.command()
@click.argument("source", metavar="FILE")
@click.option("--at", type=int, metavar="N", help="The version.  [default: the last]")
@click.option("--seat", metavar=SEAT, help="Show only what this seat could see.")
@click.option("--all-moves", is_flag=True, help=f"List every legal move, not just {FEW_MOVES}.")
@click.option("--svg", is_flag=True, help="Print a picture of the board.")
@json_option
@language_option
@token_option
def replay(
    source: str,
    at: int | None,
    seat: str | None,
    all_moves: bool,
    svg: bool,
    as_json: bool,
    token: str | None,
) -> None:
    """Show the position at any version, with the moves that were legal.

    FILE is a log, a game's URL, or - for standard input.
    """
    if svg and as_json:
        raise click.UsageError("Choose --svg or --json, not both.")
    with opened(source, token) as log:
        table = log.table(at)
        names = log.names(table)
        shown = position(table, chosen_seat(names, seat))
        if as_json:
            game = {"id": log.header.game, "ruleset": log.header.ruleset, "names": names}
            say_json(game | msgspec.structs.asdict(shown))
        elif not svg:
            say(
                *position_lines(table, shown, names),
                *move_lines(table, shown, None if all_moves else FEW_MOVES),
            )
        elif shown.view is None:
            raise CannotAnswer(
                phrase(
                    "At version {n_version} nothing has been dealt, so there is no picture.",
                    n_version=table.version,
                )
            )
        else:
            from app.web.pictures import board_svg  # Text and JSON need not wait for it.

            click.echo(
                board_svg(
                    table.rules, shown.view, [printable(said(name)) for name in names], language=language()
                ).encode()
            )
