"""Looking at a game and moving in it."""

from typing import Any

from flask import Response
from marshmallow import fields
from marshmallow.validate import Length
from msgspec import UNSET, Struct, UnsetType

from app.api.caching import CONDITIONAL, with_etag
from app.api.fields import LAST_VERSION, Body, whole
from app.api.routing import IDEMPOTENT, Call, json_response, route
from app.api.schemas import Position, command, switch
from app.service.errors import Refused
from app.service.games import bots, moves, replies
from app.service.games.replies import AnyCommand, GameShown
from domain.messages import EVERYTHING
from domain.table.decide import legal, table_commands


class Sending(Body):
    expected_version = whole(0, LAST_VERSION, "The version that you are answering.", required=True)
    command = command("One command.")
    commands = fields.List(
        fields.Raw(metadata=command.metadata),
        validate=Length(1, 50),
        metadata={"description": "In place of `command`: several moves, all played or none."},
    )


class LegalQuery(Position):
    describe = switch("Add a sentence for each command.")


class Legal(Struct):
    """`commands` are the game's moves. `table_commands` are the rest, with example fields."""

    version: int
    commands: list[AnyCommand]
    table_commands: list[AnyCommand]
    descriptions: list[str] | UnsetType = UNSET


class Hint(Struct):
    version: int
    command: AnyCommand
    description: str


@route("GET", "/v1/games/{id}", GameShown, query=Position(), **CONDITIONAL)
def show_game(call: Call) -> Response:
    """A game as you may see it, now or at an earlier version. Without a token you are a spectator."""
    game, viewer = call.position("the board")
    return with_etag(call, json_response(replies.show(call.service, game, call.caller_id, viewer)))


@route("GET", "/v1/games/{id}/legal", Legal, query=LegalQuery(), **CONDITIONAL)
def legal_commands(call: Call) -> Response:
    """Every move that you can make. The list is empty unless it is your turn."""
    game, viewer = call.position("the legal moves")
    table = game.table
    seat = table.to_act if viewer == EVERYTHING else viewer
    own = call.query["seat"] is None
    moves: Any = () if seat is None or (own and table.bot_to_act) else list(legal(table, seat))
    others: Any = table_commands(table, viewer) if viewer >= 0 and not game.private.imported else []
    reply = Legal(table.version, moves, others)
    if call.query["describe"]:
        view = table.rules.view(table.game, seat) if moves and seat is not None else None
        reply.descriptions = [table.rules.describe(view, move) for move in moves]
    return with_etag(call, json_response(reply))


@route(
    "POST",
    "/v1/games/{id}/commands",
    GameShown,
    token="required",
    body=Sending(),
    headers=IDEMPOTENT,
)
def send_commands(call: Call) -> GameShown:
    """Make a move, or send a table command: a takeback, a pause, a dispute, a referee's ruling.

    Keep the reply's `receipt`: with it, `turnbook verify` can prove later that the log was not rewritten.
    """
    body = call.body
    if ("command" in body) == ("commands" in body):
        raise Refused("invalid", "wrong_shape", "Send either `command` or `commands`.")
    commands = body.get("commands") or [body["command"]]
    version = body["expected_version"]
    done = moves.send(call.service, call.path["id"], call.player, version, commands, call.attempt())
    return replies.show_done(call.service, done, call.player.id)


@route("POST", "/v1/games/{id}/resign", GameShown, token="required")
def resign(call: Call) -> GameShown:
    """Give up, at whatever version the game is. With two or more others left, a bot plays your seat on."""
    return replies.show_done(
        call.service, moves.resign(call.service, call.path["id"], call.player), call.player.id
    )


@route("GET", "/v1/games/{id}/hint", Hint, token="required", cost=50)
def hint(call: Call) -> Hint:
    """The strong bot's choice for your seat, in a game created with `options.hints`."""
    game = call.game()
    table = game.table
    move: Any = bots.hint(game, call.player)
    view = table.rules.view(table.game, call.viewer(game, "a hint"))
    return Hint(table.version, move, table.rules.describe(view, move))
