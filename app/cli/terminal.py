"""Output for a terminal. Names and reasons come from strangers, so their control characters are escaped."""

import json
import re
import sys
from typing import IO, Any

import click
import msgspec

from domain.messages import RuleBroken
from domain.phrases import phrase
from domain.words import listed
from languages import ENGLISH, Language, codes, find

_LANGUAGE = "turnbook.language"
# Controls, line separators, the marks that reverse text, and what UTF-8 cannot encode.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def language() -> Language:
    """That of the running command: its `--language`, or its player's."""
    context = click.get_current_context(silent=True)
    return context.meta.get(_LANGUAGE, ENGLISH) if context else ENGLISH


def speak(code: str | None) -> None:
    """Sets the language for the rest of the running command."""
    click.get_current_context().meta[_LANGUAGE] = find(code)


def _choose_language(context: click.Context, _: click.Parameter, typed: str) -> None:
    code = re.split("[-_]", typed.lower())[0]
    if code != "en" and code not in codes():
        raise click.BadParameter(f"There is no language {typed!r}. Choose {listed(codes(), 'or')}.")
    speak(code)


language_option = click.option(
    "--language",
    default="en",
    metavar="CODE",
    expose_value=False,
    callback=_choose_language,
    help="The language to answer in, such as it, fr or ru.  [default: en]",
)
"""`say`, `say_json` and `CannotAnswer` follow it."""


def said(text: str) -> str:
    """For text that is lined up or joined before it is printed."""
    return language().say(text)


def say(*lines: str, err: bool = False) -> None:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    text = "\n".join(map(printable, map(said, lines)))
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)


def say_json(value: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value, enc_hook=language().hook)))


def sentence_of(fault: object) -> str:
    """An error's words in the command's language, which `str` would lose."""
    if isinstance(fault, RuleBroken):
        return f"{said(fault.sentence)} ({fault.ruling})" if fault.ruling else said(fault.sentence)
    if isinstance(fault, Exception) and len(fault.args) == 1 and fault.args[0] == str(fault):
        fault = fault.args[0]
    return said(fault) if isinstance(fault, str) else str(fault)


class CannotAnswer(click.ClickException):
    """Exit 2, as 1 is an answer: unsound, illegal or different."""

    exit_code = 2

    def __init__(self, message: object) -> None:
        super().__init__(printable(sentence_of(message)))
        self._line = said(phrase("Error: {reason}", reason=self.message))

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(self._line, file, err=True)
