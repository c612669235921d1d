"""Random games, worked out beforehand. With `options.seed`, a server deals the same cards."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from domain.messages import Command, Seat
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, digest


class Script(NamedTuple):
    ruleset: str
    seed: int
    moves: list[tuple[Seat, Command]]


def random_game(rules: AnyRuleset, players: int, seed: int) -> Script:
    """Each decision is one `legal`, one `decide`, and an `evolve` for each event."""
    choose, moves = random.Random(seed).choice, []
    state = rules.fold(rules.empty(players), rules.deal(players, Dealer(digest("fixed", seed), None)))
    while (seat := rules.to_act(state)) is not None:
        command = choose(rules.legal(state, seat))
        state = rules.fold(state, rules.decide(state, seat, command))
        moves.append((seat, command))
    return Script(rules.name, seed, moves)


def scripts(rules: AnyRuleset) -> Iterator[Script]:
    """For two players. No two are alike, so the rules' caches gain nothing from repeats."""
    return (random_game(rules, 2, seed) for seed in count())
