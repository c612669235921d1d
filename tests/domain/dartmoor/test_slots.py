"""Where each half may go."""

import pytest

from domain.dartmoor import messages as m
from tests.helpers.domain.dartmoor.position import CARDS, RULES, Position, spares

MOOR_ONLY = {
    "black_tailed_godwit",
    "common_moorhen",
    "curlew",
    "grey_heron",
    "bog_asphodel",
    "grass_snake",
    "moor_frog",
    "warty_newt",
}
LEFT_RABBIT, RIGHT_RABBIT = "D045", "D064"


def holding(forest, card):
    return Position(forest, card + spares(2))


@pytest.mark.parametrize("species", [s.id for s in CARDS.species.values() if s.position in ("top", "bottom")])
def test_tops_and_bottoms_go_on_any_host_unless_they_need_a_moor_or_a_nest(species):
    hosts = {host for host, _ in holding("ash elderberry tor universal_moor", species).places(species)}
    assert hosts == (set() if species == "cuckoo" else {2, 3} if species in MOOR_ONLY else {0, 1, 2, 3})


def test_a_half_goes_only_to_its_own_side_and_moors_have_no_sides():
    position = holding("ash tor", "D045")
    assert position.places("D045") == {(0, "left"), (0, "right")}
    position.refuses(m.PlayCard("D045", 0, "top"), "needs_a_slot", "R7")
    position.refuses(m.PlayCard("D045"), "needs_a_slot", "R7")
    position.refuses(m.PlayCard("D045", 1, "left"), "no_such_slot", "R7")
    position.refuses(m.PlayCard("D045", 2, "left"), "no_such_host", "R7")
    position.refuses(m.PlayCard("D045", -1, "left"), "no_such_host", "R7")
    position.refuses(m.PlayCard(position.card("spare"), 0, "top"), "takes_no_slot", "R7")


def test_a_refusal_names_the_card_the_host_and_what_is_in_the_way():
    position = holding("ash(buzzard)", "D105")
    assert position.refuses(m.PlayCard("D105", 0, "top"), "slot_taken", "R27") == (
        "The Barn Owl cannot go to the top slot of the Ash (your 1st host): that slot holds Buzzard."
    )


def test_r26_rabbits_join_any_species_at_the_badgers_tree_each_on_its_own_side():
    forest = "ash(dartmoor_badger treecreeper) ash(shrew field_vole)"
    assert holding(forest, LEFT_RABBIT).places(LEFT_RABBIT) == {(0, "left")}
    assert holding(forest, RIGHT_RABBIT).places(RIGHT_RABBIT) == {(0, "right")}


def test_r26_nothing_but_a_rabbit_joins_a_rabbit():
    # The badger is on the left, and the rabbit goes to the right, where D045 has its bat.
    position = holding("ash(D059)", f"{RIGHT_RABBIT} D045")
    position.do(m.PlayCard(RIGHT_RABBIT, 0, "right"), m.Decline(), m.DrawCard(), m.DrawCard())
    position.refuses(m.PlayCard("D045", 0, "right"), "slot_taken", "R26")
    position = holding("ash(D051)", "D059")
    position.refuses(m.PlayCard("D059", 0, "left"), "slot_taken", "R26")


def test_r26_without_a_badger_rabbits_do_not_share():
    holding("ash(D051)", LEFT_RABBIT).refuses(m.PlayCard(LEFT_RABBIT, 0, "left"), "slot_taken", "R26")


def test_r27_a_dragonfly_joins_only_dragonflies_over_water_soldiers():
    forest = "ash(water_soldiers keeled_skimmer) ash(water_soldiers buzzard) ash(keeled_skimmer)"
    assert holding(forest, "emerald_damselfly").places("emerald_damselfly") == {(0, "top")}
    assert holding(forest, "barn_owl").places("barn_owl") == set()


def test_r27_on_a_moor_a_dragonfly_may_join_either_top_slot_or_take_an_empty_one():
    position = Position("tor(water_soldiers keeled_skimmer)", "D101 D122")
    assert {(0, "top1"), (0, "top2")} <= position.places("D101")
    position.do(m.PlayCard("D101", 0, "top2"), m.DrawCard(), m.DrawCard())
    assert {(0, "top1"), (0, "top2")} <= position.places("D122")


def test_r27_water_soldiers_do_not_regroup_dragonflies():
    position = Position("tor(keeled_skimmer emerald_damselfly)", "water_soldiers").play("water_soldiers")
    assert [dweller.slot for dweller in position.state.forests[0].hosts[0].dwellers] == [
        "top1",
        "top2",
        "bottom1",
    ]


def test_r28_one_cuckoo_joins_a_bird_on_top_of_a_tree_or_shrub():
    forest = (
        "ash(buzzard) elderberry(barn_owl) ash(buzzard cuckoo) ash ash(keeled_skimmer nuthatch) tor(curlew)"
    )
    position = holding(forest, "cuckoo")
    cuckoo = position.card("cuckoo")
    assert position.places("cuckoo") == {(0, "top"), (1, "top")}
    position.refuses(m.PlayCard(cuckoo, 2, "top"), "one_cuckoo", "R28")
    for host, slot in [(3, "top"), (4, "top"), (5, "top1"), (5, "top2")]:
        position.refuses(m.PlayCard(cuckoo, host, slot), "needs_a_bird", "R28")


def test_r29_of_two_empty_moor_slots_one_is_offered_and_either_is_accepted():
    position = Position("tor", "D101")
    assert position.places("D101") == {(0, "top1"), (0, "bottom1")}
    first, second = (
        RULES.decide(position.state, 0, m.PlayCard("D101", 0, slot)) for slot in ("top1", "top2")
    )
    assert first == second
    assert Position("tor(buzzard otter)", "D101").places("D101") == {(0, "top2"), (0, "bottom2")}


def test_r29_the_order_of_hosts_changes_no_score():
    hosts = ["sessile_oak(buzzard shrew)", "blanket_bog(heather keeled_skimmer)", "goat_willow"]
    assert Position(" ".join(hosts)).points() == Position(" ".join(reversed(hosts))).points()
