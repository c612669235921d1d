import pytest

from domain.renature.messages import (
    AreaScored,
    BuyBack,
    BuyTurn,
    ChangeJoker,
    CloudsScored,
    DiscardDomino,
    DominoDrawn,
    DominoesRanOut,
    EndTurn,
    SkipPlant,
    SupplyCharged,
    TokensTurnedOver,
    TokenTaken,
    TurnBought,
)
from tests.helpers.domain.conformance import random_game
from tests.helpers.domain.playing import only
from tests.helpers.domain.renature.valley import Valley, board, lay, plant

CANAL = board("*.....", "AAAAAA")


def canal():
    return Valley("owl-frog bat-snail", "frog-bat", board=CANAL)


def test_r20_cloud_actions_come_before_any_step_as_often_as_they_are_paid_for():
    game = canal()
    game.play(ChangeJoker("owl"), lay("owl-frog", (0, 0), (0, 1)), ChangeJoker("bat"), plant("bush", (1, 0)))
    game.play(BuyBack((1, 0)))
    assert game.clouds == [0, 6]
    assert game.legal() == [EndTurn()]
    assert game.rules.features(game.state, 0) == ["cloud:buy_back", "cloud:joker"]


def test_r20_a_discard_turn_allows_cloud_actions():
    game = canal()
    game.discard()
    game.play(ChangeJoker("owl"), ChangeJoker("bat"))
    assert game.clouds == [2, 6]


def test_r21_a_new_joker_is_any_other_animal_costs_two_and_holds_for_everybody():
    game = Valley("owl-frog", "snail-bat", board=CANAL)
    assert len(game.legal(ChangeJoker)) == 9
    assert game.refuses(ChangeJoker("butterfly")) == ("already_the_joker", "R21")
    game.play(ChangeJoker("frog"))
    assert game.clouds == [4, 6]
    game.turn("owl-frog", (0, 0), (0, 1))
    game.play(lay("snail-bat", (0, 2), (0, 3)))
    assert (
        str(game.with_clouds(1).refusal(ChangeJoker("owl")))
        == "A new joker costs 2 clouds; you have 1. (R21)"
    )


@pytest.mark.parametrize(("kind", "price"), [("turf", 1), ("bush", 2), ("pine", 3), ("neutral oak", 4)])
def test_r22_buying_back_costs_the_plants_value_and_its_points_stay(kind, price):
    game = canal()
    full = game.state.supplies
    game.play(lay("owl-frog", (0, 0), (0, 1)), plant(kind, (1, 0)))
    assert game.with_clouds(price - 1).refuses(BuyBack((1, 0))) == ("too_few_clouds", "R22")
    game.with_clouds(price).play(BuyBack((1, 0)))
    assert (game.clouds, game.points, game.state.supplies) == ([0, 6], [5, 3], full)
    assert game.area("A").plants == ()


def test_r22_only_an_own_or_neutral_plant_can_be_bought_back():
    game = canal()
    game.turn("owl-frog", (0, 0), (0, 1), "pine", (1, 0))
    assert str(game.refusal(BuyBack((1, 0)))) == "The pine on (1,0) is neither yours nor neutral. (R22)"
    for space in ((1, 1), (0, 0), (99, 99)):
        assert game.refuses(BuyBack(space)) == ("no_plant_there", "R22")


def test_r22_anyones_neutral_plant_can_be_bought_while_the_supply_has_room():
    game = canal()
    game.turn("owl-frog", (0, 0), (0, 1), "neutral pine", (1, 0))
    game.play(lay("frog-bat", (0, 2), (0, 3)), plant("neutral pine", (1, 2)), BuyBack((1, 0)))
    assert game.refuses(BuyBack((1, 2))) == ("supply_full", "R22")


def test_r22_a_plant_from_a_scored_area_can_be_planted_again_in_the_same_turn():
    game = Valley("owl-frog frog-bat", board=board("*.....", "AABBBB"))
    game.turn("owl-frog", (0, 0), (0, 1), "neutral oak", (1, 0))
    game.pass_turn()
    game.play(lay("frog-bat", (0, 2), (0, 3)), BuyBack((1, 0)), plant("neutral oak", (1, 2)))
    assert [len(game.area(letter).plants) for letter in "AB"] == [0, 1]


