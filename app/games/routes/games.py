"""Getting a game together, and finding games."""

from functools import partial

from flask import Response
from marshmallow import fields
from marshmallow.validate import OneOf

from app.api.fields import LAST_VERSION, Body, Number, whole
from app.api.routing import IDEMPOTENT, Call, json_response, route
from app.api.schemas import Paged, switch, text
from app.games.commands import forks, imports, rematches, reopened, tables, vacations
from app.games.idempotency import Done, done_before
from app.games.queries import lists, replies, stored
from app.games.queries.inbox import Inbox, inbox_of
from app.games.queries.lists import GameList
from app.games.queries.lobby import open_tables
from app.games.queries.replies import GameShown
from app.games.routes import options
from app.games.routes.linking import WithLinks, reply_to
from app.platform.errors import Refused
from domain import registry
from domain.phrases import phrase
from domain.table.messages import CreateGame
from domain.table.setup import Settings, Setup
from replays.log.signing import Receipt

_LARGEST_COMPONENTS = 256 * 1024

_ZIP = "application/zip"


class NewGame(options.Hosting):
    ruleset = text("One of the names from GET /v1/rulesets.", required=True)
    seats = options.seats_field()
    options = fields.Nested(options.GameOptions)


class NewFork(options.Hosting):
    at = whole(0, LAST_VERSION, "The version to play on from.", required=True)
    seats = options.seats_field()
    options = fields.Nested(options.TableOptions)


class Rematch(options.Hosting):
    options = fields.Nested(options.RematchOptions)


class Joining(options.Seated):
    invite = text("A public game needs none, nor does a seat that is kept for you.")
    expected_version = whole(1, LAST_VERSION, "With `signature`: the version whose hash you signed.")


class ReceiptSent(Body):
    game = text("The game's id.", required=True)
    version = whole(1, LAST_VERSION, "The version that ended the game.", required=True)
    hash = text("That version's hash.", required=True)
    public_key = text("The server's key.", required=True)
    signature = text("The server's signature.", required=True)


class Closing(Body):
    receipt = fields.Nested(ReceiptSent, required=True)
    public = fields.Dict(required=True, metadata={"description": "The public part of that version."})


class SignedAt(Body):
    expected_version = whole(0, LAST_VERSION, "The version whose hash you signed.", required=True)
    signature = text(
        "Over the one command `take_vacation`, with the days that this game can give.", required=True
    )


class TakingVacation(Body):
    days = whole(1, 365, "A game whose bank holds fewer gives what it has.", required=True)
    signatures = fields.Dict(fields.String(), fields.Nested(SignedAt), metadata={"description": "By game."})


class LobbyFilter(Paged):
    ruleset = text("Only this game.")
    players = Number(1, 20, "Only games with this many seats.")
    clock = switch("Only games with a clock, or only those without.", None)
    rated = switch("Only rated games, or only unrated ones.", None)


class StatusFilter(Paged):
    status = text("Only games with this status.", validate=OneOf(lists.STATUSES))


def _create_command(call: Call, settings: Settings, setup: Setup) -> CreateGame:
    seat = options.seat_from(call.body)
    return CreateGame(tuple(call.body["seats"]), settings, setup, seat.entropy, seat.key, seat.commitment)


def _created(call: Call, done: Done) -> Response:
    response = json_response(reply_to(call, done), call.language, 201)
    response.headers["Location"] = f"/v1/games/{done.game.id}"
    return response


@route(
    "POST",
    "/v1/games",
    GameShown,
    query=WithLinks(),
    status=201,
    token="required",
    body=NewGame(),
    largest_body=_LARGEST_COMPONENTS,
    may_be_large=options.brings_components,
    headers=IDEMPOTENT,
)
def create_game(call: Call) -> Response:
    """Create a game. It starts as soon as no seat is open, or with a sealed deal once all have revealed."""
    body, chosen = call.body, call.body.get("options", {})
    rules = registry.find(body["ruleset"])
    setup = options.setup_from(chosen, rules)
    command, title = _create_command(call, options.settings_from(chosen), setup), body.get("title", "")
    signature = options.signature_from(body)
    done = tables.create(
        call.service, call.player, rules, command, call.attempt(), title=title, signature=signature
    )
    return _created(call, done)


