from collections import Counter

import pytest

from domain.messages import SPECTATOR, Shuffled
from domain.shamazantha.components import PARCELS
from domain.shamazantha.messages import (
    Cut,
    DiscLaidOut,
    Disintegrate,
    EndTurn,
    LastRoundEnded,
    MajorityScored,
    TakePortion,
)
from domain.shamazantha.ruleset import Shamazantha
from tests.helpers.domain.conformance import random_game, seen
from tests.helpers.domain.playing import Playing, only

RULES = Shamazantha()
DISC = (8, 10, 10, 4, 9, 3, 8, 6)


def new_game(players=2, cut=None):
    game = Playing(RULES, players, {"parcels": [*DISC, *(Counter(PARCELS) - Counter(DISC)).elements()]})
    if cut:
        game.play(Cut(cut))
    return game


def take_first(game):
    portion = game.view().portions[0]
    return game.play(TakePortion(portion.start, portion.parcels))


def play_round(game):
    return game.play(Cut((0, 4))) + take_first(game) + take_first(game)


def ended(kept, disintegrated=None):
    """A finished game, from each seat's numbers of parcels of the varieties 3 to 10."""

    def parcels(seats):
        return tuple(tuple(Counter(dict(enumerate(counts, 3))).elements()) for counts in seats)

    gone = parcels(disintegrated or [[]] * len(kept))
    return new_game(len(kept)).arrange(kept=parcels(kept), disintegrated=gone, phase="over")


# The worked examples


def test_example_1_more_portions_than_players():
    game = new_game(cut=(1, 4, 6))
    assert [portion.parcels for portion in game.view().portions] == [(10, 10, 4), (9, 3), (8, 6, 8)]
    assert Counter(wish.start for wish in game.legal()) == {1: 5, 4: 3, 6: 5}
    events = game.play(TakePortion(6, (6,)), TakePortion(1, (10, 10)), TakePortion(4, (3,)))
    assert [(taken.seat, taken.points) for taken in events[:3]] == [(1, 6), (0, 2), (1, 3)]
    assert game.view().population == (2, 9)
    assert (game.view().round, game.view().phase, game.seat) == (2, "cut", 1)


def test_example_2_disintegrating_kept_parcels():
    game = new_game(cut=(1, 4, 6))
    game.play(TakePortion(6, (8, 6, 8)), TakePortion(1, (10, 10)))
    game.play(Disintegrate(8), Disintegrate(6), EndTurn(), TakePortion(4, (9, 3)))
    assert game.view().population == (2, 4)
    assert game.view().kept == ((3, 9, 10, 10), (8,))


def test_example_3_fewer_portions_than_players():
    game = new_game(4, cut=(0, 4))
    game.play(TakePortion(4, (3,)), TakePortion(0, (10, 10)))
    assert game.view().population == (0, 7, 5, 0)
    assert (game.view().round, game.seat) == (2, 1)


def test_example_4_majorities():
    game = ended([[1, 0, 0, 0, 0, 2, 0, 4], [0, 0, 0, 0, 1, 2, 0, 3], [0, 0, 0, 0, 3, 1, 0, 2]])
    assert game.totals() == [21, 8, 7]


KEPT = [[2, 0, 1, 3, 2, 1, 0, 5], [0, 1, 2, 3, 4, 0, 2, 4]]


def test_example_5_a_whole_final_score():
    game = ended(KEPT, [[0, 2, 0, 0, 0, 3, 4, 0], [1, 1, 1, 0, 0, 3, 3, 0]])
    assert game.itemised(0) == {"majority": 27, "population": 25}
    assert game.itemised(1) == {"majority": 31, "population": 23}
    assert (game.totals(), game.winners()) == ([52, 54], [1])


def test_example_6_a_shared_win():
    game = ended(KEPT, [[0, 2, 0, 0, 0, 3, 4, 0], [1, 1, 1, 0, 0, 2, 3, 1]])
    assert (game.totals(), game.winners()) == ([52, 52], [0, 1])


# The rulings


def test_the_52_parcels_are_those_of_the_rules():
    assert [tuple(variety.values()) for variety in RULES.components()["varieties"]] == [
        (3, "Zoulande", 1),
        (4, "Lonochenn", 2),
        (5, "Grande Plaine", 2),
        (6, "Monts", 1),
        (7, "Nouveaux Territoires", 1),
        (8, "Solarenz", 3),
        (9, "Britanie", 3),
        (10, "Luzine", 1),
    ]
    assert Counter(PARCELS) == {number: number for number in range(3, 11)}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_s1_every_player_count_plays_six_rounds_and_leaves_four_parcels(players):
    game = new_game(players)
    events = [event for _ in range(6) for event in play_round(game)]
    assert (game.seat, events[-1]) == (None, LastRoundEnded())
    assert len(game.view().face_down) == 4
    assert (RULES.min_players, RULES.max_players) == (2, 5)


