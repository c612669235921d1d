"""Mails a sign-in link to the players who have confirmed an address."""

from collections.abc import Callable

from app.club.notices import delivering
from app.club.notices.store.channels import Addresses, Channel
from app.club.service import Service
from app.platform.store.outbox import Task


def send(service: Service, hashed: str, link_for: Callable[[str], str | None], until: int) -> None:
    """`link_for` makes a player's link, or gives None to skip them. An unknown address is no error."""
    addresses, channels = _complete(service), service.store.channels
    for player in addresses.players(hashed):
        if (channel := _confirmed(service, player, hashed)) is None:
            continue
        owed = delivering.owed(service, player, channel, "sign_in", None, until)
        # A link that was mailed may have been used, and must not be made again.
        if not channels.delivery(player, channel.id, owed.delivery.id) and (url := link_for(player)):
            addresses.keep_link(channel.id, until, url, max(1, (until - service.clock.now()) // 1000 + 1))
            channels.queue(player, channel.id, owed)


def enlist(service: Service, player: str, address: str) -> None:
    Addresses(service.store.redis).add(hash_of(service, address), player)


def unlisting(service: Service, player: str, channel: Channel) -> Task:
    """The task that takes a deleted channel's address out of the index."""
    return Task("notices", "unlist", player, (hash_of(service, channel.address), channel.id))


def unlist(service: Service, task: Task) -> None:
    """Takes away what a deleted address could do: sign in, and play by a mail's button."""
    player, hashed = task.owner, task.args[0]
    service.store.players.remove_buttons(player)
    # The player may still have the address in other capitals.
    if _confirmed(service, player, hashed) is None:
        Addresses(service.store.redis).remove(hashed, player)


def hash_of(service: Service, address: str) -> str:
    return service.derived("address", address.lower())[:32]


def _confirmed(service: Service, player: str, hashed: str) -> Channel | None:
    return next((c for c in _mailboxes(service, player) if hash_of(service, c.address) == hashed), None)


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
