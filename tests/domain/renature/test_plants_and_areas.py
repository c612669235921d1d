from domain.messages import SPECTATOR
from domain.renature.messages import (
    AreaScored,
    BuyBack,
    ChangeJoker,
    CloudsCollected,
    EndTurn,
    PlacePlant,
    PlantPlaced,
    SkipPlant,
    TokenTaken,
)
from domain.renature.score import majority
from tests.helpers.domain.conformance import seen
from tests.helpers.domain.playing import only
from tests.helpers.domain.renature.valley import Valley, board, lay, plant

CANAL = board("*.........", "AAAAAAAAAA")
CLOUDY = board("*...", "AAAA", cloud_spaces=[{"row": 1, "col": 0, "clouds": 2}])
CHAIN = ["owl-frog", "frog-bat", "bat-snail", "snail-badger", "badger-turtle"]


def along_the_canal(*kinds, players=2):
    """One turn for each plant. The fifth encloses the area."""
    game = Valley(*(" ".join(CHAIN[seat::players]) for seat in range(players)), players=players, board=CANAL)
    events = []
    for turn, kind in enumerate(kinds):
        events += game.turn(CHAIN[turn], (0, 2 * turn), (0, 2 * turn + 1), kind, (1, 2 * turn))
    return game, events


def test_r10_any_plant_of_the_supply_may_go_next_to_either_half_or_none_at_all():
    game = Valley("owl-frog")
    game.play(lay("owl-frog", (0, 2), (1, 2)))
    assert {wish.space for wish in game.legal(PlacePlant)} == {(0, 1), (0, 3), (1, 3)}
    assert len(game.legal(PlacePlant)) == 3 * 8
    assert SkipPlant() in game.legal()
    assert game.refuses(plant("turf", (2, 1))) == ("not_next_to_domino", "R10")
    assert game.refuses(plant("turf", (1, 1))) == ("not_an_area", "R10")
    assert game.refuses(plant("turf", (-1, 2))) == ("off_the_board", "R10")
    game.play(plant("turf", (0, 1)))
    assert game.refuses(plant("turf", (0, 3))) == ("close_the_turn", "R24")


def test_r10_a_plant_needs_a_free_space_next_to_this_turns_domino():
    game = Valley("owl-frog", "snail-frog")
    game.turn("owl-frog", (0, 2), (1, 2), "oak", (0, 1))
    game.play(lay("snail-frog", (1, 0), (1, 1)))
    assert str(game.refusal(plant("turf", (0, 1)))) == "There is an oak on (0,1) already. (R10)"
    assert game.refuses(plant("turf", (0, 3))) == ("not_next_to_domino", "R10")


def test_r10_a_plant_must_be_in_the_supply():
    game, _ = along_the_canal("neutral oak", None)
    game.play(lay("bat-snail", (0, 4), (0, 5)))
    assert str(game.refusal(plant("neutral oak", (1, 4)))) == "You have no neutral oak left. (R10)"


def test_r11_a_token_takes_no_space_and_a_space_with_clouds_is_free():
    game = Valley("owl-frog", board=board("*.", "AB", cloud_spaces=[{"row": 1, "col": 0, "clouds": 1}]))
    game.play(lay("owl-frog", (0, 0), (0, 1)))
    assert {wish.space for wish in game.legal(PlacePlant)} == {(1, 0), (1, 1)}


def test_r12_a_plant_scores_one_and_one_for_each_of_any_colour_that_is_not_higher():
    game, events = along_the_canal("pine", "bush", "neutral bush", "pine")
    assert [placed.points for placed in only(PlantPlaced, events)] == [1, 1, 2, 4]
    assert game.points == [4 + 1 + 2, 3 + 1 + 4]


def test_r13_clouds_beyond_six_are_lost_for_good():
    game = Valley("owl-frog", board=CLOUDY).with_clouds(5)
    events = game.play(lay("owl-frog", (0, 0), (0, 1)), plant("turf", (1, 0)))
    assert only(CloudsCollected, events) == [CloudsCollected(0, (1, 0), clouds=1, lost=1)]
    assert game.clouds == [6, 6]
    game.play(BuyBack((1, 0)))
    assert game.view().cloud_spaces == ()


def test_r13_clouds_can_be_spent_before_planting_to_make_room():
    game = Valley("owl-frog", board=CLOUDY)
    events = game.play(lay("owl-frog", (0, 0), (0, 1)), ChangeJoker("owl"), plant("turf", (1, 0)))
    assert only(CloudsCollected, events) == [CloudsCollected(0, (1, 0), clouds=2, lost=0)]