def test_s2_seat_0_cuts_first_and_piles_come_in_the_order_dealt():
    game = Playing(RULES, 3)
    assert game.seat == 0
    events = game.deal + [event for _ in range(6) for event in play_round(game)]
    order = only(Shuffled, events)[0].order
    assert [laid.disc for laid in only(DiscLaidOut, events)] == [order[at : at + 8] for at in range(0, 48, 8)]


@pytest.mark.parametrize(
    ("players", "cutters"),
    [(2, [0, 1, 0, 1, 0, 1]), (3, [0, 1, 2, 0, 1, 2]), (4, [0, 1, 2, 3, 0, 1]), (5, [0, 1, 2, 3, 4, 0])],
)
def test_s3_the_cut_passes_left_whoever_moved_last(players, cutters):
    steps = random_game(RULES, players, players)
    assert [seat for _, seat, command, *_ in steps if isinstance(command, Cut)] == cutters


def test_s4_the_disc_keeps_its_order_and_has_positions_0_to_7():
    game = new_game()
    assert game.refuses(Cut((0, 8))) == game.refuses(Cut((-1, 3))) == ("no_such_position", "S4")
    assert game.refusal(Cut((0, 8))).sentence == "A cut must be at one of the disc's 8 parcels."
    game.play(Cut((5, 2)))
    assert game.view().disc == DISC
    assert [portion.parcels for portion in game.view().portions] == [(10, 4, 9), (3, 8, 6, 8, 10)]


def test_s5_every_cut_puts_each_parcel_in_exactly_one_unbroken_arc():
    assert new_game().refuses(Cut((1, 1, 4))) == ("repeated_position", "S5")
    assert new_game().refuses(TakePortion(0, (8,))) == ("cut_first", "S5")
    for wish in new_game(4).legal():
        portions = new_game(4, wish.starts).view().portions
        first = wish.starts[0]
        assert sum((portion.parcels for portion in portions), ()) == DISC[first:] + DISC[:first]
        assert tuple(portion.start for portion in portions) == wish.starts


@pytest.mark.parametrize(("players", "most"), [(2, 4), (3, 6), (4, 8), (5, 8)])
def test_s6_a_cut_has_at_most_twice_as_many_portions_as_players(players, most):
    game = new_game(players)
    assert max(len(wish.starts) for wish in game.legal()) == game.view().most_portions == most
    if most < 8:
        assert game.refuses(Cut(tuple(range(most + 1)))) == ("too_many_portions", "S6")


@pytest.mark.parametrize(("players", "cuts"), [(2, 154), (3, 238), (4, 247), (5, 247)])
def test_s7_a_cut_has_at_least_two_portions(players, cuts):
    game = new_game(players)
    assert len(game.legal()) == cuts
    assert game.refuses(Cut((3,))) == game.refuses(Cut(())) == ("too_few_portions", "S7")


def test_s8_the_cutter_chooses_last_in_each_lap():
    game = new_game(3, cut=(0, 1, 2, 3, 4, 5))
    assert [take_first(game)[0].seat for _ in range(6)] == [1, 2, 0, 1, 2, 0]


def test_s9_the_round_ends_with_its_last_portion_and_an_unreached_player_gets_no_turn():
    game = new_game(5, cut=(0, 4)).arrange(kept=((5,),) * 5)
    take_first(game)
    assert only(DiscLaidOut, take_first(game))
    assert game.seat == 1
    assert game.refuses(Disintegrate(5)) == game.refuses(EndTurn()) == ("cut_first", "S5")


def test_s10_a_taker_picks_any_portion_left_and_keeps_at_least_one_of_it():
    game = new_game(cut=(0, 1, 4))
    assert [wish for wish in game.legal() if wish.start == 0] == [TakePortion(0, (8,))]
    assert game.refuses(TakePortion(0, ())) == ("keep_a_parcel", "S10")
    refusal = game.refusal(TakePortion(1, (4, 4)))
    assert str(refusal) == "That portion holds 10, 10 and 4, so you cannot keep 4 and 4 from it. (S10)"
    game.play(TakePortion(4, (3, 6)))
    assert (game.view().kept[1], game.view().disintegrated[1]) == ((3, 6), (8, 9))
    refusal = game.refusal(TakePortion(4, (3,)))
    assert str(refusal) == "No portion begins at 4; those left begin at 0 and 1. (S10)"
    assert game.refuses(Cut((0, 4))) == ("choose_now", "S13")


def test_s11_taking_a_portion_cannot_disintegrate_earlier_parcels():
    game = new_game(cut=(1, 4, 6)).arrange(kept=((), (5, 9)))
    game.play(TakePortion(4, (3,)))
    assert (game.view().kept[1], game.view().disintegrated[1], game.seat) == ((3, 5, 9), (9,), 0)


