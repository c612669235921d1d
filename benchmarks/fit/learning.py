"""Trains a `domain.net` network by temporal differences, TD(λ), on games that it plays against itself.

A position's value is a hand-made estimate plus the network's result for each of its parts, such as areas.
"""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from domain.net import POINT, UNITS, Fields, Weights

_SIGNS = np.repeat([1, -1], UNITS // 2).astype(np.float32)
_DECAY = 0.02
"""Pulls unused weights back to zero, and so rare positions back to the hand-made estimate."""

Part = tuple[int, tuple[int, ...]]
"""The index of a field, and the counts for the fields from there on."""


class Sample(NamedTuple):
    """One seat's lead in one position."""

    estimate: float
    parts: Sequence[tuple[float, Part]]
    """Each with the factor by which it counts."""
    played_on: bool = True
    """False if the next sample does not follow by the best move, so that it says nothing about this one."""


Line = Sequence[Sample]
"""One seat's samples through a game. The last is the result, and has no parts."""


class Batch:
    """Some lines as matrices. A part that comes several times is worked out once."""

    def __init__(self, fields: Fields, lines: Iterable[Line]) -> None:
        samples = [
            sample._replace(played_on=sample.played_on and sample is not line[-1])
            for line in lines
            for sample in line
        ]
        sizes = list(fields.values())
        starts = np.cumsum([0, *sizes]).tolist()
        numbers: dict[Part, int] = {}
        self.factors = _sparse(
            [[(numbers.setdefault(part, len(numbers)), by) for by, part in s.parts] for s in samples], numbers
        )
        self.inputs = _sparse(
            [
                [(starts[at] + min(count, sizes[at] - 1), 1.0) for at, count in enumerate(counts, first)]
                for first, counts in numbers
            ],
            range(starts[-1]),
        )
        self.estimates = np.array([sample.estimate for sample in samples], np.float32)
        self.played_on = [sample.played_on for sample in samples]

    def gradient(self, rows: Any, trace: float) -> tuple[Any, float]:
        """Of the squared distance from each value to its λ-return; and that distance's mean."""
        units = self.inputs @ rows
        values = (self.estimates + self.factors @ (np.maximum(units, 0) @ _SIGNS)).tolist()
        errors = [0.0] * len(values)
        for at in range(len(values) - 2, -1, -1):
            if self.played_on[at]:
                errors[at] = values[at] - values[at + 1] + trace * errors[at + 1]
        error = np.array(errors, np.float32)
        back = (units > 0) * _SIGNS * (self.factors.T @ error)[:, None]
        return self.inputs.T @ back / len(values), float(error @ error) / sum(self.played_on)


def _sparse(rows: Sequence[Sequence[tuple[int, float]]], columns: Any) -> Any:
    cells = np.array([cell for row in rows for cell in row], np.float32)
    ends = np.cumsum([0, *map(len, rows)])
    return csr_matrix((cells[:, 1].copy(), cells[:, 0].astype(np.int32), ends), (len(rows), len(columns)))


class Learner:
    """The network in floats, with Adam as its optimiser."""

    def __init__(self, fields: Fields, trace: float, rate: float) -> None:
        self.fields, self.trace, self.rate = fields, trace, rate
        self.random = np.random.default_rng(0)
        self.basis = _basis(list(fields.values()))
        # Two equal halves cancel out, so learning starts from the hand-made estimate.
        half = self.random.normal(0, 0.05, (self.basis.shape[1], UNITS // 2))
        self.weights = np.hstack([half, half]).astype(np.float32)
        self.average = self.weights.copy()
        self.momentum, self.spread = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.steps = 0

    def learn(self, batches: Sequence[Batch], steps: int, pace: float) -> float:
        """Gives the root of the mean squared error."""
        total, rate = 0.0, self.rate * pace
        for index in self.random.integers(len(batches), size=steps):
            by_row, error = batches[index].gradient(self.basis @ self.weights, self.trace)
            gradient = self.basis.T @ by_row
            self.steps += 1
            self.momentum += 0.1 * (gradient - self.momentum)
            self.spread += max(0.01, 1 / self.steps) * (gradient * gradient - self.spread)
            self.weights -= rate * (self.momentum / (np.sqrt(self.spread) + 1e-3) + _DECAY * self.weights)
            self.average += 3 / steps * (self.weights - self.average)
            total += error
        return float(np.sqrt(total / steps))

    def result(self) -> Weights:
        rows = iter(np.rint(self.basis @ self.average * POINT).astype(int).tolist())
        return {name: [next(rows) for _ in range(values)] for name, values in self.fields.items()}


def _basis(sizes: Sequence[int]) -> Any:
    """A row is its own weight plus one for each step up to its count, so neighbours learn together."""
    total, start = sum(sizes), 0
    steps = np.zeros((total, total))
    for size in sizes:
        block = np.tril(np.ones((size, size)))
        steps[start : start + size, start : start + size] = block - block.mean(axis=0)
        start += size
    return np.hstack([0.6 * np.eye(total), 0.6 * steps]).astype(np.float32)


class Plan(NamedTuple):
    generations: int
    batches: int
    """New ones in each generation."""
    games: int
    """In a batch."""
    trace: float
    """The λ of TD(λ)."""
    rate: float

    def scaled(self, share: float) -> "Plan":
        """With about that share of the games."""
        side = share**0.5
        return self._replace(generations=ceil(self.generations * side), batches=ceil(self.batches * side))


def train(
    name: str, fields: Fields, plan: Plan, player: Callable[[Weights], Callable[[int], list[Line]]]
) -> Weights:
    """`player` takes weights, and gives a function that plays the game of some number with them."""
    learner, batches, played = Learner(fields, plan.trace, plan.rate), list[Batch](), 0
    for generation in range(plan.generations):
        play = player(learner.result())
        for _ in range(plan.batches):
            lines = [line for number in range(played, played + plan.games) for line in play(number)]
            batches.append(Batch(fields, lines))
            played += plan.games
        # The oldest games were played worst.
        recent = batches[len(batches) // 4 :]
        error = learner.learn(recent, 60 + 5 * len(recent), 1 - 0.8 * generation / plan.generations)
        print(f"{name}: {played} games, error {error:.2f}", flush=True)
    return learner.result()
