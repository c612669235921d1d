"""Getting a game together, and finding games."""

from flask import Response
from marshmallow import fields
from marshmallow.validate import OneOf

from app.api import options
from app.api.fields import LAST_VERSION, Body, Number, whole
from app.api.routing import IDEMPOTENT, Call, json_response, route
from app.api.schemas import Paged, switch, text
from app.service.games import exports, lists, replies, tables
from app.service.games.idempotency import Done
from app.service.games.lists import GameList, Inbox
from app.service.games.replies import GameShown
from domain import registry
from domain.table.messages import CreateGame

_LARGEST_COMPONENTS = 256 * 1024


class NewGame(Body):
    ruleset = text("One of the names from GET /v1/rulesets.", required=True)
    seats = options.seats_field()
    entropy = options.entropy_field()
    options = fields.Nested(options.GameOptions)


class NewFork(Body):
    at = whole(0, LAST_VERSION, "The version to play on from.", required=True)
    seats = options.seats_field()
    options = fields.Nested(options.TableOptions)


class Rematch(Body):
    entropy = options.entropy_field()


class Joining(Rematch):
    invite = text("A public game needs none.")


class LobbyFilter(Paged):
    ruleset = text("Only this game.")
    players = Number(1, 20, "Only games with this many seats.")
    clock = switch("Only games with a clock, or only those without.", None)
    rated = switch("Only rated games, or only unrated ones.", None)


class StatusFilter(Paged):
    status = text("Only games with this status.", validate=OneOf(lists.STATUSES))


def _created(call: Call, done: Done) -> Response:
    response = json_response(replies.show_done(call.service, done, call.player.id), 201)
    response.headers["Location"] = f"/v1/games/{done.game.id}"
    return response


@route(
    "POST",
    "/v1/games",
    GameShown,
    status=201,
    token="required",
    body=NewGame(),
    largest_body=_LARGEST_COMPONENTS,
    may_be_large=options.brings_components,
    headers=IDEMPOTENT,
    cost=5,
)
def create_game(call: Call) -> Response:
    """Create a game. It starts as soon as no seat is open."""
    body, chosen = call.body, call.body.get("options", {})
    rules = registry.find(body["ruleset"])
    setup = options.setup_from(chosen, rules)
    wish = CreateGame(tuple(body["seats"]), options.settings_from(chosen), setup, body["entropy"])
    return _created(call, tables.create(call.service, call.player, rules, wish, call.attempt()))


@route("POST", "/v1/games/{id}/join", GameShown, token="required", body=Joining())
def join_game(call: Call) -> GameShown:
    """Take an open seat. Joining again changes nothing."""
    invite, entropy = call.body.get("invite"), call.body["entropy"]
    done = tables.join(call.service, call.path["id"], call.player, invite, entropy)
    return replies.show_done(call.service, done, call.player.id)


@route("POST", "/v1/games/{id}/leave", GameShown, token="required")
def leave_game(call: Call) -> GameShown:
    """Give up your seat before the game starts."""
    done = tables.leave(call.service, call.path["id"], call.player)
    return replies.show_done(call.service, done, call.player.id)


@route("POST", "/v1/games/{id}/cancel", GameShown, token="required")
def cancel_game(call: Call) -> GameShown:
    """Call off your game before it starts, or turn down a rematch."""
    done = tables.cancel(call.service, call.path["id"], call.player)
    return replies.show_done(call.service, done, call.player.id)


@route("POST", "/v1/games/{id}/rematch", GameShown, status=201, token="required", body=Rematch(), cost=5)
def rematch(call: Call) -> Response:
    """Play the same people again, one seat further on.

    The first to ask creates the new game. The others find it among their waiting games, and join it there or
    by asking here too.
    """
    return _created(call, tables.rematch(call.service, call.path["id"], call.player, call.body["entropy"]))


@route(
    "POST",
    "/v1/games/{id}/fork",
    GameShown,
    status=201,
    token="required",
    body=NewFork(),
    headers=IDEMPOTENT,
    cost=10,
)
def fork_game(call: Call) -> Response:
    """Start a new, unrated game from any version of a finished one."""
    parent, chosen = call.game(), call.body.get("options", {})
    if parent.table.settings.visibility == "private":
        chosen.setdefault("visibility", "private")
    settings, at, seats = options.settings_from(chosen), call.body["at"], call.body["seats"]
    return _created(
        call, exports.fork(call.service, parent, call.player, at, seats, settings, call.attempt())
    )


@route(
    "POST",
    "/v1/imports",
    GameShown,
    status=201,
    other_replies={200: ("The server has this very log already.", GameShown)},
    token="required",
    body="file",
    largest_body=exports.LARGEST_IMPORT,
    cost=100,
)
def import_game(call: Call) -> Response:
    """Load an exported log, if it verifies. It grants nobody a seat or a rating."""
    game, new = exports.import_log(call.service, call.player, call.sent)
    shown = replies.show(call.service, game, call.player.id, call.viewer(game, "the board"))
    return json_response(shown, 201 if new else 200)


@route("GET", "/v1/lobby", GameList, query=LobbyFilter(), cost=5)
def lobby(call: Call) -> GameList:
    """Public games with an open seat, newest first."""
    query = call.query
    return lists.lobby(call.service, call.caller, query.pop("limit"), query.pop("cursor"), **query)


@route("GET", "/v1/me/games", GameList, token="required", query=StatusFilter(), cost=5)
def my_games(call: Call) -> GameList:
    """The games that you play, created, imported or are invited back to, newest first."""
    query = call.query
    return lists.my_games(call.service, call.player, query.get("status"), query["limit"], query["cursor"])


@route("GET", "/v1/me/inbox", Inbox, token="required", query=Paged(), cost=2)
def inbox(call: Call) -> Inbox:
    """The games that wait for you: the nearest deadline first, then the longest wait."""
    return lists.inbox(call.service, call.player, call.query["limit"], call.query["cursor"])


@route("GET", "/v1/disputes", GameList, token="required", query=Paged(), cost=5)
def open_disputes(call: Call) -> GameList:
    """For a referee: the games that wait for a ruling, oldest first."""
    return lists.disputes(call.service, call.player, call.query["limit"], call.query["cursor"])
