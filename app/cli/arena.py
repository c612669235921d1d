"""`turnbook arena`: a match between bots."""

from collections.abc import Iterator
from functools import partial

import click

from app.cli.cores import on_all_cores
from app.cli.sources import json_option
from app.cli.terminal import CannotAnswer, say, say_json
from domain import registry
from domain.bots import check_bot
from domain.messages import RuleBroken
from domain.words import counted
from replays.arena import Showing, Standings, play, standings


@click.command()
@click.argument("ruleset")
@click.option("--bots", default="strong,greedy", show_default=True, help="One for each seat, as a,b.")
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True, help="How many games.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same games.")
@click.option("--jobs", type=click.IntRange(min=1), help="The most cores to use.  [default: all]")
@json_option
def arena(ruleset: str, bots: str, games: int, seed: int, jobs: int | None, as_json: bool) -> None:
    """Play a match between bots, with the seats rotated, and report their shares of the wins."""
    line_up = [bot.strip() for bot in bots.split(",")]
    try:
        rules = registry.find(ruleset)
        for bot in line_up:
            check_bot(bot)
    except RuleBroken as refusal:
        raise CannotAnswer(refusal) from None
    if not rules.min_players <= len(line_up) <= rules.max_players:
        raise CannotAnswer(
            f"{rules.title} takes {rules.min_players} to {rules.max_players} players, not {len(line_up)}. "
            "Name one bot for each seat."
        )
    played = on_all_cores(partial(_game, ruleset, line_up, seed), range(games), games, "game", jobs)
    result = standings(ruleset, line_up, seed, played)
    say_json(result) if as_json else say(*_lines(rules.title, result))


def _game(ruleset: str, bots: list[str], seed: int, number: int) -> list[Showing]:
    return play(registry.find(ruleset), bots, seed, number)


def _lines(title: str, result: Standings) -> Iterator[str]:
    yield f"{title}: {counted(result.games, 'game')}, seed {result.seed}"
    yield "bot     seats  win share      95% interval  mean score  CPU a decision     longest"
    for bot, share in result.win_share.items():
        low, high = result.interval_95[bot]
        yield (
            f"{bot:<8}{result.bots.count(bot):>5}{share:>11.1%}{f'{low:.1%} to {high:.1%}':>18}"
            f"{result.mean_score[bot]:>12.1f}{1000 * result.cpu_seconds_a_decision[bot]:>13.1f} ms"
            f"{1000 * result.cpu_seconds_longest[bot]:>9.0f} ms"
        )
    if result.games % len(result.bots):
        yield f"The seats rotate evenly only over a multiple of {len(result.bots)} games."
