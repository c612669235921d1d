"""`turnbook account`: a player's own name, devices and ways in, on a server."""

import secrets
import socket
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote

import click

from app.cli.play_remote import keep_token, token_file
from app.cli.remote import find_player, with_client
from app.cli.terminal import say
from app.service.notices.notice import when
from turnbook.client import Client, Unreachable

_MARKS = {"bot": "bot account", "referee": "referee", "operator": "operator", "suspended": "suspended"}


@click.group()
def account() -> None:
    """As a player: sign in, and look after your name, devices and blocks."""


def _line(player: dict[str, Any]) -> str:
    marks = ", ".join(label for mark, label in _MARKS.items() if player.get(mark))
    return f"{player['id']}  {player['name']}" + (f"  ({marks})" if marks else "")


def _become(client: Client, token: str) -> None:
    client.token = token
    name = client.me["name"]
    say(f"You are {name} on {client.url}. The token is kept in {keep_token(client)}.")


@account.command()
@click.argument("name")
@click.option("--invite", help="The operator's code, if registration is closed.")
@click.option("--bot", is_flag=True, help="Mark it as a bot account.")
@with_client
def register(client: Client, name: str, invite: str | None, bot: bool) -> None:
    """Become a new player."""
    _become(client, client.register(name, invite=invite or "", bot=bot)["token"])
    say("`turnbook account recovery-code` gives you a way back in if that file is lost.")


@account.command("sign-in")
@click.argument("way")
@with_client
def sign_in(client: Client, way: str) -> None:
    """Sign in on this machine.

    WAY is a recovery code, a link from a mail or another device, or a confirmed e-mail address.
    """
    linked = {name: value for name, [value, *_] in parse_qs(way.partition("?")[2]).items()}
    if "@" in way and not linked:
        minutes = client.post("/v1/sign-in/mail", {"email": way})["minutes"]
        say(
            f"If a player has confirmed {way}, a link is on its way.",
            f"Give it to this command within {minutes} minutes.",
        )
    elif "token" in linked:
        client = Client(client.url, secret=linked.get("secret"))
        _become(client, linked["token"])
        client.keep_secret()
    else:
        device = f"Terminal on {socket.gethostname()}"[:60]
        _become(client, client.post("/v1/sign-in", {"code": way, "device": device})["token"])


@account.command()
@with_client
def show(client: Client) -> None:
    """Show who you are, your devices, and whom you have muted or blocked."""
    known = client.get("/v1/me/devices")
    say(_line(client.me))
    if reason := client.me.get("suspended_for"):
        say(f"The operator's reason: {reason}")
    made = known["recovery_code_made_at"]
    say(f"Recovery code: {f'made {when(made)}' if made else 'none'}", "Devices:")
    for each in known["devices"]:
        say(
            f"  {each['id']}  {each['name']}, since {when(each['created_at'])}"
            + " (this one)" * each["current"]
        )
    for each in client.get("/v1/me/blocks")["blocks"]:
        say(f"{'Muted' if each['level'] == 'mute' else 'Blocked'}: {each['name']} ({each['player']})")


@account.command()
@click.option("--name", help="Your new name.")
@click.option("--bot/--no-bot", default=None, help="Whether a program plays this account.")
@with_client
def change(client: Client, **fields: object) -> None:
    """Change your name, or mark yourself as a bot account."""
    chosen = {name: value for name, value in fields.items() if value is not None}
    say(_line(client.call("PATCH", "/v1/me", chosen)))


@account.command("recovery-code")
@with_client
def recovery_code(client: Client) -> None:
    """Print a code that signs you in once. It replaces any earlier one."""
    code = client.post("/v1/me/recovery-code")["code"]
    say("Keep this off this machine. It is not shown again:", err=True)
    say(code)


@account.command("add-device")
@click.argument("name")
@with_client
def add_device(client: Client, name: str) -> None:
    """Print a link that signs another device in, with the secret that signs your moves."""
    token = client.post("/v1/me/devices", {"name": name})["token"]
    say("Whoever has this can play as you:", err=True)
    say(f"{client.url}/#/me/arrive?token={token}&secret={client.secret}")


@account.command()
@click.argument("device_id")
@with_client
def revoke(client: Client, device_id: str) -> None:
    """Sign a device out. `turnbook account show` has their ids."""
    client.call("DELETE", f"/v1/me/devices/{quote(device_id, safe='')}")
    say("That device is signed out.")


