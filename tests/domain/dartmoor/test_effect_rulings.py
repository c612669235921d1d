"""How effects, bonuses and free plays work together."""

import pytest

from domain.dartmoor import messages as m
from tests.helpers.domain.dartmoor.position import Position, spares

RABBIT = "dartmoor_black_rabbit"


def triggers(position):
    return [(event.source, event.part) for event in position.happened(m.EffectTriggered)]


@pytest.mark.parametrize(("host", "turned"), [("sessile_oak", 1), ("elderberry", 0), ("rivulet", 0)])
def test_r14_only_trees_turn_up_a_card(host, turned):
    assert len(Position(hand=host).play(host).happened(m.CardTurnedUp)) == turned


def test_r14_a_universal_moor_turns_up_nothing_even_if_its_front_is_a_tree():
    position = (
        Position("ash", "common_pheasant D001").play("common_pheasant", bonus=True).do(m.LayMoor("D001"))
    )
    assert position.state.top == 0


def test_r15_the_tree_card_comes_before_the_effect_and_the_effect_before_the_bonus():
    position = Position(hand="ash", deck="D045 D046").play("ash", bonus=True)
    assert (position.state.clearing[-1], position.hand) == ("D045", ("D046",))
    assert triggers(position) == [("ash", "effect"), ("ash", "bonus")]


def test_r15_permanent_effects_come_before_the_effect():
    position = Position("tor ash", "treecreeper").play("treecreeper")
    assert triggers(position) == [("tor", "permanent"), ("treecreeper", "effect")]


@pytest.mark.parametrize("species", ["serotine_bat", "alcathoe_bat", "capercaillie", "common_pheasant"])
def test_r16_a_pick_may_be_declined(species):
    position = Position("ash", f"{species} heather").play(species, bonus=True).do(m.Decline())
    assert (len(position.hand), position.cave, len(position.species), position.to_act) == (1, (), 2, 1)


def test_r16_picks_may_stop_early():
    position = (
        Position("ash", "alcathoe_bat", "D001").play("alcathoe_bat").do(m.PutInCave("D001"), m.Decline())
    )
    assert (position.cave, position.to_act) == (("D001",), 1)


@pytest.mark.parametrize(
    ("forest", "hand", "clearing"),
    [
        ("ash", "capercaillie", "heather"),
        ("ash", "common_pheasant", ""),
        ("ash(otter)", "capercaillie heather", ""),
        ("ash", "common_noctule heather", "dartmoor_sheep"),
        ("ash(otter)", "common_noctule", "heather"),
    ],
    ids=["no hand", "no hand for a moor", "no slot", "nothing in the clearing", "no slot for the clearing"],
)
def test_r16_a_pick_is_skipped_when_all_can_see_there_is_none(forest, hand, clearing):
    assert Position(forest, hand, clearing).play(hand.split()[0], bonus=True).to_act == 1


@pytest.mark.parametrize("species", ["otter", "brandts_bat", "beaver", "barn_owl"])
def test_r16_other_effects_are_not_asked_about(species):
    position = Position("ash ash(serotine_bat)", species, "D001").play(species)
    assert triggers(position) == [(species, "effect")] and not position.happened(m.ChoiceOffered)


def test_r17_the_count_is_taken_once_whatever_the_effect_brings():
    position = Position("ash(shrew)", "buzzard", deck="field_vole wood_mouse").play("buzzard")
    assert len(position.hand) == 1


def test_r18_a_free_play_has_neither_effect_nor_bonus():
    position = Position("ash", "warrens otter").play("warrens", bonus=True).play_free("otter")
    assert (triggers(position), position.hand) == ([("warrens", "bonus")], ())
    position = Position("ash ash", "wood_mouse shrew").play("wood_mouse", bonus=True).play_free("shrew")
    assert (triggers(position), position.cave) == ([("wood_mouse", "bonus")], ())
    position = Position("ash ash", "gnat brandts_bat").play("gnat").play_free("brandts_bat")
    assert position.cave == ()


