"""`turnbook debug`: a stepper through a game."""

import sys
from collections.abc import Callable
from contextlib import suppress

import click
import msgspec

from app.cli import telling
from app.cli.sources import opened, token_option
from app.cli.terminal import say
from domain.messages import RuleBroken, Seat, type_name
from domain.table.state import Table
from replays.log.changes import changes
from replays.log.log import Log
from replays.telling.explain import explain
from replays.telling.position import position, state, value_at, viewer_for
from replays.telling.story import story

_HELP = """\
next [N], back [N]   step forward or back (n, b); an empty line repeats the last step
goto N|end           go to a version (g)
until EVENT          run until an event of this type (u)
watch PATH           run until this value of the state changes, such as scores.0 (w)
show                 the position (s)
print [PATH]         a value of the state, or the state's keys (p)
changes [N]          what changed since version N, or in the last step (c)
legal                the legal moves (l)
why COMMAND          whether a command is legal here, in notation or JSON
explain              where each point comes from (e)
seat K|all           see only what a seat saw, or everything
help, quit           (h, q)"""
_ABSENT = "(absent)"


def _mistake(sentence: str) -> RuleBroken:
    return RuleBroken("bad_step", sentence)


def _number(word: str, default: int | None = None) -> int:
    with suppress(ValueError):
        return int(word) if word or default is None else default
    raise _mistake(f"Give a whole number, not {word!r}.")


class Stepper:
    def __init__(self, log: Log, seat: Seat | None) -> None:
        self.log, self.seat, self.version = log, seat, 1
        self.tables = list(log.tables())
        self.names = log.names(self.tables[-1])
        self._repeat = "next"
        # In this order, so that a first letter picks the likelier command.
        self._commands: dict[str, Callable[[str], None]] = {
            "next": lambda word: self.step(_number(word, 1)),
            "back": lambda word: self.step(-_number(word, 1)),
            "goto": lambda word: self.go(len(self.tables) if word == "end" else _number(word)),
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
            "help": lambda _: say(*_HELP.split("\n")),
        }

    @property
    def table(self) -> Table:
        return self.tables[self.version - 1]

    def obey(self, line: str) -> None:
        word, _, rest = (line.strip() or self._repeat).partition(" ")
        name = next((name for name in self._commands if name.startswith(word.lower())), None)
        try:
            if name is None:
                raise _mistake(f"There is no command {word!r}. Try help.")
            self._commands[name](rest.strip())
            if name in ("next", "back", "until", "watch"):
                self._repeat = f"{name} {rest}"
        except RuleBroken as refusal:
            say(str(refusal))

    def go(self, version: int) -> None:
        if not 1 <= version <= len(self.tables):
            raise _mistake(f"This game has versions 1 to {len(self.tables)}, not {version}.")
        self.version, viewer = version, viewer_for(self.table, self.seat)
        say(*telling.story_lines(story(self.log, viewer, version, version, table=self.tables[-1])))

    def step(self, versions: int) -> None:
        version = min(max(self.version + versions, 1), len(self.tables))
        if versions and version == self.version:
            raise _mistake(f"Version {version} is the {'last' if versions > 0 else 'first'}.")
        self.go(version)

    def until(self, event: str) -> None:
        telling.check_event_type(self.table.rules, event)
        for version, record in enumerate(self.log.records[self.version :], self.version + 1):
            if event in map(type_name, record.events):
                return self.go(version)
        raise _mistake(f"No {event} comes after version {self.version}.")

    def watch(self, path: str) -> None:
        now = self._value(self.table, path)
        for table in self.tables[self.version :]:
            if (then := self._value(table, path)) != now:
                self.go(table.version)
                return say(f"{path}: {now} -> {then}")
        if now == _ABSENT:
            raise _mistake(f"The state has no {path} from here on. Try print.")
        raise _mistake(f"{path} stays {now} to the end.")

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
        say(*(list(map(str, found)) or ["Nothing changed."]))

    def legal(self, _: str) -> None:
        say(*(list(telling.move_lines(self.table, position(self.table, self.seat), None)) or ["No moves."]))

    def why(self, command: str) -> None:
        answer = telling.why_typed(self.table, self.seat, command)
        say(*telling.legality_lines(answer, self.names))

    def explain(self, _: str) -> None:
        say(*telling.explanation_lines(explain(self.table, viewer_for(self.table, self.seat)), self.names))

    def sit(self, word: str) -> None:
        seat = None if word == "all" else _number(word)
        viewer_for(self.table, seat)
        self.seat = seat
        say("Nothing is hidden now." if seat is None else f"You see what {self.names[seat]} saw.")


@click.command()
@click.argument("source", metavar="FILE")
@click.option("--at", type=int, default=1, metavar="N", help="The version to begin at.")
@click.option("--seat", type=int, metavar="K", help="Show only what this seat could see.")
@token_option
def debug(source: str, at: int, seat: int | None, token: str | None) -> None:
    """Step through a game: next, back, goto, until an event, watch a value.

    FILE is a log or a game's URL. The stepper reads its commands from standard input.
    """
    if source == "-":
        raise click.UsageError("The stepper's commands come from standard input, so the log cannot.")
    with opened(source, token) as log:
        stepper = Stepper(log, seat)
        say(f"{stepper.table.rules.title}, versions 1 to {len(log.records)}. Type help for the commands.")
        stepper.go(at)
        while (line := _ask(f"(v{stepper.version}) ")).strip().lower() not in ("q", "quit", "exit"):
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
