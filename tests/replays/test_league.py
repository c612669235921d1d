"""A league's points and tie-breaks, on results that are made up here."""

from fractions import Fraction

import pytest

from replays.league import Outcome, Pairing, Round, points_of, standings


def played(*places, scores=None, teams=None, winners=None, gave_up=()):
    seats = range(len(places))
    first = tuple(seat for seat in seats if places[seat] == 1)
    scores, teams = scores or (0,) * len(places), teams or tuple(seats)
    return Outcome("played", places, scores, teams, first if winners is None else winners, gave_up)


def ranks(count, games, withdrawn=()):
    """Each game is its players and its outcome. Gives each player's rank."""
    rounds = [Round((Pairing(str(at), players),), ()) for at, (players, _) in enumerate(games)]
    outcomes = {str(at): outcome for at, (_, outcome) in enumerate(games)}
    found = standings([number in withdrawn for number in range(count)], rounds, outcomes)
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
    found = standings([False] * 3, rounds, {"a": Outcome("void"), "b": None})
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
