"""`turnbook debug`: a stepper through a game."""

import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import click
import msgspec

from app.cli import telling
from app.cli.seats import SEAT, chosen_seat, seat_called
from app.cli.sources import opened, token_option
from app.cli.terminal import language_option, said, say, sentence_of
from app.cli.why import answer_lines, judge_typed
from domain.messages import RuleBroken, Seat, type_name
from domain.phrases import phrase
from domain.table.numbering import turn_numbers
from domain.table.state import Table
from replays.log.changes import changes
from replays.log.forks import Line
from replays.log.log import Log
from replays.telling.explain import explain
from replays.telling.position import position, state, value_at, viewer_for
from replays.telling.story import story

_HELP = """\
next [N], back [N]   step forward or back (n, b); an empty line repeats the last step
goto N|end|turn N    go to a version, or to just before a turn (g)
until EVENT          run until an event of this type (u)
watch PATH           run until this value of the state changes, such as scores.0 (w)
back until EVENT, back watch PATH    the same, backwards (b u, b w)
show                 the position (s)
print [PATH]         a value of the state, or the state's keys (p)
changes [N]          what changed since version N, or in the last step (c)
legal                the legal moves (l)
why COMMAND          whether a command is legal here, in notation or JSON
explain              where each point comes from (e)
seat NAME|K|all      see only what a seat saw, or everything
play MOVES           play other moves from here, in notation or JSON, in a fork of the game
save FILE            write that fork's log
original             leave the fork, for the version where it began
help, quit           (h, q)"""
_ABSENT = phrase("(absent)")


def _mistake(sentence: str) -> RuleBroken:
    return RuleBroken("bad_step", sentence)


def _number(word: str, default: int | None = None) -> int:
    with suppress(ValueError):
        return int(word) if word or default is None else default
    raise _mistake(phrase("Give a whole number, not {word}.", word=repr(word)))


