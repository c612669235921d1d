import re

import pytest

from domain import registry
from tests.helpers.games import BUILT_IN

pytest.importorskip("pyspiel", reason="The yardstick needs the extra turnbook[bench].")
from benchmarks import yardstick


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_openspiels_search_sees_only_its_seats_view(ruleset):
    rules = registry.find(ruleset)
    state = yardstick.Game(rules, "key").new_initial_state()
    view = rules.view(state.position, state.current_player())
    twin = yardstick.State(state.game, rules.guess(view, yardstick.Shuffle(1)))
    assert twin.position != state.position
    assert len({yardstick.search(each, view, 12, yardstick.Random(0)) for each in (state, twin)}) == 1


def test_a_match_gives_a_row_with_its_wins_and_times(capsys):
    yardstick.main(["shamazantha", "--bots", "greedy", "--times", "1", "--games", "2"])
    assert re.search(r"`greedy` \| [\d.]+ ms \| [\d.]+x \| \d+ \| [\d.]+ of 2 \|", capsys.readouterr().out)
