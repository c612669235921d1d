from benchmarks.chaos.checks import faults_of
from benchmarks.chaos.run import run
from tests.operating import LEAN, new_game
from tests.servers import Service


def test_a_short_run_with_every_kind_of_fault_loses_nothing():
    outcome = run(faults=10, tables=5, seed=1)
    assert outcome.problems == []
    assert outcome.faults.total() == 10 and len(outcome.faults) == 7
    assert outcome.moves > 100 and outcome.retries["no reply"] and outcome.retries["503"]


def test_the_run_fails_without_persistence():
    assert run(faults=7, tables=3, seed=1, persistence=False).problems


def test_the_checks_notice_a_lost_and_an_extra_move():
    with Service(*LEAN) as service:
        game = new_game(service.url)
        game.play_out()
        last = game.moves.pop()
        assert "moves of people" in " ".join(faults_of(game))
        game.moves += [last, last._replace(receipt={**last.receipt, "version": 999})]
        found = " ".join(faults_of(game))
        assert "lacks the acknowledged moves of versions [999]" in found and "does not verify" in found
