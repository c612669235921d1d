import statistics
from collections import Counter
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.club.ratings import estimates


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(8, 10, 0.4902, 0.9433), (0, 10, 0, 0.2775), (1, 1, 0.2065, 1)]
)
def test_a_share_has_wilsons_interval(wins, games, low, high):
    assert estimates.share(wins, games) == estimates.Estimate(games, wins / games, low, high)


@pytest.mark.parametrize(("sample", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (121, 1.980)])
def test_a_mean_has_students_interval(sample, t):
    values = [at * at for at in range(sample)]
    found = estimates.mean(sample, sum(values), sum(value**2 for value in values))
    assert found.high - found.value == pytest.approx(t * statistics.stdev(values) / sqrt(sample), rel=0.002)


def test_too_small_a_sample_claims_nothing():
    assert estimates.mean(1, 7, 49) == estimates.Estimate(1, 7, None, None)
    assert estimates.mean(0, 0, 0) == estimates.share(0, 0) == estimates.Estimate(0, None, None, None)
    assert estimates.spread({}) is None


@given(st.lists(st.integers(-10_000, 10_000), min_size=2))
def test_a_spread_agrees_with_the_standard_library(values):
    found = estimates.spread(Counter(values))
    quartiles = [found.lower_quartile, found.median, found.upper_quartile]
    assert quartiles == statistics.quantiles(values, method="inclusive")
    assert found.deviation == pytest.approx(statistics.stdev(values), abs=0.006)
    assert len(found.histogram) <= 20
    assert sum(each.count for each in found.histogram) == len(values)
    for each in found.histogram:
        assert each.count == sum(each.least <= value <= each.most for value in values)
