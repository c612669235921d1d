"""A player's channels: adding, testing, confirming and removing them."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from app.club.notices import delivering, guard, hooks, mail, push, sign_in_mail
from app.club.notices.store.channels import (
    DIGEST_HOUR,
    MOST_CHANNELS,
    NOTICES,
    Channel,
    ChannelKind,
    ChannelStatus,
    Delivery,
    NoticeKind,
)
from app.club.service import Service
from app.platform import follow_up
from app.platform.errors import Refused
from app.platform.idempotency import NO_KEY, Attempt
from domain.phrases import Phrase, phrase, plural
from languages import ENGLISH, Language

KINDS: tuple[ChannelKind, ...] = get_args(ChannelKind)
_DAY = 86_400
CONFIRMATIONS_TO_A_MAILBOX = (3, 7 * _DAY)
CONFIRMATIONS_BY_A_PLAYER = (10, _DAY)
_ASKED_OFTEN = phrase("You have asked for {n} confirmations lately. Try again later.")
_SENT_OFTEN = phrase("This address has been sent {n} confirmations lately. Try again later.")


class ChannelShown(Struct):
    id: str
    kind: ChannelKind
    address: str
    notices: tuple[NoticeKind, ...]
    status: ChannelStatus
    """`unconfirmed` until the link in the first e-mail is used, and `disabled` once the receiver is gone."""
    created_at: int
    digest: bool
    digest_hour: int
    replies: bool
    secret: str | UnsetType = UNSET
    """The key of a webhook's signatures, shown only on creation."""
    confirmation: Delivery | UnsetType = UNSET
    """While the address is unconfirmed: what became of the e-mail with the link."""


class ChannelData(Struct):
    channel: ChannelShown
    deliveries: list[Delivery]


def show(service: Service, player: str, channel: Channel) -> ChannelShown:
    log = service.store.channels.deliveries(player, channel.id) if channel.status == "unconfirmed" else []
    return ChannelShown(
        channel.id,
        channel.kind,
        channel.address,
        channel.notices,
        channel.status,
        channel.created_at,
        channel.digest,
        channel.digest_hour,
        channel.replies,
        confirmation=next((each for each in log if each.notice == "confirmation"), UNSET),
    )


def offered(service: Service) -> list[ChannelKind]:
    return [kind for kind in KINDS if kind != "email" or service.settings.smtp_url]


def of(service: Service, player: str) -> list[Channel]:
    return [each for each in service.store.channels.of(player) if not push.drop_orphan(service, player, each)]


def follow_token(service: Service, player: str, old: str, new: str) -> None:
    """A device that is given a new token keeps its push channel. Both are hashes."""
    for channel in service.store.channels.of(player):
        if channel.device == old:
            service.store.channels.change(player, replace(channel, device=new))


def find(service: Service, player: str, channel_id: str) -> Channel:
    if channel := service.store.channels.find(player, channel_id):
        return channel
    raise _missing(channel_id)


def _missing(channel_id: str) -> Refused:
    return Refused(
        "missing", "no_such_channel", phrase("You have no channel {id}.", id=repr(channel_id[:80]))
    )


def add(
    service: Service,
    player: str,
    kind: ChannelKind,
    address: str,
    notices: Sequence[str] = NOTICES,
    digest: bool = False,
    digest_hour: int = DIGEST_HOUR,
    attempt: Attempt = NO_KEY,
    replies: bool = False,
    keys: Mapping[str, str] | None = None,
    device: str = "",
    language: Language = ENGLISH,
) -> ChannelShown:
    attempt = attempt.at(player)
    if first := service.store.answers.find(attempt):
        return _with_secret(service, player, first.value)
    if replies:
        _check_replies(service, kind)
    if kind == "email":
        mail.check_offered(service.settings)
        mail.check_address(address)
    else:
        guard.check_url(address, service.settings.webhook_allow)
    channel = Channel(
        secrets.token_hex(8),
        kind,
        address,
        _chosen(kind, notices),
        "unconfirmed" if kind == "email" else "active",
        service.clock.now(),
        _secret(kind, keys),
        digest,
        digest_hour,
        replies=replies,
        device=device if kind == "push" else "",
        language="" if language is ENGLISH else language.code,
    )
    kept, confirmation = of(service, player), None
    if kind == "email":
        # The write checks these too, but an address that is refused must not use up the rations.
        if any(each.address == address for each in kept):
            raise _exists()
        if len(kept) >= MOST_CHANNELS:
            raise _full()
        _ration(service, player, _ASKED_OFTEN, *CONFIRMATIONS_BY_A_PLAYER)
        _ration(service, mail.mailbox(address), _SENT_OFTEN, *CONFIRMATIONS_TO_A_MAILBOX)
        confirmation = delivering.owed(service, player, channel, "confirmation", None, 0)
    answer = service.store.channels.add(player, channel, confirmation, attempt)
    if not answer.written:
        raise _exists() if answer.result < 0 else _full()
    delivering.plan_digest(service, player, channel)
    return _with_secret(service, player, answer.value)


def _secret(kind: ChannelKind, keys: Mapping[str, str] | None) -> str:
    if (kind == "push") != bool(keys):
        raise Refused(
            "invalid", "wrong_shape", phrase("keys: A push channel needs them, and no other takes them.")
        )
    return push.as_secret(keys) if keys else hooks.new_secret() if kind == "webhook" else ""


