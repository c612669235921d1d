from collections import Counter

import pytest

from domain.messages import SPECTATOR, Shuffled
from domain.renature.components import ANIMALS, DOMINOES, VALUE, domino_name
from domain.renature.messages import (
    ChangeJoker,
    DiscardDomino,
    DominoDiscarded,
    DominoDrawn,
    EndTurn,
    PlaceDomino,
    SkipPlant,
)
from domain.renature.ruleset import Renature
from tests.helpers.domain.conformance import seen
from tests.helpers.domain.playing import Playing, only
from tests.helpers.domain.renature.valley import Valley, board, lay, plant

POND = board("*....", ".....", "....*", "AAAAA")


@pytest.mark.parametrize(
    ("players", "dominoes", "own", "neutral", "value", "points"),
    [
        (2, 26, [9, 4, 2, 2], [2, 2, 1, 1], 44, [4, 3]),
        (3, 18, [5, 3, 2, 1], [2, 1, 1, 1], 32, [4, 3, 2]),
        (4, 13, [3, 2, 1, 1], [1, 1, 1, 1], 24, [4, 3, 2, 1]),
    ],
)
def test_r1_each_player_count_has_its_set_up(players, dominoes, own, neutral, value, points):
    game = Valley(players=players)
    assert game.points == points
    assert game.view().joker == "butterfly"
    assert len(game.view().spare_dominoes) == 55 - players * dominoes
    for seat, player in enumerate(game.view().players):
        assert (player.hand_size, player.stack_size, player.clouds) == (3, dominoes - 3, 6)
        assert (list(player.own_plants.values()), list(player.neutral_plants.values())) == (own, neutral)
        assert game.itemised(seat)["unplanted"] == -value


def test_r1_the_dominoes_are_every_pair_of_ten_animals_once():
    assert " ".join(ANIMALS) == "butterfly badger bat frog hedgehog owl snail squirrel turtle woodpecker"
    assert len({frozenset(domino) for domino in DOMINOES.values()}) == len(DOMINOES) == 55
    assert VALUE == {"turf": 1, "bush": 2, "pine": 3, "oak": 4}


