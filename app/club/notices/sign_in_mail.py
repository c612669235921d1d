"""Mails a sign-in link to the players who have confirmed an address."""

from collections.abc import Callable

from app.club.notices import delivering, mail
from app.club.notices.store.channels import Addresses, Channel
from app.club.service import Service
from app.platform.store.outbox import Task


def send(service: Service, address: str, link_for: Callable[[str], str | None], minutes: int) -> None:
    """`link_for` makes a player's link, or gives None to skip them. An unknown address is no error."""
    mail.check_offered(service.settings)
    mail.check_address(address)
    addresses = _complete(service)
    for player in addresses.players(_hashed(service, address)):
        channel = _confirmed(service, player, address)
        if channel and (url := link_for(player)):
            until = service.clock.now() + minutes * 60_000
            addresses.keep_link(channel.id, until, url, minutes * 60)
            delivering.queue(service, player, channel, "sign_in", None, until)


def enlist(service: Service, player: str, address: str) -> None:
    Addresses(service.store.redis).add(_hashed(service, address), player)


def unlisting(service: Service, player: str, channel: Channel) -> Task:
    """The task that takes a deleted channel's address out of the index."""
    return Task("notices", "unlist", player, (_hashed(service, channel.address), channel.id))


def unlist(service: Service, task: Task) -> None:
    """The player may still have the address in other capitals."""
    player, hashed = task.owner, task.args[0]
    if all(_hashed(service, each.address) != hashed for each in _mailboxes(service, player)):
        Addresses(service.store.redis).remove(hashed, player)


def _hashed(service: Service, address: str) -> str:
    return service.derived("address", address.lower())[:32]


def _confirmed(service: Service, player: str, address: str) -> Channel | None:
    return next(
        (each for each in _mailboxes(service, player) if each.address.lower() == address.lower()), None
    )


def _mailboxes(service: Service, player: str) -> list[Channel]:
    return [c for c in service.store.channels.of(player) if (c.kind, c.status) == ("email", "active")]


def _complete(service: Service) -> Addresses:
    """The first call on a store adds the addresses that were confirmed before there was an index."""
    addresses = Addresses(service.store.redis)
    if not addresses.is_complete():
        for player in service.store.channels.owners():
            for channel in _mailboxes(service, player):
                enlist(service, player, channel.address)
        addresses.set_complete()
    return addresses