@account.command("replace-key")
@with_client
def replace_key(client: Client) -> None:
    """Take a new token, and sign every other device out."""
    # Kept until the new token is, so that running this again makes good a reply that was lost.
    pending = Path(f"{token_file(client.url)}.replacing")
    pending.parent.mkdir(0o700, parents=True, exist_ok=True)
    pending.touch(0o600)
    key = pending.read_text() or secrets.token_hex(16)
    pending.write_text(key)
    try:
        _become(client, client.call("POST", "/v1/me/token", key=key)["token"])
    except Unreachable as fault:
        raise click.ClickException(
            f"{fault} Run this again within a day: the token may be replaced."
        ) from None
    pending.unlink()


@account.group()
def channel() -> None:
    """Where your notices go. A confirmed e-mail address can also sign you in."""


def _channel_line(shown: dict[str, Any]) -> str:
    manner = "a daily digest" if shown["digest"] else "single notices" if shown["notices"] else "no notices"
    line = f"{shown['id']}  {shown['kind']}  {shown['address']}  ({shown['status']}, {manner})"
    sent = shown.get("confirmation")
    if sent and sent["tries"] and (error := sent["tries"][-1]["error"]):
        then = "It is tried again." if sent["status"] == "pending" else "Remove it and add it again."
        return f"{line}  Its confirmation was not sent. {error} {then}"
    return line


@channel.command("add")
@click.argument("address")
@click.option(
    "--kind", type=click.Choice(["webhook", "discord", "slack"]), default="webhook", help="For a URL."
)
@click.option("--digest", is_flag=True, help="One message a day in place of single notices.")
@click.option("--no-notices", is_flag=True, help="For an address that is only to sign in with.")
@with_client
def add_channel(client: Client, address: str, kind: str, digest: bool, no_notices: bool) -> None:
    """Add an e-mail address or a URL."""
    wish = {"kind": kind if "://" in address else "email", "address": address, "digest": digest}
    made = client.post("/v1/me/channels", {**wish, "notices": []} if no_notices else wish)
    say(_channel_line(made))
    if made["status"] == "unconfirmed":
        say("Use the link that is mailed there. If none comes, `turnbook account channel list` says why.")
    if "secret" in made:
        say(f"The key of its signatures is not shown again: {made['secret']}")


@channel.command("list")
@with_client
def list_channels(client: Client) -> None:
    """Show your channels, with their ids."""
    say(*[_channel_line(each) for each in client.get("/v1/me/channels")["channels"]] or ["You have none."])


@channel.command("change")
@click.argument("channel_id")
@click.option("--digest/--no-digest", required=True, help="One message a day, or single notices.")
@with_client
def change_channel(client: Client, channel_id: str, digest: bool) -> None:
    """Choose between the daily digest and single notices."""
    say(
        _channel_line(
            client.call("PATCH", f"/v1/me/channels/{quote(channel_id, safe='')}", {"digest": digest})
        )
    )


@channel.command("remove")
@click.argument("channel_id")
@with_client
def remove_channel(client: Client, channel_id: str) -> None:
    """Delete a channel."""
    client.call("DELETE", f"/v1/me/channels/{quote(channel_id, safe='')}")
    say("The channel is deleted.")


@account.command()
@click.argument("name")
@with_client
def find(client: Client, name: str) -> None:
    """Find players by the beginning of any word of their name."""
    say(
        *[_line(each) for each in client.get("/v1/players", name=name, suspended="true")["players"]]
        or ["Nobody has such a name."]
    )


@account.command()
@click.argument("player")
@click.option("--mute", is_flag=True, help="Only hide their chat.")
@click.option("--lift", is_flag=True, help="Stop muting or blocking them.")
@with_client
def block(client: Client, player: str, mute: bool, lift: bool) -> None:
    """Hide a player's chat, and keep the two of you from each other's tables."""
    path = f"/v1/me/blocks/{find_player(client, player)}"
    if lift:
        client.call("DELETE", path)
        say("They are neither muted nor blocked.")
    else:
        name = client.call("PUT", path, {"level": "mute" if mute else "block"})["name"]
        say(f"{name} is {'muted' if mute else 'blocked'}.")


@account.command()
@click.argument("player")
@click.option("--reason", required=True, help="What is wrong.")
@click.option("--game", help="The game in which it happened.")
@click.option("--message", type=int, help="The number of a message in that game's chat.")
@with_client
def report(client: Client, player: str, **about: object) -> None:
    """Report a player to the server's operator."""
    given = {name: value for name, value in about.items() if value is not None}
    client.post("/v1/reports", {"player": find_player(client, player), **given})
    say("The operator has your report.")
