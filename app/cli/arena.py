"""`turnbook arena`: a match between bots, or a round robin."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice, product
from pathlib import Path
from typing import Any

import click

from app.cli import line_up as shared
from app.cli.cores import on_all_cores
from app.cli.sources import json_option
from app.cli.terminal import CannotAnswer, say, say_json
from domain.words import counted
from replays.arena import ratings
from replays.arena.matches import Showing, Standings, play, standings
from replays.log.record import header_of


@click.command()
@click.argument("ruleset")
@click.option(
    "--bots",
    default="strong,greedy",
    show_default=True,
    help="One for each seat, as a,b. Your own is MODULE:CLASS.",
)
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True, help="How many games.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same games.")
@click.option("--jobs", type=click.IntRange(min=1), help="The most cores to use.  [default: all]")
@click.option(
    "--round-robin", is_flag=True, help="Let each pair of the bots play that many games, and rate them."
)
@shared.variant_option
@shared.seconds_option
@shared.faults_option
@json_option
def arena(
    ruleset: str,
    bots: str,
    games: int,
    seed: int,
    jobs: int | None,
    round_robin: bool,
    variant: dict[str, Any] | None,
    seconds: float,
    faults: Path,
    as_json: bool,
) -> None:
    """Play a match between bots, with the seats rotated, and report their shares of the wins."""
    with shared.line_up(ruleset, variant, bots) as (rules, names):
        if round_robin:
            if len(set(names)) < max(2, len(names)):
                raise CannotAnswer("A round robin needs two or more bots, each named once.")
            shared.check_seats(rules, 2, "A round robin is played in pairs.")
        else:
            shared.check_seats(rules, len(names), "Name one bot for each seat, or ask for --round-robin.")
        tables = list(combinations(names, 2)) if round_robin else [tuple(names)]
        game = partial(_game, ruleset, variant, seed, seconds)
        played = on_all_cores(game, product(tables, range(games)), len(tables) * games, "game", jobs)
        told = _telling_faults(played, ruleset, faults)
        matches = [standings(ruleset, table, seed, islice(told, games)) for table in tables]
        next(told, None)  # Lets the workers and the progress bar end.
    if round_robin:
        rated = ratings.round_robin(matches)
        say_json(rated) if as_json else say(*_rating_lines(rules.title, rated))
    else:
        say_json(matches[0]) if as_json else say(*_lines(rules.title, matches[0]))


def _game(
    ruleset: str, variant: dict[str, Any] | None, seed: int, seconds: float, which: tuple[Sequence[str], int]
) -> list[Showing]:
    return play(shared.rules_of(ruleset, variant), which[0], seed, which[1], seconds)


def _telling_faults(played: Iterator[list[Showing]], ruleset: str, folder: Path) -> Iterator[list[Showing]]:
    teller = shared.FaultTeller()
    for number, game in enumerate(played, 1):
        if log := max(showing.log for showing in game):
            folder.mkdir(parents=True, exist_ok=True)
            file = folder / f"{ruleset}-{number:04}-{header_of(log.splitlines()[0]).game}.jsonl"
            file.write_bytes(log)
            teller.tell(number, [showing.fault for showing in game if showing.fault], file)
        yield game


def _lines(title: str, result: Standings) -> Iterator[str]:
    width = max(7, *map(len, result.bots)) + 1
    yield f"{title}: {counted(result.games, 'game')}, seed {result.seed}"
    yield f"{'bot':<{width}}seats  win share      95% interval  mean score  CPU a decision     longest"
    for bot, share in result.win_share.items():
        low, high = result.interval_95[bot]
        yield (
            f"{bot:<{width}}{result.bots.count(bot):>5}{share:>11.1%}{f'{low:.1%} to {high:.1%}':>18}"
            f"{result.mean_score[bot]:>12.1f}{1000 * result.cpu_seconds_a_decision[bot]:>13.1f} ms"
            f"{1000 * result.cpu_seconds_longest[bot]:>9.0f} ms"
        )
    yield from _footnotes([result])


def _rating_lines(title: str, result: ratings.RoundRobin) -> Iterator[str]:
    width, first = max(7, *map(len, result.rating)) + 1, result.matches[0]
    yield f"{title}: {counted(first.games, 'game')} for each pair, seed {first.seed}"
    yield f"{'bot':<{width}}rating    95% interval"
    for bot, rating in result.rating.items():
        low, high = result.interval_95[bot]
        yield f"{bot:<{width}}{rating:>+6}{f'{low:+} to {high:+}':>16}"
    yield ""
    for match in result.matches:
        bot, other = match.bots
        least, most = match.interval_95[bot]
        yield f"{bot} won {match.win_share[bot]:.1%} against {other} ({least:.1%} to {most:.1%})"
    yield from _footnotes(result.matches)


def _footnotes(matches: Sequence[Standings]) -> Iterator[str]:
    for bot in dict.fromkeys(bot for match in matches for bot in match.bots):
        if faults := sum(match.faults.get(bot, 0) for match in matches):
            yield f"{bot} failed {counted(faults, 'time')}, and lost each of those games."
    if matches[0].games % (seats := len(matches[0].bots)):
        yield f"The seats rotate evenly only over a multiple of {seats} games."
