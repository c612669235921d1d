from benchmarks.chaos.run import run


def test_a_short_run_with_every_kind_of_fault_loses_nothing():
    outcome = run(faults=15, tables=5, seed=1)
    assert outcome.problems == []
    assert outcome.faults.total() == len(outcome.faults) == 15
    assert outcome.moves > 50 and outcome.retries["no reply"] and outcome.retries["503"]


def test_the_run_fails_without_persistence():
    assert run(faults=7, tables=3, seed=1, persistence=False).problems