class Stepper:
    def __init__(self, log: Log, seat: str | None) -> None:
        self._read(log)
        self.names = log.names(self.tables[-1])
        self.seat: Seat | None = chosen_seat(self.names, seat)
        self.version = 1
        # While a fork is shown: the game's own log, and the version at which the fork left it.
        self._original: tuple[Log, int] | None = None
        self._repeat = "next"
        # In this order, so that a first letter picks the likelier command.
        self._commands: dict[str, Callable[[str], None]] = {
            "next": lambda word: self.step(_number(word, 1)),
            "back": self.back,
            "goto": self.goto,
            "until": self.until,
            "watch": self.watch,
            "show": lambda _: say(
                *telling.position_lines(self.table, position(self.table, self.seat), self.names)
            ),
            "print": self.print,
            "changes": self.changes,
            "legal": self.legal,
            "why": self.why,
            "explain": self.explain,
            "seat": self.sit,
            "play": self.play,
            "save": self.save,
            "original": self.original,
            "help": lambda _: say(*_HELP.split("\n")),
        }

    def _read(self, log: Log) -> None:
        self.log, self.tables = log, list(log.tables())

    @property
    def prompt(self) -> str:
        return f"(fork v{self.version}) " if self._original else f"(v{self.version}) "

    @property
    def table(self) -> Table:
        return self.tables[self.version - 1]

    def obey(self, line: str) -> None:
        word, _, rest = (line.strip() or self._repeat).partition(" ")
        name = next((name for name in self._commands if name.startswith(word.lower())), None)
        try:
            if name is None:
                raise _mistake(phrase("There is no command {word}. Try help.", word=repr(word)))
            self._commands[name](rest.strip())
            if name in ("next", "back", "until", "watch"):
                self._repeat = f"{name} {rest}"
        except RuleBroken as refusal:
            say(sentence_of(refusal))

    def go(self, version: int) -> None:
        if not 1 <= version <= len(self.tables):
            raise _mistake(
                phrase(
                    "This game has versions 1 to {n_last}, not {n_version}.",
                    n_last=len(self.tables),
                    n_version=version,
                )
            )
        self.version, viewer = version, viewer_for(self.table, self.seat)
        say(*telling.story_lines(story(self.log, viewer, version, version, table=self.tables[-1])))

    def goto(self, words: str) -> None:
        if not words.startswith("turn"):
            return self.go(len(self.tables) if words == "end" else _number(words))
        turn, last = _number(words.removeprefix("turn").strip()), self.tables[-1]
        numbers = turn_numbers(last)
        if not (moves := [step.version for step in last.line() if numbers.get(step.version) == turn]):
            raise _mistake(phrase("No move of turn {n_turn} stands in this game.", n_turn=turn))
        self.go(moves[0] - 1)
        return say(phrase("Turn {n_turn} is next.", n_turn=turn))

    def back(self, words: str) -> None:
        word, _, rest = words.lower().partition(" ")
        if word and "until".startswith(word):
            self.until(rest.strip(), backwards=True)
        elif word and "watch".startswith(word):
            self.watch_back(words[len(word) :].strip())
        else:
            self.step(-_number(words, 1))

    def step(self, versions: int) -> None:
        version = min(max(self.version + versions, 1), len(self.tables))
        if versions and version == self.version:
            raise _mistake(
                phrase("Version {n_version} is the last.", n_version=version)
                if versions > 0
                else phrase("Version {n_version} is the first.", n_version=version)
            )
        self.go(version)

    def until(self, event: str, backwards: bool = False) -> None:
        telling.check_event_type(self.table.rules, event)
        records = self.log.records
        for record in reversed(records[: self.version - 1]) if backwards else records[self.version :]:
            if event in map(type_name, record.events):
                return self.go(record.version)
        if backwards:
            raise _mistake(
                phrase("No {event} comes before version {n_version}.", event=event, n_version=self.version)
            )
        raise _mistake(
            phrase("No {event} comes after version {n_version}.", event=event, n_version=self.version)
        )

    def watch_back(self, path: str) -> None:
        """Stops at the last earlier version that changed the value, where `watch` would have stopped too."""
        values = (
            (table.version, self._value(table, path)) for table in self.tables[: self.version - 1][::-1]
        )
        for (version, then), (_, before) in pairwise(values):
            if then != before:
                self.go(version)
                return say(f"{path}: {said(before)} -> {said(then)}")
        if self._value(self.table, path) == _ABSENT:
            raise _mistake(phrase("The state has no {path} up to here. Try print.", path=path))
        raise _mistake(
            phrase("No version before {n_version} changes {path}.", n_version=self.version, path=path)
        )

    def watch(self, path: str) -> None:
        now = self._value(self.table, path)
        for table in self.tables[self.version :]:
            if (then := self._value(table, path)) != now:
                self.go(table.version)
                return say(f"{path}: {said(now)} -> {said(then)}")
        if now == _ABSENT:
            raise _mistake(phrase("The state has no {path} from here on. Try print.", path=path))
        raise _mistake(phrase("{path} stays {value} to the end.", path=path, value=now))

    def _value(self, table: Table, path: str) -> str:
        try:
            return msgspec.json.encode(value_at(state(table, self.seat), path)).decode()
        except LookupError:
            return _ABSENT

    def print(self, path: str) -> None:
        say(self._value(self.table, path) if path else ", ".join(state(self.table, self.seat)))

    def changes(self, word: str) -> None:
        before = self.log.table(_number(word, max(1, self.version - 1)))
        found = changes(state(before, self.seat), state(self.table, self.seat))
        say(*(list(map(str, found)) or [phrase("Nothing changed.")]))

    def legal(self, _: str) -> None:
        say(
            *(
                list(telling.move_lines(self.table, position(self.table, self.seat), None))
                or [phrase("No moves.")]
            )
        )

    def why(self, command: str) -> None:
        say(*answer_lines(*judge_typed(self.log, self.table, self.seat, command), self.names))

    def explain(self, _: str) -> None:
        say(
            *telling.explanation_lines(
                explain(self.table, viewer_for(self.table, self.seat), self.names), self.names
            )
        )

    def sit(self, word: str) -> None:
        seat = None if word == "all" else seat_called(self.names, word)
        self.seat = seat
        say(
            phrase("Nothing is hidden now.")
            if seat is None
            else phrase("You see what {name} saw.", name=self.names[seat])
        )

    def play(self, text: str) -> None:
        """Each move is that of the seat to act, so a line can pass from one player to the next."""
        if not (moves := telling.moves_typed(text)):
            raise _mistake(phrase("Give the moves to play. legal lists them."))
        if self._original and self.version < self.tables[-1].started:
            raise _mistake(
                phrase("The fork's play begins at version {n_version}.", n_version=self.tables[-1].started)
            )
        line = Line(self.log, self.version) if self._original else Line.forked(self.log, self.version)
        first = line.table.version + 1
        for move in moves:
            seat = self.seat if self.seat is not None and self.seat in line.table.acting else line.table.seat
            line.play(seat or 0, telling.first_typed(line.table, seat or 0, move))
        if not self._original:
            self._original = self.log, self.version
            say(
                phrase(
                    "This is a fork from version {n_version}, with versions of its own. original leaves it.",
                    n_version=self.version,
                )
            )
        self._read(line.log)
        self.version = len(self.tables)
        told = story(self.log, viewer_for(self.table, self.seat), first, table=self.table)
        say(*telling.story_lines(told))

    def save(self, name: str) -> None:
        if not self._original:
            raise _mistake(phrase("There is no fork to save. Make one with play."))
        if not name:
            raise _mistake(phrase("Give a file to save the fork in."))
        try:
            with Path(name.strip("'\"")).expanduser().open("xb") as file:
                file.write(self.log.export())
        except FileExistsError:
            raise _mistake(phrase("{name} exists already. Choose another name.", name=name)) from None
        except (OSError, ValueError, RuntimeError) as fault:
            cause = getattr(fault, "strerror", None) or fault
            raise _mistake(phrase("{name} cannot be written: {cause}.", name=name, cause=cause)) from None
        say(phrase("Wrote {name}, a fork from version {n_version}.", name=name, n_version=self._original[1]))

    def original(self, _: str) -> None:
        if not self._original:
            raise _mistake(phrase("This is the original."))
        (log, version), self._original = self._original, None
        self._read(log)
        self.go(version)


@click.command()
@click.argument("source", metavar="FILE")
@click.option("--at", type=int, default=1, metavar="N", help="The version to begin at.")
@click.option("--seat", metavar=SEAT, help="Show only what this seat could see.")
@language_option
@token_option
def debug(source: str, at: int, seat: str | None, token: str | None) -> None:
    """Step through a game: next, back, goto, until an event, watch a value.

    It also plays other moves, and saves them as a fork. FILE is a log or a game's URL.
    The stepper reads its commands from standard input.
    """
    if source == "-":
        raise click.UsageError("The stepper's commands come from standard input, so the log cannot.")
    with opened(source, token) as log:
        stepper = Stepper(log, seat)
        say(
            phrase(
                "{game}, versions 1 to {n_last}. Type help for the commands.",
                game=stepper.table.rules.title,
                n_last=len(log.records),
            )
        )
        stepper.go(at)
        while (line := _ask(stepper.prompt)).strip().lower() not in ("q", "quit", "exit"):
            stepper.obey(line)


def _ask(prompt: str) -> str:
    try:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` history and editing)
            return input(prompt)
        line = input()
    except (EOFError, UnicodeError):
        return "quit"
    say(prompt + line)
    return line
