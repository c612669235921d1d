"""`turnbook analyse`: a game in review, or its bots' moves worked out again."""

import re
from collections.abc import Iterator, Sequence

import click

from app.cli.sources import json_option, opened, token_option
from app.cli.terminal import say, say_json
from domain.words import counted, listed
from replays.analysis.reproduce import Reproduction, reproduce
from replays.analysis.review import Analysis, Turn
from replays.analysis.review import analyse as review

_NO_WINNER = {
    None: "The game is not over.",
    "voided": "The game was voided.",
    "cancelled": "The game was called off.",
}


def _version_or_all(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value is not None and not re.fullmatch("all|[0-9]{1,15}", value):
        raise click.BadParameter("give a version, or all.")
    return value


@click.command()
@click.argument("source", metavar="FILE")
@click.option(
    "--reproduce",
    "moves",
    metavar="VERSION|all",
    callback=_version_or_all,
    help="Instead, work out a bot's move again. Exits 1 if the log has another.",
)
@json_option
@token_option
def analyse(source: str, moves: str | None, as_json: bool, token: str | None) -> None:
    """Estimate the chances after each turn, and find the costliest decisions.

    FILE is a log, a game's URL, or - for standard input.
    """
    with opened(source, token) as log:
        if moves is None:
            analysis = review(log)
            say_json(analysis) if as_json else say(*_review_lines(analysis, log.names(log.table())))
            return
        found = list(reproduce(log, None if moves == "all" else int(moves)))
    same = all(move.same for move in found)
    say_json({"same": same, "moves": found}) if as_json else say(*_reproduction_lines(found))
    if not same:
        raise click.exceptions.Exit(1)


def _review_lines(analysis: Analysis, names: Sequence[str]) -> Iterator[str]:
    if not analysis.turns:
        yield "This game never started, so there is nothing to analyse."
        return
    yield "Score and estimated chance of winning after each turn:"
    rows = [["version", "turn of", *names], *[_row(turn, names) for turn in analysis.turns]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
    yield ""
    winners = listed(names[seat] for seat in analysis.winners)
    if analysis.winners:
        early = ", as the others were out of the game" if analysis.ending == "resigned" else ""
        yield f"Won by {winners}{early}."
    else:
        yield _NO_WINNER.get(analysis.ending, "Nobody won.")
    if point := analysis.turning_point:
        yield (
            f"Turning point: the turn of {names[point.seat]} that ended at version {point.version}. "
            f"The chance of {winners} went from {point.chance_before:.0%} to {point.chance_after:.0%}."
        )
    for seat in analysis.seats:
        yield ""
        heading = f"Costliest decisions of {names[seat.seat]}:"
        yield heading if seat.costliest_decisions else f"{heading} none found."
        for decision in seat.costliest_decisions:
            yield f"  Version {decision.version}, about {decision.cost} points"
            yield f"    played: {decision.played.text}"
            yield f"    better: {decision.better.text}"
    yield ""
    yield analysis.note


def _row(turn: Turn, names: Sequence[str]) -> list[str]:
    cells = [
        f"{score} {chance:4.0%}" for score, chance in zip(turn.scores, turn.estimated_chances, strict=True)
    ]
    return [str(turn.version), "-" if turn.seat is None else names[turn.seat], *cells]


def _reproduction_lines(found: Sequence[Reproduction]) -> Iterator[str]:
    differing = [move for move in found if not move.same]
    for move in differing:
        yield f"Version {move.version} differs."
        yield f"  the log has: {move.recorded.text}"
        yield f"  {move.bot} gives: {move.reproduced.text}"
    if differing:
        yield "A bot may play differently in another release: use the one that the server ran."
    elif len(found) == 1:
        yield f"Version {found[0].version} is {found[0].bot}'s own move: {found[0].recorded.text}"
    elif found:
        yield f"All {counted(len(found), 'move')} by bots came out the same."
    else:
        yield "No bot moved in this game."