def takes_replies(service: Service) -> bool:
    return bool(service.settings.smtp_url and service.settings.reply_address)


def _check_replies(service: Service, kind: ChannelKind) -> None:
    if kind != "email":
        raise Refused(
            "invalid", "wrong_shape", phrase("replies: Only an e-mail can be answered with a move.")
        )
    if not takes_replies(service):
        detail = phrase("This server takes no moves by mail: its operator has set no address for replies.")
        raise Refused("invalid", "no_reply_address", detail)


def _exists() -> Refused:
    return Refused(
        "conflict", "channel_exists", phrase("You have this channel already. Delete it to start again.")
    )


def _full() -> Refused:
    detail = plural(
        "You have {n} channel. Delete one first.", "You have {n} channels. Delete one first.", MOST_CHANNELS
    )
    return Refused("conflict", "too_many_channels", detail)


def _with_secret(service: Service, player: str, channel_id: str) -> ChannelShown:
    channel = find(service, player, channel_id)
    return replace(
        show(service, player, channel), secret=channel.secret if channel.kind == "webhook" else UNSET
    )


def _chosen(kind: ChannelKind, notices: Sequence[str]) -> tuple[NoticeKind, ...]:
    if not notices and kind != "email":
        detail = phrase(
            "notices: Choose one at least. Only an e-mail address can have none, to sign in with."
        )
        raise Refused("invalid", "wrong_shape", detail)
    return tuple(each for each in NOTICES if each in notices)


def change(service: Service, player: str, channel_id: str, **choices: Any) -> ChannelShown:
    """`choices` are any of `notices`, `digest`, `digest_hour` and `replies`."""
    channel = replace(find(service, player, channel_id), **choices)
    channel = replace(channel, notices=_chosen(channel.kind, channel.notices))
    if choices.get("replies"):
        _check_replies(service, channel.kind)
    service.store.channels.change(player, channel)
    delivering.plan_digest(service, player, channel)
    return show(service, player, channel)


def _ration(service: Service, whose: str, refusal: Phrase, most: int, seconds: int) -> None:
    """Counted under a keyed hash, which gives away no address once its player is forgotten."""
    count, left = service.store.channels.count_confirmation(service.derived("confirmations", whose), seconds)
    if count > most:
        detail = refusal.format(n=most)
        raise Refused("too_many", "too_many_confirmations", detail, retry_after=max(left, 1))


def remove(service: Service, player: str, channel_id: str) -> None:
    _drop(service, player, find(service, player, channel_id))


def _drop(service: Service, player: str, channel: Channel) -> None:
    if channel.kind != "email":
        service.store.channels.remove(player, channel.id, None, 0)
        return
    task = sign_in_mail.unlisting(service, player, channel)
    service.store.channels.remove(player, channel.id, task, follow_up.owing(service, task)[task])
    follow_up.do_now(service, task, lambda: sign_in_mail.unlist(service, task))


def send_test(service: Service, player: str, channel_id: str, attempt: Attempt = NO_KEY) -> Delivery:
    channel, attempt = find(service, player, channel_id), attempt.at(player)
    if channel.status == "unconfirmed":
        raise Refused(
            "conflict", "not_confirmed", phrase("Use the link in the e-mail that was sent there first.")
        )
    for delivery in service.store.channels.deliveries(player, channel.id):
        if delivery.notice == "test" and delivery.status == "pending":
            service.store.answers.keep(attempt, value=delivery.id)
            return delivery
    owed = delivering.owed(service, player, channel, "test", None, service.clock.now())
    if queued := service.store.channels.queue(player, channel.id, owed, attempt):
        return queued
    raise _missing(channel_id)


def to_confirm(service: Service, key: str) -> tuple[str, Channel]:
    player, channel_id = mail.read_key(service, "confirm", key)
    channel = service.store.channels.find(player, channel_id)
    oldest = service.clock.now() - mail.CONFIRM_WITHIN_DAYS * _DAY * 1000
    if channel is None or (channel.status == "unconfirmed" and channel.created_at < oldest):
        raise Refused(
            "missing", "link_expired", phrase("This link has expired. Delete the address and add it again.")
        )
    return player, channel


def confirm(service: Service, key: str) -> None:
    player, channel = to_confirm(service, key)
    sign_in_mail.enlist(service, player, channel.address)
    channel = replace(channel, status="active")
    service.store.channels.change(player, channel)
    delivering.plan_digest(service, player, channel)


def unsubscribe(service: Service, key: str) -> None:
    """The address stays, as it may be the player's only way in."""
    player, channel_id = mail.read_key(service, "unsubscribe", key)
    if channel := service.store.channels.find(player, channel_id):
        service.store.channels.change(player, replace(channel, notices=(), digest=False, replies=False))


def data_of(service: Service, player: str) -> list[ChannelData]:
    store = service.store.channels
    return [
        ChannelData(show(service, player, each), store.deliveries(player, each.id))
        for each in of(service, player)
    ]


def forget(service: Service, player: str) -> None:
    for channel in service.store.channels.of(player):
        _drop(service, player, channel)
