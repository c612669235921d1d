"""`turnbook why`: whether a command was legal, and if not, by which rule."""

import click

from app.cli.sources import json_option, opened, token_option
from app.cli.telling import legality_lines, why_typed
from app.cli.terminal import say, say_json
from replays.telling.position import viewer_for


@click.command()
@click.argument("source", metavar="FILE")
@click.argument("command")
@click.option("--at", type=int, metavar="N", help="The command's expected_version.  [default: the last]")
@click.option("--seat", type=int, metavar="K", help="Who sends it.  [default: the seat to act]")
@json_option
@token_option
def why(
    source: str, command: str, at: int | None, seat: int | None, as_json: bool, token: str | None
) -> None:
    """Say whether a command was legal and, if not, by which rule.

    FILE is a log, a game's URL, or - for standard input. COMMAND is moves in the game's notation, or JSON
    as the API takes it. Exits with 0 if it was legal and 1 if not.
    """
    with opened(source, token) as log:
        table = log.table(at)
        viewer_for(table, seat)
        answer = why_typed(table, seat, command)
        say_json(answer) if as_json else say(*legality_lines(answer, log.names(table)))
    raise SystemExit(0 if answer.legal else 1)
