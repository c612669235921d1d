"""`turnbook invite`: the codes that let people register while registration is closed."""

import click

from app.cli.moderation import with_service
from app.cli.terminal import say
from app.club.accounts import invites
from app.club.notices.notice import when
from app.club.service import Service
from app.platform.idempotency import Attempt


@click.group()
def invite() -> None:
    """As the operator: make, list or withdraw invite codes."""


@invite.command()
@click.option("--uses", type=click.IntRange(1, invites.MOST_USES), default=1, show_default=True)
@click.option(
    "--days", type=click.IntRange(1, invites.MOST_DAYS), default=invites.USUAL_DAYS, show_default=True
)
@click.option("--note", default="", help="For yourself: whom it is for.")
@with_service
def create(service: Service, uses: int, days: int, note: str) -> None:
    """Print a link, and as the last word the code that it holds."""
    made = invites.create(service, uses, days, note, Attempt())
    say(f"Send this link, which works until {when(made.expires_at)}: {made.url}", f"The code is {made.code}")


@invite.command("list")
@with_service
def list_invites(service: Service) -> None:
    """Show each code, and how often it was used."""
    lines = [
        f"{each.code}  used {len(each.used_by)} of {each.uses}, until {when(each.expires_at)}  {each.note}"
        for each in invites.every_invite(service)
    ]
    say(*lines or ["There is no invite code."])


@invite.command()
@click.argument("code")
@with_service
def revoke(service: Service, code: str) -> None:
    """Withdraw a code. Those who have used it stay."""
    invites.revoke(service, code)
    say("The code is withdrawn.")
