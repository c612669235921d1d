"""Every line of every game can be worked by hand."""

import random
import re
from math import prod

import pytest
from msgspec.structs import replace

from domain.messages import EVERYTHING, SPECTATOR
from domain.shuffle import Dealer, Shuffle
from replays.log.reader import read_log
from replays.telling.explain import explain, outline
from tests.helpers.games import built_in
from tests.helpers.replays.logs import RECORDED


def positions(rules, players, seed):
    """Every twelfth position of a random game, and its end."""
    dealer, chance = Dealer(str(seed)), random.Random(seed)
    _, state = rules.opening(players, dealer)
    while (seat := rules.to_act(state)) is not None:
        _, state = rules.step(state, seat, chance.choice(rules.legal(state, seat)), dealer)
        if chance.randrange(12) == 0:
            yield state
    yield state


def games():
    for rules in built_in():
        for players in range(rules.min_players, rules.max_players + 1):
            yield pytest.param(rules, players, id=f"{rules.name}-{rules.rules_version}-{players}")


@pytest.mark.parametrize(("rules", "players"), list(games()))
def test_each_lines_arithmetic_gives_its_points_and_each_piece_has_a_name(rules, players):
    for state in (state for seed in range(4) for state in positions(rules, players, seed)):
        worked, names = rules.worked_score(state, EVERYTHING, "ABCDE"[:players]), rules.piece_names(state)
        for lines, live in zip(worked, rules.score(state, EVERYTHING), strict=True):
            paid = [sorted((it.points, it.text) for it in some if it.points) for some in (lines, live)]
            assert paid[0] == paid[1]
            for line in lines:
                assert line.terms
                assert sum(prod(term.factors) for term in line.terms) == line.points, line
                pieces = {piece for term in line.terms for piece in (*term.pieces, *term.counted)}
                missed = {piece for term in line.terms for miss in term.missed for piece in miss.pieces}
                assert pieces | missed <= names.keys()
                assert {piece for piece in line.pieces if not piece.startswith("cave:")} <= pieces
        assert not any(re.search(r"[_:]", name) for name in names.values())


@pytest.mark.parametrize("rules", built_in(), ids=lambda rules: f"{rules.name}-{rules.rules_version}")
def test_the_working_is_the_same_whatever_is_hidden(rules):
    for state in positions(rules, 3, 1):
        other = rules.guess(rules.view(state, 0), Shuffle("other"))
        if rules.name == "renature":
            # A guess has no history, so only what the view hides is taken from it.
            other = replace(state, tokens=other.tokens, hands=other.hands, stacks=other.stacks)
        for viewer in (0, SPECTATOR):
            assert rules.worked_score(other, viewer, "ABC") == rules.worked_score(state, viewer, "ABC")
        assert rules.piece_names(other) == rules.piece_names(state)


@pytest.mark.parametrize(
    ("game", "sentences"),
    [
        ("dartmoor", ["Only the unplayed half shows", "A card in the cave", "A species counts only once"]),
        ("renature", ["These are worth more than", "This one is tied", "Neutral plants are a colour"]),
        ("shamazantha", ["There is no second prize", "A disintegrated parcel counts towards no majority"]),
    ],
)
def test_near_misses_are_named(game, sentences):
    tables = [read_log(file.read_bytes()).table() for file in RECORDED.glob(f"{game}-*.jsonl")]
    told = str([explain(table, EVERYTHING) for table in tables])
    assert [each for each in sentences if each not in told] == []


def test_the_live_score_has_no_working_and_heads_each_source_with_its_own_name():
    table = read_log((RECORDED / "dartmoor-5.jsonl").read_bytes()).table()
    live = outline(table, EVERYTHING)
    assert not any(line.terms for seat in live.seats for line in seat.lines)
    assert live.sources.keys() == {line.source for seat in live.seats for line in seat.lines}
    assert table.rules.source_name("rhos_pasture") == "Rhôs Pasture"