@pytest.mark.parametrize(
    ("bat", "prey"), [("common_noctule", "adders_tongue"), ("daubentons_bat", "blue_ground_beetle")]
)
def test_r18_the_longest_chain_is_lake_fly_bat_and_a_card_from_the_clearing(bat, prey):
    position = Position("ash ash", f"lake_fly {bat} serotine_bat", prey)
    position.play("lake_fly").play_free(bat).play_free(prey)
    assert triggers(position) == [("lake_fly", "effect"), (bat, "effect")]
    assert (len(position.hand), position.to_act) == (1, 1)


def test_r19_the_half_played_free_must_have_the_tag_and_a_legal_slot():
    # D090 is a Moorhen above an Orchid. The Bog Asphodel needs a moor.
    position = Position("ash", "capercaillie D090 D095").play("capercaillie")
    assert position.legal == [m.PlayCard("D090", 0, "bottom"), m.Decline()]
    position.refuses(m.PlayCard("D095", 0, "bottom"), "needs_a_moor", "R7")
    sentence = position.refuses(m.PlayCard("D095", 0, "top"), "wrong_tag", "R19")
    assert sentence == "Only plants can be played free now, and the Small Red Damselfly is not one."


def test_r20_a_card_drawn_between_free_plays_may_be_played_too():
    position = Position("common_hazel ash ash", "gnat serotine_bat", deck="brandts_bat")
    position.play("gnat").play_free("serotine_bat").play_free("brandts_bat")
    assert {"serotine_bat", "brandts_bat"} < set(position.species)


def test_r20_a_free_rabbit_starts_no_effect_of_its_own():
    position = Position("ash ash", f"{RABBIT} {RABBIT} spare").play(RABBIT).play_free(RABBIT).do(m.Decline())
    assert (triggers(position), position.to_act) == ([(RABBIT, "effect")], 1)


def test_r21_a_permanent_effect_works_for_its_own_bonus():
    position = Position(hand="elderberry heather").play("elderberry", bonus=True).play_free("heather")
    assert triggers(position) == [("elderberry", "bonus"), ("elderberry", "permanent")]
    assert len(position.hand) == 1


@pytest.mark.parametrize("there", [0, 1, 2])
def test_r21_each_fountainhead_already_there_draws_for_a_new_one(there):
    assert len(Position("fountainhead " * there, "fountainhead").play("fountainhead").hand) == there


def test_r22_a_universal_moor_fires_the_fountainhead():
    position = Position("fountainhead ash", "common_pheasant D001", deck="D002")
    assert position.play("common_pheasant", bonus=True).do(m.LayMoor("D001")).hand == ("D002",)


def test_r22_a_free_play_from_the_clearing_fires_permanent_effects():
    position = Position("elderberry", "common_noctule", "heather", "D002")
    assert position.play("common_noctule").play_free("heather").hand == ("D002",)


def test_r23_a_card_played_free_still_shares_its_slots():
    position = Position("ash(keeled_skimmer)", "capercaillie water_soldiers emerald_damselfly")
    position.play("capercaillie").play_free("water_soldiers").do(m.DrawCard(), m.DrawCard())
    assert position.places("emerald_damselfly") == {(0, "top")}


def test_r24_the_barn_owl_gives_one_extra_turn_for_any_number_of_bats():
    position = Position("ash(serotine_bat brandts_bat)", "barn_owl").play("barn_owl")
    assert position.do(m.DrawCard(), m.DrawCard()).to_act == 1


def test_r24_an_extra_turn_may_earn_another():
    position = Position("ash(serotine_bat) ash", "barn_owl barn_owl" + spares(1))
    position.play("barn_owl").play("barn_owl")
    assert position.happened(m.TurnBegan) == [m.TurnBegan(0, extra=True)] * 2
