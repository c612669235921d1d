"""A league on a real Redis, with its jobs run by hand."""

import io
import json
import zipfile
from pathlib import Path

import msgspec
import pytest

from app.club.accounts import personal_data
from app.club.leagues import rounds
from app.games.commands import tables
from app.platform.errors import Refused
from app.platform.store import keys
from app.platform.store.backup import snapshot
from domain.shuffle import digest
from domain.table import messages as m
from domain.table.setup import Clock
from domain.table.state import DAY, OVERDUE_AFTER, TABLE_EXPIRES_AFTER
from replays.log.files import Unreadable
from replays.proof.league_archive import Manifest, packed
from rig.servers import RedisServer
from tests.helpers.club import Club
from tests.helpers.seasons import Season, verified


@pytest.mark.parametrize("one_is_here", [True, False])
def test_a_round_without_a_clock_does_not_wait_for_ever(club, one_is_here):
    season = Season(club, ["Ada", "Bo"], count=2)
    club.work()
    game = season.tables(1)[0].game
    club.clock.time += OVERDUE_AFTER
    rounds.advance(club.service, season.id)
    assert club.table(game).present == (0, 1)
    if one_is_here:
        with pytest.raises(Refused, match="part of a league"):
            club.act(game, 1, m.CallOff())
        club.act(game, 1, m.ReplaceWithBot(0))
    else:
        club.clock.time += OVERDUE_AFTER
        rounds.advance(club.service, season.id)
    assert club.table(game).bot_to_act
    club.finish(game)
    club.work()
    assert season.shown().round == 2


def rezipped(data, edit):
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        files = {name: old.read(name) for name in old.namelist()}
    edit(files)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in files.items():
            new.writestr(name, content)
    return buffer.getvalue()


def test_a_round_begins_when_the_one_before_is_over(club):
    season = Season(club, "ABCDE", count=5)
    first, other = season.tables(1)
    assert (first.status, season.tables(2)[0].status) == ("playing", "planned")
    assert club.service.games.load(first.game).players == [season.people[n].id for n in first.players]
    club.act(first.game, first.players.index(max(first.players)), m.Resign())
    club.work()
    assert season.shown().round == 1 and other.status == "playing"
    assert season.finish().points() == {"A": 4.5, "B": 3.5, "C": 2.5, "D": 1.5, "E": 0.5}


def test_the_standings_follow_rulings_and_a_rebuild(club):
    season = Season(club, "AB", count=2)
    [game] = [table.game for table in season.tables(1)]
    winners = club.table(club.finish(game)).result.winners
    club.work()
    seat = 1 - winners[0]
    loser = "AB"[season.tables(1)[0].players[seat]]
    club.act(game, m.REFEREE, m.AdjustScore(seat, 500, "Miscounted."))
    club.work()
    assert season.points()[loser] == 1
    club.act(game, m.REFEREE, m.Rewind(club.table(game).started, "Again."))
    club.work()
    assert (season.tables(1)[0].status, season.points()) == ("playing", {"A": 0, "B": 0})
    season.finish_round()
    assert season.shown().status == "running"
    club.act(game, m.REFEREE, m.VoidGame("Collusion."))
    club.work()
    before = season.shown()
    assert (before.status, season.tables(1)[0].status, season.points()) == (
        "finished",
        "void",
        {"A": 1, "B": 0},
    )
    club.redis.delete(*club.redis.keys("tb:{stats}:*"))
    assert season.shown() == before


def test_a_withdrawal_leaves_started_games_and_plans_the_rest_again(club):
    season = Season(club, "ABCDEF", size=3)
    started = season.tables(1)
    season.withdraw(season.people[0])
    assert season.tables(1) == started
    assert [sorted(len(table.players) for table in season.tables(n)) for n in (2, 3)] == [[2, 3]] * 2
    *_, last = season.finish().shown().standings
    assert (last.name, last.withdrawn, last.points, last.games) == ("A", True, 1, 1)


