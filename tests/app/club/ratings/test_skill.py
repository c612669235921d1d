import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.club.ratings.skill import Skill, after_game

skills = st.builds(Skill, st.floats(0, 50), st.floats(1, 25 / 3))
scores = st.lists(st.integers(0, 4), min_size=2, max_size=8)


def places_of(scores):
    return [1 + sum(other > own for other in scores) for own in scores]


def rating(skill):
    return skill.mu - 3 * skill.sigma


@given(st.one_of(st.just(Skill()), skills), scores)
def test_from_equal_ratings_a_better_place_never_gains_less_and_ties_gain_alike(skill, scores):
    places = places_of(scores)
    after = after_game([skill] * len(places), places, range(len(places)))
    for own, own_place in zip(after, places, strict=True):
        for other, other_place in zip(after, places, strict=True):
            if own_place == other_place:
                assert own == other
            elif own_place < other_place:
                assert own.mu > other.mu and rating(own) > rating(other)


@given(st.lists(st.tuples(skills, st.integers(0, 2)), min_size=2, max_size=6), st.randoms())
def test_the_order_of_the_seats_changes_nobodys_rating(table, chance):
    def rated(table):
        before, scores = zip(*table, strict=True)
        return sorted(zip(table, after_game(before, places_of(scores), range(len(table))), strict=True))

    assert rated(table) == rated(chance.sample(table, len(table)))


def test_two_who_share_first_of_five_get_the_mean_of_first_and_second():
    apart, tied = (
        after_game([Skill()] * 5, places, range(5)) for places in ([1, 2, 3, 4, 5], [1, 1, 3, 4, 5])
    )
    assert tied[0].mu == pytest.approx((apart[0].mu + apart[1].mu) / 2)
    assert [each.mu for each in tied[2:]] == pytest.approx([each.mu for each in apart[2:]])


def test_a_draw_moves_the_stronger_down_and_the_weaker_up():
    strong, weak = after_game([Skill(30, 4), Skill(20, 4)], [1, 1], [0, 1])
    assert 20 < weak.mu < strong.mu < 30


def test_a_team_wins_together_but_not_for_a_member_who_gave_up():
    together = after_game([Skill()] * 4, [1, 3, 1, 3], [0, 1, 0, 1])
    assert together[0] == together[2] and together[1] == together[3] and together[0].mu > 25 > together[1].mu
    stayed, _, gave_up, _ = after_game([Skill()] * 4, [1, 2, 4, 2], [0, 1, 0, 1])
    assert (stayed, gave_up) == (together[0], together[1])
