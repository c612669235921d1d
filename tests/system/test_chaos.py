from app.platform.store import keys
from app.platform.store.connection import connect
from benchmarks.chaos.checks import faults_of, faults_of_store
from benchmarks.chaos.run import run
from tests.helpers.operating import LEAN, new_game
from tests.helpers.servers import Service


def test_a_short_run_with_every_kind_of_fault_loses_nothing():
    outcome = run(faults=15, tables=5, seed=1)
    assert outcome.problems == []
    assert outcome.faults.total() == len(outcome.faults) == 15
    assert outcome.moves > 50 and outcome.retries["no reply"] and outcome.retries["503"]


def test_the_run_fails_without_persistence():
    assert run(faults=7, tables=3, seed=1, persistence=False).problems


def test_the_checks_notice_a_wrong_count_a_lost_move_and_an_extra_one():
    with Service(*LEAN) as service:
        game = new_game(service.url)
        game.play_out()
        assert faults_of_store(service.redis_url, [game]) == []
        redis = connect(service.redis_url)
        redis.hset(redis.keys(keys.projection("*", "tally", "*"))[0], "counted twice", 1)
        [difference] = faults_of_store(service.redis_url, [game])
        assert "differs from a rebuild" in difference

        last = game.moves.pop()
        assert "moves of people" in " ".join(faults_of(game))
        game.moves += [last, last._replace(receipt={**last.receipt, "version": 999})]
        found = " ".join(faults_of(game))
        assert "lacks the acknowledged moves of versions [999]" in found and "does not verify" in found
