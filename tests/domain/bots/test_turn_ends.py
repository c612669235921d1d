"""Each game says which moves end a turn. Clocks and the analysis go by that."""

import pytest

from domain import registry
from tests.helpers.domain.conformance import random_game


@pytest.mark.parametrize("name", ["dartmoor", "renature"])
def test_a_turn_ends_when_the_seat_or_the_turns_number_changes_and_at_no_other_step(name):
    rules, again = registry.find(name), 0
    for seed in range(3):
        for state, seat, command, *_ in random_game(rules, 3, seed):
            events = rules.decide(state, seat, command)
            after = rules.fold(state, events)
            if (mover := rules.to_act(after)) is not None:
                assert rules.ends_turn(events) == (mover != seat or after.turn != state.turn)
                again += mover == seat and after.turn != state.turn
    assert again
