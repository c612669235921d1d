"""Drawing, paying, the limits, the stuck turn and the end."""

import pytest

from domain.dartmoor import messages as m
from domain.messages import SPECTATOR
from tests.helpers.domain.conformance import random_game
from tests.helpers.domain.dartmoor.position import RULES, Position, spares

DRAW = m.DrawCard()
NO_HOSTS = " ".join(f"D{number:03}" for number in range(45, 55))


def test_r5_a_drawing_turn_takes_two_cards_and_never_fewer():
    position = Position(hand="moor_birch")
    position.refuses(m.Decline(), "draw_or_play", "R5")
    position.do(DRAW)
    position.refuses(m.Decline(), "second_card_due", "R5")
    position.refuses(m.PlayCard("D001"), "second_card_due", "R5")
    assert (len(position.do(DRAW).hand), position.to_act) == (3, 1)


def test_r5_with_nine_cards_one_is_taken_and_with_ten_none():
    position = Position(hand=spares(9)).do(DRAW)
    assert (len(position.hand), position.to_act) == (10, 1)
    full = Position(hand=spares(10), clearing="D045")
    full.refuses(DRAW, "hand_full", "R11")
    full.refuses(m.TakeCard("D045"), "hand_full", "R11")


def test_r6_the_source_is_chosen_card_by_card():
    position = Position(clearing="D045", deck="D046").do(DRAW)
    assert [card.id for card in position.view(0).players[0].hand] == ["D046"]
    assert position.legal == [DRAW, m.TakeCard("D045")]
    position = Position(clearing="D045").do(m.TakeCard("D045"))
    assert position.legal == [DRAW]
    position.refuses(m.TakeCard("D045"), "not_in_clearing", "R6")


def test_r7_exactly_the_cost_is_paid_with_other_cards_of_the_hand():
    position = Position(hand="D146 D045 D046 D047").do(m.PlayCard("D146"))
    assert len(position.legal) == 3
    assert "Blanket Bog costs 2 cards, not 1" in position.refuses(m.Pay(("D045",)), "wrong_payment", "R7")
    position.refuses(m.Pay(("D045", "D046", "D047")), "wrong_payment", "R7")
    position.refuses(m.Pay(("D045", "D146")), "pays_for_itself", "R7")
    position.refuses(m.Pay(("D045", "D045")), "repeated_card", "R7")
    position.refuses(m.Pay(("D045", "D048")), "not_in_hand", "R7")
    position.refuses(DRAW, "payment_due", "R7")
    position.do(m.Pay(("D045", "D047")))
    assert (position.hand, position.state.clearing) == (("D046",), ("D045", "D047"))


def test_r7_the_cost_is_that_of_the_half_played():
    # D045 is a rabbit (cost 0) on the left and a bat (cost 1) on the right.
    position = Position("ash", "D045")
    assert position.places("D045") == {(0, "left")}
    assert "Alcathoe Bat" in position.refuses(m.PlayCard("D045", 0, "right"), "cannot_pay", "R7")


@pytest.mark.parametrize(
    ("paid", "earned"),
    # The alder symbol is on D014, the right half of D045 and the left half of D056, and not on D046.
    [(("D045", "D056"), True), (("D014", "D045"), True), (("D045", "D046"), False)],
)
def test_r8_every_paid_card_must_show_the_symbol_on_some_half(paid, earned):
    position = Position(hand="D013 D014 D045 D046 D056").do(m.PlayCard("D013"), m.Pay(paid))
    assert position.to_act == (0 if earned else 1)


def test_r8_the_symbol_is_that_of_the_half_played():
    # D052 is a Nuthatch (oak) with a Pheasant (alder).
    play = m.PlayCard("D052", 0, "left")
    assert Position("ash", "D052 D031 D032").do(play, m.Pay(("D031", "D032"))).to_act == 0
    assert Position("ash", "D052 D013 D014").do(play, m.Pay(("D013", "D014"))).to_act == 1


def test_r10_the_payment_and_the_turned_card_are_in_the_clearing_for_the_bonus():
    position = Position(hand="D019 D020", deck="D045").do(m.PlayCard("D019"), m.Pay(("D020",)))
    assert position.legal == [m.TakeCard("D020"), m.TakeCard("D045"), m.Decline()]


def test_r11_a_draw_beyond_ten_cards_is_lost_and_reveals_no_winter():
    forest = "ash(shrew field_vole) ash(wood_mouse field_vole)"
    position = Position(forest, "buzzard" + spares(7), deck="D045 D046 D047 winter", winters=2).play(
        "buzzard"
    )
    assert (len(position.hand), position.to_act, position.state.winters) == (10, 1, 2)
    assert position.state.deck[position.state.top] == "winter"


