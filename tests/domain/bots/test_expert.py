"""What `expert` adds, and that `strong` plays as it always has."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from domain import registry
from domain.bots import choose
from domain.dartmoor.messages import Pay, PlayCard
from domain.dartmoor.state import Hand
from domain.messages import EVERYTHING
from domain.net import UNITS, Net, output
from domain.renature.messages import BuyBack, BuyTurn, DrawDomino, EndTurn, FinishPlanting, PlacePlant
from domain.renature.ruleset import Renature, RenatureV2
from domain.ruleset import with_item
from domain.shuffle import Dealer, Shuffle
from tests.helpers.domain.conformance import quick
from tests.helpers.domain.dartmoor.position import Position
from tests.helpers.domain.renature.clouds import CLOUDY, holding, valley
from tests.helpers.domain.renature.valley import board, lay


def move(bot, rules, state, seed="seed", budget=None):
    seat = rules.to_act(state)
    return choose(bot, rules, rules.view(state, seat), seat, rules.legal(state, seat), seed, budget)


def game(rules, players, pick):
    """The events and the end of a game in which `pick` gives each move, from the state and the step."""
    state, history, step = rules.opening(players, Dealer("0"))[1], [], 0
    while (seat := rules.to_act(state)) is not None:
        step += 1
        events = rules.decide(state, seat, pick(state, step))
        state, history = rules.fold(state, events), history + events
    return history, state


@pytest.mark.parametrize("name", ["dartmoor", "renature", "shamazantha"])
def test_expert_outscores_three_greedy_bots_even_without_a_long_search(name):
    rules, lead = registry.find(name), 0
    for own in range(3):

        def pick(state, step, own=own):
            return move(
                "expert" if rules.to_act(state) == own else "greedy", rules, state, str(step), budget=1
            )

        totals = rules.totals(game(rules, 4, pick)[1], EVERYTHING)
        lead += 4 * totals[own] - sum(totals)
    assert lead > 0


def test_in_dartmoor_it_still_moves_when_only_winter_cards_are_left():
    rules, state = registry.find("dartmoor"), Position("ash", "otter moor_birch", winters=2).state
    state = replace(state, deck=("winter",))
    assert rules.expert_tactics(state).shortlist(state, 0)[0] in rules.legal(state, 0)


@quick(20)
@given(st.integers(0, 2**32))
def test_a_networks_packed_arithmetic_is_that_of_its_units_one_by_one(seed):
    chance, fields = Shuffle(seed), {"first": 3, "second": 1, "third": 5}
    weights = {
        name: [[chance.below(8001) - 4000 for _ in range(UNITS)] for _ in range(values)]
        for name, values in fields.items()
    }
    counts = [chance.below(7) for _ in fields]
    rows = [weights[name][min(count, fields[name] - 1)] for name, count in zip(fields, counts, strict=True)]
    units = [max(0, sum(unit)) for unit in zip(*rows, strict=True)]
    net = Net(fields, weights)
    assert output(net.inputs(counts)) == sum(units[: UNITS // 2]) - sum(units[UNITS // 2 :])
    assert net.inputs(counts[:1]) + net.inputs(counts[1:], first=1) == net.inputs(counts)


def test_in_renature_it_holds_a_planting_to_spend_clouds_that_would_be_lost():
    cloudy = board("*.......", "AABBBBBB", cloud_spaces=[{"row": 1, "col": 2, "clouds": 4}])
    game = valley("owl-frog", "frog-bat", board=cloudy)
    game.turn("owl-frog", (0, 0), (0, 1))
    game.play(lay("frog-bat", (0, 2), (0, 3)))
    tactics = game.rules.expert_tactics(game.state)
    assert holding("oak", (1, 2)) in [wish for _, wish in tactics.options(game.state, 1)]
    game.play(holding("oak", (1, 2)))
    assert move("expert", game.rules, game.state) == BuyBack((1, 2))


def test_in_renature_it_draws_before_it_decides_on_another_turn_where_the_rules_let_it():
    game = valley()
    game.discard()
    assert move("expert", Renature(), game.state) in (EndTurn(), BuyTurn())
    assert move("expert", RenatureV2(), game.state) == DrawDomino()


@pytest.mark.parametrize("bot", ["greedy", "strong"])
def test_the_simpler_bots_finish_a_planting_that_was_held_before_they_took_the_seat(bot):
    game = valley("owl-frog", board=CLOUDY)
    game.play(lay("owl-frog", (0, 0), (0, 1)), PlacePlant("turf", (1, 0), hold=True))
    assert move(bot, game.rules, game.state) == FinishPlanting()


def test_in_dartmoor_it_does_not_pay_with_the_card_that_its_opponent_wants():
    def payment(rival):
        position = Position("rivulet", "grey_heron warrens lowland_heath", rivals=[rival])
        state, rules = position.state, registry.find("dartmoor")
        heron, *moors = state.hands[0].cards
        state = rules.fold(state, rules.decide(state, 0, PlayCard(heron, 0, "top1")))
        return [Pay((moor,)) for moor in moors].index(move("expert", rules, state))

    assert payment("moor_birch(otter field_vole shrew) tor(beaver otter) ash(beaver wood_mouse)") == 1
    assert payment("tor(adder grass_snake) tor(warty_newt moor_frog) tor(common_lizard adder)") == 0


def test_in_dartmoor_it_remembers_the_cards_that_others_took_in_the_open():
    rules = registry.find("dartmoor")
    state = Position("ash", "otter", "rivulet rivulet wet_woodland wet_woodland", deck="spare " * 8).state
    taken, state = state.clearing, replace(state, clearing=())

    def demand(known):
        seen = replace(state, hands=with_item(state.hands, 1, Hand(taken, known)))
        return rules.expert_tactics(seen).appraisal(seen, 0).harvest.demand

    assert demand(known=taken) != demand(known=())
