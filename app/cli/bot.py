"""`turnbook bot`: a bot as a player on a server."""

import math
import signal
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import click

from app.cli import line_up as shared
from app.cli.bot_runner import Runner
from app.cli.play_remote import keep_token, kept_token, reporting, token_file
from app.cli.terminal import CannotAnswer, say
from domain import registry
from domain.messages import RuleBroken
from domain.words import listed
from replays.arena.bot import check_name, is_own
from replays.arena.bot_process import BotProcess
from turnbook.client import Client, Refused, Unreachable

_PATIENCE_SECONDS = 2


@click.command()
@click.argument("which", metavar="MODULE:CLASS")
@click.argument("url")
@click.option(
    "--name", help="The player's name. It is registered at the first start.  [default: the class's]"
)
@click.option("--token", envvar="TURNBOOK_BOT_TOKEN", show_envvar=True, help="Play as this player instead.")
@click.option("--invite-code", help="For a server whose registration is closed.")
@click.option("--ruleset", "rulesets", multiple=True, help="Play only this game. Repeatable.  [default: all]")
@click.option("--games", type=click.IntRange(min=1), help="Stop once so many games have ended.")
@shared.seconds_option
@shared.faults_option
def bot(
    which: str,
    url: str,
    name: str | None,
    token: str | None,
    invite_code: str | None,
    rulesets: tuple[str, ...],
    games: int | None,
    seconds: float,
    faults: Path,
) -> None:
    """Let a bot accept challenges and play its games on a server, until you stop it."""
    try:
        check_name(which)
        rulesets = tuple(registry.find(each).name for each in rulesets or registry.names())
        client = Client(
            url, token, patience=_PATIENCE_SECONDS, warn=lambda text: say(f"Warning! {text}", err=True)
        )
    except (RuleBroken, ValueError) as fault:
        raise CannotAnswer(fault) from None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as stack, reporting():
        player = (
            stack.enter_context(closing(shared.started(BotProcess(which, seconds))))
            if is_own(which)
            else which
        )
        _sign_in(client, name or which.rpartition(":")[2], invite_code)
        me = client.me
        say(f"{me['name']} plays {listed(rulesets)}. Challenge it with the seat player:{me['id']}")
        Runner(client, player, rulesets, faults).run(games)


def _sign_in(client: Client, name: str, invite_code: str | None) -> None:
    """As a bot account, with the token that was given, the one kept for this name, or a new one."""
    under, given = f"{client.url} {name}", client.token
    client.token = given or kept_token(under) or None
    for patience in (_PATIENCE_SECONDS, math.inf):
        patient = Client(client.url, client.token, keep=False, patience=patience)
        try:
            if client.token:
                if not patient.me.get("bot"):
                    patient.call("PATCH", "/v1/me", {"bot": True})
                    say(f"{patient.me['name']} is now shown to everyone as a bot account.")
            else:
                invite = {"invite": invite_code} if invite_code else {}
                client.token = patient.register(name, bot=True, **invite)["token"]
                say(f"Registered {name}. Its token is kept in {keep_token(client, under)}")
            return
        except Unreachable as fault:
            if patience == math.inf:
                raise
            say(f"Waiting for the server. {fault}", err=True)
        except Refused as refused:
            if refused.status == 401 and not given:
                raise CannotAnswer(f"{refused} To register anew, delete {token_file(under)}") from None
            if patience == math.inf or refused.status not in (429, 502, 503, 504):
                raise
