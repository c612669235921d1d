"""Where a player's notices go, and the pages behind the links in an e-mail."""

from collections.abc import Callable
from functools import wraps
from html import escape

from flask import Response
from marshmallow import fields
from marshmallow.validate import Length, OneOf
from msgspec import Struct

from app.api.fields import Body, Flag, whole
from app.api.problems import STATUSES
from app.api.routing import IDEMPOTENT, route
from app.api.schemas import text
from app.club.accounts import tokens
from app.club.notices import channels, mail, push, wording
from app.club.notices.channels import ChannelShown
from app.club.notices.store.channels import DIGEST_HOUR, NOTICES, ChannelKind, Delivery
from app.club.routing import ClubCall
from app.platform import meter
from app.platform.errors import Refused
from domain.phrases import phrase
from languages import Language

_PAGE = """<!doctype html>
<html lang="%s"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Turnbook</title>
<style>body{font:1.1rem/1.5 system-ui;max-width:30rem;margin:4rem auto;padding:0 1rem}
button{font:inherit;padding:.5rem 1.5rem}</style>
<main><h1>Turnbook</h1><p>%s</p>%s</main></html>
"""
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}
_BUTTONS = {"confirm": phrase("Confirm"), "unsubscribe": phrase("Unsubscribe")}


class ChannelChoices(Body):
    notices = fields.List(
        fields.String(validate=OneOf(NOTICES)),
        validate=Length(max=len(NOTICES)),
        metadata={"description": "Which notices to send there. A new channel gets all unless set."},
    )
    digest = Flag(metadata={"description": "One message a day in place of single notices."})
    digest_hour = whole(0, 23, f"The hour of the digest, in your time zone. {DIGEST_HOUR} unless set.")
    replies = Flag(metadata={"description": "For an e-mail address: answering a turn's mail makes the move."})


class PushKeys(Body):
    p256dh = text("The browser's public key, in base64url.", required=True)
    auth = text("Its authentication secret, in base64url.", required=True)


class NewChannel(ChannelChoices):
    kind = text("How the notices travel.", required=True, validate=OneOf(channels.KINDS))
    address = text(
        "The URL to post to, the e-mail address, or a push subscription's endpoint.", required=True
    )
    keys = fields.Nested(PushKeys, metadata={"description": "For `push`: the subscription's keys."})


class ChannelList(Struct):
    channels: list[ChannelShown]
    kinds: list[ChannelKind]
    """The kinds of channel that this server offers."""
    replies: bool
    """Whether this server takes moves by mail."""
    push_key: str
    """The `applicationServerKey` for a browser to subscribe with."""


class Deliveries(Struct):
    deliveries: list[Delivery]


@route("GET", "/v1/me/channels", ChannelList, token="required")
def list_channels(call: ClubCall) -> ChannelList:
    """Where your notices go."""
    kept = channels.of(call.service, call.player.id)
    shown = [channels.show(call.service, call.player.id, channel) for channel in kept]
    service = call.service
    return ChannelList(
        shown, channels.offered(service), channels.takes_replies(service), push.public_key(service)
    )


@route(
    "POST",
    "/v1/me/channels",
    ChannelShown,
    status=201,
    token="required",
    body=NewChannel(),
    headers=IDEMPOTENT,
)
def add_channel(call: ClubCall) -> ChannelShown:
    """Have notices sent to a browser, a webhook, an e-mail address, Discord or Slack.

    A webhook's `secret` is shown only this once. An e-mail address is first sent a link to confirm it.
    """
    meter.spend("notices")
    device = tokens.hashed(call.token)
    return channels.add(
        call.service,
        call.player.id,
        **call.body,
        attempt=call.attempt(),
        device=device,
        language=call.language,
    )


@route("PATCH", "/v1/me/channels/{channel}", ChannelShown, token="required", body=ChannelChoices())
def change_channel(call: ClubCall) -> ChannelShown:
    """Choose a channel's notices, its daily digest, or moving by reply. What is left out stays as it is."""
    return channels.change(call.service, call.player.id, call.path["channel"], **call.body)


@route("DELETE", "/v1/me/channels/{channel}", status=204, token="required")
def delete_channel(call: ClubCall) -> None:
    """Delete a channel, with its delivery log and what is still on its way there."""
    channels.remove(call.service, call.player.id, call.path["channel"])


@route(
    "POST",
    "/v1/me/channels/{channel}/test",
    Delivery,
    status=202,
    token="required",
    headers=IDEMPOTENT,
)
def test_channel(call: ClubCall) -> Delivery:
    """Send a test notice. It is tried once, and the delivery log tells how it went.

    A disabled channel that takes it becomes active again.
    """
    meter.spend("notices")
    return channels.send_test(call.service, call.player.id, call.path["channel"], call.attempt())


@route("GET", "/v1/me/channels/{channel}/deliveries", Deliveries, token="required")
def list_deliveries(call: ClubCall) -> Deliveries:
    """A channel's latest notices, newest first, with every try."""
    channel = channels.find(call.service, call.player.id, call.path["channel"])
    return Deliveries(call.service.store.channels.deliveries(call.player.id, channel.id))


def _page_language(call: ClubCall, action: mail.Action) -> Language:
    """That of the mail with the link, or else the browser's."""
    try:
        player, channel_id = mail.read_key(call.service, action, call.path["key"])
    except Refused:
        return call.language
    channel = call.service.store.channels.find(player, channel_id)
    return wording.language_of(call.service, player, channel, call.language)


def _mail_page(method: str, action: mail.Action) -> Callable[[Callable[[ClubCall], str]], object]:
    """Mail scanners fetch every link, so a GET only shows a button. Mail programs POST to the same URL."""

    def declare(sentence: Callable[[ClubCall], str]) -> object:
        @route(method, f"/v1/mail/{action}/{{key}}", token="none", described=False)
        @wraps(sentence)
        def page(call: ClubCall) -> Response:
            language = _page_language(call, action)
            button = escape(language.say(_BUTTONS[action]))
            form = f'<form method="post"><button>{button}</button></form>' if method == "GET" else ""
            try:
                said, status = sentence(call), 200
            except Refused as refusal:
                said, status, form = refusal.detail, STATUSES[refusal.kind], ""
            html = _PAGE % (language.code, escape(language.say(said)), form)
            return Response(
                html, status, _PAGE_HEADERS | {"Content-Language": language.code}, mimetype="text/html"
            )

        return page

    return declare


@_mail_page("GET", "confirm")
def ask_to_confirm(call: ClubCall) -> str:
    _, channel = channels.to_confirm(call.service, call.path["key"])
    return phrase("Send notices of your games to {address}?", address=channel.address)


@_mail_page("POST", "confirm")
def confirm_address(call: ClubCall) -> str:
    channels.confirm(call.service, call.path["key"])
    return phrase("Your address is confirmed. Every notice has a link to unsubscribe.")


@_mail_page("GET", "unsubscribe")
def ask_to_unsubscribe(call: ClubCall) -> str:
    mail.read_key(call.service, "unsubscribe", call.path["key"])
    return phrase("Stop the notices of your games to this address? You can still sign in with it.")


@_mail_page("POST", "unsubscribe")
def unsubscribe_address(call: ClubCall) -> str:
    channels.unsubscribe(call.service, call.path["key"])
    return phrase(
        "No more notices will come. You can still sign in with this address, or delete it in Settings."
    )
