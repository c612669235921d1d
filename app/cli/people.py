"""`turnbook player`: what the operator can do about a player. Each act is recorded with its reason."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import click

from app.cli.moderation import carry_out, reason_option, report_option, with_service
from app.cli.terminal import say
from app.club.accounts import players
from app.club.accounts.store.directory import folded
from app.club.moderation import moderation
from app.club.moderation.store import Action
from app.club.notices import channels
from app.club.service import Service
from app.games.players import Player

_MARKS = ("referee", "operator", "bot", "suspended", "leaving")


@click.group()
def player() -> None:
    """As the operator: list, add, reset, suspend, rename or delete players."""


def player_line(shown: Player) -> str:
    marks = ", ".join(mark for mark in _MARKS if getattr(shown, mark))
    return f"{shown.id}  {shown.name}" + (f"  ({marks})" if marks else "")


def _say_token(service: Service, whose: Player, token: str) -> None:
    link = f"{service.settings.public_url.rstrip('/')}/#/me/arrive?token={token}"
    say(
        f"In a browser, {whose.name} ({whose.id}) signs in with {link}",
        f"For a program, the token is {token}",
    )


@player.command("list")
@click.argument("name", default="")
@with_service
def list_players(service: Service, name: str) -> None:
    """Show the id of every player, or of those whose name holds NAME."""
    found = [each for each in service.store.players.everyone() if folded(name) in folded(each.name)]
    found.sort(key=lambda each: (folded(each.name), each.created_at))
    say(*map(player_line, found) if found else ["There is no such player."])


@player.command()
@click.argument("name")
@click.option("--bot", is_flag=True, help="Mark it as a bot account.")
@with_service
def add(service: Service, name: str, bot: bool) -> None:
    """Register a player, even while registration is closed, and print their token."""
    _say_token(service, *players.register(service, name, bot))


@player.command()
@click.argument("player_id")
@click.option("--reason", default="Reset by the operator.", help="For the record.")
@click.option("--drop-channels", is_flag=True, help="Delete their addresses and webhooks too, after a theft.")
@with_service
def reset(service: Service, player_id: str, reason: str, drop_channels: bool) -> None:
    """Print a new token for someone who is locked out. Their other tokens and codes stop working."""
    token = moderation.reset(service, player_id, reason)
    if drop_channels:
        channels.forget(service, player_id)
    if kept := service.store.channels.of(player_id):
        say("These channels stay, and an e-mail address can sign in. --drop-channels deletes them.")
        # A webhook's path is a secret.
        say(
            *(f"  {c.kind}: {c.address if c.kind == 'email' else urlsplit(c.address).hostname}" for c in kept)
        )
    _say_token(service, players.find(service, player_id), token)


@player.command()
@click.argument("player_id")
@click.argument("name")
@reason_option
@with_service
def rename(service: Service, player_id: str, name: str, reason: str) -> None:
    """Give a player another name, in their old games too."""
    carry_out(service, moderation.Order("rename", reason, player_id, name))


@player.command()
@click.argument("player_id")
@click.option("--revoke", is_flag=True, help="Take the role away.")
@click.option("--reason", default="Decided by the operator.", help="For the record.")
@with_service
def operator(service: Service, player_id: str, revoke: bool, reason: str) -> None:
    """Let a player moderate and make invite codes, in the browser and the API."""
    carry_out(service, moderation.Order("unmake_operator" if revoke else "make_operator", reason, player_id))


def _plain_act(action: Action, about: str) -> Callable[..., Any]:
    @player.command(action, help=about)
    @click.argument("player_id")
    @reason_option
    @report_option
    @with_service
    def command(service: Service, player_id: str, reason: str, report: str | None) -> None:
        carry_out(service, moderation.Order(action, reason, player_id, report=report))

    return command


_plain_act("suspend", "Let a player look but not act. They are told why, and a bot plays for them.")
_plain_act("reinstate", "End a suspension.")
_plain_act("unrate", "Take a player's games out of everyone's ratings.")
_plain_act("rate", "Put a player's games back in the ratings.")
_plain_act("delete", "Take a player out of their games and forget them. This cannot be undone.")