def test_s12_any_kept_parcels_go_one_at_a_time_in_one_turn():
    game = new_game(cut=(1, 4, 6)).arrange(kept=((7,), (5, 9, 9, 10)))
    assert str(game.refusal(Disintegrate(7))) == "You hold no parcel 7; you hold 5, 9, 9 and 10. (S12)"
    game.play(Disintegrate(9), Disintegrate(5))
    assert game.refuses(TakePortion(4, (3,))) == ("one_option_a_turn", "S12")
    assert set(game.legal()) == {Disintegrate(9), Disintegrate(10), EndTurn()}
    game.play(EndTurn())
    assert (game.view().kept[1], game.view().population[1], game.seat) == ((9, 10), 5, 0)


def test_s13_there_is_no_passing():
    game = new_game(cut=(1, 4, 6))
    assert game.legal() == game.legal(TakePortion)
    assert game.refuses(EndTurn()) == ("no_passing", "S13")


def test_s13_parcels_of_this_round_can_go_on_several_of_its_turns():
    game = new_game(cut=(1, 4, 6))
    game.play(TakePortion(6, (8, 6, 8)), TakePortion(1, (10, 10, 4)))
    game.play(Disintegrate(8), EndTurn(), Disintegrate(4), EndTurn(), Disintegrate(8), EndTurn())
    assert (game.view().round, game.view().population) == (1, (2, 6))


def test_s14_parcels_of_a_variety_are_interchangeable_and_never_come_back():
    game = new_game(cut=(1, 4, 6)).arrange(kept=((), (9, 9)))
    assert game.legal(Disintegrate) == [Disintegrate(9)]
    game.play(Disintegrate(9), Disintegrate(9))
    assert game.legal() == [EndTurn()]


def test_s14_the_last_portion_ends_the_game_at_once():
    game = new_game()
    for _ in range(5):
        play_round(game)
    won = only(MajorityScored, play_round(game))
    assert game.seat is None
    assert game.totals() == [sum(most.variety for most in won if seat in most.seats) for seat in (0, 1)]


def test_s15_only_kept_parcels_count_and_second_place_earns_nothing():
    game = ended([[0, 0, 0, 0, 0, 0, 0, 2], [0, 0, 0, 0, 0, 0, 0, 1]], [[], [0, 0, 0, 0, 0, 0, 0, 5]])
    assert [game.itemised(0), game.itemised(1)] == [{"majority": 10}, {"population": 5}]


def test_s16_all_who_tie_for_the_most_score_the_full_prize():
    assert ended([[0, 0, 2], [0, 0, 1], [0, 0, 2]]).totals() == [5, 0, 5]


def test_s17_a_variety_that_nobody_kept_scores_for_nobody():
    assert ended([[], []]).totals() == [0, 0]


def test_s18_a_tie_goes_to_the_most_parcels_disintegrated_not_their_population():
    # Seat 0: one parcel of population 3. Seat 1: three of population 1.
    game = ended([[], []], [[0, 0, 0, 0, 0, 1], [0, 0, 0, 3]])
    assert (game.totals(), game.winners()) == ([3, 3], [1])


def test_s19_disintegrated_parcels_stay_public_and_later_piles_do_not():
    game = new_game(cut=(1, 4, 6))
    events = game.play(TakePortion(6, (6,)))
    assert seen(RULES, events, SPECTATOR) == events
    assert game.view(SPECTATOR) == game.view(0) == game.view(1)
    assert (game.view(0).disintegrated, game.view(0).face_down) == (((), (8, 8)), None)


def test_features_name_the_varieties_kept_and_the_majorities_won():
    game = ended([[2, 1], [0, 2]])
    assert RULES.features(game.state, 0) == ["variety:Zoulande", "variety:Lonochenn", "majority:Zoulande"]


def test_the_text_picture_shows_the_portions_and_the_holdings():
    game = new_game(cut=(1, 4, 6))
    game.play(TakePortion(1, (10, 10)))
    assert RULES.draw(game.view(0), ["Ann", "Bob"]).splitlines()[:13] == [
        "Round 1 of 6: Ann to choose.",
        "",
        "  portion 1         .    .    .    .    9    3    .    .",
        "  portion 2         8    .    .    .    .    .    8    6",
        "",
        "  variety, prize    3    4    5    6    7    8    9   10",
        "  population        1    2    2    1    1    3    3    1",
        "Ann: population 0, if it ended now 0",
        "  kept              .    .    .    .    .    .    .    .",
        "  disintegrated     .    .    .    .    .    .    .    .",
        "Bob: population 2, if it ended now 12",
        "  kept              .    .    .    .    .    .    .    2",
        "  disintegrated     .    1    .    .    .    .    .    .",
    ]