def test_r11_a_full_hand_skips_taking_from_the_clearing():
    position = Position("common_hazel common_hazel", "serotine_bat" + spares(8)).play("serotine_bat")
    assert (len(position.hand), position.to_act) == (10, 1)


def test_r12_players_who_only_draw_meet_the_third_winter_before_the_deck_runs_out():
    position = Position(deck="D045 winter winter winter").do(DRAW, DRAW)
    assert (position.to_act, position.view(0).deck_size) == (None, 12)


@pytest.mark.parametrize(("lying", "wiped"), [(7, False), (8, True)])
def test_r13_a_clearing_of_ten_is_wiped_after_a_play(lying, wiped):
    position = Position(hand="tor", clearing=spares(lying)).play("tor")
    assert (len(position.state.clearing), len(position.state.discard_pile)) == ((0, 10) if wiped else (9, 0))


def test_r13_the_clearing_is_checked_only_when_the_play_is_over():
    position = Position("ash", "alcathoe_bat", "D001 D002" + spares(8)).play("alcathoe_bat")
    assert len(position.do(m.PutInCave("D001")).state.clearing) == 10
    assert len(position.do(m.PutInCave("D002")).state.clearing) == 9
    assert not position.happened(m.ClearingWiped)


def test_r13_the_clearing_is_wiped_before_an_extra_turn():
    position = Position(hand="black_alder", clearing=spares(8)).play("black_alder", bonus=True)
    assert len(position.happened(m.ClearingWiped)[0].cards) == 11
    assert (position.to_act, position.legal) == (0, [DRAW])


def test_r30_a_stuck_player_shows_the_hand_discards_two_and_draws_two():
    position = Position(hand=NO_HOSTS, deck="D001 D002")
    assert {type(command) for command in position.legal} == {m.Redraw} and len(position.legal) == 45
    position.refuses(m.Redraw(("D045",)), "wrong_discard", "R30")
    position.do(m.Redraw(("D045", "D046")))
    assert [type(event) for event in position.events[:3]] == [m.HandShown, m.CardsDiscarded, m.CardDrawn]
    assert (position.state.discard_pile, position.state.clearing) == (("D045", "D046"), ())
    assert (position.hand[-2:], position.to_act) == (("D001", "D002"), 1)
    assert position.view(SPECTATOR).players[0].known == tuple(NO_HOSTS.split()[2:])


def test_r30_a_player_who_can_draw_or_play_is_not_stuck():
    redraw = m.Redraw(("D046", "D047"))
    assert "play a card" in Position("ash", NO_HOSTS).refuses(redraw, "not_stuck", "R30")
    assert "draw" in Position(hand=NO_HOSTS.removeprefix("D045")).refuses(redraw, "not_stuck", "R30")


def test_r31_the_third_winter_ends_a_play_at_once_and_the_card_stays():
    position = Position(hand="ash", clearing=spares(9), deck="winter", winters=2).play("ash", bonus=True)
    assert position.events[-1] == m.WinterRevealed(3, last=True)
    assert (position.to_act, position.species, position.hand) == (None, ["ash"], ())
    assert not position.happened(m.EffectTriggered) and not position.happened(m.ClearingWiped)


def test_r31_the_third_winter_ends_an_effect_halfway():
    position = Position("ash", "brandts_bat", deck="D001 winter", winters=2).play("brandts_bat")
    assert (position.to_act, position.cave, position.points()["cave"]) == (None, ("D001",), 1)


def test_r31_the_third_winter_forestalls_an_extra_turn():
    position = Position(hand="black_alder", deck="winter", winters=2).play("black_alder", bonus=True)
    assert (position.to_act, position.points()) == (None, {"black_alder": 5})


def test_r32_a_winter_card_is_replaced_wherever_the_card_was_going():
    deck = "winter D045 winter D046"
    assert Position(deck=deck).do(DRAW, DRAW).hand == ("D045", "D046")
    assert Position("ash", "brandts_bat", deck=deck).play("brandts_bat").cave == ("D045", "D046")
    birch = Position(hand="moor_birch", deck=deck).play("moor_birch")
    assert (birch.state.clearing, birch.hand, birch.view(1).winters) == (("D045",), ("D046",), 2)


def test_r38_there_is_no_tie_break():
    position = Position("black_alder", spares(4), rivals=["moor_birch(adders_tongue shrew)"])
    assert RULES.totals(position.state, SPECTATOR) == [5, 5]
    assert RULES.tiebreak(position.state, 0) == RULES.tiebreak(position.state, 1)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_turn_brings_the_end_nearer(players):
    """The measure from the proof that the game ends in fewer than 700 turns."""
    measures = [
        4 * (len(state.deck) - state.top + len(state.clearing)) + 3 * sum(len(h.cards) for h in state.hands)
        for state, *_ in random_game(RULES, players, players)
        if not state.steps
    ]
    assert measures[0] <= 700 and measures == sorted(set(measures), reverse=True)
