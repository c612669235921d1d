"""`turnbook referee`: the operator decides who may rule on disputes."""

import click

from app.cli.connecting import store_settings
from app.cli.terminal import say
from app.platform.settings import Settings
from app.wiring import wire


@click.group()
def referee() -> None:
    """Grant, revoke or list the referee role."""


def _set_role(settings: Settings, player_id: str, role: bool) -> None:
    players = wire(settings).store.players
    player = players.find(player_id)
    if player is None or not players.set_referee(player.id, role):
        # Not by name: anyone can register under any name.
        raise click.ClickException(f"No player has the id {player_id!r}. GET /v1/me tells a player their id.")
    say(f"{player.name} ({player.id}) is {'now' if role else 'no longer'} a referee.")


@referee.command()
@click.argument("player_id")
@store_settings
def grant(player_id: str, settings: Settings) -> None:
    """Let a player see and rule on every game in which they have no seat."""
    _set_role(settings, player_id, True)


@referee.command()
@click.argument("player_id")
@store_settings
def revoke(player_id: str, settings: Settings) -> None:
    """Take the role away."""
    _set_role(settings, player_id, False)


@referee.command("list")
@store_settings
def list_referees(settings: Settings) -> None:
    """Show each referee's id and name."""
    referees = [player for player in wire(settings).store.players.everyone() if player.referee]
    say(*[f"{player.id}  {player.name}" for player in referees] or ["Nobody is a referee."])