@route(
    "POST",
    "/v1/games/{id}/join",
    GameShown,
    query=WithLinks(),
    token="required",
    headers=IDEMPOTENT,
    body=Joining(),
)
def join_game(call: Call) -> GameShown:
    """Take an open seat, one kept for you, or one that wants a substitute. A retry changes nothing."""
    invite, seat = call.body.get("invite"), options.seat_from(call.body)
    if "signature" in call.body and "expected_version" not in call.body:
        raise Refused(
            "invalid", "wrong_shape", phrase("Send `expected_version`, the version whose hash you signed.")
        )
    done = tables.join(
        call.service,
        call.path["id"],
        call.player,
        invite,
        seat.entropy,
        seat.key,
        seat.commitment,
        call.attempt_to("join"),
        options.signature_from(call.body),
        call.body.get("expected_version", 0),
    )
    return reply_to(call, done)


@route("POST", "/v1/games/{id}/leave", GameShown, query=WithLinks(), token="required", headers=IDEMPOTENT)
def leave_game(call: Call) -> GameShown:
    """Give up your seat before the game starts."""
    done = tables.leave(call.service, call.path["id"], call.player, call.attempt_to("leave"))
    return reply_to(call, done)


@route("POST", "/v1/games/{id}/cancel", GameShown, query=WithLinks(), token="required", headers=IDEMPOTENT)
def cancel_game(call: Call) -> GameShown:
    """Call off your game before it starts, or decline a challenge or a rematch."""
    done = tables.cancel(call.service, call.path["id"], call.player, call.attempt_to("cancel"))
    return reply_to(call, done)


@route(
    "POST",
    "/v1/games/{id}/close",
    GameShown,
    token="required",
    query=WithLinks(),
    body=Closing(),
    headers=IDEMPOTENT,
)
def close_game(call: Call) -> GameShown:
    """Close a game that a restore has reopened, with a receipt for its end. A retry changes nothing."""
    receipt = Receipt(**call.body["receipt"])
    done = reopened.close(
        call.service, call.game().id, receipt, call.body["public"], call.attempt_to("close")
    )
    return reply_to(call, done)


@route(
    "POST",
    "/v1/games/{id}/rematch",
    GameShown,
    query=WithLinks(),
    status=201,
    token="required",
    headers=IDEMPOTENT,
    body=Rematch(),
)
def rematch(call: Call) -> Response:
    """Play the same people again, one seat further on.

    The first to ask creates the new game. The others find it among their waiting games, and join it there or
    by asking here for the same settings. `options` holds only what is to differ from the last game.
    """
    changed = partial(options.settings_from, call.body.get("options", {}))
    seat, title = options.seat_from(call.body), call.body.get("title", "")
    done = rematches.rematch(
        call.service,
        call.path["id"],
        call.player,
        seat,
        changed,
        title,
        call.attempt_to("rematch"),
        options.signature_from(call.body),
    )
    return _created(call, done)


@route(
    "POST",
    "/v1/games/{id}/fork",
    GameShown,
    query=WithLinks(),
    status=201,
    token="required",
    body=NewFork(),
    headers=IDEMPOTENT,
)
def fork_game(call: Call) -> Response:
    """Start a new, unrated game from any version of a finished one."""
    # Before the parent is opened, since it may have been deleted or closed to the caller by now.
    signature = options.signature_from(call.body)
    new_id = tables.id_for(
        call.service, call.attempt(), options.seat_from(call.body).key if signature else ""
    )
    if done := done_before(call.service, new_id, call.attempt()):
        return _created(call, done)
    parent, chosen = call.game(), call.body.get("options", {})
    if parent.table.settings.visibility == "private":
        chosen.setdefault("visibility", "private")
    command, at, title = (
        _create_command(call, options.settings_from(chosen), Setup()),
        call.body["at"],
        call.body.get("title", ""),
    )
    return _created(
        call, forks.fork(call.service, parent, call.player, at, command, call.attempt(), title, signature)
    )


