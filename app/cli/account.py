"""`turnbook account`: a player's own name, devices and ways in, on a server."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from app.cli.play_remote import (
    arrive,
    become,
    connect,
    kept_token,
    lasting_key,
    link_with_secrets,
    token_file,
    tokens_aside,
)
from app.cli.remote import find_player, with_client
from app.cli.terminal import say
from app.club.notices.notice import when
from turnbook.client import Client, Refused

_MARKS = {"bot": "bot account", "referee": "referee", "operator": "operator", "suspended": "suspended"}


@click.group()
def account() -> None:
    """As a player: sign in, and look after your name, devices and blocks."""


def _line(player: dict[str, Any]) -> str:
    marks = ", ".join(label for mark, label in _MARKS.items() if player.get(mark))
    return f"{player['id']}  {player['name']}" + (f"  ({marks})" if marks else "")


@account.command()
@click.argument("name")
@click.option("--invite", help="The operator's code, if registration is closed.")
@click.option("--bot", is_flag=True, help="Mark it as a bot account.")
@with_client
def register(client: Client, name: str, invite: str | None, bot: bool) -> None:
    """Become a new player."""
    client.register(name, invite=invite or "", bot=bot)
    become(client)
    say("`turnbook account recovery-code` gives you a way back in if that file is lost.")


@account.command("sign-in")
@click.argument("way")
@with_client
def sign_in(client: Client, way: str) -> None:
    """Sign in on this machine.

    WAY is a recovery code or its link, a link from a mail or another device, or a confirmed e-mail address.
    """
    if "@" in way and "?" not in way:
        minutes = client.post("/v1/sign-in/mail", {"email": way})["minutes"]
        say(
            f"If a player has confirmed {way}, a link is on its way.",
            f"Give it to this command within {minutes} minutes.",
        )
    else:
        arrive(client.url, way)


@account.command("sign-out")
@with_client
def sign_out(client: Client) -> None:
    """End this machine's token. It is refused if you have no other way in. Your keys and evidence stay."""
    [device] = [each["id"] for each in client.get("/v1/me/devices")["devices"] if each["current"]]
    client.call("DELETE", f"/v1/me/devices/{device}")
    if kept_token(client.url) == client.token:
        token_file(client.url).unlink()
    say("You are signed out.")


@account.command()
@click.argument("player", required=False)
@with_client
def switch(client: Client, player: str | None) -> None:
    """Go back to a player who was signed in here before. PLAYER is a name or an id, if there are several."""
    others: dict[str, Client] = {}
    for token in filter(None, tokens_aside(client.url).values()):
        other = connect(client.url, token)
        try:
            if not kept_token(client.url).startswith(f"tb_{other.me['id']}_") or player:
                others.setdefault(other.me["id"], other)
        except Refused as refused:
            if refused.status != 401:
                raise
    meant = [each for each in others.values() if player in (None, each.me["id"], each.me["name"])]
    if len(meant) != 1:
        say(*(_line(each.me) for each in others.values()))
        raise click.ClickException("Name one of these." if others else "Nobody else is signed in here.")
    become(meant[0])


def _language_line(player: dict[str, Any]) -> str:
    return f"Language: {player.get('language') or 'not set'}"


def _device_line(device: dict[str, Any]) -> str:
    line = f"  {device['id']}  {device['name']}, since {when(device['created_at'])}"
    if scope := device.get("scope"):
        games = f"game {device['game']}" if device["game"] else "your games"
        until = f" until {when(device['expires_at'])}" if device["expires_at"] else ""
        return f"{line} (can {scope} {games}{until})"
    return f"{line} (this one)" if device["current"] else line


@account.command()
@with_client
def show(client: Client) -> None:
    """Show who you are, your devices, and whom you have muted or blocked."""
    known = client.get("/v1/me/devices")
    say(_line(client.me))
    if reason := client.me.get("suspended_for"):
        say(f"The operator's reason: {reason}")
    made = known["recovery_code_made_at"]
    say(f"Time zone: {client.me.get('time_zone', 'UTC')}", _language_line(client.me))
    say(f"Recovery code: {f'made {when(made)}' if made else 'none'}", "Devices:")
    say(*map(_device_line, known["devices"]))
    for each in client.get("/v1/me/blocks")["blocks"]:
        say(f"{'Muted' if each['level'] == 'mute' else 'Blocked'}: {each['name']} ({each['player']})")


@account.command()
@click.option("--name", help="Your new name.")
@click.option("--bot/--no-bot", default=None, help="Whether a program plays this account.")
@click.option("--time-zone", metavar="ZONE", help="For mails and digests, such as Europe/Rome.")
@click.option(
    "--language", metavar="CODE", help="For the page, replies and notices, such as it. '' unsets it."
)
@with_client
def change(client: Client, **fields: object) -> None:
    """Change your name, time zone or language, or mark yourself as a bot account."""
    chosen = _given(fields)
    changed = client.call("PATCH", "/v1/me", chosen)
    say(_line(changed))
    if "time_zone" in chosen:
        say(f"Time zone: {changed['time_zone']}")
    if "language" in chosen:
        say(_language_line(changed))


