"""`turnbook analyse`: a game in review, or its bots' moves worked out again."""

import re
from collections.abc import Iterator, Sequence

import click

from app.cli.sources import json_option, opened, token_option
from app.cli.terminal import language, language_option, said, say, say_json
from domain.phrases import all_of, chained, phrase, phrase_in, plural
from replays.analysis.reproduce import Reproduction, reproduce
from replays.analysis.review import Analysis, Turn
from replays.analysis.review import analyse as review

_NO_WINNER = {
    None: phrase("The game is not over."),
    "voided": phrase("The game was voided."),
    "cancelled": phrase("The game was called off."),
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
@language_option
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
        yield phrase("This game never started, so there is nothing to analyse.")
        return
    yield phrase("Score and estimated chance of winning after each turn:")
    rows = language().said(
        [
            [phrase_in("column", "version"), phrase_in("column", "turn of"), *names],
            *[_row(turn, names) for turn in analysis.turns],
        ]
    )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
    yield ""
    winners = all_of(names[seat] for seat in analysis.winners)
    if analysis.winners and analysis.ending == "resigned":
        yield phrase("Won by {winners}, as the others were out of the game.", winners=winners)
    elif analysis.winners:
        yield phrase("Won by {winners}.", winners=winners)
    else:
        yield _NO_WINNER.get(analysis.ending, phrase("Nobody won."))
    if point := analysis.turning_point:
        name, version = names[point.seat], point.version
        rise = phrase(
            "The chance of {winners} went from {n_before:.0%} to {n_after:.0%}.",
            winners=winners,
            n_before=point.chance_before,
            n_after=point.chance_after,
        )
        yield chained(
            [
                phrase(
                    "Turning point: the turn of {name} that ended at version {n_version}.",
                    name=name,
                    n_version=version,
                ),
                rise,
            ]
        )
    for seat in analysis.seats:
        yield ""
        name = names[seat.seat]
        yield (
            phrase("Costliest decisions of {name}:", name=name)
            if seat.costliest_decisions
            else phrase("Costliest decisions of {name}: none found.", name=name)
        )
        for decision in seat.costliest_decisions:
            cost = phrase(
                "Version {n_version}, about {n_points:.1f} points",
                n_version=decision.version,
                n_points=decision.cost,
            )
            yield f"  {said(cost)}"
            yield "    " + said(phrase("played: {move}", move=decision.played.text))
            yield "    " + said(phrase("better: {move}", move=decision.better.text))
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
        yield phrase("Version {n_version} differs.", n_version=move.version)
        yield "  " + said(phrase("the log has: {move}", move=move.recorded.text))
        yield "  " + said(phrase("{bot} gives: {move}", bot=move.bot, move=move.reproduced.text))
    if differing:
        yield phrase("A bot may play differently in another release: use the one that the server ran.")
    elif len(found) == 1:
        yield phrase(
            "Version {n} is {bot}'s own move: {move}",
            n=found[0].version,
            bot=found[0].bot,
            move=found[0].recorded.text,
        )
    elif found:
        yield plural(
            "All {n} move by bots came out the same.", "All {n} moves by bots came out the same.", len(found)
        )
    else:
        yield phrase("No bot moved in this game.")
