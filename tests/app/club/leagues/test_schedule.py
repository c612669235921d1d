from collections import Counter
from itertools import combinations, groupby
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.club.leagues import schedule


def meetings(rounds, players):
    met = Counter(frozenset(pair) for r in rounds for t in r.tables for pair in combinations(t.players, 2))
    return [met[frozenset(pair)] for pair in combinations(players, 2)]


def spread(counts):
    return max(counts) - min(counts)


def everyone_in(each):
    return sorted([*each.byes, *(number for table in each.tables for number in table.players)])


@pytest.mark.parametrize(("players", "size", "rounds"), [(12, 2, 11), (7, 2, 7), (9, 3, 4), (16, 4, 5)])
def test_where_everyone_can_meet_exactly_once_they_do(players, size, rounds):
    assert set(meetings(schedule.plan(players, size, 2, rounds, "a"), range(players))) == {1}


@pytest.mark.parametrize(("players", "size", "rounds"), [(12, 3, 4), (15, 3, 5), (20, 4, 4), (40, 2, 9)])
def test_nobody_meets_twice_in_a_short_season(players, size, rounds):
    assert max(meetings(schedule.plan(players, size, 2, rounds, "a"), range(players))) == 1


@pytest.mark.parametrize(
    ("players", "size", "least", "sizes"),
    [
        (11, 4, 2, [4, 4, 3]),
        (5, 4, 2, [4]),
        (6, 4, 2, [3, 3]),
        (6, 4, 4, [4]),
        (3, 2, 2, [2]),
        (2, 4, 2, [2]),
        (1, 2, 2, []),
    ],
)
def test_tables_are_one_short_before_anyone_sits_out(players, size, least, sizes):
    assert schedule.table_sizes(players, size, least) == sizes


@settings(max_examples=20)
@given(st.integers(2, 5), st.integers(0, 12), st.integers(1, 8))
def test_everyone_has_a_place_in_each_round_and_seats_and_byes_are_even(size, more, count):
    players = range(size + more)
    rounds = schedule.plan(len(players), size, 2, count, "a")
    assert [everyone_in(each) for each in rounds] == [list(players)] * count
    assert spread([sum(number in each.byes for each in rounds) for number in players]) <= 1
    tables = [table.players for each in rounds for table in each.tables]
    held, common = Counter((n, seat) for t in tables for seat, n in enumerate(t)), min(map(len, tables))
    assert all(spread([held[number, seat] for seat in range(common)]) <= 1 for number in players)


def test_byes_are_even_in_a_large_league_too():
    rounds = schedule.plan(99, 4, 4, 25, "a")
    assert set(Counter(number for each in rounds for number in each.byes).values()) == {1}


def test_a_round_robin_goes_on_without_repeats_after_a_withdrawal():
    season, left = schedule.plan(8, 2, 2, 7, "a"), [0, 1, 2, 4, 5, 6, 7]
    rest = schedule.replan(season[:2], season[2:], left, 2, 2, "a")
    assert [everyone_in(each) for each in rest] == [left] * 5
    assert set(meetings([*season[:2], *rest], left)) == {1}


def assert_no_early_repeat_and_openers_swap(played, rest, players):
    for upto in range(1, len(rest) + 1):
        assert spread(meetings([*played, *rest[:upto]], players)) <= 1
    opened = Counter(table.players for each in (*played, *rest) for table in each.tables)
    assert all(abs(opened[pair] - opened[pair[::-1]]) <= 1 for pair in combinations(players, 2))


@pytest.mark.parametrize("players", range(2, 15))
def test_openers_swap_at_the_next_meeting_and_alternate(players):
    cycle = players - 1 + players % 2
    season = schedule.plan(players, 2, 2, 3 * cycle, "a")
    assert_no_early_repeat_and_openers_swap([], season, range(players))
    assert set(meetings(season[: 2 * cycle], range(players))) == {2}
    for number in range(players):
        seats = [t.players.index(number) for each in season for t in each.tables if number in t.players]
        assert all(abs(upto - 2 * sum(seats[:upto])) <= 1 for upto in range(len(seats) + 1))
        assert max(len(list(run)) for _, run in groupby(seats)) <= 2 - players % 2


@pytest.mark.parametrize("players", [3, 4, 5, 6, 7, 9])
@pytest.mark.parametrize("cycles", [1, 2])
def test_after_withdrawals_no_pair_repeats_before_all_have_met(players, cycles):
    chance, count = Random(players), cycles * (players - 1 + players % 2)
    for first in range(1, count, 2 * cycles - 1):
        season, left = schedule.plan(players, 2, 2, count, "a"), list(range(players))
        for begun in (first, chance.randrange(first, count))[: players - 2]:
            left.remove(chance.choice(left))
            played, rest = season[:begun], schedule.replan(season[:begun], season[begun:], left, 2, 2, "a")
            season = [*played, *rest]
            assert [everyone_in(each) for each in rest] == [left] * (count - begun)
            assert all(each.tables for each in rest) and min(meetings(season, left)) >= cycles
            assert_no_early_repeat_and_openers_swap(played, rest, left)


def test_a_field_that_a_withdrawal_makes_even_has_no_byes_in_a_short_season():
    season = schedule.plan(41, 2, 2, 9, "a")
    assert not any(each.byes for each in schedule.replan(season[:2], season[2:], range(40), 2, 2, "a"))


def test_nobody_sits_out_while_a_late_substitute_catches_up():
    season = schedule.plan(5, 2, 2, 10, "a")
    assert not any(each.byes for each in schedule.replan(season[:5], season[5:], range(6), 2, 2, "a"))


@pytest.mark.parametrize("gone", range(7))
def test_an_odd_field_that_loses_a_player_after_one_round_needs_no_bye_to_avoid_a_repeat(gone):
    season, left = schedule.plan(7, 2, 2, 7, "a"), [number for number in range(7) if number != gone]
    assert not any(each.byes for each in schedule.replan(season[:1], season[1:], left, 2, 2, "a"))
