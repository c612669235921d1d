"""A player's devices, and signing in on one that has no token."""

from typing import Any, Literal

from marshmallow import ValidationError, validates_schema
from marshmallow.validate import Length, OneOf
from msgspec import Struct

from app.api.fields import Body, whole
from app.api.routing import IDEMPOTENT, route
from app.api.schemas import text
from app.club.accounts import devices, scoped, sign_in
from app.club.accounts.devices import DeviceShown
from app.club.accounts.routes.players import PlayerWithToken
from app.club.routing import ClubCall
from app.games.players import Grant
from domain.phrases import phrase

_DEVICE = "What to call the device in your list."
_UNNAMED = "Another device"


class NewDevice(Body):
    name = text(_DEVICE, load_default=_UNNAMED)
    scope = text(
        "`read` sees your games as you do, and `play` moves in them too. Neither can touch your account.",
        validate=OneOf(["read", "play"]),
    )
    game = text("With a scope: the id of the only game that the token is for.", validate=Length(1, 64))
    days = whole(1, 3650, "With a scope: the token expires after this many days.")

    @validates_schema
    def _limits_need_a_scope(self, body: dict[str, Any], **options: Any) -> None:
        if "scope" not in body and body.keys() & {"game", "days"}:
            raise ValidationError(
                phrase("Must be `read` or `play`, since `game` or `days` is given."), "scope"
            )


class SigningIn(Body):
    code = text("A recovery code, or a mailed link or its code.", required=True)
    device = text(_DEVICE, load_default=_UNNAMED)


class LinkWanted(Body):
    email = text("An address that you have confirmed as a channel.", required=True)


class CodeKept(Body):
    code = text("The latest draft of a recovery code.", required=True)


class Devices(Struct):
    devices: list[DeviceShown]
    recovery_code_made_at: int | None
    """Null if you have no recovery code, or have used it."""


class RecoveryCode(Struct):
    code: str


class WaysIn(Struct):
    registration: Literal["open", "closed"]
    mail: bool
    """Whether this server can mail a sign-in link."""


class LinkAsked(Struct):
    minutes: int
    """How long the link works, if one was sent."""


@route("GET", "/v1/me/devices", Devices, token="required")
def list_devices(call: ClubCall) -> Devices:
    """Your devices, each with a token of its own, and your tokens that have a scope."""
    service, player = call.service, call.player
    return Devices(devices.of(service, player, call.token), sign_in.recovery_code_made_at(service, player))


@route(
    "POST",
    "/v1/me/devices",
    PlayerWithToken,
    status=201,
    token="required",
    body=NewDevice(),
    headers=IDEMPOTENT,
    while_suspended=True,
)
def add_device(call: ClubCall) -> PlayerWithToken:
    """Get a token for another browser or program. With a `scope`, it can only read or play games."""
    service, body = call.service, call.body
    if "scope" in body:
        expires_at = service.clock.now() + body["days"] * scoped.DAY_MS if "days" in body else None
        grant = Grant(body["scope"], body.get("game"), expires_at)
        token = scoped.add(service, call.player, call.token, body["name"], grant, call.attempt())
    else:
        token = devices.add(service, call.player, call.token, body["name"], call.attempt())
    return PlayerWithToken(call.player.id, call.player.name, token)


@route("DELETE", "/v1/me/devices/{device}", status=204, token="required", while_suspended=True)
def revoke_device(call: ClubCall) -> None:
    """Sign a device out at once, or revoke a token with a scope. Your last way in cannot be revoked."""
    devices.revoke(call.service, call.player, call.path["device"])


@route("POST", "/v1/me/token", PlayerWithToken, token="unchecked", headers=IDEMPOTENT)
def replace_token(call: ClubCall) -> PlayerWithToken:
    """Replace your token, and sign every other device out.

    The old token stops working at once, for all but a retry of this request with the same Idempotency-Key.
    """
    player, token = devices.replace_all(call.service, call.token, call.attempt(scope="token"))
    return PlayerWithToken(player.id, player.name, token)


@route(
    "POST",
    "/v1/me/recovery-code",
    RecoveryCode,
    status=201,
    token="required",
    headers=IDEMPOTENT,
    while_suspended=True,
)
def make_recovery_code(call: ClubCall) -> RecoveryCode:
    """Make a code that signs you in once, in place of any earlier one. It is shown only now."""
    return RecoveryCode(sign_in.new_recovery_code(call.service, call.player, call.attempt()))


@route(
    "POST",
    "/v1/me/recovery-code/draft",
    RecoveryCode,
    status=201,
    token="required",
    while_suspended=True,
)
def draft_recovery_code(call: ClubCall) -> RecoveryCode:
    """Make a code that does nothing until you confirm it. An earlier code works until then."""
    return RecoveryCode(sign_in.draft_recovery_code(call.service, call.player))


@route("PUT", "/v1/me/recovery-code", status=204, token="required", body=CodeKept(), while_suspended=True)
def confirm_recovery_code(call: ClubCall) -> None:
    """Confirm that you have kept a draft. It becomes your recovery code, in place of any earlier one."""
    sign_in.confirm_recovery_code(call.service, call.player, call.body["code"])


@route("GET", "/v1/sign-in", WaysIn, token="none")
def ways_in(call: ClubCall) -> WaysIn:
    """How this server lets people register and sign in."""
    return WaysIn(call.service.settings.registration, bool(call.service.settings.smtp_url))


@route(
    "POST",
    "/v1/sign-in/mail",
    LinkAsked,
    status=202,
    token="none",
    body=LinkWanted(),
    headers=IDEMPOTENT,
)
def mail_sign_in_link(call: ClubCall) -> LinkAsked:
    """Have a sign-in link mailed. The answer is the same whether or not the address is known."""
    sign_in.mail_link(call.service, call.body["email"], call.address, call.anonymous_attempt())
    return LinkAsked(sign_in.LINK_MINUTES)


@route(
    "POST",
    "/v1/sign-in",
    PlayerWithToken,
    status=201,
    token="none",
    body=SigningIn(),
    headers=IDEMPOTENT,
)
def sign_in_with_code(call: ClubCall) -> PlayerWithToken:
    """Swap a recovery code or a mailed link for a new device's token. Each works once."""
    code, device = call.body["code"], call.body["device"]
    player, token = sign_in.sign_in(call.service, code, device, call.attempt(scope="sign-in"))
    return PlayerWithToken(player.id, player.name, token)
