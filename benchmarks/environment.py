"""How fast the environment for learning runs, beside random play on the bare rules.

python -m benchmarks.environment [--seconds N] [--players N] [RULESET ...]
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import median
from time import process_time
from typing import Any

from domain import registry
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer
from turnbook.bots import env

ROUNDS = 7


def bare_game(rules: AnyRuleset, players: int, chance: Random) -> int:
    """One game of `legal`, `decide` and `evolve`. Gives its steps."""
    steps, state = 0, rules.opening(players, Dealer(str(chance.random())))[1]
    while (seat := rules.to_act(state)) is not None:
        state = rules.fold(state, rules.decide(state, seat, chance.choice(rules.legal(state, seat))))
        steps += 1
    return steps


def episode(game: Any, chance: Random) -> int:
    """PettingZoo's usual loop, with an observation and a mask at every step."""
    steps = 0
    game.reset()
    for _ in game.agent_iter():
        observation, _, over, _, _ = game.last()
        game.step(None if over else chance.choice(observation["action_mask"].view(bool).nonzero()[0]))
        steps += not over
    return steps


def rates(play: Callable[[], int], seconds: float) -> tuple[float, float]:
    """Steps and games for each second of processor time."""
    steps, games, began = 0, 0, process_time()
    while (took := process_time() - began) < seconds:
        steps, games = steps + play(), games + 1
    return steps / took, games / took


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.environment", description=__doc__.split("\n")[0]
    )
    parser.add_argument(
        "rulesets", nargs="*", metavar="RULESET", help="all with an encoding, if none is named"
    )
    parser.add_argument("--seconds", type=float, default=1.0, help="of each round (default: 1)")
    parser.add_argument("--players", type=int, default=2)
    args = parser.parse_args(argv)
    print("| Game | Bare steps/s | Environment | Ratio of steps | Ratio of games |\n|---|---|---|---|---|")
    for name in args.rulesets or [each.name for each in registry.newest() if each.encoding(args.players)]:
        game, chance = env(name, args.players), Random(0)
        game.reset(seed=0)
        plays = partial(bare_game, game.rules, args.players, chance), partial(episode, game, chance)
        # The two take turns, so that a change in the machine's load touches both.
        bare, ours = zip(*[[rates(play, args.seconds) for play in plays] for _ in range(ROUNDS)], strict=True)
        steps, games = (median(o[unit] / b[unit] for b, o in zip(bare, ours, strict=True)) for unit in (0, 1))
        speeds = " | ".join(f"{median(rate[0] for rate in side):,.0f}" for side in (bare, ours))
        print(f"| {game.rules.title} | {speeds} | {steps:.2f} | {games:.2f} |", flush=True)


if __name__ == "__main__":
    main()
