"""The terminal's way to a server: a client with the token that this machine keeps for it."""

import os
import re
import secrets
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, quote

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


def tokens_aside(url: str) -> dict[Path, str]:
    """Those that another sign-in has replaced, the latest first."""
    path = token_file(url)
    name = re.compile(rf"{re.escape(path.name)}\.[0-9a-f]{{8}}\.old")
    files = [each for each in path.parent.glob("*.old") if name.fullmatch(each.name)]
    files.sort(key=lambda each: -each.stat().st_mtime)
    return {each: each.read_text().strip() for each in files}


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
    for aside, token in tokens_aside(under or client.url).items():
        if token == client.token:
            aside.unlink()
    return path


def become(client: Client) -> None:
    """Makes the client's player the one that this machine uses on the server."""
    name, before = client.me["name"], kept_token(client.url)
    say(f"You are {name} on {client.url}. The token is kept in {keep_token(client)}.")
    if before and not before.startswith(f"tb_{client.me['id']}_"):
        say("The player who was here stays signed in. `turnbook account switch` goes back.")


@contextmanager
def lasting_key(url: str, purpose: str) -> Iterator[str]:
    """An Idempotency-Key, kept until the work is done, so that a second run makes good a lost reply."""
    pending = Path(f"{token_file(url)}.{purpose}")
    pending.parent.mkdir(0o700, parents=True, exist_ok=True)
    pending.touch(0o600)
    key = pending.read_text() or secrets.token_hex(16)
    pending.write_text(key)
    try:
        yield key
    except Unreachable as fault:
        raise click.ClickException(f"{fault} Run this again within a day: it may have worked.") from None
    pending.unlink()


def link_with_secrets(client: Client, way_in: str) -> str:
    older = "".join(f"&older={each}" for each in client.older_secrets)
    return f"{client.url}/#/me/arrive?{way_in}&secret={client.secret}{older}"


def arrive(url: str, way: str) -> Client:
    """Signs in by a code, or by a link with a code or a token. A link's secrets are kept, and never sent."""
    code, _, query = way.strip().partition("?")
    linked = parse_qs(query)
    brought = [*linked.get("secret", ()), *linked.get("older", ())]
    if "token" in linked:
        client = connect(url, linked["token"][0], brought[0] if brought else None)
        client.keep_secret(*brought)
        become(client)
        return client
    client, device = connect(url), f"Terminal on {socket.gethostname()}"[:60]
    with lasting_key(client.url, "signing-in") as key:
        body = {"code": linked.get("code", [code])[0], "device": device}
        client.token = client.call("POST", "/v1/sign-in", body, key=key)["token"]
        # The server writes the mailed links, so it must not choose the secret of new seats by one.
        client.keep_secret(*brought)
        become(client)
    return client
