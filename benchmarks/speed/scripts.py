"""Random games, worked out beforehand. With `options.seed`, a server deals the same cards."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from domain import registry
from domain.messages import Command, Seat
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, digest
from domain.table.takebacks import reveals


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


def in_lists(script: Script) -> list[tuple[Seat, list[Command]]]:
    """A two-player script's moves in the longest lists that a server takes: up to what cannot be foreseen."""
    rules, lists, unseen = registry.find(script.ruleset), list[tuple[Seat, list[Command]]](), None
    state = rules.opening(2, Dealer(digest("fixed", script.seed)))[1]
    for seat, command in script.moves:
        if (
            not lists
            or lists[-1][0] != seat
            or (unseen is not None and not rules.foreseen(unseen, seat, command))
        ):
            lists.append((seat, []))
            unseen = None
        lists[-1][1].append(command)
        events = rules.decide(state, seat, command)
        unseen = state if unseen is None and reveals(rules, events) else unseen
        state = rules.fold(state, events)
    return lists


def scripts(rules: AnyRuleset) -> Iterator[Script]:
    """For two players. No two are alike, so the rules' caches gain nothing from repeats."""
    return (random_game(rules, 2, seed) for seed in count())
