"""`turnbook moderation`: reports, chat messages, and the record of the operator's acts."""

import functools
from typing import Any

import click

from app.cli.connecting import Command, store_settings
from app.cli.terminal import printable, say
from app.club.moderation import moderation as acts
from app.club.moderation import reports as reporting
from app.club.notices.notice import when
from app.club.service import Service
from app.platform.errors import Refused
from app.platform.idempotency import Attempt
from app.platform.settings import Settings
from app.wiring import wire

reason_option = click.option("--reason", required=True, help="For the record.")
report_option = click.option("--report", help="The id of a report, which this closes if it is open.")


def with_service(command: Command) -> Command:
    """As `store_settings`, but the command gets a `service`, whose refusals become plain errors."""

    @functools.wraps(command)
    def served(settings: Settings, **options: Any) -> None:
        try:
            command(wire(settings), **options)
        except Refused as refusal:
            raise click.ClickException(printable(refusal.detail)) from None

    return store_settings(served)


def _who(player_id: str, name: str | None) -> str:
    return f"{name or 'a forgotten player'} ({player_id})"


def _where(game: str | None, message: int | None) -> str:
    return (f", game {game}" if game else "") + (f", message {message}" if message else "")


def _act_line(act: acts.ActShown) -> str:
    by = _who(act.by, act.by_name) if act.by else "the command line"
    what = f"{act.action.replace('_', ' ')}: {_who(act.player, act.name)}{_where(act.game, act.message)}"
    return f"{when(act.time)}  {what}, by {by}. Reason: {act.reason}"


def carry_out(service: Service, order: acts.Order) -> None:
    say(_act_line(acts.carry_out(service, None, order, Attempt())))


@click.group()
def moderation() -> None:
    """As the operator: read reports, hide messages, and see what was done."""


@moderation.command()
@with_service
def reports(service: Service) -> None:
    """Show the open reports, oldest first."""
    found = reporting.shown(service, service.store.moderation.reports())
    for each in found:
        about = f"{_who(each.player, each.name)}{_where(each.game, each.message)}"
        say(f"{each.id}  {when(each.time)}  {_who(each.by, each.by_name)} reports {about}: {each.reason}")
        if each.text:
            say(f"  > {each.text}")
    if not found:
        say("No report is open.")


@moderation.command()
@click.argument("report_id")
@reason_option
@with_service
def dismiss(service: Service, report_id: str, reason: str) -> None:
    """Close a report."""
    carry_out(service, acts.Order("dismiss_report", reason, report=report_id))


@moderation.command()
@click.argument("game_id")
@with_service
def chat(service: Service, game_id: str) -> None:
    """Show a game's chat with its numbers, hidden messages too."""
    said = service.store.chat.of(service.games.load(game_id).id)
    names = service.store.players.names(list({each.player for each in said.values()}))
    for number, each in said.items():
        hidden = " [hidden]" if each.hidden else ""
        say(f"{number}  {when(each.time)}  {_who(each.player, names.get(each.player))}{hidden}: {each.text}")
    if not said:
        say("Nothing has been said.")


@moderation.command()
@click.argument("game_id")
@click.argument("number", type=click.IntRange(1, 10**9))
@click.option("--undo", is_flag=True, help="Show it again.")
@reason_option
@report_option
@with_service
def hide(service: Service, game_id: str, number: int, undo: bool, reason: str, report: str | None) -> None:
    """Hide a chat message from the table."""
    order = acts.Order("show_message" if undo else "hide_message", reason, game=game_id, message=number)
    carry_out(service, order._replace(report=report))


@moderation.command()
@click.argument("player_id", required=False)
@with_service
def record(service: Service, player_id: str | None) -> None:
    """Show what was done, by whom and why: to everyone, or to one player."""
    say(
        *[_act_line(act) for act in reversed(acts.acts(service, None, player_id))]
        or ["Nothing has been done."]
    )
