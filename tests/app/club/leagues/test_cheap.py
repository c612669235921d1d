"""A league's heavy work is left to a worker, and a player's list of leagues has pages."""

import pytest

from app.club.accounts import personal_data
from app.club.leagues import members, organising, schedule
from app.club.leagues.league import load
from app.games.store.listings import Listed
from app.platform.idempotency import Attempt
from domain import registry
from domain.table.setup import Settings
from tests.helpers.seasons import Season


@pytest.fixture
def replans(monkeypatch):
    seen, replan = [], schedule.replan
    monkeypatch.setattr(schedule, "replan", lambda *given: seen.append(1) or replan(*given))
    return seen


@pytest.mark.parametrize("size", [2, 3])
def test_a_worker_plans_a_large_league_again_once_for_several_withdrawals(club, replans, size):
    season = Season(club, "ABCDEFGHIJKLMN", size=size, count=2)
    for player in season.people[:2]:
        season.withdraw(player)
    planned = season.shown().rounds[1]
    everyone = [*planned.byes, *(number for table in planned.tables for number in table.players)]
    assert sorted(everyone) == list(range(2, 14)) and not replans
    club.work()
    assert len(replans) == 1 and [len(table.players) for table in season.tables(2)] == [size] * (12 // size)


def test_a_round_that_begins_before_the_worker_came_is_planned_first(club):
    season = Season(club, "ABCDEFGHIJKLM", size=3, count=2)
    season.withdraw(season.people[0])
    organising.begin_round(club.service, season.id, season.organiser, 2)
    assert [len(table.players) for table in season.tables(2)] == [3] * 4


def test_a_stranger_in_many_leagues_gets_pages_and_leaves_without_planning_any(club, replans):
    organiser, stranger, *others = club.register("Organiser", "Stranger", "A", "B")
    terms = registry.find("shamazantha"), [each.id for each in (stranger, *others)], 2, 3, Settings()
    made = []
    for number in range(5):
        club.clock.time += number % 2
        made.append(organising.create(club.service, organiser, "Cup", *terms, Attempt()).id)
    found, after = [], None
    for size in (2, 2, 1):
        page, cursor = members.page_of(club.service, stranger.id, 2, after)
        assert len(page) == size
        found += page
        after = cursor and Listed(int(cursor.split(".")[0]), cursor.split(".")[1])
    assert cursor is None and found == members.leagues_of(club.service, stranger.id)
    personal_data.forget(club.service, stranger.id)
    assert not replans and all(load(club.service, each).entrants[0].withdrawn for each in made)
    club.work()
    for league in (load(club.service, each) for each in made):
        assert not league.uneven and league.begun < 3
        assert not any(0 in table.players for each in league.rounds for table in each.tables)