def test_r13_clouds_come_only_from_planting_on_their_very_space():
    game = Valley("owl-frog", "frog-bat", board=CLOUDY).with_clouds(0)
    events = game.turn("owl-frog", (0, 0), (0, 1), "turf", (1, 1)) + game.turn("frog-bat", (0, 2), (0, 3))
    assert only(AreaScored, events)
    assert game.clouds == [0, 6]
    assert len(game.view().cloud_spaces) == 1


def test_r14_an_isolated_space_counts_as_covered_even_if_it_is_a_start():
    game = Valley("owl-frog", board=board("*.*", "AAA"))
    assert [scored.area for scored in only(AreaScored, game.turn("owl-frog", (0, 0), (0, 1)))] == ["A"]


def test_r14_two_free_spaces_keep_an_area_open_even_if_nothing_could_match_there():
    game = Valley("owl-frog", "bat-owl", board=board("*....*", "AAAAAA"))
    game.turn("owl-frog", (0, 0), (0, 1))
    # The gap would take only frog-bat or a joker, but only its shape counts.
    assert not only(AreaScored, game.turn("bat-owl", (0, 4), (0, 5)))


def test_r14_a_free_space_keeps_an_area_open_while_its_free_neighbour_is_elsewhere():
    game = Valley("owl-frog", board=board("*...", "AAAB"))
    assert not only(AreaScored, game.turn("owl-frog", (0, 0), (0, 1)))


def test_r15_a_domino_encloses_areas_it_does_not_touch_in_letter_order_without_a_plant():
    game = Valley("owl-frog", board=board("*..", "CBA"))
    assert not only(AreaScored, game.play(lay("owl-frog", (0, 0), (0, 1))))
    assert [scored.area for scored in only(AreaScored, game.play(SkipPlant()))] == ["A", "B", "C"]


def test_r16_the_encloser_takes_the_token_without_a_plant_there_and_the_plants_stay():
    game, events = along_the_canal(None, "oak", None, None, None)
    assert only(TokenTaken, events) == [TokenTaken(0, "A", 1)]
    assert game.area("A").points == (0, 15)
    assert [planted.plant for planted in game.area("A").plants] == ["oak"]


def test_r16_an_area_is_scored_only_once():
    game = Valley("owl-frog", "frog-bat", board=board("*.....", "AABBBB"))
    events = game.turn("owl-frog", (0, 0), (0, 1), "oak", (1, 0)) + game.turn("frog-bat", (0, 2), (0, 3))
    assert [scored.area for scored in only(AreaScored, events + game.discard_to_the_end())] == ["A"]


def test_r16_only_the_taker_sees_a_tokens_back_until_the_end():
    game = Valley("owl-frog", board=board("*.", "AA"))
    assert game.area("A", 0).back is None
    events = game.turn("owl-frog", (0, 0), (0, 1))
    assert only(TokenTaken, seen(game.rules, events, 1)) == [TokenTaken(0, "A")]
    assert [game.area("A", viewer).back for viewer in (0, 1, SPECTATOR)] == [1, None, None]
    assert game.totals(0)[0] == game.totals(1)[0] + 1
    game.discard_to_the_end()
    assert game.area("A", SPECTATOR).back == 1


def test_r17_tied_colours_drop_out_at_any_rank_and_the_rest_move_up():
    assert majority((6, 4, 4, 1, 0), 8, 4) == (8, 0, 0, 4)
    assert majority((3, 3, 3, 1, 2), 8, 4) == (0, 0, 0, 4)
    game, _ = along_the_canal("oak", "oak", "turf", None, None, players=3)
    assert game.area("A").points == (0, 0, 15)


def test_r17_a_colour_without_a_plant_takes_no_place():
    assert majority((2, 0, 2), 8, 4) == (0, 0)


def test_r18_first_and_second_score_and_a_lone_colour_scores_both():
    assert along_the_canal("turf", "oak", "bush", None, None, players=3)[0].area("A").points == (0, 10, 5)
    assert along_the_canal("turf", None, None, None, None)[0].area("A").points == (15, 0)
    assert along_the_canal(None, None, None, None, None)[0].area("A").points == (0, 0)


def test_r19_neutral_plants_are_one_colour_whose_points_go_to_nobody():
    _, events = along_the_canal("neutral bush", "neutral bush", "pine", "turf", None)
    assert only(AreaScored, events) == [AreaScored("A", True, (3, 1), 4, (5, 0))]
    assert along_the_canal("neutral bush", "turf", "pine", None, None)[0].area("A").points == (10, 0)


def test_the_turn_passes_only_when_it_is_ended():
    game = Valley("owl-frog", board=CANAL)
    game.play(lay("owl-frog", (0, 0), (0, 1)), SkipPlant())
    assert game.seat == 0
    game.play(EndTurn())
    assert game.seat == 1
