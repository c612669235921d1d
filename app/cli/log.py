"""`turnbook log`: a game in plain sentences."""

from collections.abc import Sequence

import click

from app.cli.seats import SEAT, chosen_seat
from app.cli.sources import json_option, opened, token_option
from app.cli.telling import check_event_type, story_lines, way_lines
from app.cli.terminal import CannotAnswer, language, language_option, say, say_json
from domain.phrases import phrase
from replays.telling.position import viewer_for
from replays.telling.story import only, story, with_notation
from replays.telling.ways import ways_of


@click.command()
@click.argument("source", metavar="FILE")
@click.option("--seat", metavar=SEAT, help="Only what this seat did, or had happen to it.")
@click.option("--type", "types", multiple=True, metavar="EVENT", help="Only events of this type. Repeatable.")
@click.option(
    "--from", "first", type=click.IntRange(min=1), default=1, metavar="N", help="The first version."
)
@click.option("--to", "last", type=click.IntRange(min=1), metavar="N", help="The last version.")
@click.option("--turn", type=click.IntRange(min=1), metavar="N", help="Only the moves of this turn.")
@click.option("--seen-by", metavar=SEAT, help="Tell only what this seat could see.")
@click.option("--notation", is_flag=True, help="Also show each move as the text that plays it.")
@click.option("--piece", metavar="NAME", help="Follow this piece from the shuffle to where it lies.")
@json_option
@language_option
@token_option
def log(
    source: str,
    seat: str | None,
    types: Sequence[str],
    first: int,
    last: int | None,
    turn: int | None,
    seen_by: str | None,
    notation: bool,
    piece: str | None,
    as_json: bool,
    token: str | None,
) -> None:
    """Tell a game in plain sentences, with versions and times in UTC.

    FILE is a log, a game's URL, or - for standard input.
    """
    if last is not None and last < first:
        raise click.UsageError(f"--to {last} comes before --from {first}.")
    if piece is not None and (seat is not None or types or turn or notation or first > 1):
        raise click.UsageError(
            "--piece tells a piece's whole way. It goes only with --to, --seen-by and --json."
        )
    with opened(source, token) as game:
        table = game.table()
        if first > table.version:
            raise CannotAnswer(
                phrase(
                    "This game has versions 1 to {n_version}, not {n_first}.",
                    n_version=table.version,
                    n_first=first,
                )
            )
        names = game.names(table)
        viewer = viewer_for(table, chosen_seat(names, seen_by))
        if piece is not None:
            then = game.table(min(last or table.version, table.version))
            found = ways_of(then, viewer, names, piece, language())
            say_json({"names": names, "pieces": found}) if as_json else say(*way_lines(found))
            return
        for name in types:
            check_event_type(table.rules, name)
        told = only(story(game, viewer, first, last, table=table), chosen_seat(names, seat), types)
        told = [passage for passage in told if turn in (None, passage.turn)]
        if notation:
            told = with_notation(told, table, game.records, viewer)
        if as_json:
            say_json({"names": names, "story": told})
        elif told:
            say(*story_lines(told))
        else:
            say(phrase("Nothing in this game matches."), err=True)
