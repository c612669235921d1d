"""The deck, the hands and the caves."""

from collections import Counter

import pytest

from domain.dartmoor import messages as m
from domain.messages import EVERYTHING, SPECTATOR, Shuffled
from tests.helpers.domain.conformance import opening, random_game, seen
from tests.helpers.domain.dartmoor.position import CARDS, RULES, Position

IN_ORDER = sorted(CARDS.faces)
CAVES = [f"cave_{number}" for number in range(1, 6)]


def dealt(players=2, first_cave="cave_1"):
    """Unshuffled: two players hold D001 to D012, and D013 is on top of the deck."""
    caves = sorted(CAVES, key=lambda cave: (cave != first_cave, cave != "cave_4"))
    position = Position()
    position.state, position.events = opening(RULES, players, 0, {"cards": IN_ORDER, "caves": caves})
    return position


def test_the_game_has_its_172_cards():
    layouts = Counter(
        card.layout if card.layout != "whole" else CARDS.face(card.id, None).species.position
        for card in CARDS.file.deck
    )
    assert layouts == {"tree": 36, "shrub": 8, "moor": 27, "top_bottom": 56, "left_right": 45}
    assert (len(CARDS.species), len(CARDS.file.symbols), len(CARDS.file.tags)) == (67, 6, 13)
    assert RULES.census(dealt().state) == Counter([*IN_ORDER, *CAVES, *["winter"] * 3])


def test_r1_seat_0_starts_and_the_deal_holds_all_the_chance():
    steps = list(random_game(RULES, 3, 1))
    events = [event for *_, events, _ in steps for event in events]
    turns = [event.seat for event in events if type(event) is m.TurnBegan and not event.extra]
    assert turns == [turn % 3 for turn in range(len(turns))]
    assert not any(isinstance(event, Shuffled) for event in events)
    assert all(RULES.decide(state, seat, command) == events for state, seat, command, events, _ in steps)


@pytest.mark.parametrize(
    ("players", "removed", "bottom"), [(2, 45, 42), (3, 30, 47), (4, 15, 52), (5, 0, 57)]
)
def test_r2_the_winter_pile_is_a_third_of_the_cards_left(players, removed, bottom):
    view = dealt(players).view(EVERYTHING)
    first_winter = view.deck.index("winter")
    assert len(view.removed) == removed
    assert first_winter == view.cards_before_winter == 172 - removed - bottom - 6 * players
    assert Counter(card == "winter" for card in view.deck[first_winter + 1 :]) == {False: bottom, True: 2}
    assert [card.id for player in view.players for card in player.hand] == IN_ORDER[: 6 * players]
    assert {player.hand_size for player in view.players} == {6}


def test_r3_caves_are_picked_from_the_last_seat_down_each_taking_effect_at_once():
    position = dealt(3, "cave_5")
    assert (position.to_act, position.legal) == (2, [m.PickCave(f"cave_{n}") for n in (5, 4, 1)])
    position.refuses(m.DrawCard(), "pick_a_cave", "R3")
    position.refuses(m.PickCave("cave_2"), "cave_not_on_offer", "R3")
    position.do(m.PickCave("cave_5"))
    assert (position.to_act, len(position.state.cave_cards[2])) == (1, 3)
    position.refuses(m.PickCave("cave_5"), "cave_not_on_offer", "R3")
    assert position.do(m.PickCave("cave_4")).to_act == 0


def test_r4_the_clearing_starts_empty_and_keeps_what_caves_put_there():
    position = dealt(2, "cave_1")
    assert position.view(SPECTATOR).clearing == ()
    assert position.view(SPECTATOR).caves_on_offer == ("cave_1", "cave_4")
    position.do(m.PickCave("cave_1"), m.Discard(("D013", "D015")), m.PickCave("cave_4"))
    assert (position.to_act, position.pending, position.state.clearing) == (0, "turn", ("D013", "D015"))


def test_cave_1_keeps_one_of_three_drawn_cards_unseen():
    position = dealt(2, "cave_1").do(m.PickCave("cave_1"))
    assert {discard.cards for discard in position.legal} == {
        ("D013", "D014"),
        ("D013", "D015"),
        ("D014", "D015"),
    }
    position.refuses(m.Discard(("D013",)), "wrong_discard", "R3")
    position.refuses(m.Decline(), "pick_due", "R3")
    assert "D01" not in position.refuses(m.Discard(("D007", "D008")), "not_just_drawn", "R3")
    position.do(m.Discard(("D013", "D015")))
    assert position.state.hands[1].cards == (*IN_ORDER[6:12], "D014")
    assert "D014" not in repr([position.view(0), seen(RULES, position.events, 0)])


def test_cave_2_lays_two_moors_that_nobody_sees():
    position = dealt(2, "cave_2").do(m.PickCave("cave_2"))
    forest = position.view(EVERYTHING).players[1].forest
    assert [(host.species, host.card) for host in forest] == [("universal_moor", f"D01{n}") for n in (3, 4)]
    for viewer in (0, 1, SPECTATOR):
        assert "D013" not in repr([position.view(viewer), seen(RULES, position.events, viewer)])


def test_cave_3_draws_three_and_gives_up_any_three():
    position = dealt(2, "cave_3").do(m.PickCave("cave_3"))
    assert len(position.legal) == 9 * 8 * 7 // 6
    position.do(m.Discard(("D007", "D008", "D015")))
    assert position.state.hands[1].cards == ("D009", "D010", "D011", "D012", "D013", "D014")
    assert position.state.clearing == ("D007", "D008", "D015")


def test_cave_4_is_worth_five_points():
    position = dealt(2, "cave_4").do(m.PickCave("cave_4"))
    assert (position.points(1), position.to_act, position.state.top) == ({"cave": 5}, 0, 12)


def test_cave_5_starts_with_three_cards_that_all_see():
    position = dealt(2, "cave_5").do(m.PickCave("cave_5"))
    assert position.view(SPECTATOR).players[1].cave_cards == ("D013", "D014", "D015")
    assert position.points(1) == {"cave": 3}


def test_features_are_the_species_played_and_the_cave():
    position = Position("ash(otter) ash", "tor", cave="cave_4")
    assert list(RULES.features(position.state, 0)) == ["species:ash", "species:otter", "cave:cave_4"]
