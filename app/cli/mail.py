"""`turnbook mail`."""

import os
import sys
from typing import Any

import click

from app.cli.connecting import store_settings
from app.cli.terminal import say
from app.club.mail_moves import receiving
from app.platform.settings import Settings
from app.wiring import wire


class _ForMailServers(click.Command):
    """On any other status of failure, a mail server would bounce the player's move."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.ClickException as fault:
            fault.show()
            ctx.exit(os.EX_TEMPFAIL)


@click.group()
def mail() -> None:
    """Take a player's reply from your mail server, and play the move in it."""


@mail.command(cls=_ForMailServers)
@store_settings
def receive(settings: Settings) -> None:
    """Take one message from standard input, and play the move in it. The workers send the answer.

    Exits 0 whether or not it held a move, and 75 if the mail server should try again later.
    """
    raw = sys.stdin.buffer.read(receiving.LARGEST_MESSAGE + 1)
    while sys.stdin.buffer.read(1 << 20):  # A mail server takes a closed pipe for a failure.
        pass
    say(f"The message was {receiving.receive(wire(settings), raw)}.")
