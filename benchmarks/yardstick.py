"""Plays OpenSpiel's information-set MCTS against Turnbook's bots, for a given multiple of their time.

python -m benchmarks.yardstick [--bots a,b] [--times 1,10] [--games N] [--seed N] [RULESET ...]

It needs the extra `turnbook[bench]`.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random
from statistics import fmean
from time import process_time
from typing import Any

import msgspec
import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from domain import registry
from domain.bots import BOTS, choose
from domain.messages import EVERYTHING, Seat
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, Shuffle, digest
from replays.arena.matches import wilson

RULESETS = ("dartmoor", "renature", "shamazantha")
UCT = 2.0
"""The exploration constant of OpenSpiel's own MCTS example, for returns from -1 to 1."""
MOST_LEGAL = 2000


class Game(pyspiel.Game):  # type: ignore[misc]
    """A ruleset for two, with all of its chance in the deal. An action is an index into the legal list."""

    def __init__(self, rules: AnyRuleset, key: str) -> None:
        kind = pyspiel.GameType(
            short_name=f"turnbook_{rules.name}",
            long_name=rules.title,
            dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
            chance_mode=pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC,
            information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
            utility=pyspiel.GameType.Utility.ZERO_SUM,
            reward_model=pyspiel.GameType.RewardModel.TERMINAL,
            max_num_players=2,
            min_num_players=2,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=False,
            provides_observation_tensor=False,
        )
        super().__init__(kind, pyspiel.GameInfo(MOST_LEGAL, 0, 2, -1.0, 1.0, 0.0, 3000), {})
        self.rules, self.key = rules, key

    def new_initial_state(self) -> "State":
        return State(self, self.rules.opening(2, Dealer(self.key))[1])


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Game, position: Any) -> None:
        super().__init__(game)
        self.game, self.rules, self.position = game, game.rules, position

    def current_player(self) -> int:
        seat = self.rules.to_act(self.position)
        return int(pyspiel.PlayerId.TERMINAL) if seat is None else seat

    def is_terminal(self) -> bool:
        return self.rules.to_act(self.position) is None

    def _legal_actions(self, player: Seat) -> list[int]:
        return list(range(len(self.rules.legal(self.position, player))))

    def _apply_action(self, action: int) -> None:
        self.position = after(self.rules, self.position, self.current_player(), action)

    def _action_to_string(self, player: Seat, action: int) -> str:
        return str(self.rules.legal(self.position, player)[action])

    def information_state_string(self, player: Seat | None = None) -> str:
        view = self.rules.view(self.position, self.current_player() if player is None else player)
        return msgspec.json.encode(view).decode()

    def returns(self) -> list[float]:
        return returns(self.rules, self.position) if self.is_terminal() else [0.0, 0.0]

    def clone(self) -> "State":
        return State(self.game, self.position)

    def __str__(self) -> str:
        return self.rules.draw(self.rules.view(self.position, EVERYTHING), ["Player 1", "Player 2"])


def after(rules: AnyRuleset, position: Any, seat: Seat, action: int) -> Any:
    return rules.fold(position, rules.decide(position, seat, rules.legal(position, seat)[action]))


def returns(rules: AnyRuleset, position: Any) -> list[float]:
    first, second = rules.places(position)
    return [float(second - first), float(first - second)]


class Rollouts(mcts.RandomRolloutEvaluator):  # type: ignore[misc]
    """One random playout, as OpenSpiel's own, but on the bare rules, so that the wrapper costs it little."""

    def __init__(self, chance: Random) -> None:
        super().__init__()
        self.chance = chance

    def evaluate(self, state: State) -> list[float]:
        rules, position, pick = state.rules, state.position, self.chance.choice
        while (seat := rules.to_act(position)) is not None:
            position = rules.fold(position, rules.decide(position, seat, pick(rules.legal(position, seat))))
        return returns(rules, position)


