"""Trains a policy for Shamazantha against random play, with NumPy alone, and tests it on other deals.

python train.py [EPISODES]

It is REINFORCE with one hidden layer. The weights go to policy.npz, from where `Trained` plays them:
turnbook arena shamazantha --bots train:Trained,random
"""

import os

# The matrices are too small to gain from threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from turnbook.bots import Bot, env
from turnbook.game import Command, Shuffle

HIDDEN, BATCH, RATE = 64, 16, 0.003
Array = np.ndarray[Any, Any]
chance = np.random.default_rng(0)


def forward(weights: Sequence[Array], seen: Array, mask: Array) -> tuple[Array, Array]:
    """The hidden layer, and each action's probability."""
    hidden = np.tanh(seen @ weights[0] / 4 + weights[1])
    logits = np.where(mask, hidden @ weights[2] + weights[3], -np.inf)
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return hidden, odds / odds.sum(-1, keepdims=True)


def episode(game: Any, weights: Sequence[Array], seed: int) -> tuple[list[tuple[Array, Array, int]], float]:
    """The learner's steps against a random opponent, and its reward. It takes each seat in turn."""
    game.reset(seed=seed)
    learner, steps, outcome = game.agents[seed % 2], [], 0.0
    for agent in game.agent_iter():
        observation, reward, over, _, _ = game.last()
        seen, mask = observation["observation"], observation["action_mask"]
        if over:
            action, outcome = None, reward if agent == learner else outcome
        elif agent == learner:
            reach = forward(weights, seen, mask)[1].cumsum()
            action = int(reach.searchsorted(chance.random() * reach[-1], side="right"))
            steps.append((seen, mask, action))
        else:
            action = int(chance.choice(mask.nonzero()[0]))
        game.step(action)
    return steps, outcome


def train(game: Any, episodes: int) -> list[Array]:
    inputs, outputs = game.encoding.size, game.encoding.actions
    weights = [
        chance.normal(0, 0.1, (inputs, HIDDEN)),
        np.zeros(HIDDEN),
        np.zeros((HIDDEN, outputs)),
        np.zeros(outputs),
    ]
    squares = [np.zeros_like(each) for each in weights]
    for first in range(0, episodes, BATCH):
        played = [episode(game, weights, seed) for seed in range(first, first + BATCH)]
        mean = np.mean([reward for _, reward in played])
        seen, masks, actions = map(
            np.array, zip(*[step for steps, _ in played for step in steps], strict=True)
        )
        advantage = np.array([[reward - mean] for steps, reward in played for _ in steps])
        hidden, odds = forward(weights, seen, masks)
        # The gradient of each chosen action's log probability, weighted by how well its episode went.
        outer = (np.equal.outer(actions, range(outputs)) - odds) * advantage
        inner = outer @ weights[2].T * (1 - hidden**2)
        slopes = seen.T @ inner / 4, inner.sum(0), hidden.T @ outer, outer.sum(0)
        for each, square, slope in zip(weights, squares, slopes, strict=True):
            square += 0.05 * (slope**2 - square)
            each += RATE * slope / (np.sqrt(square) + 1e-8)
    return weights


class Trained(Bot):
    def __init__(self) -> None:
        self.weights = list(np.load("policy.npz").values())

    def choose(self, view: Any, legal: Sequence[Command]) -> Command:
        # An observation holds only what the view shows, so any guess at the rest gives the same one.
        state, encoding = self.rules.guess(view, Shuffle(0)), self.rules.encoding(len(view.kept))
        assert encoding
        seen, mask = (np.array(read(state, self.seat, ())) for read in (encoding.observe, encoding.mask))
        command = encoding.command(state, self.seat, (int(forward(self.weights, seen, mask)[1].argmax()),))
        assert command
        return command


if __name__ == "__main__":
    game, episodes = env("shamazantha"), int(sys.argv[1]) if sys.argv[1:] else 4000
    weights = train(game, episodes)
    np.savez("policy.npz", *weights)
    rewards = [episode(game, weights, seed)[1] for seed in range(10**9, 10**9 + 400)]
    print(
        f"After {episodes:,} episodes it wins {rewards.count(1) / 400:.1%} of 400 games against random play."
    )
    game.save("episode.jsonl")
