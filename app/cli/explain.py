"""`turnbook explain`: where each point came from."""

import click
import msgspec

from app.cli.seats import SEAT, chosen_seat
from app.cli.sources import json_option, opened, token_option
from app.cli.telling import explanation_lines
from app.cli.terminal import language_option, say, say_json
from replays.telling.explain import explain as trace
from replays.telling.position import viewer_for


@click.command()
@click.argument("source", metavar="FILE")
@click.option("--at", type=int, metavar="N", help="The version.  [default: the last]")
@click.option("--seat", metavar=SEAT, help="Count only what this seat could know.")
@json_option
@language_option
@token_option
def explain(source: str, at: int | None, seat: str | None, as_json: bool, token: str | None) -> None:
    """Work out each point from its rule, its pieces and their versions.

    FILE is a log, a game's URL, or - for standard input.
    """
    with opened(source, token) as log:
        table = log.table(at)
        names = log.names(table)
        explanation = trace(table, viewer_for(table, chosen_seat(names, seat)), names)
        if as_json:
            say_json({"names": names, **msgspec.structs.asdict(explanation)})
        else:
            say(*explanation_lines(explanation, names))
