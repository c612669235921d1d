"""A preview tells what a seat's own moves bring about, and nothing that is hidden."""

import pytest

from domain.messages import RuleBroken
from domain.preview import preview
from domain.shuffle import Shuffle
from tests.helpers.domain.dartmoor.position import RULES as DARTMOOR
from tests.helpers.domain.dartmoor.position import Position
from tests.helpers.games import built_in
from tests.helpers.positions import positions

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


@every_game
def test_a_preview_counts_the_points_that_a_move_gives_whatever_is_hidden(rules):
    compared = 0
    for state, *_ in positions(rules, 2, seed=3):
        if (seat := rules.to_act(state)) is None:
            continue
        view, chance = rules.view(state, seat), Shuffle(compared)
        worlds = [state, *(rules.guess(view, chance) for _ in range(3))]
        for command in chance.shuffled(rules.legal(state, seat))[:3]:
            ends = [rules.fold(world, rules.decide(world, seat, command)) for world in worlds]
            if not rules.acting(ends[0]) and any(map(rules.acting, ends)):
                continue  # Dartmoor's last winter card cut the move short.
            gives = {sure_points(rules, state, end, seat) for end in ends if rules.acting(end)}
            gives = gives or {sure_points(rules, state, ends[0], seat)}
            assert gives == {preview(rules, view, seat, [command]).total}, command
            compared += 1
    assert compared > 50


def sure_points(rules, before, after, seat):
    """All but the backs of the tokens that a move of Renature takes, which nobody knew."""
    held = rules.score(before, seat)[seat]
    return sum(
        line.points for line in rules.score(after, seat)[seat] if line.source != "token" or line in held
    )


@pytest.mark.parametrize("winters", [0, 2])
def test_dartmoors_preview_counts_cards_that_go_from_the_deck_to_the_cave(winters):
    position = Position("ash(beaver)", "brandts_bat spare", winters=winters)
    position.do(position.plays("brandts_bat")[0])
    pay = position.legal[0]
    ahead = preview(DARTMOOR, position.view(0), 0, [pay])
    assert not DARTMOOR.view(ahead.state, 0).players[0].cave_cards
    position.do(pay)
    assert len(position.cave) == 2
    assert ahead.total == DARTMOOR.totals(position.state, 0)[0]
