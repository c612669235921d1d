"""Reports, and the operator's answers to them: invite codes, suspensions and the rest."""

from typing import get_args

from marshmallow.validate import OneOf
from msgspec import UNSET, Struct, UnsetType

from app.api.fields import LAST_VERSION, Body, Number, Query, whole
from app.api.routing import IDEMPOTENT, route
from app.api.schemas import text
from app.club.accounts import invites, players
from app.club.accounts.invites import InviteShown
from app.club.moderation import moderation, reports
from app.club.moderation.reports import ReportShown
from app.club.moderation.store import Action
from app.club.routing import ClubCall

_REASON = f"Up to {reports.LONGEST_REASON} characters."
_MESSAGE = "The number of a message in that game's chat."


class NewReport(Body):
    player = text("The id of the player whom you report.", required=True)
    reason = text(_REASON, required=True)
    game = text("The id of the game in which it happened.")
    message = whole(1, LAST_VERSION, _MESSAGE)


class NewAct(Body):
    action = text(
        "`unrate` takes the player's games out of the ratings, and `rate` puts them back.",
        validate=OneOf([each for each in get_args(Action) if each not in moderation.COMMAND_LINE_ONLY]),
        required=True,
    )
    reason = text(f"{_REASON} It is recorded, and a suspended player is told it.", required=True)
    player = text("The player's id.")
    name = text("For `rename`.")
    game = text("For `hide_message` and `show_message`.")
    message = whole(1, LAST_VERSION, _MESSAGE)
    report = text(
        "A report, which this closes if it is open. It stands in for `player`, `game` and `message`."
    )


class NewInvite(Body):
    uses = whole(1, invites.MOST_USES, "How many people can register with it.", load_default=1)
    days = whole(1, invites.MOST_DAYS, "How long it works.", load_default=invites.USUAL_DAYS)
    note = text("For yourself: whom it is for.", load_default="")


class ModerationQuery(Query):
    player = text("Only what concerns this player, and how they stand.")
    limit = Number(1, 1000, "The most reports, and the most acts.", 100)


class ModerationRecord(Struct):
    reports: list[ReportShown]
    """Those that are open, oldest first."""
    acts: list[moderation.ActShown]
    """Newest first."""
    standing: moderation.Standing | UnsetType = UNSET


class Invites(Struct):
    invites: list[InviteShown]


@route(
    "POST",
    "/v1/reports",
    ReportShown,
    status=201,
    token="required",
    body=NewReport(),
    headers=IDEMPOTENT,
)
def report_player(call: ClubCall) -> ReportShown:
    """Report a player, or one of their messages, to the operator. The player is not told."""
    body = call.body
    return reports.report(
        call.service,
        call.player,
        body["player"],
        body["reason"],
        body.get("game"),
        body.get("message"),
        call.attempt(),
    )


@route("GET", "/v1/moderation", ModerationRecord, token="required", query=ModerationQuery())
def show_moderation(call: ClubCall) -> ModerationRecord:
    """For an operator: the open reports, and what has been done, by whom and why."""
    moderation.require_operator(call.player)
    service, wanted, most = call.service, call.query.get("player"), call.query["limit"]
    standing = UNSET if wanted is None else moderation.standing(service, players.find(service, wanted))
    waiting = [each for each in service.store.moderation.reports() if wanted in (None, each.player)]
    return ModerationRecord(
        reports.shown(service, waiting[:most]), moderation.acts(service, most, wanted), standing
    )


@route(
    "POST",
    "/v1/moderation",
    moderation.ActShown,
    status=201,
    token="required",
    body=NewAct(),
    headers=IDEMPOTENT,
)
def moderate(call: ClubCall) -> moderation.ActShown:
    """For an operator: act on a player, a message or a report."""
    moderation.require_operator(call.player)
    return moderation.carry_out(call.service, call.player, moderation.Order(**call.body), call.attempt())


@route("GET", "/v1/invites", Invites, token="required")
def list_invites(call: ClubCall) -> Invites:
    """For an operator: the invite codes, and who has used them."""
    moderation.require_operator(call.player)
    return Invites(invites.every_invite(call.service))


@route(
    "POST",
    "/v1/invites",
    InviteShown,
    status=201,
    token="required",
    body=NewInvite(),
    headers=IDEMPOTENT,
)
def create_invite(call: ClubCall) -> InviteShown:
    """For an operator: a code that lets people register while registration is closed."""
    moderation.require_operator(call.player)
    body = call.body
    return invites.create(call.service, body["uses"], body["days"], body["note"], call.attempt())


@route("DELETE", "/v1/invites/{code}", status=204, token="required")
def revoke_invite(call: ClubCall) -> None:
    """For an operator: withdraw an invite code. Those who have used it stay."""
    moderation.require_operator(call.player)
    invites.revoke(call.service, call.path["code"])
