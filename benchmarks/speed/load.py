"""Many games at once over HTTP, each with one move in flight."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec

from benchmarks.speed.figures import percentile
from benchmarks.speed.scripts import Script
from benchmarks.speed.wire import Line, Talk, Wire, WrongReply, ask, request, timed

_WARM_UP_RATE = 6000


class Rate(NamedTuple):
    a_second: float
    p99_ms: float
    moves: int
    cpu_seconds: Mapping[str, float] = {}
    """By the roles of `usage.cpu_seconds`."""


class Move(NamedTuple):
    game: str
    seat: int
    version: int
    """The one that it makes."""
    request: bytes
    command: bytes


class _Reply(msgspec.Struct):
    version: int


_reply = msgspec.json.Decoder(_Reply).decode


def check_version(body: bytes, version: int) -> None:
    if _reply(body).version != version:
        raise WrongReply(f"Expected version {version}, not {body[:200]!r}.")


def sign_up(line: Line, name: str) -> Talk[str]:
    return str((yield from ask(line, "/v1/players", body={"name": name}))["token"])


def start_game(line: Line, tokens: Sequence[str], script: Script, keyed: bool = False) -> Talk[list[Move]]:
    """Creates the script's game and seats both players. Returns its moves, ready to send."""
    wish = {"ruleset": script.ruleset, "seats": ["me", "open"], "options": {"seed": script.seed}}
    game = yield from ask(line, "/v1/games", tokens[0], wish)
    path, moves = f"/v1/games/{game['id']}", []
    game = yield from ask(line, f"{path}/join", tokens[1], {"invite": game["invite"]})
    for version, (seat, command) in enumerate(script.moves, game["version"]):
        key = f"Idempotency-Key: {game['id']}-{version}\r\n" if keyed else ""
        data = request(
            f"{path}/commands", tokens[seat], {"expected_version": version, "command": command}, key
        )
        moves.append(Move(game["id"], seat, version + 1, data, msgspec.json.encode(command)))
    return moves


class Pair:
    """Two players who play one game after another.

    A `careful` pair has a connection each, asks `/legal` before each move, and sends idempotency keys.
    """

    def __init__(self, wire: Wire, careful: bool = False) -> None:
        first = wire.line()
        self._lines, self._careful = (first, wire.line() if careful else first), careful
        self._tokens: list[str] = []
        self._moves: list[Move] = []

    def prepare(self, scripts: Iterator[Script], moves: float) -> Talk[None]:
        while len(self._tokens) < 2:
            self._tokens.append((yield from sign_up(self._lines[0], "Pat")))
        while len(self._moves) < moves:
            game = yield from start_game(self._lines[0], self._tokens, next(scripts), self._careful)
            self._moves[:0] = reversed(game)

    def play(self, going: Callable[[], bool], seconds: list[float]) -> Talk[None]:
        while self._moves and going():
            move = self._moves.pop()
            line = self._lines[move.seat]
            if self._careful:
                legal = yield line, request(f"/v1/games/{move.game}/legal", self._tokens[move.seat])
                if move.command not in legal:
                    raise WrongReply(f"{move.command!r} is not among the legal moves.")
            check_version((yield from timed(line, move.request, seconds)), move.version)


Player = Callable[[Callable[[], bool], list[float]], Talk[None]]
"""Sends requests for as long as it is told to, and notes how long each took."""


def measure(wire: Wire, players: Sequence[Player], seconds: float) -> Rate:
    took: list[float] = []
    began = time.perf_counter()
    wire.run(play(lambda: time.perf_counter() - began < seconds or not took, took) for play in players)
    return Rate(len(took) / (time.perf_counter() - began), percentile(took, 99) * 1000, len(took))


def warmed(wire: Wire, pairs: Sequence[Pair], scripts: Iterator[Script], seconds: float) -> list[Player]:
    """The pairs after a short warm-up, with enough games started to play for that long."""
    players: list[Player] = [pair.play for pair in pairs]
    wire.run(pair.prepare(scripts, _WARM_UP_RATE * seconds / 6 / len(pairs)) for pair in pairs)
    rate = measure(wire, players, seconds / 6).a_second
    wire.run(pair.prepare(scripts, 2 * rate * seconds / len(pairs)) for pair in pairs)
    return players
