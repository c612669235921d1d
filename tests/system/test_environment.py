"""`turnbook.bots.env`. Conformance also checks each game's actions, and that no observation leaks."""

import copy
import os
import pickle
import re
import subprocess
import sys
from random import Random

import numpy as np
import pytest

pytest.importorskip("pettingzoo", reason="PettingZoo does not install from Python 3.15 on.")

from pettingzoo.test import api_test, seed_test

from domain import registry
from rig.servers import ROOT
from tests.helpers.games import BUILT_IN
from tests.helpers.tiny.nim import Nim
from turnbook import replay
from turnbook.bots import env
from turnbook.game import Shuffle

each_game = pytest.mark.parametrize("ruleset", BUILT_IN)


def play(game, steps=10**6, check=lambda agent, observation: None):
    """Random actions. Gives each agent's reward and info, if the episode ends."""
    chance, ends = Random(0), {}
    for agent in game.agent_iter(steps):
        observation, reward, over, _, info = game.last()
        check(agent, observation)
        if over:
            ends[agent] = reward, info
        game.step(None if over else chance.choice(np.flatnonzero(observation["action_mask"])))
    return ends


@each_game
@pytest.mark.filterwarnings("ignore:Observation.* (is not a NumPy array|space for each agent probably)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_the_environment_passes_pettingzoos_own_tests(ruleset):
    api_test(env(ruleset, registry.find(ruleset).max_players), num_cycles=400)
    seed_test(lambda: env(ruleset))


@each_game
@pytest.mark.parametrize("steps", [0, 41])
def test_a_copy_plays_on_as_the_original_does_and_apart_from_it(ruleset, steps, tmp_path):
    def rest_of(game):
        seen = []
        ends = play(game, check=lambda agent, shown: seen.append((agent, *map(bytes, shown.values()))))
        game.save(tmp_path / "log.jsonl")
        game.reset()
        return seen, ends, (tmp_path / "log.jsonl").read_bytes(), game.render()

    game = env(ruleset)
    game.reset(seed=1)
    play(game, steps)
    copies = pickle.loads(pickle.dumps(game)), copy.deepcopy(game)
    assert rest_of(copies[0]) == rest_of(game) == rest_of(copies[1])


@each_game
def test_an_observation_is_what_a_fresh_encoding_makes_of_the_view_alone(ruleset):
    game, kept = env(ruleset, 3), []

    def check(mover, observation):
        kept.append((observation["observation"], observation["observation"].copy()))
        for seat, agent in enumerate(game.possible_agents):
            if agent != mover:
                assert not game.observe(agent)["action_mask"].any()
            if agent != mover and len(kept) % 9 == 0:
                guessed = game.rules.guess(game.view(agent), Shuffle(len(kept)))
                assert bytes(game.observe(agent)["observation"]) == game.rules.encoding(3).observe(
                    guessed, seat, ()
                )

    for seed in (1, 2):
        game.reset(seed=seed)
        play(game, check=check)
    assert all((given == copy).all() for given, copy in kept)
    assert len({bytes(copy) for _, copy in kept}) > 0.95 * len(kept)


@each_game
def test_an_episode_is_saved_as_a_log_with_its_result_that_a_server_imports(ruleset, tmp_path, ada):
    game, file = env(ruleset, 3), tmp_path / "episode.jsonl"
    game.reset(seed=7)
    first = game.view("player_0")
    play(game, steps=11)
    game.save(file)
    assert (replay.load(file).verify().sound, replay.load(file).at().result["ending"]) == (True, "voided")
    assert ada.post("/v1/imports", file.read_bytes(), expect=201)["ending"] == "voided"

    ends = play(game)
    game.save(file)
    log = replay.load(file)
    assert log.verify().sound
    assert log.at(4, seat=0).view == first
    assert log.at().scores == tuple(info["score"] for _, info in ends.values())
    assert [reward for reward, _ in ends.values()] == [
        1 if seat in log.at().result["winners"] else -1 for seat in range(3)
    ]
    imported = ada.post("/v1/imports", file.read_bytes(), expect=201)
    assert [seat["name"] for seat in imported["seats"]] == game.possible_agents
    assert b"<svg" in ada.game(imported, "/board.svg")


def test_a_seed_fixes_the_episodes_after_it_and_they_differ():
    def discs(seed):
        game = env("shamazantha")
        return [game.reset(seed=each) or game.view("player_0").disc for each in (seed, None, None)]

    assert discs(5) == discs(np.int64(5)) != discs(6)
    assert len(set(discs(5))) == 3


def test_a_closed_action_is_refused_and_changes_nothing():
    game = env("shamazantha", render_mode="ansi")
    before = game.render()
    for action in (0, -1, 10**9, None):
        with pytest.raises(ValueError, match="not open to player_0"):
            game.step(action)
    assert game.render() == before
    play(game)
    with pytest.raises(ValueError, match="episode is over"):
        game.step(None)


def test_an_environment_that_cannot_be_made_says_why(monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [Nim(), registry.find("renature")])
    for arguments, cause in [
        (["chess"], "no ruleset"),
        (["renature", 5], "2 to 4"),
        (["nim"], "no `encoding`"),
    ]:
        with pytest.raises(ValueError, match=cause):
            env(*arguments)


def test_the_example_learns_to_beat_random_and_plays_in_the_arena(tmp_path):
    def run(*words):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, ROOT / "examples")))}
        done = subprocess.run(
            [sys.executable, *words], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert float(re.search(r"wins ([\d.]+)%", run(ROOT / "examples/train.py", "480"))[1]) > 65
    match = run("-m", "turnbook", "arena", "shamazantha", "--bots", "train:Trained,random", "--games", "20")
    assert float(re.search(r"train:Trained +1 +([\d.]+)%", match)[1]) > 50
    assert "failed" not in match
