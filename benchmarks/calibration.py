"""Compares the analysis' estimated chances with how self-play games really ended.

python -m benchmarks.calibration [--games N] [--seed N] [--jobs N] [--fit] [RULESET ...]

Half of the games have two players and half have four. Every seat of a game has the same bot: `greedy`, or in
one game of four `strong` on an eighth of its budget. `--fit` instead prints the `doubts` for a game's
tactics, from games that the comparison never uses.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from math import log, sqrt
from typing import NamedTuple

from app.cli.cores import on_all_cores
from domain import registry
from domain.bots import choose
from domain.ruleset import with_item
from domain.shuffle import Dealer, digest
from replays.analysis.chances import Forecast, forecast

BANDS = 5


class Game(NamedTuple):
    forecasts: list[Forecast]
    """One for the deal and one after each turn but the last."""
    wins: list[float]


def play(ruleset: str, purpose: str, number: int) -> Game:
    rules, key = registry.find(ruleset), digest("calibration", ruleset, purpose, number)
    players, bot = min(rules.max_players, 2 + number % 2 * 2), "strong" if number % 8 < 2 else "greedy"
    dealer = Dealer(key)
    state = rules.opening(players, dealer)[1]
    budget, forecasts, last, step = rules.tactics(state).budget // 8, [], None, 0
    while (seat := rules.to_act(state)) is not None:
        if seat != last:
            forecasts.append(forecast(rules, state))
        view, legal, last, step = rules.view(state, seat), rules.legal(state, seat), seat, step + 1
        command = choose(bot, rules, view, seat, legal, digest(key, step), budget)
        state = rules.step(state, seat, command, dealer)[1]
    places = rules.places(state)
    return Game(forecasts, [(place == 1) / places.count(1) for place in places])


def fit(games: Sequence[Game]) -> tuple[float, ...]:
    """The doubt that makes the results likeliest, by a compass search."""

    def surprise(doubt: tuple[float, ...]) -> float:
        return -sum(
            won * log(chance + 1e-9)
            for game in games
            for ahead in game.forecasts[::-3]
            for chance, won in zip(ahead._replace(doubt=doubt).chances(), game.wins, strict=True)
        )

    has_last_stage = any(not ahead.time_left for game in games for ahead in game.forecasts)
    best: tuple[float, ...] = (2.0, 2.0, 2.0, 0.5) if has_last_stage else (2.0, 2.0)
    for step in (2.0, 1.4, 1.15, 1.05):
        while True:
            ways = [best] + [
                with_item(best, index, min(50.0, max(0.1, number * by)))
                for index, number in enumerate(best)
                for by in (step, 1 / step)
            ]
            if (better := min(ways, key=surprise)) == best:
                break
            best = better
    return tuple(round(number, 1) for number in best)


def report(games: Sequence[Game]) -> None:
    pairs = [
        [pair for ahead in game.forecasts for pair in zip(ahead.chances(), game.wins, strict=True)]
        for game in games
    ]
    for band in range(BANDS):
        by_game = [[(c, won) for c, won in own if min(int(c * BANDS), BANDS - 1) == band] for own in pairs]
        if count := sum(map(len, by_game)):
            said = sum(chance for own in by_game for chance, _ in own) / count
            real = sum(won for own in by_game for _, won in own) / count
            # A game's positions share one result, so the error is reckoned game by game.
            error = sqrt(sum(sum(won - real for _, won in own) ** 2 for own in by_game)) / count
            print(
                f"  {band / BANDS:4.0%} to {(band + 1) / BANDS:4.0%}: {count:6} estimates, "
                f"mean {said:5.1%}, won {real:5.1%} ± {1.96 * error:.1%}"
            )
    brier = sum((chance - won) ** 2 for own in pairs for chance, won in own)
    blind = sum((1 / len(g.wins) - won) ** 2 for g, own in zip(games, pairs, strict=True) for _, won in own)
    count = sum(map(len, pairs))
    print(f"  Brier score {brier / count:.3f}; with equal chances for all, {blind / count:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rulesets", nargs="*", default=registry.names())
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="use at most so many cores")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")
    purpose = f"{'fit' if options.fit else 'compare'}:{options.seed}"
    for ruleset in options.rulesets:
        games = list(
            on_all_cores(
                partial(play, ruleset, purpose), range(options.games), options.games, "game", options.jobs
            )
        )
        if options.fit:
            print(f"{ruleset}: doubts = {(fit(games[::2]), fit(games[1::2]))}")
        else:
            print(f"{ruleset}, {len(games)} games")
            report(games)


if __name__ == "__main__":
    main()
