"""What the one-line commands for a server share: their options, and reading links, ids and names."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from app.cli.play_remote import connect, reporting
from app.cli.sources import token_option
from app.cli.terminal import printable
from turnbook.client import Client, Refused

_LINK = re.compile(
    r"(?P<server>https?://[^?#\s]+?)(?:/v1|/?#)/(?P<kind>games|leagues)/(?P<id>[\w-]+)/?(?:\?.*)?"
)
_Command = Callable[..., None]


def with_client(command: _Command) -> _Command:
    """Gives the command a `client`, which may have no token. A link among its arguments names the server."""

    @click.option(
        "--server",
        metavar="URL",
        envvar="TURNBOOK_URL",
        show_envvar=True,
        default="http://127.0.0.1:8000",
        show_default=True,
        help="The server, unless a link names it.",
    )
    @token_option
    @wraps(command)
    def connected(server: str, token: str | None, **given: Any) -> None:
        link = _LINK.fullmatch(given.get("game") or given.get("league") or "")
        client = connect(link["server"] if link else server, token)
        with reporting():
            try:
                command(client=client, **given)
            except Refused as refused:
                if refused.status != 401 or client.token:
                    raise
                hint = (
                    f"Nobody is signed in to {client.url}. Run `turnbook play {client.url}`, or give --token."
                )
                raise click.ClickException(hint) from None

    return connected


def id_in(named: str, kind: str) -> str:
    """Of a link to one of the `games` or `leagues`, or an id itself."""
    link = _LINK.fullmatch(named)
    if link and link["kind"] == kind:
        return link["id"]
    if not re.fullmatch(r"[\w-]+", named, re.ASCII):
        raise click.UsageError(f"{named!r} is neither the link nor the id of a {kind.removesuffix('s')}.")
    return named


def find_player(client: Client, named: str) -> str:
    """The id of the one player with this name, or an id itself."""
    if re.fullmatch("[0-9a-f]{16}", named):
        return named
    found = client.get("/v1/players", name=named, suspended="true")["players"]
    exact = [each for each in found if each["name"].casefold() == named.casefold()]
    # A suspended namesake must not make a member's name ambiguous.
    exact = [each for each in exact if not each.get("suspended")] or exact
    if len(exact) == 1:
        return str(exact[0]["id"])
    choices = ", ".join(f"{each['name']} ({each['id']})" for each in exact or found)
    fault = f"{len(exact)} players are called {named!r}" if exact else f"Nobody is called {named!r}"
    raise click.ClickException(printable(f"{fault}. Give an id: {choices}." if choices else f"{fault}."))