@account.command("recovery-code")
@with_client
def recovery_code(client: Client) -> None:
    """Print a code that signs you in once. It replaces any earlier one."""
    code = client.post("/v1/me/recovery-code/draft")["code"]
    link = link_with_secrets(client, f"code={code.replace('-', '')}")
    say(f"This link holds the code, and the keys that sign your moves: {link}", err=True)
    say("Keep the link or the code off this machine. Neither is shown again:", err=True)
    say(code)
    # Only now, so that a lost reply leaves the earlier code working.
    client.call("PUT", "/v1/me/recovery-code", {"code": code})


@account.command("add-device")
@click.argument("name")
@with_client
def add_device(client: Client, name: str) -> None:
    """Print a link that signs another device in, with the secrets that sign your moves."""
    token = client.post("/v1/me/devices", {"name": name})["token"]
    say("Whoever has this can play as you:", err=True)
    say(f"{link_with_secrets(client, f'token={token}')}")


@account.command("add-token")
@click.argument("name")
@click.option("--scope", type=click.Choice(["read", "play"]), required=True, help="What it may do in games.")
@click.option("--game", help="The id of the only game that it is for.")
@click.option("--days", type=int, help="It expires after this many days.")
@with_client
def add_token(client: Client, **fields: object) -> None:
    """Print a token for a program, which can read or play your games but not touch your account."""
    chosen = _given(fields)
    token = client.post("/v1/me/devices", chosen)["token"]
    say(
        "It is not shown again. `turnbook account show` has its id, for `turnbook account revoke ID`.",
        err=True,
    )
    say(token)


@account.command()
@click.argument("device_id")
@with_client
def revoke(client: Client, device_id: str) -> None:
    """Sign a device out, or revoke a token. `turnbook account show` has their ids."""
    client.call("DELETE", f"/v1/me/devices/{quote(device_id, safe='')}")
    say("That device is signed out.")


@account.command("replace-key")
@with_client
def replace_key(client: Client) -> None:
    """Take a new token, and sign every other device out."""
    with lasting_key(client.url, "replacing") as key:
        client.token = client.call("POST", "/v1/me/token", key=key)["token"]
        become(client)


@account.group()
def channel() -> None:
    """Where your notices go. A confirmed e-mail address can also sign you in."""


def _channel_line(shown: dict[str, Any]) -> str:
    digest = f"a daily digest at {shown['digest_hour']}:00"
    manner = digest if shown["digest"] else "single notices" if shown["notices"] else "no notices"
    manner += ", moves by reply" if shown["replies"] else ""
    line = f"{shown['id']}  {shown['kind']}  {shown['address']}  ({shown['status']}, {manner})"
    sent = shown.get("confirmation")
    if sent and sent["tries"] and (error := sent["tries"][-1]["error"]):
        then = "It is tried again." if sent["status"] == "pending" else "Remove it and add it again."
        return f"{line}  Its confirmation was not sent. {error} {then}"
    return line


_digest_hour = click.option(
    "--digest-hour", type=click.IntRange(0, 23), help="When the digest comes, in your time zone."
)
_replies = click.option(
    "--replies/--no-replies", default=None, help="Whether you can move by answering a turn's mail."
)


def _given(choices: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in choices.items() if value is not None}


@channel.command("add")
@click.argument("address")
@click.option(
    "--kind", type=click.Choice(["webhook", "discord", "slack"]), default="webhook", help="For a URL."
)
@click.option("--digest", is_flag=True, help="One message a day in place of single notices.")
@_digest_hour
@_replies
@click.option("--no-notices", is_flag=True, help="For an address that is only to sign in with.")
@with_client
def add_channel(client: Client, address: str, kind: str, no_notices: bool, **choices: object) -> None:
    """Add an e-mail address or a URL."""
    body = {"kind": kind if "://" in address else "email", "address": address, **_given(choices)}
    made = client.post("/v1/me/channels", {**body, "notices": []} if no_notices else body)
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
@click.option("--digest/--no-digest", default=None, help="One message a day, or single notices.")
@_digest_hour
@_replies
@with_client
def change_channel(client: Client, channel_id: str, **choices: object) -> None:
    """Choose the daily digest and its hour, or moving by reply."""
    if not (body := _given(choices)):
        raise click.UsageError("Give --digest, --no-digest, --digest-hour, --replies or --no-replies.")
    say(_channel_line(client.call("PATCH", f"/v1/me/channels/{quote(channel_id, safe='')}", body)))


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
    given = _given(about)
    client.post("/v1/reports", {"player": find_player(client, player), **given})
    say("The operator has your report.")


@account.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="turnbook-games.zip")
@with_client
def download(client: Client, file: Path) -> None:
    """Save the logs of all your finished games as a zip."""
    logs = client.get("/v1/me/games/export")
    try:
        file.write_bytes(logs)
    except OSError as fault:
        raise click.ClickException(f"Cannot write {file}: {fault.strerror}.") from None
    say(f"Saved your finished games in {file}.")
