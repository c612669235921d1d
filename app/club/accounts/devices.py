"""A player's devices. Each has a token of its own, which can be revoked alone."""

from msgspec import Struct
from msgspec.structs import asdict

from app.club.accounts import tokens
from app.club.accounts.store.players import FULL, MOST_DEVICES, Device
from app.club.notices import channels
from app.club.service import Service
from app.games.players import Player, Scope
from app.platform import follow_up, idempotency, text
from app.platform.errors import Refused
from app.platform.idempotency import NO_KEY, Answer, Attempt, key_reused, new_salt
from app.platform.store.outbox import Task
from domain.phrases import phrase

_RETRY_WITHIN_MS = 86_400_000

_GIVEN_NAMES: dict[str, str] = {
    name: name
    for name in (
        phrase("First device"),
        phrase("Another device"),
        phrase("From the operator"),
        phrase("A mail's button"),
    )
}
"""The names that the server gives. They are stored in English."""


class DeviceShown(Struct):
    id: str
    name: str
    created_at: int
    current: bool
    """Whether this request came with its token."""
    scope: Scope | None = None
    """Null for a device, which can do everything."""
    game: str | None = None
    """The only game that the token is for."""
    expires_at: int | None = None
    mailed: bool = False
    """The server made it for a mail's button."""


def id_of(token_hash: str) -> str:
    return token_hash[:12]


def new_device(service: Service, token: str, name: str) -> Device:
    name = text.checked(name, "device's name", text.LONGEST_NAME).strip()
    return Device(tokens.hashed(token), name, service.clock.now())


def of(service: Service, player: Player, token: str) -> list[DeviceShown]:
    """The devices, then the tokens with a scope that still work."""
    current = tokens.hashed(token)
    return [
        DeviceShown(
            id_of(each.token_hash),
            _GIVEN_NAMES.get(each.name, each.name),
            each.created_at,
            each.token_hash == current,
            **(asdict(each.grant) if each.grant else {}),
        )
        for each in _working(service, player.id)
    ]


def _working(service: Service, player_id: str) -> list[Device]:
    players, now = service.store.players, service.clock.now()
    return [
        each for each in (*players.devices(player_id), *players.scoped(player_id)) if not each.expired(now)
    ]


def add(service: Service, player: Player, token: str, name: str, attempt: Attempt) -> str:
    """The new device's token."""
    attempt, salt = attempt.at(player.id), new_salt()
    device = new_device(service, token_from_salt(service, player.id, attempt, salt), name)
    answer = service.store.players.add_device(player.id, device, tokens.hashed(token), attempt, salt)
    if answer.result == FULL:
        raise Refused(
            "conflict",
            "too_many_devices",
            phrase("You have {n} devices. Sign one out first.", n=MOST_DEVICES),
        )
    if not (new := token_in(service, player.id, attempt, answer)):
        raise key_reused() if answer.repeated else tokens.unknown_token()
    return new


def revoke(service: Service, player: Player, device_id: str) -> None:
    kept = _working(service, player.id)
    device = next((each for each in kept if id_of(each.token_hash) == device_id), None)
    if device is None:
        raise Refused(
            "missing", "no_such_device", phrase("You have no device {id}.", id=repr(device_id[:80]))
        )
    last = [each for each in kept if not each.grant] == [device]
    if last and not any(code.expires_at is None for code in service.store.players.codes(player.id)):
        addresses = service.store.channels.of(player.id) if service.settings.smtp_url else []
        if not any(each.kind == "email" and each.status == "active" for each in addresses):
            detail = phrase(
                "This is your only way in. Make a recovery code or confirm an e-mail address first."
            )
            raise Refused("conflict", "last_way_in", detail)
    service.store.players.remove_device(player.id, device)


def spending(attempt: Attempt, player_id: str, spent: str) -> Attempt:
    """For swapping a token or a code. Only someone who has that as well as the key gets the first answer."""
    return idempotency.attempt(spent, attempt.key, None).at(player_id)


def token_from_salt(service: Service, player_id: str, attempt: Attempt, salt: str) -> str:
    return tokens.token_from(player_id, attempt.secret(service.derived, salt))


def token_in(service: Service, player_id: str, attempt: Attempt, answer: Answer | None) -> str | None:
    """The token that a write gave out. A retry is told it only while it is good and at most a day old."""
    if not (answer and answer.written):
        return None
    token = token_from_salt(service, player_id, attempt, answer.value)
    if not answer.repeated:
        return token
    since, wanted = service.clock.now() - _RETRY_WITHIN_MS, tokens.hashed(token)
    kept = _working(service, player_id)
    return token if any(each.token_hash == wanted and each.created_at > since for each in kept) else None


def replace_all(service: Service, token: str, attempt: Attempt) -> tuple[Player, str]:
    """Gives this device a new token, and signs every other out. The old token is good for a retry only."""
    player_id, old = tokens.owner_id(token), tokens.hashed(token)
    kept = service.store.players.devices(player_id)
    # Without the device, the write can only find a kept answer.
    name = next((each.name for each in kept if each.token_hash == old), "Gone")
    new = _leave_one(service, player_id, name, old, spending(attempt, player_id, token))
    return tokens.authenticate(service, new), new


def reset(service: Service, player: Player) -> str:
    """For the operator: a new token, in place of every token, link and recovery code."""
    return _leave_one(service, player.id, "From the operator", None, NO_KEY)


def _leave_one(service: Service, player_id: str, name: str, asker: str | None, attempt: Attempt) -> str:
    def task_of(token: str) -> Task:
        return Task("projections", "drop_unconfirmed", player_id, (id_of(tokens.hashed(token)),))

    salt = new_salt()
    drawn = token_from_salt(service, player_id, attempt, salt)
    device, owed = new_device(service, drawn, name), follow_up.owing(service, task_of(drawn))
    answer = service.store.players.replace_devices(player_id, device, asker, attempt, owed, salt)
    if not (token := token_in(service, player_id, attempt, answer)):
        raise tokens.unknown_token()
    if asker:
        channels.follow_token(service, player_id, asker, tokens.hashed(token))
    follow_up.do_now(service, task_of(token), lambda: drop_unconfirmed(service, player_id))
    return token


def drop_unconfirmed(service: Service, player_id: str) -> None:
    """A thief who had the old token could confirm their own address later, and sign in with it."""
    for channel in channels.of(service, player_id):
        if channel.status == "unconfirmed":
            channels.remove(service, player_id, channel.id)