def test_a_substitute_steps_into_the_schedule_and_into_a_table_that_waits(club):
    season, [late] = Season(club, "ABCD", rated=True, referee=False), club.register("Late")
    before = [[table.players for table in each.tables] for each in season.shown().rounds]
    [old] = [table for table in season.tables(1) if 0 in table.players]
    assert old.status == "waiting"
    season.withdraw(season.people[0], late)
    season.withdraw(season.people[0], late)
    after = [[tuple(n % 4 for n in table.players) for table in each.tables] for each in season.shown().rounds]
    [new] = [table for table in season.tables(1) if 4 in table.players]
    assert after == before and club.table(old.game).result.ending == "cancelled"
    assert late.id in club.service.games.load(new.game).private.invited
    with pytest.raises(Refused, match="new to the league"):
        season.withdraw(season.people[1], late)


def test_when_too_few_are_left_the_last_has_a_bye_and_the_league_ends(club):
    season = Season(club, "AB", rated=True, referee=False)
    season.withdraw(season.people[0])
    assert (season.shown().status, season.points()) == ("finished", {"B": 0.5, "A": 0})
    assert verified(season.archive()).sound


def test_whoever_does_not_come_or_withholds_a_share_loses_by_walkover(club):
    season = Season(club, "AB", count=2, sealed_deal=True, clock=Clock(86_400, 0, "forfeit", 0))
    ada, bo = season.people
    game = season.tables(1)[0].game
    tables.join(club.service, game, ada, None, "", commitment=digest("share", "a"))
    with pytest.raises(Refused, match="league"):
        tables.cancel(club.service, game, bo)
    club.act(game, m.CLOCK, m.TimeOut(), after=TABLE_EXPIRES_AFTER)
    club.work()
    [table] = season.tables(2)
    for person in (ada, bo):
        tables.join(club.service, table.game, person, None, "", commitment=digest("share", person.name))
    club.act(table.game, table.players.index(0), m.RevealShare("A"))
    club.act(table.game, m.CLOCK, m.TimeOut(), after=TABLE_EXPIRES_AFTER + DAY)
    club.work()
    assert (season.points(), season.tables(2)[0].status) == ({"A": 2, "B": 0}, "walkover")
    assert verified(season.archive()).sound


def test_a_bot_that_makes_most_of_a_players_moves_earns_them_nothing(club):
    season = Season(club, "AB", count=1, clock=Clock(60, 0, "bot_seat", 0))
    [table] = season.tables(1)
    away = club.table(table.game).seat
    club.act(table.game, m.CLOCK, m.TimeOut(), after=DAY)
    club.finish(table.game)
    club.act(table.game, m.REFEREE, m.AdjustScore(away, 5000, "So that the bot has won."))
    club.work()
    first, last = season.shown().standings
    assert (first.points, last.number, last.points, last.forfeits) == (1, table.players[away], 0, 1)
    assert season.tables(1)[0].points[away] == 0 and verified(season.archive()).sound


def test_a_league_stored_by_release_1_1_0_keeps_its_scoring(club):
    season = Season(club, "AB", count=2)
    [key] = club.redis.keys("*}:league:*")
    stored = json.loads(club.redis.get(key))
    del stored["scoring_version"]
    club.redis.set(key, json.dumps(stored))
    shown, found = season.finish().shown(), verified(season.archive())
    assert [each.forfeits for each in shown.standings] == [None, None] and len(shown.tiebreaks) == 4
    assert found.sound and found.manifest.turnbook_league == 1


def test_an_archive_written_by_release_1_1_0_verifies_under_its_own_scoring():
    found = verified((Path(__file__).parents[3] / "fixtures/leagues/walkover-1.1.0.zip").read_bytes())
    # A never sat down for the first game, which today's scoring would rank second.
    assert found.sound and [(each.number, each.points) for each in found.standings] == [(0, 1), (1, 1)]


def test_a_crash_while_tables_are_made_doubles_and_loses_none(club, monkeypatch):
    season, join, calls = Season(club, "ABCDEF", count=2), tables.join, []

    def dying(*arguments):
        calls.append(join(*arguments))
        if len(calls) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(tables, "join", dying)
    with pytest.raises(KeyboardInterrupt):
        season.finish_round()
    # Even with the task lost, the hourly look finishes the work.
    club.service.store.outbox.finish(club.owed())
    [watch] = [
        t
        for t, _ in club.service.store.outbox.claim(keys.partition(season.id), "projections", 2**45, 99)
        if t.kind == "league"
    ]
    assert rounds.job(club.service, watch) > club.clock.now()
    assert [table.status for table in season.tables(2)] == ["playing"] * 3
    assert len(set(club.service.store.logs.games())) == 6
    season.finish()
    assert rounds.job(club.service, watch) is None


