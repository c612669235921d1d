"""What every bot promises, in every game."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, reject

from domain import registry
from domain.bots import BOTS, choose
from domain.bots.search import Search
from domain.messages import EVERYTHING, RuleBroken
from domain.shuffle import Shuffle
from replays.arena.matches import play
from tests.helpers.domain.conformance import opening, quick, random_game
from tests.helpers.domain.renature.boards import boards
from tests.helpers.games import built_in
from tests.helpers.tiny.game import Tiny

GAMES = [*built_in(), Tiny()]
every_game = pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)


def move(bot, rules, state, seed="seed", budget=4):
    seat = rules.to_act(state)
    return choose(bot, rules, rules.view(state, seat), seat, rules.legal(state, seat), seed, budget)


def positions(rules, players, seed, every):
    return [state for state, *_ in random_game(rules, players, seed)][::every]


def check_legal(rules, players, seed, every):
    states = list(positions(rules, players, seed, every))
    assert states
    for state in states:
        legal = list(rules.legal(state, rules.to_act(state)))
        for bot in BOTS:
            assert move(bot, rules, state) in legal


@every_game
def test_bots_find_a_legal_move_wherever_random_play_leads(rules):
    for players in range(rules.min_players, rules.max_players + 1):
        check_legal(rules, players, players, every=players - 1)


@quick(10)
@given(boards())
def test_bots_play_on_a_games_own_board(written):
    try:
        rules = registry.find("renature").configured({"board": written})
    except RuleBroken:
        reject()
    check_legal(rules, 2, 0, every=5)


@pytest.mark.parametrize("winters", [1, 5])
def test_bots_play_with_a_games_own_cards(winters):
    rules = registry.find("dartmoor")
    cards = rules.components()
    cards["constants"] |= {"winter_cards": winters, "hand_limit": 9, "clearing_limit": 2}
    scorings = [species["scoring"] for species in cards["species"]]
    for species, scoring in zip(cards["species"], scorings[1:], strict=False):
        if {species["scoring"]["kind"], scoring["kind"]} <= {"per", "fixed", "most", "tiers"}:
            species["scoring"] = scoring | ({"points": -3} if "points" in scoring else {})
    check_legal(rules.configured({"cards": cards}), 2, 0, every=2)


@every_game
@pytest.mark.parametrize("bot", BOTS[1:])
def test_games_that_differ_only_in_hidden_cards_get_the_same_move(rules, bot):
    differing = 0
    for state in positions(rules, 2, 1, every=7):
        twin = rules.guess(rules.view(state, rules.to_act(state)), Shuffle("twin"))
        differing += rules.view(twin, EVERYTHING) != rules.view(state, EVERYTHING)
        assert move(bot, rules, twin, budget=12) == move(bot, rules, state, budget=12)
    assert differing


_SCRIPT = """
from domain.bots import choose
from tests.helpers.domain.conformance import random_game
from tests.helpers.games import built_in

for rules in built_in():
    for state, seat, *_ in list(random_game(rules, 3, 2))[::5]:
        for bot in ("random", "greedy", "strong", "expert"):
            print(choose(bot, rules, rules.view(state, seat), seat, rules.legal(state, seat), "seed", 12))
"""


def test_a_seed_gives_the_same_moves_in_other_processes_whatever_their_hash_seed(pytestconfig):
    here = [
        str(move(bot, rules, state, budget=12))
        for rules in built_in()
        for state in positions(rules, 3, 2, every=5)
        for bot in BOTS
    ]
    for hash_seed in ("1", "2"):
        there = subprocess.check_output(
            [sys.executable, "-c", _SCRIPT],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            cwd=pytestconfig.rootpath,
            text=True,
        )
        assert there.splitlines() == here


@every_game
@pytest.mark.parametrize("budget", [1, 2, 3, 9, 50])
def test_a_search_spends_no_more_iterations_than_its_budget(rules, budget, monkeypatch):
    spent, lead_after = [], Search.lead_after
    monkeypatch.setattr(Search, "lead_after", lambda *given: spent.append(1) or lead_after(*given))
    most = 0
    for state in positions(rules, 3, 0, every=1)[:12]:
        spent.clear()
        move("strong", rules, state, budget=budget)
        most = max(most, len(spent))
    assert budget // 2 <= most <= budget


@pytest.mark.parametrize("rules", built_in(), ids=lambda rules: rules.name)
def test_greedy_beats_random(rules):
    assert sum(play(rules, ["greedy", "random"], 0, number)[0].win for number in range(6)) >= 5


@pytest.mark.parametrize("rules", built_in(), ids=lambda rules: rules.name)
def test_strong_outscores_its_greedy_opponents(rules):
    played = [play(rules, ["strong", "greedy", "greedy", "greedy"], 0, number) for number in range(4)]
    strong, *greedy = [sum(showing.score for showing in entry) for entry in zip(*played, strict=True)]
    assert strong > sum(greedy) / len(greedy)


def test_an_unknown_bot_is_refused_with_the_names_of_the_others():
    with pytest.raises(RuleBroken, match=r"no bot 'clever'\. Choose random, greedy, strong or expert"):
        move("clever", Tiny(), opening(Tiny(), 2, 0)[0])