@route(
    "POST",
    "/v1/imports",
    GameShown,
    status=201,
    other_replies={
        200: ("The server had this log already, or a shorter one that it has replaced.", GameShown)
    },
    token="required",
    headers=IDEMPOTENT,
    body="file",
    largest_body=imports.LARGEST_IMPORT,
)
def import_game(call: Call) -> Response:
    """Load an exported log, if it verifies. It grants nobody a seat or a rating."""
    game, new = imports.import_log(call.service, call.player, call.sent, call.attempt_to("import"))
    viewer = call.viewer(game, phrase("the board"))
    shown = replies.show(call.service, game, call.player.id, viewer, language=call.language)
    return json_response(shown, call.language, 201 if new else 200)


@route("DELETE", "/v1/games/{id}", status=204, token="required")
def delete_game(call: Call) -> None:
    """Delete a log that you imported, or your fork or cancelled game if no other person has a seat."""
    imports.delete(call.service, call.path["id"], call.player)


@route(
    "POST",
    "/v1/me/vacation",
    vacations.Vacation,
    token="required",
    body=TakingVacation(),
    headers=IDEMPOTENT,
)
def take_vacation(call: Call) -> vacations.Vacation:
    """Take a vacation in each of your running games that has a clock, and in those that start during it."""
    given = call.body.get("signatures", {}).items()
    signatures = {game: (each["expected_version"], each["signature"].lower()) for game, each in given}
    return vacations.take(call.service, call.player, call.body["days"], signatures, call.attempt())


@route("GET", "/v1/me/vacation", vacations.Away, token="required")
def show_vacation(call: Call) -> vacations.Away:
    """When your vacation ends."""
    return vacations.shown(call.service, call.player)


@route("DELETE", "/v1/me/vacation", status=204, token="required")
def end_vacation(call: Call) -> None:
    """Come back early, so that games that start from now on spend no days."""
    vacations.end(call.service, call.player)


@route("GET", "/v1/lobby", GameList, query=LobbyFilter(), scope="read")
def lobby(call: Call) -> GameList:
    """Public games with an open seat, newest first."""
    query = call.query
    return open_tables(call.service, call.caller, query.pop("limit"), query.pop("cursor"), **query)


@route(
    "GET",
    "/v1/me/games",
    GameList,
    token="required",
    query=StatusFilter(),
    scope="read",
    any_game=True,
)
def my_games(call: Call) -> GameList:
    """The games that you play, created, imported or have a seat kept in, newest first."""
    query = call.query
    return lists.my_games(call.service, call.player, query.get("status"), query["limit"], query["cursor"])


@route("GET", "/v1/me/inbox", Inbox, token="required", query=Paged(), scope="read", any_game=True)
def inbox(call: Call) -> Inbox:
    """The games that wait for you: the nearest deadline first, then the longest wait."""
    return inbox_of(call.service, call.player, call.query["limit"], call.query["cursor"])


@route("GET", "/v1/disputes", GameList, token="required", query=Paged())
def open_disputes(call: Call) -> GameList:
    """For a referee: the games that wait for a ruling, oldest first."""
    return lists.disputes(call.service, call.player, call.query["limit"], call.query["cursor"])


@route("GET", "/v1/me/games/export", media=(_ZIP,), token="required", scope="read")
def export_my_games(call: Call) -> Response:
    """The logs of all your finished games, as a zip. Each `ID.jsonl` in it is that game's export."""
    service, player = call.service, call.player.id
    pieces = stored.finished_as_zip(service, player, stored.ids_of(service, player))
    saved_as = {"Content-Disposition": 'attachment; filename="turnbook-games.zip"'}
    return Response(pieces, content_type=_ZIP, headers=saved_as)
