"""One run: tables that keep playing, faults one after another, and then the checks."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from benchmarks.chaos import checks
from benchmarks.chaos.client import Client, Surprise
from benchmarks.chaos.faults import Stage, staged
from benchmarks.chaos.games import Game
from domain import registry
from tests.servers import wait_until

_MOVES_BETWEEN_FAULTS = 10
_LONGEST_PAUSE_SECONDS = 1.0
_LONGEST_THOUGHT_SECONDS = 0.2


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    games: list[Game] = field(default_factory=list)
    clients: list[Client] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def moves(self) -> int:
        return sum(len(game.moves) for game in self.games)

    @property
    def retries(self) -> Counter[str]:
        return sum((client.retries for client in self.clients), Counter())


def run(
    faults: int, tables: int, seed: int, persistence: bool = True, after_fault: Callable[[], object] = bool
) -> Outcome:
    """The seed fixes the faults and the kinds of game. Where each fault lands is left to timing."""
    outcome, calm, over = Outcome(), threading.Event(), threading.Event()
    with ThreadPoolExecutor(tables) as threads, staged(seed, persistence) as stage:
        try:
            playing = [
                threads.submit(_keep_playing, stage, outcome, random.Random(f"{seed}:{n}"), calm, over)
                for n in range(tables)
            ]
            _cause_faults(stage, outcome, faults, random.Random(seed), after_fault)
            calm.set()
            for table in playing:
                table.result()
            if not outcome.problems:
                outcome.problems += checks.faults_of_store(stage.redis.url, outcome.games)
        finally:
            over.set()
            for client in outcome.clients:
                client.patience = 0
    return outcome


def _cause_faults(
    stage: Stage, outcome: Outcome, count: int, dice: random.Random, after_fault: Callable[[], object]
) -> None:
    def moves_made(wanted: int) -> None:
        wait_until(lambda: outcome.problems or outcome.moves >= wanted, "moves to be made")

    try:
        for fault in stage.plan(count):
            # So that each fault hits a service that is at work again.
            moves_made(outcome.moves + _MOVES_BETWEEN_FAULTS)
            time.sleep(dice.random() * _LONGEST_PAUSE_SECONDS)
            if outcome.problems:
                return
            stage.cause(fault)
            outcome.faults[fault] += 1
            after_fault()
    except TimeoutError as stall:
        outcome.problems.append(f"The service did not recover. {stall}")


def _keep_playing(
    stage: Stage, outcome: Outcome, dice: random.Random, calm: threading.Event, over: threading.Event
) -> None:
    people = [Client(stage.service.url) for _ in range(2)]
    outcome.clients += people
    try:
        for client in people:
            client.loses_reply = stage.loses_reply
            client.sign_up("Chaos")
        while not calm.is_set() and not over.is_set():
            rules = dice.choice(registry.newest())
            seats = dice.randint(max(rules.min_players, 2), min(rules.max_players, 4))
            seated = people[: dice.randint(1, min(seats - 1, 2))]
            game = Game(seated, rules.name, seats - len(seated), dice.getrandbits(32))
            outcome.games.append(game)
            while not over.is_set() and game.move():
                calm.wait(dice.random() * _LONGEST_THOUGHT_SECONDS)
    except Surprise as surprise:
        outcome.problems.append(str(surprise))
    finally:
        for client in people:
            client.close()
