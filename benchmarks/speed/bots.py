"""How soon a bot answers, through the outbox, the relay and RQ."""

import random
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.speed.figures import Figure, Size, Target
from benchmarks.speed.load import sign_up
from benchmarks.speed.usage import serving
from benchmarks.speed.wire import Line, Talk, Wire, WrongReply, ask
from domain import registry


def _answer_times(line: Line, ruleset: str, count: int) -> Talk[list[float]]:
    """From sending the move that ends a turn until a long poll brings the bot's first move."""
    token, choose, seconds = (yield from sign_up(line, "Bo")), random.Random(0).choice, list[float]()
    game = {"status": "finished"}
    while len(seconds) < count:
        if game["status"] == "finished":
            game = yield from ask(
                line, "/v1/games", token, {"ruleset": ruleset, "seats": ["me", "bot:random"]}
            )
        path = f"/v1/games/{game['id']}"
        legal = yield from ask(line, f"{path}/legal", token)
        if not legal["commands"]:
            yield from ask(line, f"{path}/events?after={legal['version']}&wait=0.1")
            game = yield from ask(line, path, token)
            continue
        began = time.perf_counter()
        move = {"expected_version": legal["version"], "command": choose(legal["commands"])}
        reply = game = yield from ask(line, f"{path}/commands", token, move)
        if reply["to_act"] == [1]:
            news = yield from ask(line, f"{path}/events?after={reply['version']}&wait=30", token)
            seconds.append(time.perf_counter() - began)
            if not news["records"] or news["records"][0]["actor"]["role"] != "bot":
                raise WrongReply("The bot did not answer.")
    return seconds


def figures(size: Size) -> Iterator[Figure]:
    with serving() as service, Wire(service.port) as wire:
        for name in registry.names():
            (seconds,) = wire.run([_answer_times(wire.line(), name, size.samples // 2)])
            yield Figure(
                f"A random bot's answer, median, {name}", median(seconds) * 1000, "ms", Target("<=", 50)
            )
