"""`turnbook usage`: who uses how much of their allowances, and freeing what they keep."""

import click

from app.api.addresses import client_address
from app.cli.moderation import with_service
from app.cli.terminal import printable, say
from app.club.accounts import players
from app.club.service import Service
from app.games.commands import imports
from app.platform.meter import Resource
from domain.words import counted

_SHOWN: tuple[Resource, ...] = ("requests", "processor", "storage", "workers", "notices")
_MARK_DIGITS = 8
_AT_AN_ADDRESS = {
    "address": "the players at",
    "visitor": "requests without a token from",
    "monitor": "requests for health and metrics from",
}


@click.group()
def usage() -> None:
    """As the operator: see who uses what, and free it."""


def _counted_as(address: str) -> str:
    return client_address({"REMOTE_ADDR": address}, 0)


@usage.command("list")
@click.option("--by", type=click.Choice(_SHOWN), help="Sort by this allowance, and not by the most used.")
@click.option("--most", type=click.IntRange(1), default=20, show_default=True, help="How many to show.")
@click.option("--address", multiple=True, help="Name this address, as the store has only a hash of each.")
@with_service
def list_usage(service: Service, by: Resource | None, most: int, address: tuple[str, ...]) -> None:
    """Show how much of each allowance the heaviest users have used."""
    meter, rows = service.meter, []
    names = {meter.name("player", p.id): f"{p.id}  {p.name}" for p in service.store.players.everyone()}
    addresses = {meter.name("address", _counted_as(each)).partition(":")[2]: each for each in address}
    for name, used in meter.used().items():
        kind, _, mark = name.partition(":")
        if kind in _AT_AN_ADDRESS:
            names[name] = f"{_AT_AN_ADDRESS[kind]} {addresses.get(mark, f'address {mark[:_MARK_DIGITS]}')}"
        if name in names:
            cells = "".join(f"{used[each]:10.0%}" for each in _SHOWN)
            megabytes = used["storage"] * meter.sizes[kind]["storage"].burst / 1e6  # type: ignore[index]
            rank = used[by] if by else max(used[each] for each in _SHOWN)
            rows.append((rank, f"{cells}{megabytes:10.1f}  {names[name]}"))
    heading = "".join(f"{each:>10}" for each in (*_SHOWN, "MB")) + "  who"
    lines = [line for _, line in sorted(rows, reverse=True)[:most]]
    say(*[heading, *lines] if lines else ["Nobody has used anything lately."])


@usage.command()
@click.argument("player_id")
@with_service
def free(service: Service, player_id: str) -> None:
    """Delete a player's cancelled games, imports and forks, as they could themselves. It cannot be undone."""
    deleted = imports.free(service, players.find(service, player_id))
    say(f"Deleted {counted(deleted, 'game')}.")


@usage.command()
@click.argument("who")
@with_service
def reset(service: Service, who: str) -> None:
    """Give their whole allowances back to a player, by id, or to an address, also as `list` marks it."""
    if "." in who or ":" in who:
        service.meter.clear(_counted_as(who))
    elif len(who) != _MARK_DIGITS:
        service.meter.clear(players.find(service, who).id)
    elif not service.meter.clear_marked(who):
        raise click.ClickException(f"No address with the mark {printable(who)} has used anything lately.")
    say("Their allowances are whole again, within a second or two.")
