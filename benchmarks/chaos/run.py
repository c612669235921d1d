"""One run: tables that keep playing, faults one after another, and then the checks."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from benchmarks.chaos.faults import Stage, now, staged
from rig import checks
from rig.client import Client, Surprise
from rig.games import Game
from rig.servers import wait_until

_MOVES_BETWEEN_FAULTS = 2
_LONGEST_PAUSE_SECONDS = 0.1
_LONGEST_THOUGHT_SECONDS = 0.3
_TURN_SECONDS = 8
_DOZING = 0.03
"""How often a person with a clock lets it run out."""
# A clock can get in first, and a failover can take back a record that was seen but never acknowledged.
_OVERTAKEN = ("stale_version", "bad_signature")


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    games: list[Game] = field(default_factory=list)
    clients: list[Client] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    history: Counter[str] = field(default_factory=Counter)
    """What the logs turned out to hold, which shows that the checks had something to check."""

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
    began = now()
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
                url = stage.redis.primary.url
                outcome.history = checks.history_of(url, outcome.games)
                outcome.problems += checks.faults_of_store(url, outcome.games)
                outcome.problems += checks.faults_of_clocks(url, stage.outages, range(began, now()))
            outcome.problems += checks.errors_in(stage.service.output())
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
        played: list[Game] = []
        while not calm.is_set() and not over.is_set():
            game = _new_game(people, dice)
            outcome.games.append(game)
            while not over.is_set() and game.move():
                calm.wait(dice.random() * _LONGEST_THOUGHT_SECONDS)
                dozes = dice.random() < _DOZING and "clock" in game.options and not calm.is_set()
                if dozes and game.wait_for_turn() is not None:
                    game.wait_for_news()
            played.append(game)
            stage.finished.append(game.id)
            if len(played) > 2 and dice.random() < 0.5:
                (earlier := played[-3]).reopen()
                stage.finished.append(earlier.id)
    except Surprise as surprise:
        outcome.problems.append(str(surprise))
    finally:
        for client in people:
            client.close()


def _new_game(people: list[Client], dice: random.Random) -> Game:
    # Mostly the shortest game, so that there are many ends and many games to pack.
    [ruleset] = dice.choices(("shamazantha", "renature", "dartmoor"), (8, 1, 1))
    seats = dice.randint(2, 4)
    seated = people[: dice.randint(1, min(seats - 1, 2))]
    options: dict[str, Any] = {name: True for name in ("signed_moves", "sealed_deal") if dice.random() < 0.6}
    if dice.random() < 0.4:
        options["clock"] = {"turn_seconds": _TURN_SECONDS, "on_timeout": dice.choice(("bot_turn", "forfeit"))}
    game = Game(seated, ruleset, seats - len(seated), dice.getrandbits(32), **options)
    game.overtaken = _OVERTAKEN
    return game