def test_r22_the_space_of_a_bought_plant_is_free_again():
    game = Valley("owl-frog frog-bat", board=board("*.", "A.", ".."))
    game.turn("owl-frog", (0, 0), (0, 1), "turf", (1, 0))
    game.pass_turn()
    game.play(lay("frog-bat", (1, 1), (2, 1)), BuyBack((1, 0)), plant("oak", (1, 0)))
    assert game.area("A").points == (1, 0)


def test_r23_another_turn_is_bought_at_the_close_before_the_draw_and_can_be_bought_again():
    game = Valley("owl-frog bat-snail bat-bat badger-owl")
    assert game.refuses(BuyTurn()) == ("domino_first", "R24")
    game.discard()
    assert game.play(BuyTurn()) == [TurnBought(0, 3), DominoDrawn(0, ("badger", "owl"))]
    game.discard()
    game.play(BuyTurn())
    player = game.view().players[0]
    assert (game.seat, player.clouds, player.hand_size + player.stack_size) == (0, 0, 24)
    game.discard()
    assert game.refuses(BuyTurn()) == ("too_few_clouds", "R23")


def test_r23_another_turn_needs_a_domino():
    game = Valley()
    for _ in range(50):
        game.pass_turn()
    game.discard()
    assert game.refuses(BuyTurn()) == ("no_dominoes_left", "R23")


def test_r23_a_refusal_after_a_bought_turn_does_not_name_the_drawn_domino():
    game = Valley("owl-frog bat-snail bat-bat badger-turtle")
    game.play(DiscardDomino(("owl", "frog")), BuyTurn())
    assert "badger" not in game.refusal(DiscardDomino(("owl", "frog"))).sentence


def test_r24_planting_and_closing_are_steps_even_with_nothing_to_choose():
    game = Valley("owl-frog", board=board("*....", "....A")).with_clouds(0)
    game.play(lay("owl-frog", (0, 0), (0, 1)))
    assert game.legal() == [SkipPlant()]
    assert game.refuses(EndTurn()) == ("plant_or_skip", "R24")
    game.play(SkipPlant())
    assert game.legal() == [EndTurn()]


def test_r24_a_player_with_no_dominoes_is_skipped():
    game = Valley(players=3)
    game.discard()
    game.play(BuyTurn())
    seats = []
    while game.seat is not None:
        seats.append(game.seat)
        game.pass_turn()
    assert seats == [0, 1, 2] * 17 + [1, 2]


def test_r25_the_game_ends_after_the_closing_step_of_the_last_domino():
    game = Valley()
    for _ in range(51):
        game.pass_turn()
    game.discard()
    game.play(ChangeJoker("owl"))
    assert DominoesRanOut() in game.play(EndTurn())
    assert game.seat is None


def test_r26_open_areas_are_scored_at_the_end_but_give_no_token():
    game = canal()
    game.turn("owl-frog", (0, 0), (0, 1), "turf", (1, 0))
    game.turn("frog-bat", (0, 2), (0, 3), "bush", (1, 2))
    events = game.discard_to_the_end()
    assert only(AreaScored, events) == [AreaScored("A", False, (1, 2), 0, (3, 6))]
    assert not only(TokenTaken | TokensTurnedOver, events)
    assert game.area("A", 0).back is None


def test_r27_clouds_and_backs_score_and_own_and_neutral_plants_cost_their_value():
    game = Valley("owl-frog", board=board("*.", "AA"))
    game.play(ChangeJoker("owl"))
    game.turn("owl-frog", (0, 0), (0, 1), "neutral pine", (1, 0))
    assert only(CloudsScored | TokensTurnedOver | SupplyCharged, game.discard_to_the_end()) == [
        CloudsScored(0, 4),
        TokensTurnedOver(0, {"A": 1}, 1),
        SupplyCharged(0, 22, -41),
        CloudsScored(1, 6),
        SupplyCharged(1, 23, -44),
    ]
    assert game.totals() == [4 + 1 + 4 + 1 - 41, 3 + 6 - 44]


def test_r28_a_negative_score_can_win():
    game = Valley(players=4)
    game.discard_to_the_end()
    assert (game.totals(), game.winners()) == ([-14, -15, -16, -17], [0])


def test_r29_a_tie_with_equal_tokens_is_a_shared_win():
    game = Valley().with_clouds(5)
    game.discard_to_the_end()
    assert (game.totals(), game.winners()) == ([-35, -35], [0, 1])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_has_at_most_192_decisions(players):
    rules = Valley().rules
    assert max(len(list(random_game(rules, players, seed))) for seed in range(10)) <= 192
