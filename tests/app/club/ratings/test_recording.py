"""A game counts once, and the live numbers equal a rebuild's, whatever happens to the jobs."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.club.ratings import careers, ratings, recording, rulesets
from app.club.ratings.entries import entry_of
from app.club.ratings.store.figures import Generation
from domain import registry
from domain.table import messages as m
from tests.helpers.club import Club

NAME = "shamazantha"


@pytest.fixture(autouse=True)
def short_steps(monkeypatch):
    """So that a few games take several steps, and a job stops after each."""
    monkeypatch.setattr(ratings, "STEP", 3)
    monkeypatch.setattr(recording, "RATING_SECONDS", 0)


def history(club, player):
    found = careers.history(club.service, player.id, player.id, [NAME], 0, 100).rulesets
    return found[0].history if found else []


def test_the_job_stores_a_summary_and_running_it_again_changes_nothing(club):
    game = club.play(*club.register("Ada", "Bo"))
    (task,) = club.owed()
    club.work()
    once = club.snapshot()
    assert f'"score":{club.table(game).result.scores[0]}' in once["games"][game]
    assert club.run(task) and club.run(task)
    assert club.snapshot() == once
    assert once[f"tally:tables:{NAME}:people:2"]["games"] == "1"


def test_an_adjustment_changes_an_old_result_in_its_old_place(club):
    ada, bo = club.register("Ada", "Bo")
    first = club.play(ada, bo)
    later = [club.beat(bo, ada) for _ in range(7)]
    club.work()
    before, loser = history(club, ada), 1 - club.table(first).result.winners[0]
    club.rule(first, m.AdjustScore(loser, 500, "Miscounted."))
    club.work()
    after = history(club, ada)
    assert [at.game for at in after] == [first, *later]
    assert after[0].place == 1 + loser
    assert all(old.mu != new.mu and old.time == new.time for old, new in zip(before, after, strict=True))
    club.assert_a_rebuild_changes_nothing()


@pytest.mark.parametrize("ruling", [m.VoidGame("Collusion."), m.Rewind(2, "Play on.")])
def test_a_result_that_is_taken_away_leaves_no_trace(club, ruling):
    ada, bo, cy = club.register("Ada", "Bo", "Cy")
    doomed = club.play(ada, cy)
    (its_job,) = club.owed()
    club.service.store.outbox.finish([its_job])
    for _ in range(7):
        club.beat(ada, bo)
    club.work()
    without = club.snapshot()
    while not club.run(its_job):
        pass
    assert len(history(club, ada)) == 8
    club.rule(doomed, ruling)
    club.work()
    after = club.snapshot()
    del after["games"][doomed]
    assert after == without
    club.assert_a_rebuild_changes_nothing()


def test_a_rewound_game_is_rated_where_it_ends_again(club):
    ada, bo = club.register("Ada", "Bo")
    first, second = club.beat(ada, bo), club.beat(ada, bo)
    club.work()
    club.rule(first, m.Rewind(2, "Resigned by mistake."))
    club.act(first, 0, m.Resign())
    club.work()
    assert [(at.game, at.place) for at in history(club, ada)] == [(second, 1), (first, 2)]
    club.assert_a_rebuild_changes_nothing()


def test_a_slow_job_cannot_bring_back_a_result(club, monkeypatch):
    ada, bo = club.register("Ada", "Bo")
    game, commit = club.beat(ada, bo), Generation.commit

    def overtaken_before_its_write(generation, changes):
        monkeypatch.setattr(Generation, "commit", commit)
        club.rule(game, m.Rewind(2, "Play on."))
        club.work()
        return commit(generation, changes)

    monkeypatch.setattr(Generation, "commit", overtaken_before_its_write)
    club.work()
    assert list(club.snapshot()) == ["games"]


def test_a_ruling_that_is_recorded_while_its_game_is_being_rated_is_not_missed(club, monkeypatch):
    ada, bo = club.register("Ada", "Bo")
    game, rate = club.beat(ada, bo), ratings.rate
    live = club.service.store.projections.live()

    def ruled_meanwhile(summary, before):
        club.rule(game, m.VoidGame("Collusion."))
        voided = entry_of(club.service, club.service.games.load(game))
        assert recording.replace_entries(live, {game: (*live.entries([game]), voided)})
        return rate(summary, before)

    monkeypatch.setattr(ratings, "rate", ruled_meanwhile)
    club.work()
    assert list(club.snapshot()) == ["games"]


def test_the_leaderboard_says_when_it_has_not_caught_up(club):
    ada, bo = club.register("Ada", "Bo")
    games = [club.beat(ada, bo) for _ in range(8)]
    club.work()
    club.rule(games[0], m.VoidGame("Collusion."))
    assert not club.run(*club.owed())
    board = rulesets.leaderboard(club.service, NAME, 0, 10)
    assert (board.updating, board.players[0].games) == (True, 8)
    club.work()
    board = rulesets.leaderboard(club.service, NAME, 0, 10)
    assert (board.updating, board.players[0].games) == (False, 7)


class Killed(BaseException):
    pass


def something_happens(club, people, games):
    """A new result, or a ruling on an old one."""
    chance = club.chance
    game = chance.choice(games) if games and chance.random() < 0.5 else None
    table = game and club.table(game)
    if table and table.result is None:
        club.act(game, chance.randrange(2), m.Resign(), after=chance.randrange(2))
    elif table and table.counts and len(table.disputes_by) < 3:
        adjust = m.AdjustScore(chance.randrange(2), 90, "Miscounted.")
        club.rule(game, chance.choice([m.VoidGame("Void."), m.Rewind(table.started, "Again."), adjust]))
    else:
        games.append((club.play if chance.random() < 0.3 else club.beat)(*chance.sample(people, 2)))


@pytest.mark.parametrize("seed", range(4))
def test_jobs_that_are_late_doubled_interleaved_and_killed_equal_a_rebuild(store, monkeypatch, seed):
    club = Club(store.url, seed)
    people, games, chance, depth = club.register(*"ABCDEF"), [], club.chance, []

    def some_job():
        if tasks := club.owed():
            task = chance.choice(tasks)
            try:
                if club.run(task) and chance.random() < 0.7:
                    club.service.store.outbox.finish([task])
            except Killed:
                pass

    def disturbed(method):
        def call(*arguments, **options):
            if len(depth) < 2 and chance.random() < 0.15:
                depth.append(method)
                something_happens(club, people, games)
                some_job()
                depth.pop()
            found = method(*arguments, **options)
            if chance.random() < 0.03:
                raise Killed
            return found

        return call

    with monkeypatch.context() as patch:
        for name in ("entries", "stamp", "marks", "positions", "ratings", "commit"):
            patch.setattr(Generation, name, disturbed(getattr(Generation, name)))
        while len(games) < 30:
            something_happens(club, people, games)
            some_job()
    club.work()
    counted = rulesets.statistics(club.service, registry.find(NAME)).games
    assert counted == sum(club.table(game).counts for game in games)
    club.assert_a_rebuild_changes_nothing()


def test_the_same_jobs_on_several_workers_at_once_count_each_game_once(club, store):
    people = club.register(*"ABCD")
    for _ in range(25):
        club.beat(*club.chance.sample(people, 2))
    tasks = club.owed()

    def run_all(seed):
        worker = Club(store.url, seed)
        for task in worker.chance.sample(tasks, len(tasks)):
            while not worker.run(task):
                pass

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run_all, range(4)))
    assert sum(len(history(club, person)) for person in people) == 50
    club.assert_a_rebuild_changes_nothing()


def test_neither_a_read_nor_the_usual_job_does_more_as_games_pile_up(club):
    ada, bo = club.register("Ada", "Bo")

    def cost():
        club.beat(ada, bo)
        club.redis.config_resetstat()
        club.work()
        rulesets.leaderboard(club.service, NAME, 0, 10)
        rulesets.statistics(club.service, registry.find(NAME))
        careers.statistics(club.service, ada.id, [NAME])
        careers.history(club.service, ada.id, None, [NAME], 0, 2)
        stats = club.redis.info("stats")
        return stats["total_commands_processed"], stats["total_net_output_bytes"]

    first, *_, (commands, read) = [cost() for _ in range(30)][2:]
    assert commands == first[0]
    assert read < first[1] * 1.05
