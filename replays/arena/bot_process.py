"""Runs a bot of one's own in a process of its own.

Whatever the bot does there, be it an endless loop or a crash, the caller lives on and learns where it
happened. The process is sent views only, so a bot cannot see a secret by accident. It is no sandbox.
"""

import faulthandler
import os
import reprlib
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, Pipe
from random import Random
from time import process_time
from traceback import format_exception
from typing import Any, NamedTuple

from domain import registry
from domain.messages import Command, RuleBroken, Seat
from domain.ruleset import AnyRuleset
from replays.arena.bot import Bot, find_class

SECONDS = 10.0
"""How long a decision may take, unless the caller says otherwise."""
_IMPORT_SECONDS = 120.0
_GRACE_SECONDS = 10.0
_SHORT = reprlib.Repr()
_SHORT.maxother = 200


class BotFailed(Exception):
    def __init__(self, sentence: str, traceback: str = "") -> None:
        super().__init__(sentence, traceback)
        self.sentence, self.traceback = sentence, traceback

    def __str__(self) -> str:
        return f"{self.sentence}\n{self.traceback}".rstrip()


class Seating(NamedTuple):
    """All that it takes to make a bot for one seat of one game."""

    game: str
    seat: Seat
    ruleset: str
    rules_version: int
    variant: dict[str, Any] | None = None
    components: dict[str, Any] | None = None

    def rules(self) -> AnyRuleset:
        rules = registry.find(self.ruleset, self.rules_version)
        return rules.configured(self.components or {}).with_variant(self.variant)


class BotProcess:
    """Starts when it is first needed, and again after a failure has ended it."""

    def __init__(self, bot: str, seconds: float = SECONDS) -> None:
        self.bot, self.seconds = bot, seconds
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Raises `BotFailed` if the class cannot be loaded."""
        self._pipe, theirs = Pipe()
        self._last_words = tempfile.TemporaryFile()  # noqa: SIM115
        files = theirs.fileno(), self._last_words.fileno()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, self.bot, str(self.seconds), *map(str, files)],
            stdin=subprocess.DEVNULL,
            stdout=2,  # What a bot prints must not end up in the JSON of a match.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONUNBUFFERED": "1"},
            pass_fds=files,
        )
        theirs.close()
        try:
            self._answer(_IMPORT_SECONDS)
        except BotFailed:
            self.close()
            raise

    def choose(self, seating: Seating, view: Any, legal: Sequence[Command]) -> tuple[Command, float]:
        """The bot's command and the processor time that it took, or `BotFailed`."""
        if self._process is None:
            self.start()
        self._send((seating, view, list(legal)))
        index, seconds = self._answer(self.seconds)
        return legal[index], seconds

    def forget(self, game: str) -> None:
        if self._process:
            self._send(game)

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._pipe.close()
            self._last_words.close()
            self._process = None

    def _send(self, message: object) -> None:
        with suppress(OSError):  # If the process has died, the wait for its answer says how.
            self._pipe.send(message)

    def _answer(self, seconds: float) -> Any:
        """Waits for the bot's reply.

        Its process ends itself when time is up, so the timeout here is only for a bot that has switched that
        off.
        """
        stalled = False
        with suppress(EOFError, OSError):
            if not (stalled := not self._pipe.poll(2 * seconds + _GRACE_SECONDS)):
                answer = self._pipe.recv()
                if isinstance(answer, list):
                    raise BotFailed(*answer)
                return answer
        self._last_words.seek(0)
        heading, _, stack = self._last_words.read().decode(errors="replace").partition("\n")
        self.close()
        if stalled or heading.startswith("Timeout"):
            raise BotFailed(f"{self.bot} gave no answer in {seconds:g} s.", stack.strip())
        raise BotFailed(f"{self.bot} ended its process.", f"{heading}\n{stack}".strip())


def _serve(name: str, seconds: float, pipe: "Connection[Any, Any]", last_words: int) -> None:
    @contextmanager
    def watched(limit: float) -> Iterator[None]:
        # faulthandler's thread needs no GIL, so it also stops a loop in C, or one that catches everything.
        faulthandler.dump_traceback_later(limit, exit=True, file=last_words)
        try:
            yield
        except BotFailed:
            raise
        except BaseException as error:
            lines = [line for line in format_exception(error) if not _is_ours(line)]
            raise BotFailed(f"{name} raised {type(error).__name__}.", "".join(lines).rstrip()) from None
        finally:
            faulthandler.cancel_dump_traceback_later()

    def decide(seating: Seating, view: Any, legal: list[Command]) -> tuple[int, float]:
        if (bot := bots.get(seating.game, {}).get(seating.seat)) is None:
            rules, chance = seating.rules(), Random(f"{seating.game}:{seating.seat}")
            with watched(seconds):
                bot = kind()
                bot.rules, bot.seat, bot.random = rules, seating.seat, chance
            bots.setdefault(seating.game, {})[seating.seat] = bot
        with watched(seconds):
            began = process_time()
            command = bot.choose(view, list(legal))
            took = process_time() - began
            if not isinstance(command, Command) or command not in legal:
                raise BotFailed(f"{name} chose {_SHORT.repr(command)}, which is not a legal command.")
            return legal.index(command), took

    bots: dict[str, dict[Seat, Bot]] = {}
    try:
        with watched(_IMPORT_SECONDS):
            try:
                kind = find_class(name)
            except RuleBroken as refusal:
                raise BotFailed(refusal.sentence) from None
    except BotFailed as failure:
        return pipe.send(list(failure.args))
    pipe.send(None)
    while True:
        message = pipe.recv()
        if isinstance(message, str):
            bots.pop(message, None)
            continue
        try:
            pipe.send(decide(*message))
        except BotFailed as failure:
            pipe.send(list(failure.args))


def _is_ours(frame: str) -> bool:
    return any(f'File "{file}' in frame for file in (os.path.dirname(__file__) + os.sep + "bot", "<frozen"))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    faulthandler.enable(int(sys.argv[4]))
    # Only now, so that a file such as domain.py there is not taken for ours.
    sys.path.insert(0, os.getcwd())
    with suppress(EOFError, ConnectionError):
        _serve(sys.argv[1], float(sys.argv[2]), Connection(int(sys.argv[3])), int(sys.argv[4]))
