import pytest

from domain import registry
from domain.messages import RuleBroken
from tests.helpers.domain.conformance import Conformance, random_game
from tests.helpers.tiny.game import Tiny, TinyV2


class TestTiny(Conformance):
    rules = Tiny()


class TestTinyV2(Conformance):
    rules = TinyV2()


def test_the_second_version_decides_most_games_differently():
    def differs(seed):
        steps = random_game(Tiny(), 2, seed)
        return any(TinyV2().decide(state, seat, wish) != events for state, seat, wish, events, _ in steps)

    assert sum(map(differs, range(20))) > 10


def test_new_games_get_the_newest_version_and_old_ones_keep_theirs(monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [])
    registry.register(TinyV2())
    registry.register(Tiny())
    assert type(registry.find("tiny")) is TinyV2
    assert type(registry.find("tiny", 1)) is Tiny
    with pytest.raises(RuleBroken, match="no version 3 of tiny; it has 1 and 2"):
        registry.find("tiny", 3)
