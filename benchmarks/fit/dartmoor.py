"""Tunes Dartmoor's weights by simultaneous perturbation (SPSA).

In each game every weight is moved up a little for half of the seats and down for the others, at random. The
weights then go a small step towards those of the half that scored more.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import asdict

from domain.dartmoor.bots.appraisal import Appraisal, Grower
from domain.dartmoor.bots.expert import best_move, grower
from domain.dartmoor.bots.weights import Weights
from domain.dartmoor.ruleset import Dartmoor
from domain.messages import EVERYTHING
from domain.shuffle import Dealer, Shuffle

RULES = Dartmoor()


class Stage(NamedTuple):
    players: int
    games: range
    """Their numbers, from which the deals follow."""
    step: float
    """For each point of lead."""
    anew: dict[str, float]
    """What is set by hand before the stage."""


FIRST = Stage(4, range(3000), 0.0012, {"cards_a_turn": 1.2, "denial": 0.15, "taking_back": 0.1})
STAGES = {
    "two": Stage(2, range(3000), 0.00035, {"cards_a_turn": 1.2, "denial": 0.4}),
    "more": Stage(4, range(3000, 6000), 0.0008, {}),
}
"""Both go on from the weights that `FIRST` gives."""
SHIFTS = dict.fromkeys(("tree", "moor", "free_of_cost", "in_sets", "by_tiers", "counts_itself"), 1.5) | {
    "turning_up": 1.0,
    "taking_back": 0.15,
    "card_by_forest": 0.06,
    "thin_hand": 0.15,
    "other_half": 0.15,
}
"""How far these weights are moved. All others are above zero, and are moved by a factor."""
FACTORS = {"card": 1.15, "turn": 1.2, "hold": 1.15, "next_slot": 1.2, "plays": 1.2, "cards_a_turn": 1.25}
USUAL_FACTOR = 1.45


def fit(share: float) -> Iterator[tuple[str, dict[str, float]]]:
    first = _tuned(asdict(Weights()), FIRST, share)
    for name, stage in STAGES.items():
        yield name, _tuned(first, stage, share)


def _moved(start: dict[str, float], moves: Sequence[float]) -> dict[str, float]:
    return {
        name: round(
            value + by * SHIFTS[name] if name in SHIFTS else value * FACTORS.get(name, USUAL_FACTOR) ** by, 3
        )
        for (name, value), by in zip(start.items(), moves, strict=True)
    }


def _tuned(start: dict[str, float], stage: Stage, share: float) -> dict[str, float]:
    start, players, games = start | stage.anew, stage.players, ceil(len(stage.games) * share)
    moves, mean = [0.0] * len(start), [0.0] * len(start)
    for number in range(games):
        key = f"fit:{players}:{stage.games.start + number}"
        chance = Shuffle(key)
        signs = [chance.choice((-1, 1)) for _ in moves]
        up, down = (
            Weights(**_moved(start, [by + way * sign for by, sign in zip(moves, signs, strict=True)]))
            for way in (1, -1)
        )
        totals = _totals([up, down] * (players // 2), key)
        lead = (sum(totals[::2]) - sum(totals[1::2])) / (players // 2)
        pace = stage.step * (1 - 0.6 * number / games)
        moves = [by + pace * lead * sign for by, sign in zip(moves, signs, strict=True)]
        # The mean of the last third is steadier than the last step.
        counted = max(1, number + 1 - games * 2 // 3)
        mean = [old + (by - old) / counted for old, by in zip(mean, moves, strict=True)]
        if (number + 1) % 200 == 0:
            print(f"dartmoor, {players} seats: {number + 1} games", flush=True)
    return _moved(start, mean)


def _totals(seats: Sequence[Weights], key: str) -> list[int]:
    """One game. To save time, a forest is judged again only when it has changed, or near the end."""
    state = RULES.opening(len(seats), Dealer(key))[1]
    known: dict[object, Grower] = {}
    while (seat := state.seat) is not None:
        growers = []
        for each in (seat, (seat + 1) % len(seats)):
            moment = seat, each, state.forests[each].hosts, state.winters > 1 and state.top
            if moment not in known:
                known[moment] = grower(RULES.cards, state, seat, each, seats[seat])
            growers.append(known[moment])
        move = best_move(Appraisal(RULES.cards, state, seat, *growers), RULES.legal(state, seat))
        state = RULES.fold(state, RULES.decide(state, seat, move))
    return RULES.totals(state, EVERYTHING)