def test_a_forgotten_player_or_organiser_leaves_no_name_and_the_league_goes_on(club):
    season = Season(club, ["Adalberta", "B", "C", "D"])
    for gone in (season.people[0], season.organiser):
        personal_data.forget(club.service, gone.id)
    club.work()
    shown = season.finish().shown()
    assert (shown.organiser_name, shown.standings[-1].player, shown.round) == ("Forgotten player", None, 3)
    with zipfile.ZipFile(io.BytesIO(season.archive())) as files:
        assert not any(b"Adalberta" in files.read(name) for name in files.namelist())
    assert verified(season.archive()).sound and not club.redis.keys(f"*leagues:{season.people[0].id}")


def test_a_league_goes_on_from_a_backup(club):
    season = Season(club, "ABCD")
    season.finish_round()
    before = season.shown()
    with RedisServer() as other:
        season.club = Club(other.url)
        season.service = season.club.service
        snapshot.copy_in(season.club.redis, snapshot.copy_out(club.redis))
        assert season.shown() == before
        assert season.finish().points() == {"A": 3, "B": 2, "C": 1, "D": 0}


def test_an_archive_in_mid_season_holds_no_running_game_and_gives_the_same_standings(club):
    season = Season(club, "ABCDE", size=3)
    season.finish_round()
    found = verified(rezipped(season.archive(), lambda f: f.update({f"cup/{n}": f.pop(n) for n in list(f)})))
    assert found.sound and set(found.logs) == {table.game for table in season.tables(1)}
    assert [(s.rank, s.number, s.points) for s in found.standings] == [
        (s.rank, s.number, s.points) for s in season.shown().standings
    ]


def test_a_changed_archive_is_caught_even_when_the_operator_signs_it(club):
    season = Season(club, "ABCD", count=2).finish()
    data, (one, other) = season.archive(), (f"logs/{table.game}.jsonl" for table in season.tables(1))

    def fault(edit):
        return " ".join(verified(rezipped(data, edit)).faults)

    def signed_again(edit, **more_logs):
        with zipfile.ZipFile(io.BytesIO(data)) as files:
            manifest = json.loads(files.read("league.json"))
            logs = {game: files.read(f"logs/{game}.jsonl") for game in manifest["hashes"]}
        edit(manifest)
        return verified(packed(msgspec.convert(manifest, Manifest), logs | more_logs, club.service.signer))

    assert "not as the server signed" in fault(
        lambda f: f.update({"league.json": f["league.json"].replace(b'"A"', b'"Z"')})
    )
    assert "is missing" in fault(lambda f: f.pop(one))
    assert "another log" in fault(lambda f: f.update({one: f[other]}))
    assert "was changed" in fault(lambda f: f.update({one: f[one].replace(b'"resigned"', b'"played"')}))
    assert "not the one given" in verified(data, "0" * 64).faults[0]
    assert (
        "do not follow from the logs" in signed_again(lambda d: d["standings"][-1].update(points=9)).faults[0]
    )
    assert "league's terms" in signed_again(lambda d: d["settings"].update(signed_moves=True)).faults[0]
    with pytest.raises(Unreadable, match="one game twice"):
        signed_again(lambda d: d["rounds"].append(d["rounds"][0]))
    with pytest.raises(Unreadable, match="not listed"):
        signed_again(lambda d: d["rounds"][0]["byes"].append(7))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda files: files.pop("league.json"), "a zip archive, not JSON text"),
        (lambda files: files.update({"league.json": b"[" * 9999}), "cannot be read"),
        (lambda files: files.update({"league.json": b" " * 2**21}), "larger than the limit"),
        (None, "damaged or cut off"),
    ],
)
def test_a_file_that_is_no_archive_is_refused_with_the_cause(club, edit, cause):
    data = Season(club, "AB").archive()
    with pytest.raises(Unreadable, match=cause):
        verified(rezipped(data, edit) if edit else data[:-30])
