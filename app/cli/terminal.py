"""Output for a terminal. Names and reasons come from strangers, so their control characters are escaped."""

import json
import re
import sys

import click
import msgspec

from domain.phrases import english

# Controls, line separators, the marks that reverse text, and what UTF-8 cannot encode.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def say(*lines: str, err: bool = False) -> None:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    text = "\n".join(map(printable, lines))
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)


def say_json(value: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value, enc_hook=english)))


class CannotAnswer(click.ClickException):
    """Exit 2, as 1 is an answer: unsound, illegal or different."""

    exit_code = 2

    def __init__(self, message: object) -> None:
        super().__init__(printable(str(message)))
