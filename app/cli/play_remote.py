"""The terminal's way to a server: a client with the token that this machine keeps for it."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import click
import platformdirs

from app.cli.terminal import printable, say
from turnbook.client import Client, Refused, Unreachable

TOKEN = re.compile(r"tb_[!-~]{16,200}")
_PATIENCE_SECONDS = 3


def connect(url: str, token: str | None = None, secret: str | None = None) -> Client:
    """Without a token, the kept one is used if there is one."""
    try:
        client = Client(url, secret=secret, patience=_PATIENCE_SECONDS, warn=_warn)
    except ValueError as fault:
        raise click.BadParameter(str(fault), param_hint="URL") from None
    client.token = token or kept_token(client.url) or None
    return client


def _warn(sentence: str) -> None:
    say(f"Warning! {sentence}")


@contextmanager
def reporting() -> Iterator[None]:
    try:
        yield
    except (Refused, Unreachable, OSError) as fault:
        raise click.ClickException(printable(str(fault))) from None


def token_file(url: str) -> Path:
    return platformdirs.user_config_path("turnbook") / "tokens" / quote(url, safe="")


def kept_token(url: str) -> str:
    kept = path.read_text().strip() if (path := token_file(url)).exists() else ""
    return kept if TOKEN.fullmatch(kept) else ""


def keep_token(client: Client, under: str = "") -> Path:
    """A token cannot be had again, so one that this replaces stays beside it.

    `under` is a name to keep it by in place of the URL, so that a bot's token does not replace a person's.
    """
    path = token_file(under or client.url)
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent)  # 0600 from its first byte
    with open(handle, "w") as file:
        file.write(f"{client.token}\n")
    if path.exists() and kept_token(under or client.url) != client.token:
        path.rename(f"{path}.{secrets.token_hex(4)}.old")
    os.replace(draft, path)
    return path
