"""Games and leagues go on while a player is suspended, and wait while one is on vacation."""

from functools import partial

import pytest

from app.club.moderation import moderation, suspensions
from app.games.commands import absences, deadlines, tables, vacations
from app.platform.idempotency import Attempt
from app.platform.store import keys
from app.platform.store.outbox import task_named
from domain.shuffle import digest
from domain.table import messages as m
from domain.table.setup import Clock
from domain.table.state import DAY
from replays.log.chain import new_chain
from replays.proof.verify import verify
from tests.helpers.seasons import Season, verified

TWO_DAYS = Clock(2 * 86_400, 0, "forfeit", 10)


def suspend(club, player, reason="Abuse."):
    suspensions.set_suspended(club.service, player.id, reason)


def go_away(club, player, days, key=""):
    player = club.service.store.players.find(player.id)
    return vacations.take(club.service, player, days, {}, Attempt(key, key))


def run_owed(club, owner, kind="check_seats"):
    names = club.redis.zrange(keys.outbox(keys.partition(owner), "projections"), 0, -1)
    tasks = [task_named("projections", name.decode()) for name in names]
    tasks = [task for task in tasks if (task.kind, task.owner) == (kind, owner)]
    club.service.store.outbox.finish([task for task in tasks if club.run(task)])


def test_a_vacation_covers_a_leagues_next_round(club):
    season = Season(club, "AB", count=2, clock=TWO_DAYS)
    away = season.people[season.tables(2)[0].players[0]]
    until = go_away(club, away, 7).away_until
    club.clock.time += DAY
    season.finish_round()
    game = season.tables(2)[0].game
    for _ in range(2):
        absences.check_seats(club.service, game)
    table = club.table(game)
    assert [chair.vacation_days for chair in table.chairs] == [4, 10]
    assert until + 2 * DAY <= table.due < until + 3 * DAY
    assert verified(season.finish().archive()).sound


@pytest.mark.parametrize(("bank", "spent"), [(0, 0), (3, 3), (10, 7)])
def test_a_game_that_starts_in_a_vacation_spends_what_its_bank_has(club, bank, spent):
    ada, bo = club.register("Ada", "Bo")
    go_away(club, ada, 7)
    game = club.start(ada, bo, clock=Clock(60, 0, "forfeit", bank))
    run_owed(club, game)
    assert club.table(game).due == club.clock.time + spent * DAY + 60_000


def test_a_substitute_brings_their_vacation(club):
    ada, bo, cy = club.register("Ada", "Bo", "Cy")
    game = club.start(ada, bo, clock=TWO_DAYS)
    run_owed(club, game)
    until = go_away(club, cy, 4).away_until
    club.act(game, m.REFEREE, m.OpenSeat(0, "Gone."))
    tables.join(club.service, game, cy, club.service.games.load(game).private.invite, "")
    run_owed(club, game)
    assert club.table(game).chairs[0].away_until >= until


def test_a_sealed_deal_waits_for_the_share_of_someone_on_vacation(club):
    season = Season(club, "AB", count=1, sealed_deal=True, clock=TWO_DAYS)
    game = season.tables(1)[0].game
    for person in season.people:
        tables.join(club.service, game, person, None, "", commitment=digest("share", person.name))
    run_owed(club, game)
    until = go_away(club, season.people[0], 7).away_until
    assert club.table(game).due == until + 2 * DAY


def test_a_deadline_does_not_overtake_the_job_that_covers_a_vacation(club):
    ada, bo = club.register("Ada", "Bo")
    go_away(club, ada, 7)
    game = club.start(ada, bo, clock=TWO_DAYS)
    club.clock.time = due = club.table(game).due
    club.service.store.uptime.beat(due, 0, 0)
    assert deadlines.meet_deadline(club.service, game, due) is None
    assert (club.table(game).status, club.table(game).due) == ("playing", due + 5 * DAY)


