"""Self-play for Renature's judge, which values the position between two turns. The players do not search."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.fit.learning import Line, Plan, Sample, train
from domain.messages import EVERYTHING, Command, Seat
from domain.net import Weights
from domain.renature.bots.expert import RenatureExpert
from domain.renature.bots.judge import FIELDS, Judge
from domain.renature.messages import BuyTurn, ChangeJoker
from domain.renature.ruleset import RenatureV2
from domain.renature.state import State
from domain.shuffle import Dealer, Shuffle

RULES = RenatureV2()
SEATS = {"two": (2,), "more": (4, 3, 4)}
PLANS = {"two": Plan(14, 16, 8, 0.6, 0.002), "more": Plan(12, 16, 6, 0.75, 0.002)}
WHIMS = 30
"""One decision in so many is not the best one, so that the judge meets other ways to play."""


def fit(share: float) -> Iterator[tuple[str, Weights]]:
    for net, plan in PLANS.items():
        yield net, train(f"renature, {net}", FIELDS, plan.scaled(share), partial(_player, net))


def _player(net: str, weights: Weights) -> Callable[[int], list[Line]]:
    return partial(_game, Judge({net: weights}), SEATS[net])


def _game(judge: Judge, seats: tuple[int, ...], number: int) -> list[Line]:
    players, key = seats[number % len(seats)], f"fit:{number}"
    chance, state = Shuffle(key), RULES.opening(players, Dealer(key))[1]
    tactics, turn = RenatureExpert(RULES, state, judge), 0
    lines: dict[Seat, list[Sample]] = {seat: [] for seat in range(1 if players == 2 else players)}
    while state.phase != "over":
        if state.turn != turn:
            turn = state.turn
            for seat, line in lines.items():
                line.append(_sample(tactics, state, seat))
        moves = [move for _, move in tactics.options(state, state.seat)]
        move = _whim(moves, chance) if not chance.below(WHIMS) else moves[0]
        if move != moves[0]:
            for line in lines.values():
                line[-1] = line[-1]._replace(played_on=False)
        state = tactics.after(state, state.seat, move)
    totals = RULES.totals(state, EVERYTHING)
    return [
        [*line, Sample((totals[seat] * players - sum(totals)) / (players - 1), ())]
        for seat, line in lines.items()
    ]


def _whim(moves: list[Command], chance: Shuffle) -> Command:
    return chance.choice(
        [*moves[1:6], *[m for m in moves if isinstance(m, BuyTurn | ChangeJoker)] * 5] or moves
    )


def _sample(tactics: RenatureExpert, state: State, seat: Seat) -> Sample:
    if state.players == 2 and seat == state.seat:
        lead, parts = tactics.plan_between_turns(state, 1 - seat).described()
        return Sample(-lead, [(-factor, part) for factor, part in parts])
    return Sample(*tactics.plan_between_turns(state, seat).described())
