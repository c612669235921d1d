"""A player's devices. Each has a token of its own, which can be revoked alone."""

import secrets

from msgspec import Struct

from app.club.accounts import tokens
from app.club.accounts.store.players import MOST_DEVICES, Device
from app.club.notices import channels
from app.club.service import Service
from app.games.idempotency import Attempt, key_reused
from app.games.players import Player
from app.platform import retries, text
from app.platform.errors import Refused

_RETRY_WITHIN_MS = 86_400_000


class DeviceShown(Struct):
    id: str
    name: str
    created_at: int
    current: bool
    """Whether this request came with its token."""


def id_of(token_hash: str) -> str:
    return token_hash[:12]


def new_device(service: Service, token: str, name: str) -> Device:
    name = text.checked(name, "device's name", text.LONGEST_NAME).strip()
    return Device(tokens.hashed(token), name, service.clock.now())


def of(service: Service, player: Player, token: str) -> list[DeviceShown]:
    current = tokens.hashed(token)
    return [
        DeviceShown(id_of(each.token_hash), each.name, each.created_at, each.token_hash == current)
        for each in service.store.players.devices(player.id)
    ]


def add(service: Service, player: Player, token: str, name: str, attempt: Attempt) -> str:
    """The new device's token."""
    drawn = retries.draw(service, attempt)
    new = tokens.token_from(player.id, drawn.secret)
    if drawn.finished:
        # A late retry must not bring back a device that was revoked.
        if not service.store.players.holder(player.id, tokens.hashed(new)):
            raise key_reused()
        return new
    device = new_device(service, new, name)
    others = [e for e in service.store.players.devices(player.id) if e.token_hash != device.token_hash]
    if len(others) >= MOST_DEVICES:
        raise Refused("conflict", "too_many_devices", f"You have {MOST_DEVICES} devices. Sign one out first.")
    if not service.store.players.add_device(player.id, device, tokens.hashed(token)):
        raise tokens.unknown_token()
    retries.finish(service, attempt, drawn)
    return new


def revoke(service: Service, player: Player, device_id: str) -> None:
    kept = service.store.players.devices(player.id)
    device = next((each for each in kept if id_of(each.token_hash) == device_id), None)
    if device is None:
        raise Refused("missing", "no_such_device", f"You have no device {device_id[:80]!r}.")
    if len(kept) == 1 and not any(code.expires_at is None for code in service.store.players.codes(player.id)):
        addresses = service.store.channels.of(player.id) if service.settings.smtp_url else []
        if not any(each.kind == "email" and each.status == "active" for each in addresses):
            detail = "This is your only way in. Make a recovery code or confirm an e-mail address first."
            raise Refused("conflict", "last_way_in", detail)
    service.store.players.remove_device(player.id, device.token_hash)


def exchanged(service: Service, player_id: str, spent: str, attempt: Attempt) -> str:
    """The token that a spent token or code is swapped for. A retry with the same key gets the same one."""
    secret = service.derived("exchanged", spent, attempt.key) if attempt.key else secrets.token_hex(24)
    return tokens.token_from(player_id, secret)


def issued_lately(service: Service, token: str) -> bool:
    """Whether the token is good and at most a day old, so that a retry may be told it again."""
    since, wanted = service.clock.now() - _RETRY_WITHIN_MS, tokens.hashed(token)
    kept = service.store.players.devices(tokens.owner_id(token))
    return any(each.token_hash == wanted and each.created_at > since for each in kept)


def replace_all(service: Service, token: str, attempt: Attempt) -> tuple[Player, str]:
    """Gives this device a new token, and signs every other out. The old token is good for a retry only."""
    players, player_id, old = service.store.players, tokens.owner_id(token), tokens.hashed(token)
    new = exchanged(service, player_id, token, attempt)
    name = next((each.name for each in players.devices(player_id) if each.token_hash == old), None)
    replaced = name and players.replace_devices(player_id, new_device(service, new, name), old)
    if not (replaced or issued_lately(service, new)):
        raise tokens.unknown_token()
    _drop_unconfirmed(service, player_id)
    return tokens.authenticate(service, new), new


def reset(service: Service, player: Player) -> str:
    """For the operator: a new token, in place of every token, link and recovery code."""
    token = tokens.token_from(player.id, secrets.token_hex(24))
    if not service.store.players.replace_devices(
        player.id, new_device(service, token, "From the operator"), None
    ):
        raise tokens.unknown_token()
    _drop_unconfirmed(service, player.id)
    return token


def _drop_unconfirmed(service: Service, player_id: str) -> None:
    """A thief who had the old token could confirm their own address later, and sign in with it."""
    for channel in service.store.channels.of(player_id):
        if channel.status == "unconfirmed":
            channels.remove(service, player_id, channel.id)