@dataclass
class Match:
    rules: AnyRuleset
    bot: str
    times: float
    seed: int
    ours: list[float] = field(default_factory=list)
    theirs: list[float] = field(default_factory=list)
    """The processor time of each decision, as is `ours`."""
    simulations: list[int] = field(default_factory=list)
    wins: list[float] = field(default_factory=list)
    """Turnbook's bot's, by game, as are `leads`."""
    leads: list[int] = field(default_factory=list)

    def play(self, number: int) -> None:
        """Each deal is played twice, with the seats swapped."""
        rules, (deal, our_seat) = self.rules, divmod(number, 2)
        key = digest("yardstick", rules.name, self.seed, deal)
        state, chance = Game(rules, key).new_initial_state(), Random(f"{key}:{number}")
        pace = 0.005
        while not state.is_terminal():
            seat, action = state.current_player(), 0
            legal = list(rules.legal(state.position, seat))
            view, began = rules.view(state.position, seat), process_time()
            if len(legal) > 1 and seat == our_seat:
                action = legal.index(choose(self.bot, rules, view, seat, legal, str(chance.random())))
                self.ours.append(process_time() - began)
            elif len(legal) > 1:
                # Its bot counts simulations, so the time that it is owed is divided by their latest pace.
                self.simulations.append(simulations := max(2, round(self._allowance() / pace)))
                action = search(state, view, simulations, chance)
                self.theirs.append(process_time() - began)
                pace = self.theirs[-1] / simulations
            state.apply_action(action)
        totals = rules.totals(state.position, EVERYTHING)
        self.wins.append((state.returns()[our_seat] + 1) / 2)
        self.leads.append(totals[our_seat] - totals[1 - our_seat])

    def _allowance(self) -> float:
        """The multiple of our mean time a decision, and a tenth of what it is behind by or ahead."""
        mean = self.times * fmean(self.ours or [0.005])
        return max(mean / 4, mean + (mean * len(self.theirs) - sum(self.theirs)) / 10)

    def row(self) -> str:
        share, games = fmean(self.wins), len(self.wins)
        low, high = wilson(share, games)
        cells = (
            self.rules.title,
            f"`{self.bot}`",
            f"{1000 * fmean(self.ours):.1f} ms",
            f"{fmean(self.theirs) / fmean(self.ours):.1f}x",
            f"{fmean(self.simulations):.0f}",
            f"{sum(self.wins):g} of {games}",
            f"{low:.0%} to {high:.0%}",
            f"{fmean(self.leads):+.0f}",
        )
        return f"| {' | '.join(cells)} |"


def search(state: State, view: Any, simulations: int, chance: Random) -> int:
    shuffle = Shuffle(chance.random())
    numbers = np.random.RandomState(chance.getrandbits(32))
    # While each move has had only a visit or two, the most visited one would be a random one.
    few, rules = simulations < 4 * len(state.legal_actions()), ismcts.ISMCTSFinalPolicyType
    final = rules.MAX_VALUE if few else rules.MAX_VISIT_COUNT
    bot = ismcts.ISMCTSBot(
        state.game, Rollouts(chance), UCT, simulations, random_state=numbers, final_policy_type=final
    )
    bot.set_resampler(lambda _state, _seat: State(state.game, state.rules.guess(view, shuffle)))
    return int(bot.step(state))


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.yardstick", description=__doc__.split("\n")[0]
    )
    parser.add_argument("rulesets", nargs="*", metavar="RULESET", help="the three built in, if none is named")
    parser.add_argument("--bots", default="strong,expert", help="default: strong,expert")
    parser.add_argument("--times", default="1,10", help="multiples of our bot's time (default: 1,10)")
    parser.add_argument("--games", type=int, default=20, help="for each row (default: 20)")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args(argv)
    rulesets, bots, times = args.rulesets or RULESETS, args.bots.split(","), args.times.split(",")
    if unknown := (set(rulesets) - set(RULESETS)) | (set(bots) - set(BOTS)):
        parser.error(f"there is no built-in game or bot {min(unknown)!r}")
    if args.games < 1 or not all(each.isdecimal() and int(each) for each in times):
        parser.error("--games and --times take whole numbers from 1")
    print("| Game | Our bot | Its time | MCTS's time | Simulations | Our wins | 95% interval | Our lead |")
    print("|---" * 8 + "|")
    for name, bot, multiple in product(rulesets, bots, times):
        match = Match(registry.find(name), bot, int(multiple), args.seed)
        for number in range(args.games):
            match.play(number)
        print(match.row(), flush=True)


if __name__ == "__main__":
    main()
