"""Shamazantha's last round, against a search that tries every legal move and knows no tactics."""

from collections import Counter
from functools import cache

import pytest

from domain import registry
from domain.bots import choose
from domain.bots.endgame import Endgame
from domain.bots.search import Search
from domain.messages import EVERYTHING
from domain.shamazantha.components import PARCELS, POPULATION
from domain.shamazantha.messages import Cut
from domain.shamazantha.state import State, portions_of
from domain.shuffle import Shuffle

RULES = registry.find("shamazantha")


def after(state, command):
    return RULES.fold(state, RULES.decide(state, state.seat, command))


@cache
def result(state):
    """1 if seat 0 wins by force, -1 if seat 1 does, and 0 for a shared win."""
    if RULES.to_act(state) is None:
        first, second = [(p, RULES.tiebreak(state, s)) for s, p in enumerate(RULES.totals(state, EVERYTHING))]
        return (first > second) - (first < second)
    pick = min if state.seat else max
    return pick([result(after(state, command)) for command in RULES.legal(state, state.seat)])


@pytest.fixture(autouse=True)
def forget():
    yield
    result.cache_clear()


def close_position(seed, kept, portions, parcels=8):
    """A last round with so many parcels kept by each seat and on the table, and nearly level scores."""
    chance = Shuffle(seed)
    pile = chance.shuffled(PARCELS)
    disc, holdings, rest = tuple(pile[:8]), (pile[8 : 8 + kept], pile[20 : 20 + kept]), pile[32:48]
    lost = [[], []]
    for parcel in rest[: 8 + chance.below(3)]:
        min(lost, key=lambda own: sum(POPULATION[each] for each in own)).append(parcel)
    starts = sorted([0, *chance.shuffled(range(1, parcels))[: max(0, portions - 1)], parcels])
    arcs = portions_of(disc, tuple(start for start in starts if start < 8))[:portions]
    return State(
        players=2,
        kept=tuple(tuple(sorted(own)) for own in holdings),
        disintegrated=tuple(tuple(sorted(own)) for own in lost),
        round=6,
        disc=disc,
        portions=arcs,
        phase="choose" if portions else "cut",
        seat=chance.below(2) if portions else 1,
    )


def bot_move(bot, state):
    seat = state.seat
    return choose(bot, RULES, RULES.view(state, seat), seat, RULES.legal(state, seat), "seed")


@pytest.mark.parametrize(
    ("kept", "portions", "parcels", "count"), [(5, 1, 3, 20), (3, 2, 5, 20), (2, 3, 6, 8), (1, 4, 8, 2)]
)
def test_strong_and_expert_never_give_away_the_result_that_they_can_force(kept, portions, parcels, count):
    traps = 0
    for seed in range(count):
        state = close_position(seed, kept, portions, parcels)
        while RULES.to_act(state) is not None:
            traps += len({result(after(state, wish)) for wish in RULES.legal(state, state.seat)}) > 1
            state, before = after(state, bot_move(("strong", "expert")[state.seat], state)), state
            assert result(state) == result(before)
    assert traps >= count / 2


def test_strong_finds_a_best_cut_of_the_last_disc():
    disc, lost = (8, 8, 9, 9, 8, 4, 4, 9), ((3, 5), (5,))
    state = State(players=2, kept=((), ()), disintegrated=lost, round=6, disc=disc, phase="cut", seat=1)
    results = Counter(result(after(state, cut)) for cut in RULES.legal(state, 1))
    cut = bot_move("strong", state)
    assert isinstance(cut, Cut)
    assert len(results) > 1
    assert result(after(state, cut)) == min(results)


def test_a_seat_is_called_a_sure_winner_only_if_it_is_one():
    calls = Counter()
    for seed in range(24):
        seen, waiting = set(), [close_position(seed, 3, 1 + seed % 3, 4)]
        tactics = RULES.tactics(waiting[0])
        while waiting and len(seen) < 400:
            state = waiting.pop()
            if state not in seen and RULES.to_act(state) is not None:
                seen.add(state)
                calls[winner := tactics.sure_winner(state)] += 1
                assert winner is None or result(state) == (1, -1)[winner]
                waiting += [after(state, command) for command in RULES.legal(state, state.seat)]
    assert min(calls[0], calls[1], calls[None]) > 50


def test_a_proof_that_runs_out_of_positions_says_so_and_still_moves():
    state = close_position(3, kept=12, portions=0)
    search = Search(RULES, RULES.view(state, 1), 1, "seed")
    endgame = Endgame(search.tactics, 1, positions=1)
    assert endgame.best(state, []) in RULES.legal(state, 1)
    assert not endgame.proven
