import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from click.testing import CliRunner

from app.cli import main
from app.club.ratings import rebuilding, rulesets
from app.games import projections
from app.platform.store import keys
from domain.table import messages as m
from rig.servers import RedisServer, Service, wait_until
from tests.helpers.client import Client, play_out, together
from tests.helpers.club import Club
from tests.helpers.topologies import cluster

NAME = "shamazantha"


def season(club, games=30):
    people = club.register(*"ABCD")
    played = [club.beat(*club.chance.sample(people, 2)) for _ in range(games)]
    club.work()
    return people, played


def generations(club):
    return {keys.projection_named(key)[0] for key in club.redis.scan_iter(keys.PROJECTION_PATTERN)}


def test_readers_keep_the_old_numbers_and_games_that_end_meanwhile_are_kept(club):
    (ada, bo, *_), played = season(club)
    running, stages = [club.start(ada, bo) for _ in range(8)], []

    def meanwhile(stage, done, total):
        stages.append(stage)
        if len(stages) <= 3:
            club.act(running.pop(), 0, m.Resign())
            club.rule(played.pop(), m.VoidGame("Collusion."))
            club.beat(bo, ada)
            club.work()
        board = rulesets.leaderboard(club.service, NAME, 0, 10)
        assert sum(each.games for each in board.players) == 2 * (30 + min(len(stages), 3))

    rebuilding.rebuild(club.service, meanwhile)
    assert stages[:3] == ["games", "games", "ratings"]
    assert len(club.snapshot()[f"rated:{NAME}"]) == 33
    club.assert_a_rebuild_changes_nothing()
    assert len(generations(club)) == 1


def test_a_read_that_a_rebuild_pulls_the_keys_from_is_done_again(club):
    season(club, 3)
    tries = []

    def reading(generation):
        if not tries:
            rebuilding.rebuild(club.service)
        tries.append(generation.board(NAME, 0, 10)[1])
        return tries[-1]

    assert club.service.store.projections.read(reading) > 0
    assert tries[0] == 0


def test_everything_comes_back_after_all_derived_keys_were_deleted(club):
    (ada, bo, *_), _ = season(club, 5)
    waiting, bots = club.start(ada, bo), club.start("bot:random", "bot:greedy")
    listings, before = club.service.store.listings, club.snapshot()
    listed = sorted(listings.everything())
    derived = [key for key in club.redis.scan_iter() if b":log:" not in key and b":player:" not in key]
    club.redis.delete(*derived)
    assert club.snapshot() == {}
    assert rebuilding.rebuild(club.service) == (7, 5, 5, 0, {})
    assert club.snapshot() == before
    assert sorted(listings.everything()) == listed and waiting in repr(listed)
    assert club.service.store.outbox.is_owed(projections.bot_turn(club.service.games.load(bots)))


def test_wrong_numbers_are_put_right(club):
    season(club, 5)
    before, live = club.snapshot(), club.service.store.projections.live()
    club.redis.hset(live.key("tally", f"tables:{NAME}:people:2"), "games", 99)
    assert club.snapshot() != before
    rebuilding.rebuild(club.service)
    assert club.snapshot() == before


def test_the_command_skips_and_names_a_damaged_game(club, store):
    _, played = season(club, 4)
    sound = CliRunner().invoke(main, ["rebuild", "--redis-url", store.url])
    assert (sound.exit_code, sound.stdout) == (0, "Rebuilt from 4 games: 4 in the statistics, 4 rated.\n")
    assert "4/4" in sound.stderr
    club.redis.xadd(keys.log(played[1]), {"record": "{broken"}, "4-0")
    result = CliRunner().invoke(main, ["rebuild", "--redis-url", store.url])
    assert (result.exit_code, result.stdout) == (1, "Rebuilt from 3 games: 3 in the statistics, 3 rated.\n")
    assert f"Skipped game {played[1]}, which is damaged" in result.stderr
    assert set(club.snapshot()["games"]) == set(played) - {played[1]}


def test_the_older_of_two_rebuilds_gives_way(club):
    season(club)
    before = club.snapshot()
    with pytest.raises(rebuilding.Superseded):
        rebuilding.rebuild(club.service, lambda *progress: rebuilding.rebuild(club.service))
    assert club.snapshot() == before and len(generations(club)) == 1


def test_what_a_killed_rebuild_left_does_no_harm_and_is_cleared_by_the_next(club):
    (ada, bo, *_), _ = season(club, 3)
    club.service.store.projections.begin()
    club.beat(ada, bo)
    club.work()
    assert (len(club.snapshot()["games"]), len(generations(club))) == (4, 2)
    club.assert_a_rebuild_changes_nothing()
    assert len(generations(club)) == 1


def test_it_all_works_on_a_cluster():
    with cluster() as (url, _):
        club = Club(url)
        _, played = season(club)
        club.rule(played[0], m.VoidGame("Collusion."))
        club.work()
        club.assert_a_rebuild_changes_nothing()
        assert sum(each.games for each in rulesets.leaderboard(club.service, NAME, 0, 10).players) == 58
        assert len(generations(club)) == 1


def test_killed_workers_and_rebuilds_during_play_lose_no_game(tmp_path):
    (offset := tmp_path / "offset").write_text("0")
    with (
        RedisServer() as store,
        Service(redis_url=store.url, environment={"TURNBOOK_CLOCK_FILE": str(offset)}) as server,
    ):
        club, nobody = Club(store.url), Client(server.url)
        ada, bo = nobody.register("Ada"), nobody.register("Bo")

        def play():
            play_out(ada.create(), [ada])
            for number in range(40):
                (ada, bo)[number % 3 == 0].send(together([ada, bo]), {"type": "resign"})

        def workers():
            return [pid for pid, command in server.processes().items() if "projections" in command]

        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(play)
            while not playing.done():
                rebuilding.rebuild(club.service)
            playing.result()
            playing = pool.submit(play)
            wait_until(lambda: len(club.snapshot().get("games", ())) > 45, "jobs to be under way")
            for pid in wait_until(workers, "a worker"):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            playing.result()

        def caught_up():
            # A second a look, so that a lost job's lease runs out soon.
            (next_offset := tmp_path / "next").write_text(str(int(offset.read_text()) + 1))
            next_offset.replace(offset)
            return not club.owed()

        wait_until(caught_up, "the jobs")
        assert nobody.get(f"/v1/players/{ada.id}/statistics")["games"] == 82
        club.assert_a_rebuild_changes_nothing()
