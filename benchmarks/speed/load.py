"""Many games at once over HTTP, each with one move in flight."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from benchmarks.speed.figures import percentile
from benchmarks.speed.scripts import Script, in_lists
from benchmarks.speed.wire import Line, Talk, Wire, WrongReply, ask, request, timed
from domain.messages import Command
from replays.log.signing import Signer

_WARM_UP_RATE = 6000
Style: TypeAlias = Literal["blind", "minimal", "careful", "signed", "lists"]
"""A careful pair asks for `legal` with each move and sends idempotency keys. `lists` sends whole turns.

A minimal pair asks for no view. A signed one asks for the chain's new links, as our clients do.
"""
_SIGNERS = (Signer("11" * 32), Signer("22" * 32))
_UNSIGNED = b"x" * 128
"""Holds a signature's place. A hash depends on the time, so a move cannot be signed beforehand."""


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
    commands: Sequence[Command]
    follows: bytes
    """The seat's next command as JSON, if that comes at once."""


class _Reply(msgspec.Struct):
    version: int
    hash: str = ""
    legal: msgspec.Raw = msgspec.Raw(b"")
    links: msgspec.Raw = msgspec.Raw(b"")


_reply = msgspec.json.Decoder(_Reply).decode


def check_version(body: bytes, version: int) -> _Reply:
    if (reply := _reply(body)).version != version:
        raise WrongReply(f"Expected version {version}, not {body[:200]!r}.")
    return reply


def sign_up(line: Line, name: str) -> Talk[str]:
    return str((yield from ask(line, "/v1/players", body={"name": name}))["token"])


def start_game(
    line: Line, tokens: Sequence[str], script: Script, style: Style = "blind"
) -> Talk[tuple[str, list[Move]]]:
    """Creates the script's game and seats both players. Returns its hash, and its moves ready to send."""
    keys = [{"key": signer.public_key} if style == "signed" else {} for signer in _SIGNERS]
    wish = {"ruleset": script.ruleset, "seats": ["me", "open"], "options": {"seed": script.seed}}
    game = yield from ask(line, "/v1/games", tokens[0], wish | keys[0])
    path, moves = f"/v1/games/{game['id']}", []
    game = yield from ask(line, f"{path}/join", tokens[1], {"invite": game["invite"]} | keys[1])
    sends = in_lists(script) if style == "lists" else [(seat, [command]) for seat, command in script.moves]
    version, careful = game["version"], style == "careful"
    for (seat, commands), (next_seat, following) in zip(sends, [*sends[1:], (-1, [])], strict=True):
        body = {"expected_version": version} | (
            {"commands": commands} if commands[1:] else {"command": commands[0]}
        )
        key = f"Idempotency-Key: {game['id']}-{version}\r\n" if careful else ""
        prefer = "Prefer: return=minimal\r\n" if style == "minimal" else ""
        query = {"careful": "?legal=true", "signed": f"?links={version}"}.get(style, "")
        signature = {"signature": _UNSIGNED.decode()} if style == "signed" else {}
        data = request(f"{path}/commands{query}", tokens[seat], body | signature, key + prefer)
        version += len(commands)
        follows = msgspec.json.encode(following[0]) if careful and next_seat == seat else b""
        moves.append(Move(game["id"], seat, version, data, commands, follows))
    return game["hash"], moves


class Pair:
    """Two players who play one game after another."""

    def __init__(self, wire: Wire, style: Style = "blind") -> None:
        self._line, self._style = wire.line(), style
        self._tokens: list[str] = []
        self._moves: list[Move] = []
        self._hashes: dict[str, str] = {}

    def prepare(self, scripts: Iterator[Script], requests: float) -> Talk[None]:
        while len(self._tokens) < 2:
            self._tokens.append((yield from sign_up(self._line, "Pat")))
        while len(self._moves) < requests:
            hashed, moves = yield from start_game(self._line, self._tokens, next(scripts), self._style)
            self._hashes[moves[0].game], self._moves[:0] = hashed, reversed(moves)

    def play(self, going: Callable[[], bool], seconds: list[float]) -> Talk[None]:
        while self._moves and going():
            move = self._moves.pop()
            data = move.request
            if self._style == "signed":
                signer, hashed = _SIGNERS[move.seat], self._hashes[move.game]
                signature = signer.move(move.game, move.seat, move.version - 1, hashed, move.commands)
                data = data.replace(_UNSIGNED, signature.encode())
            reply = check_version((yield from timed(self._line, data, seconds)), move.version)
            self._hashes[move.game] = reply.hash
            seconds += seconds[-1:] * (len(move.commands) - 1)  # Each move of a list counts.
            if self._style == "signed" and not reply.links:
                raise WrongReply("A signed move's reply has no links.")
            if move.follows and move.follows not in bytes(reply.legal):
                raise WrongReply(f"{move.follows!r} is not among the legal moves.")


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
