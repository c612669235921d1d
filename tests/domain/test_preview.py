"""A preview tells what a seat's own moves bring about, and nothing that is hidden."""

import pytest

from domain.messages import RuleBroken
from domain.preview import preview
from domain.shuffle import Shuffle
from tests.games import built_in
from tests.positions import positions

every_game = pytest.mark.parametrize("rules", built_in(), ids=lambda rules: rules.name)


def moves(rules):
    chance = Shuffle("moves")
    for state, *_ in positions(rules, 2, seed=3):
        if (seat := rules.to_act(state)) is not None:
            yield state, seat, chance.choice(rules.legal(state, seat))


@every_game
def test_a_preview_is_what_really_happens_up_to_the_first_thing_revealed(rules):
    stopped = set()
    for state, seat, command in moves(rules):
        ahead = preview(rules, rules.view(state, seat), seat, [command])
        events = rules.decide(state, seat, command)
        known = [rules.fold(state, events[:at]) for at in range(len(events) + 1)]
        news = [rules.reveals(event) or not rules.acting(known[at + 1]) for at, event in enumerate(events)]
        real = known[[*news, True].index(True)]
        assert ahead.stopped == any(news)
        assert rules.view(ahead.state, seat) == rules.view(real, seat)
        if not ahead.stopped and rules.to_act(real) == seat:
            assert list(rules.legal(ahead.state, seat)) == list(rules.legal(real, seat))
        stopped.add(ahead.stopped)
    assert stopped == {True, False}


@every_game
def test_no_sentence_of_a_preview_shows_a_guessed_piece(rules):
    for state, seat, command in moves(rules):
        [events] = preview(rules, rules.view(state, seat), seat, [command]).events
        real = rules.decide(state, seat, command)
        for event in filter(rules.reveals, events):
            assert event == rules.redact(event, 1 - seat) and event not in real


@every_game
def test_nothing_can_be_planned_past_something_revealed(rules):
    state, seat, command = next(m for m in moves(rules) if any(map(rules.reveals, rules.decide(*m))))
    with pytest.raises(RuleBroken, match="reveals"):
        preview(rules, rules.view(state, seat), seat, [command, command])
