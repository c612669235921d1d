"""Self-play for Shamazantha's judge, which values the holdings between two rounds."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from benchmarks.fit.learning import Line, Plan, Sample, train
from domain.messages import EVERYTHING
from domain.net import POINT, Weights
from domain.shamazantha.bots.expert import ShamazanthaExpert
from domain.shamazantha.bots.judge import FIELDS, Judge, described
from domain.shamazantha.bots.round import Round, position_of
from domain.shamazantha.components import ROUNDS
from domain.shamazantha.ruleset import Shamazantha
from domain.shamazantha.score import population
from domain.shamazantha.state import State
from domain.shuffle import Dealer, Shuffle

RULES = Shamazantha()
SEATS = {"two": (2,), "more": (4, 3, 4, 5)}
PLANS = {"two": Plan(12, 12, 16, 0.3, 0.004), "more": Plan(10, 12, 8, 0.4, 0.004)}


def fit(share: float) -> Iterator[tuple[str, Weights]]:
    for net, plan in PLANS.items():
        yield net, train(f"shamazantha, {net}", FIELDS, plan.scaled(share), partial(_player, net))


def _player(net: str, weights: Weights) -> Callable[[int], list[Line]]:
    return partial(_game, Judge({net: weights}), SEATS[net])


def _game(judge: Judge, seats: tuple[int, ...], number: int) -> list[Line]:
    players, key = seats[number % len(seats)], f"fit:{number}"
    chance, state = Shuffle(key), RULES.fold(RULES.empty(players), RULES.deal(players, Dealer(key)))
    positions = []
    while state.phase != "over":
        if state.phase == "cut":
            positions.append([sample._replace(played_on=False) for sample in _samples(judge, state)])
            state = _stirred(state, chance)
            positions.append(_samples(judge, state))
        tactics = ShamazanthaExpert(RULES, state, judge, hasty=True)
        state = tactics.after(state, state.seat, tactics.shortlist(state, state.seat)[0])
    totals = RULES.totals(state, EVERYTHING)
    positions.append([Sample((own * players - sum(totals)) / (players - 1), ()) for own in totals])
    # With two players, one's lead is the other's.
    return list[Line](zip(*positions, strict=True))[: 1 if players == 2 else None]


def _stirred(state: State, chance: Shuffle) -> State:
    """A few parcels change between kept and disintegrated, so that the judge meets other ways to play."""
    kept, gone = list(map(list, state.kept)), list(map(list, state.disintegrated))
    for _ in range(chance.below(state.players + 2)):
        seat = chance.below(state.players)
        source, target = chance.shuffled([kept[seat], gone[seat]])
        if source:
            target.append(source.pop(chance.below(len(source))))
    return replace(
        state,
        kept=tuple(tuple(sorted(parcels)) for parcels in kept),
        disintegrated=tuple(tuple(sorted(parcels)) for parcels in gone),
    )


def _samples(judge: Judge, state: State) -> list[Sample]:
    """By seat, before the disc is seen."""
    varieties, held = Round(judge, state, (), ROUNDS - state.round + 1).varieties, position_of(state, []).held
    seats = range(state.players)
    parts = [[described(*pair, seat) for pair in zip(varieties, held, strict=True)] for seat in seats]
    points = [population(state.disintegrated[s]) + sum(own for own, _ in parts[s]) / POINT for s in seats]
    samples = []
    for seat in seats:
        factors = [1.0 if other == seat else -1 / (state.players - 1) for other in seats]
        samples.append(
            Sample(
                sum(factors[s] * points[s] for s in seats),
                [(factors[s], (0, counts)) for s in seats for _, counts in parts[s]],
            )
        )
    return samples