def test_r2_each_area_gets_a_token_of_its_size_and_three_are_spare():
    view = Playing(Renature(), 2).view()
    marks = Counter("".join(view.rows))
    assert (marks["."] + marks["*"], marks["*"]) == (127, 4)
    sizes = [2, 4, 3, 4, 2, 3, 6, 3, 5, 5, 6, 10, 13, 8, 4, 8, 5, 7]
    assert [marks[area.letter] for area in view.areas] == sizes
    assert [(area.large, area.small) for area in view.areas] == [(size, size // 2) for size in sizes]
    assert len(view.spare_tokens) == 3
    clouds = {left.space: left.clouds for left in view.cloud_spaces}
    assert clouds == {(6, 3): 1, (6, 13): 1, (12, 12): 2, (13, 4): 2}


def test_r3_seats_play_in_order_and_draw_in_the_order_dealt():
    game = Valley(players=3)
    order = only(Shuffled, game.deal)[0].order
    assert [tuple(map(domino_name, hand)) for hand in game.state.hands] == [
        order[first : first + 3] for first in (0, 18, 36)
    ]
    draws = [only(DominoDrawn, game.pass_turn())[0] for _ in range(4)]
    assert [(draw.seat, domino_name(draw.animals)) for draw in draws] == [
        (0, order[3]),
        (1, order[21]),
        (2, order[39]),
        (0, order[4]),
    ]


def test_r4_a_corner_neither_connects_nor_clashes():
    game = Valley("owl-frog", "frog-bat", board=POND)
    game.turn("owl-frog", (0, 0), (0, 1))
    assert game.refuses(lay("frog-bat", (1, 2), (1, 3))) == ("not_connected", "R5")
    # The bat is corner to corner with the frog at (0,1), and the new frog with the owl.
    game.play(lay("frog-bat", (1, 1), (1, 2)))


@pytest.mark.parametrize(
    ("wish", "code", "sentence"),
    [
        (lay("frog-bat", (1, 3), (1, 2)), "not_brook", "(1,3) is in area B"),
        (lay("frog-bat", (1, 2), (2, 2)), "space_taken", "There is a frog on (1,2) already"),
        (lay("frog-bat", (2, 2), (4, 2)), "halves_apart", "(2,2) and (4,2)"),
        (lay("frog-bat", (2, 2), (3, 3)), "halves_apart", "(2,2) and (3,3)"),
        (lay("frog-bat", (2, 2), (2, 2)), "halves_apart", "(2,2) and (2,2)"),
        (lay("frog-bat", (3, 2), (4, 2)), "not_connected", "(3,2) and (4,2)"),
        (lay("frog-bat", (0, 5), (-1, 5)), "off_the_board", "(-1,5) is off it"),
        (lay("frog-bat", (1, 14), (1, 15)), "off_the_board", "(1,15) is off it"),
        (lay("frog-owl", (2, 2), (3, 2)), "not_in_hand", "frog-owl is not in your hand"),
    ],
)
def test_r5_a_domino_covers_two_free_brook_spaces_and_connects(wish, code, sentence):
    game = Valley("owl-frog", "frog-bat")
    game.turn("owl-frog", (0, 2), (1, 2))
    assert game.refuses(wish) == (code, "R5")
    assert sentence in game.refusal(wish).sentence


def test_r5_any_free_start_space_can_be_used_later_and_either_way_round():
    game = Valley("owl-frog owl-owl owl-bat", "snail-bat")
    assert len(game.legal(PlaceDomino)) == 4 * (2 + 1 + 2)  # Four starts; one domino of three is a double.
    game.turn("owl-frog", (0, 2), (1, 2))
    assert {lay("snail-bat", (0, 9), (1, 9)), lay("bat-snail", (0, 9), (1, 9))} <= set(game.legal())


def test_r5_the_halves_can_be_named_in_either_order():
    upright = Valley("owl-frog").play(lay("owl-frog", (0, 2), (1, 2)))
    assert Valley("owl-frog").play(lay("frog-owl", (1, 2), (0, 2))) == upright


def test_r6_every_contact_must_match_and_the_refusal_names_both_animals():
    game = Valley("owl-frog", "owl-bat", board=POND)
    game.turn("owl-frog", (0, 0), (0, 1))
    refusal = game.refusal(lay("owl-bat", (1, 0), (1, 1)))
    assert (
        str(refusal) == "The bat at (1,1) would touch a frog at (0,1), and the joker is the butterfly. (R6)"
    )
    game.play(lay("owl-bat", (1, 0), (2, 0)))


def test_r6_contacts_must_match_on_a_start_space_too():
    game = Valley("owl-frog", "snail-bat", board=board("*.*.", "AAAA"))
    game.turn("owl-frog", (0, 0), (0, 1))
    assert game.refuses(lay("snail-bat", (0, 2), (0, 3))) == ("animals_differ", "R6")


def test_r7_the_joker_matches_whether_it_is_new_or_already_laid():
    game = Valley("owl-butterfly snail-butterfly", "frog-bat", board=POND)
    game.turn("owl-butterfly", (0, 0), (0, 1))
    game.turn("frog-bat", (0, 2), (0, 3))
    game.play(lay("butterfly-snail", (1, 0), (2, 0)))


def test_r7_a_former_joker_is_ordinary_and_old_contacts_stand():
    game = Valley("owl-butterfly snail-bat", "frog-bat", board=POND)
    game.turn("owl-butterfly", (0, 0), (0, 1))
    game.turn("frog-bat", (0, 2), (0, 3))
    beside_the_butterfly = lay("snail-bat", (1, 1), (2, 1))
    assert beside_the_butterfly in game.legal()
    game.play(ChangeJoker("turtle"))
    assert game.refuses(beside_the_butterfly) == ("animals_differ", "R6")
    game.play(lay("bat-snail", (0, 4), (1, 4)))


def test_r8_a_discard_is_always_allowed_face_up_and_plants_nothing():
    game = Valley("owl-frog")
    assert game.legal(PlaceDomino)
    events = game.play(DiscardDomino(("owl", "frog")))
    assert seen(game.rules, events, SPECTATOR) == [DominoDiscarded(0, ("frog", "owl"))]
    assert game.view(SPECTATOR).discarded == (("frog", "owl"),)
    assert game.refuses(plant("turf", (0, 1))) == ("close_the_turn", "R24")


def test_r8_nobody_has_to_buy_a_joker_to_make_a_domino_fit():
    game = Valley("owl-frog", "bat-snail bat-bat snail-snail", board=board("*...", "AAAA"))
    game.turn("owl-frog", (0, 0), (0, 1))
    assert not game.legal(PlaceDomino)
    assert len(game.legal(DiscardDomino)) == 3
    game.play(ChangeJoker("frog"))
    assert game.legal(PlaceDomino)


def test_r9_the_two_ways_round_of_a_double_are_one_move():
    game = Valley("owl-owl owl-frog", board=board("*.", "AA"))
    ways = Counter(domino_name(wish.animals) for wish in game.legal(PlaceDomino))
    assert (ways["owl-owl"], ways["frog-owl"]) == (1, 2)


def test_a_hand_and_its_draws_are_seen_only_by_their_owner():
    game = Valley("owl-frog bat-bat snail-snail badger-owl")
    events = game.play(lay("owl-frog", (0, 2), (1, 2)), SkipPlant(), EndTurn())
    assert only(DominoDrawn, seen(game.rules, events, 0)) == [DominoDrawn(0, ("badger", "owl"))]
    assert game.view(0).players[0].hand == (("bat", "bat"), ("snail", "snail"), ("badger", "owl"))
    assert game.view(0).players[0].stack is None
    for viewer in (1, SPECTATOR):
        assert only(DominoDrawn, seen(game.rules, events, viewer)) == [DominoDrawn(0)]
        assert game.view(viewer).players[0].hand is None