def test_a_vacation_is_added_to_once_for_each_request_and_can_end_early(club):
    ada, bo = club.register("Ada", "Bo")
    ends = [go_away(club, ada, 2, key).away_until - club.clock.time for key in ("a", "a", "b")]
    assert ends == [2 * DAY, 2 * DAY, 4 * DAY]
    vacations.end(club.service, ada)
    game = club.start(ada, bo, clock=TWO_DAYS)
    run_owed(club, game)
    assert club.table(game).chairs[0].vacation_days == 10


def test_a_bot_plays_for_a_suspended_player_until_they_are_reinstated(club):
    ada, bo = club.register("Ada", "Bo")
    game = club.start(ada, bo)
    run_owed(club, game)
    suspend(club, ada)
    assert club.table(game).bot_to_act == "greedy"
    club.move(game)
    club.act(game, m.REFEREE, m.Rewind(club.table(game).started, "Again."))
    run_owed(club, game)
    assert club.table(game).bot_to_act == "greedy"
    suspend(club, ada, "")
    assert (club.table(game).to_act, club.table(game).bot_to_act) == (0, None)
    assert verify(club.export(club.finish(game))).sound


def test_a_worker_finishes_a_suspension_that_broke_off(club, monkeypatch):
    ada, bo = club.register("Ada", "Bo")
    game = club.start(ada, bo)
    with monkeypatch.context() as broken, pytest.raises(TypeError):
        broken.setattr(absences, "cover", None)
        moderation.carry_out(club.service, None, moderation.Order("suspend", "Abuse.", ada.id), Attempt())
    run_owed(club, "operator", "moderate")
    assert club.table(game).bot_to_act == "greedy"


@pytest.mark.parametrize("log_format", [1, 2])
def test_an_older_table_loses_a_suspended_player_unless_its_clock_will_settle_it(
    club, monkeypatch, log_format
):
    monkeypatch.setattr(tables, "new_chain", partial(new_chain, log_format=log_format))
    ada, bo, cy = club.register("Ada", "Bo", "Cy")
    two, three, timed = (
        club.start(ada, bo),
        club.start(ada, bo, cy, ruleset="renature"),
        club.start(ada, bo, clock=TWO_DAYS),
    )
    suspend(club, ada)
    assert (club.table(two).result.winners, club.table(three).chairs[0].bot) == ((1,), "greedy")
    assert club.table(timed).present == (0, 1) and verify(club.export(two)).sound


def test_a_league_gives_walkovers_for_a_suspended_player_and_seats_them_again_afterwards(club):
    season = Season(club, "ABCD")
    ada = season.people[0]
    suspend(club, ada)
    season.finish_round()
    [table] = [each for each in season.tables(2) if 0 in each.players]
    assert (table.status, table.points[table.players.index(0)], sum(table.points)) == ("walkover", 0, 1)
    assert not club.table(table.game).started and season.shown().rounds[1].left_out == (0,)
    suspend(club, ada, "")
    season.finish_round()
    assert [each.status for each in season.tables(3)] == ["playing"] * 2
    [own] = [each for each in season.finish().shown().standings if each.number == 0]
    assert (own.points, own.forfeits, own.withdrawn) == (2, 1, False) and verified(season.archive()).sound


def test_a_sealed_league_table_is_made_again_without_a_suspended_player(club):
    season = Season(club, "ABC", size=3, count=1, sealed_deal=True)
    [old] = season.tables(1)
    for person in season.people:
        tables.join(club.service, old.game, person, None, "", commitment=digest("share", person.name))
    club.act(old.game, old.players.index(1), m.RevealShare("B"))
    suspend(club, season.people[0])
    club.work()
    [new] = season.tables(1)
    assert (sorted(new.players), new.status, club.table(old.game).result.ending) == (
        [1, 2],
        "waiting",
        "cancelled",
    )
    assert [each.forfeits for each in season.shown().standings] == [0, 0, 1] and verified(
        season.archive()
    ).sound
