import pytest

from domain.renature.messages import AreaScored, BuyBack, BuyTurn, EndTurn, PlantPlaced, TokenTaken
from domain.renature.score import majority
from tests.helpers.domain.playing import only
from tests.helpers.domain.renature.valley import Valley, lay, plant


def test_example_1_a_first_enclosure():
    game = Valley("owl-frog", "snail-frog")
    game.turn("owl-frog", (0, 2), (1, 2), "bush", (0, 1))
    assert game.points == [5, 3]
    assert game.refuses(lay("frog-snail", (1, 0), (1, 1))) == ("animals_differ", "R6")
    events = game.turn("snail-frog", (1, 0), (1, 1), "turf", (0, 0))
    assert only(AreaScored, events) == [AreaScored("A", True, (2, 1), 0, (2, 1))]
    assert game.area("A").taken_by == 1
    assert game.points == [7, 5]


@pytest.mark.parametrize(
    ("token", "players", "neutral", "points"),
    [
        ((8, 4), (5, 3, 1, 0), 0, (8, 4, 0, 0)),
        ((8, 4), (3, 1, 0, 0), 5, (4, 0, 0, 0)),
        ((13, 6), (4, 4, 2, 1), 0, (0, 0, 13, 6)),
        ((7, 3), (4, 1, 0, 0), 4, (0, 10, 0, 0)),
        ((6, 3), (5, 2, 2, 0), 0, (9, 0, 0, 0)),
        ((5, 2), (3, 0, 0, 0), 1, (5, 0, 0, 0)),
        ((4, 2), (2, 2, 0, 0), 0, (0, 0, 0, 0)),
    ],
)
def test_example_2_majorities(token, players, neutral, points):
    assert majority((*players, neutral), *token) == points


EXAMPLE_3 = [
    (("owl-frog", (0, 12), (1, 12), "turf", (0, 13)), [1], [5, 3]),
    (("frog-bat", (2, 12), (3, 12), "pine", (2, 13)), [1], [5, 4]),
    (("snail-bat", (3, 10), (3, 11), "turf", (4, 11)), [1], [6, 4]),
    (("snail-badger", (4, 10), (5, 10)), [], [6, 4]),
    (("badger-turtle", (5, 11), (5, 12), "bush", (4, 12)), [2], [8, 4]),
    (("turtle-butterfly", (5, 13), (5, 14), "turf", (4, 13)), [2], [8, 6]),
    (("squirrel-owl", (3, 14), (4, 14), "neutral oak", (3, 13)), [5], [13, 6]),
    (("hedgehog-squirrel", (1, 14), (2, 14), "turf", (0, 14)), [2], [20, 8]),
]


def example_3(turns=8):
    game = Valley(
        "owl-frog snail-bat badger-turtle squirrel-owl owl-bat bat-turtle",
        "frog-bat snail-badger turtle-butterfly hedgehog-squirrel",
    )
    for turn, planting, points in EXAMPLE_3[:turns]:
        events = game.turn(*turn)
        assert [placed.points for placed in only(PlantPlaced, events)] == planting
        assert game.points == points
    return game, events


def test_example_3_an_isolated_space_encloses_two_areas():
    _, last = example_3()
    assert only(AreaScored, last) == [
        AreaScored("E", True, (1, 1), 0, (0, 0)),
        AreaScored("I", True, (3, 4), 4, (7, 0)),
    ]
    assert only(TokenTaken, last) == [TokenTaken(1, "E", 2), TokenTaken(1, "I", 3)]


def example_4():
    game, _ = example_3()
    game.play(BuyBack((3, 13)))
    assert game.clouds == [2, 6]
    game.play(lay("owl-bat", (6, 14), (7, 14)), plant("neutral oak", (6, 13)))
    assert (game.points, game.clouds) == ([21, 8], [3, 6])
    game.play(BuyTurn(), lay("bat-turtle", (8, 14), (9, 14)), plant("bush", (8, 13)), EndTurn())
    return game


def test_example_4_clouds():
    assert example_3(turns=7)[0].refuses(BuyBack((3, 13))) == ("supply_full", "R22")
    game = example_4()
    assert (game.points, game.clouds) == ([22, 8], [0, 6])


def test_example_5_final_scoring():
    game = example_4()
    assert only(AreaScored, game.discard_to_the_end()) == [
        AreaScored("K", False, (0, 0), 4, (0, 0)),
        AreaScored("M", False, (2, 0), 0, (19, 0)),
    ]
    assert game.totals() == [7, -20]
    assert game.itemised(0) == {"start": 4, "planting": 11, "area": 7, "open_area": 19, "unplanted": -34}
    assert game.itemised(1) == {"start": 3, "planting": 5, "clouds": 6, "token": 5, "unplanted": -39}
    assert game.rules.features(game.state, 0) == ["cloud:another_turn", "cloud:buy_back"]
    assert game.rules.features(game.state, 1) == []


def test_example_6_a_tie_goes_to_the_most_tokens():
    game = Valley("owl-frog", "snail-frog")
    game.turn("owl-frog", (0, 2), (1, 2))
    game.turn("snail-frog", (1, 0), (1, 1))
    game.discard_to_the_end()
    assert game.totals() == [-34, -34]
    assert game.winners() == [1]
