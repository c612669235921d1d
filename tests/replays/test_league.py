"""A league's points and tie-breaks, on results that are made up here."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from replays.proof.league import Outcome, Pairing, Round, points_of, standings


def played(*places, scores=None, teams=None, winners=None, gave_up=()):
    seats = range(len(places))
    first = tuple(seat for seat in seats if places[seat] == 1)
    scores, teams = scores or (0,) * len(places), teams or tuple(seats)
    return Outcome("played", places, scores, teams, first if winners is None else winners, gave_up)


def ranks(count, games, withdrawn=(), version=2):
    """Each game is its players and its outcome. Gives each player's rank."""
    rounds = [Round((Pairing(str(at), players),), ()) for at, (players, _) in enumerate(games)]
    outcomes = {str(at): outcome for at, (_, outcome) in enumerate(games)}
    found = standings([number in withdrawn for number in range(count)], rounds, outcomes, version)
    return [each.rank for each in sorted(found, key=lambda each: each.number)]


@pytest.mark.parametrize(
    ("outcome", "points"),
    [
        (played(1, 2), "1 0"),
        (played(1, 1), "1/2 1/2"),
        (played(4, 1, 2, 2), "0 1 1/2 1/2"),
        (played(1, 2, 2, gave_up=(1, 2)), "1 0 0"),
        (played(1, 3, 1, 3, teams=(0, 1, 0, 1)), "1 0 1 0"),
        (played(1, 1, teams=(0, 0)), "1 1"),
        (played(1, 2, winners=()), "0 0"),
        (Outcome("walkover", gave_up=(1,)), "1 0 1"),
    ],
)
def test_a_table_gives_the_share_of_opponents_beaten(outcome, points):
    assert points_of(outcome, len(points.split())) == list(map(Fraction, points.split()))


def test_void_and_unfinished_games_count_for_nothing_and_a_bye_for_half():
    rounds = [Round((Pairing("a", (0, 1)),), (2,)), Round((Pairing("b", (0, 2)),), (1,))]
    found = standings([False] * 3, rounds, {"a": Outcome("void"), "b": None}, 2)
    assert [(each.rank, each.number, each.points, each.games) for each in found] == [
        (1, 1, 0.5, 0),
        (1, 2, 0.5, 0),
        (3, 0, 0, 0),
    ]


def test_equal_points_go_to_more_first_places():
    games = [((0, 1, 2), played(1, 2, 3)), ((0, 1, 2), played(3, 2, 1, scores=(0, 99, 1)))]
    assert ranks(3, games) == [2, 3, 1]


def test_then_to_the_results_among_those_still_level():
    win = played(1, 2, scores=(1, 50))
    assert ranks(4, [((0, 1), win), ((2, 0), win), ((1, 3), win), ((2, 3), win)]) == [2, 3, 1, 4]


def test_then_to_the_stronger_opponents():
    games = [((0, 2), played(1, 2)), ((1, 3), played(1, 2, scores=(99, 0))), ((2, 4), played(1, 1))]
    assert ranks(5, games)[:2] == [1, 2]


def test_then_to_the_sum_of_scores_and_whoever_withdrew_comes_last():
    games = [((0, 2), played(1, 2, scores=(5, 1))), ((1, 3), played(1, 2, scores=(6, 1)))]
    assert ranks(4, games) == [2, 1, 3, 3]
    assert ranks(4, games, withdrawn=[1]) == [1, 4, 2, 2]


def test_a_rival_who_never_sat_down_is_behind_but_not_in_a_league_of_release_1_1_0():
    games = [((0, 1), Outcome("walkover", gave_up=(0,))), ((0, 1), played(1, 2))]
    assert (ranks(2, games), ranks(2, games, version=1)) == ([2, 1], [1, 2])


def test_a_walkover_is_a_win_over_whoever_stayed_away():
    rounds = [Round((Pairing("a", (0, 1)),), ())]
    came, absent = standings([False] * 2, rounds, {"a": Outcome("walkover", gave_up=(1,))}, 2)
    assert (came.wins, came.forfeits, absent.wins, absent.forfeits, absent.opponents) == (1, 0, 0, 1, 1)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_no_way_of_staying_away_ends_higher_than_playing_and_coming_last(size):
    chance, count, seats = Random(size), size + 1, range(size)

    def result(order, **more):
        return played(*order, scores=tuple(chance.randint(-9, 9) for _ in seats), **more)

    def any_result():
        order = chance.sample(range(1, size + 1), size)
        last = (order.index(size),)
        return chance.choice([result(order), result(order, gave_up=last), Outcome("walkover", gave_up=last)])

    for _ in range(300):
        season = [
            (tuple(chance.sample(range(count), size)), any_result()) for _ in range(chance.randint(1, 5))
        ]
        table, last = tuple(seats), [size, *range(1, size)]
        honest = ranks(count, [*season, (table, result(last))])[0]
        for away in (
            Outcome("walkover", gave_up=(0,)),
            result(last, gave_up=(0,)),
            replace(result(range(1, size + 1)), left_to_a_bot=(0,)),
        ):
            assert ranks(count, [*season, (table, away)])[0] >= honest
