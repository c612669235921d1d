"""Looking at a game and moving in it."""

import re
from typing import Annotated, Any

import msgspec
from flask import Response
from marshmallow import fields
from marshmallow.validate import Length
from msgspec import UNSET, Struct, UnsetType

from app.api.caching import CONDITIONAL, with_etag
from app.api.fields import LAST_VERSION, Body, whole
from app.api.routing import IDEMPOTENT, Call, json_response, route
from app.api.schemas import AtVersion, command, switch, text
from app.games import access, scopes
from app.games.commands import bots, invites, moves, rematches
from app.games.game import Game
from app.games.queries import replies, sent
from app.games.queries.links import links
from app.games.queries.replies import AnyCommand, GameShown
from app.games.routes.linking import WithLinks, reply_to
from app.platform.errors import Refused
from domain.messages import EVERYTHING, SPECTATOR, Viewer
from domain.phrases import phrase
from domain.table.decide import accepts, legal, table_commands
from domain.table.messages import HOST, Unseat
from domain.table.notation import write_at
from domain.table.takebacks import TakebackChoice, choices

_PREFER = {"Prefer": "`return=minimal` leaves `view` out of the reply, which makes a move cheaper."}
_MINIMAL = re.compile(r'(?:^|,)\s*return\s*=\s*"?minimal"?\s*(?:[,;]|$)', re.IGNORECASE)


class _OneCommand(Struct, forbid_unknown_fields=True):
    expected_version: Annotated[int, msgspec.Meta(ge=0, le=LAST_VERSION)]
    command: dict[str, Any]
    signature: str = ""


class Sending(Body):
    expected_version = whole(0, LAST_VERSION, "The version that you are answering.", required=True)
    command = command("One command.")
    commands = fields.List(
        fields.Raw(metadata=command.metadata),
        validate=Length(1, 50),
        metadata={"description": "In place of `command`: several moves, all played or none."},
    )
    signature = text("Your seat's Ed25519 signature over these commands, as 128 hexadecimal digits.")
    text = text("In place of `command`: moves in notation, with `;` or a line break between them.")

    def load(self, data: Any, **options: Any) -> Any:
        """The usual body passes a much quicker check. The fields above judge and explain all others."""
        try:
            msgspec.convert(data, _OneCommand)
        except msgspec.ValidationError:
            return super().load(data, **options)
        return data


class WithLegal(WithLinks):
    legal = switch("Add `legal`, the moves that you can make.")


class GameQuery(AtVersion, WithLegal):
    invite = text("Shows a private game to whoever is invited to it.")


class LegalQuery(AtVersion):
    describe = switch(
        "Add each command's sentence and notation, and what a person should know before choosing."
    )


class Legal(Struct):
    """`commands` are the game's moves. `table_commands` are the rest, with example fields."""

    version: int
    commands: list[AnyCommand]
    table_commands: list[AnyCommand]
    descriptions: list[str] | UnsetType = UNSET
    notation: list[str] | UnsetType = UNSET
    """Each command as a short text, which can be sent as `text`."""
    takebacks: list[TakebackChoice] | UnsetType = UNSET
    has_referee: bool | UnsetType = UNSET
    """Whether anyone could rule on a dispute. If not, one stops play until it lapses or is withdrawn."""


class Hint(Struct):
    version: int
    command: AnyCommand
    description: str


def _moves(game: Game, viewer: Viewer, own: bool = True) -> tuple[int, Any]:
    """Whose moves the viewer is shown, and those moves. A player has none while a bot stands in."""
    table = game.table
    seat = table.to_act if viewer == EVERYTHING else viewer
    if seat is None or seat not in table.acting or (own and table.chairs[seat].bot):
        return SPECTATOR, []
    return seat, list(legal(table, seat))


def _commands(call: Call) -> list[object]:
    body = call.body
    if sum(field in body for field in ("command", "commands", "text")) != 1:
        raise Refused("invalid", "wrong_shape", phrase("Send either `command`, `commands` or `text`."))
    if "text" in body:
        return moves.read(
            call.service, call.game(), call.player, body["expected_version"], body["text"], call.language
        )
    return body.get("commands") or [body["command"]]


def _within_scope(call: Call, shown: GameShown) -> GameShown:
    """An invite would let a token with a scope give a seat away, and a rematch is another game."""
    if call.caller and call.caller.grant:
        shown.invite = shown.invite_url = UNSET
        if call.caller.grant.game:
            shown.rematch = shown.rematch_id = UNSET
    return shown


def _table_commands(call: Call, game: Game, viewer: Viewer) -> Any:
    table, private = game.table, game.private
    if private.imported:
        return []
    offered = table_commands(table, viewer, call.service.clock.now()) if viewer >= 0 else []
    offered = [command for command in offered if scopes.allows(call.caller, command)]
    if private.league:
        return [command for command in offered if not isinstance(command, moves.NOT_IN_A_LEAGUE)]
    if call.caller_id == private.host and not call.player.grant and table.status == "waiting":
        offered += [
            requested
            for seat in table.people
            if seat != viewer and accepts(table, HOST, requested := Unseat(seat))
        ]
    return offered


@route("GET", "/v1/games/{id}", GameShown, query=GameQuery(), scope="read", **CONDITIONAL)
def show_game(call: Call) -> Response:
    """A game as you may see it, now or at an earlier version. Without a token you are a spectator."""
    service, query = call.service, call.query
    game = invites.open_game(service, call.path["id"], call.caller, query.get("invite"))
    then = service.games.at(game, query["at"])
    viewer = call.viewer(
        game, phrase("{what} at version {n}", what=phrase("the board"), n=then.table.version)
    )
    shown = replies.show(service, then, call.caller_id, viewer, language=call.language)
    if query["legal"]:
        shown.legal = _moves(then, viewer, query["seat"] is None)[1]
    shown.links = links(service, then, call.caller, viewer, query["links"])
    if then.table.result and shown.seat is not None:
        again, its_id = rematches.find(service, game.id)
        shown.rematch, shown.rematch_id = (its_id, UNSET) if again else (UNSET, its_id)
    if then.table.started and invites.takes_players(then) and access.referees(game, call.caller):
        replies.add_invite(service, then, shown)
    return with_etag(call, json_response(_within_scope(call, shown), call.language))


@route("GET", "/v1/games/{id}/legal", Legal, query=LegalQuery(), scope="read", **CONDITIONAL)
def legal_commands(call: Call) -> Response:
    """Every move that you can make. The list is empty unless it is your turn."""
    game, viewer = call.position(phrase("the legal moves"))
    table, (seat, found) = game.table, _moves(game, viewer, call.query["seat"] is None)
    reply = Legal(table.version, found, _table_commands(call, game, viewer))
    if call.query["describe"]:
        view = table.rules.view(table.game, seat) if found else None
        reply.descriptions = [table.rules.describe(view, move) for move in found]
        reply.notation = write_at(table, seat, found)
        reply.takebacks = choices(table, viewer) if viewer >= 0 and not game.private.imported else []
        reply.has_referee = bool(
            set(call.service.store.players.referees()) - {*game.players, *game.rated_players}
        )
    return with_etag(call, json_response(reply, call.language))


@route(
    "POST",
    "/v1/games/{id}/commands",
    GameShown,
    token="required",
    query=WithLegal(),
    body=Sending(),
    headers=IDEMPOTENT | _PREFER,
    scope="play",
    presumes=True,
)
def send_commands(call: Call) -> GameShown:
    """Make a move, or send a table command: a takeback, a pause, a dispute, a referee's ruling.

    Keep the reply's `receipt`: with it, `turnbook verify` can prove later that the log was not rewritten.
    """
    body = call.body
    commands = _commands(call)
    version, signature = body["expected_version"], body["signature"].lower() if "signature" in body else None
    done = moves.send(
        call.service, call.path["id"], call.player, version, commands, call.attempt(), signature
    )
    shown = reply_to(call, done, with_view=not _MINIMAL.search(call.environ.get("HTTP_PREFER", "")))
    if call.query["legal"]:
        shown.legal = _moves(done.game, SPECTATOR if shown.seat is None else shown.seat)[1]
    if shown.seat is None and done.game.table.started and invites.takes_players(done.game):
        replies.add_invite(call.service, done.game, shown)
    return _within_scope(call, shown)


@route("POST", "/v1/games/{id}/played", sent.Fate, token="required", body=Sending(), scope="read")
def were_commands_played(call: Call) -> sent.Fate:
    """Whether commands that got no reply were played. Send the same body again. It changes nothing."""
    version = call.body["expected_version"]
    return sent.fate(call.service, call.game(), call.player, version, _commands(call))


@route(
    "POST",
    "/v1/games/{id}/resign",
    GameShown,
    token="required",
    headers=IDEMPOTENT,
    query=WithLinks(),
    while_suspended=True,
    scope="play",
)
def resign(call: Call) -> GameShown:
    """Give up, at whatever version the game is. With two or more others left, a bot plays your seat on."""
    done = moves.resign(call.service, call.path["id"], call.player, call.attempt_to("resign"))
    return _within_scope(call, reply_to(call, done))


@route("GET", "/v1/games/{id}/hint", Hint, token="required", scope="play")
def hint(call: Call) -> Hint:
    """A bot's choice for your seat, in a game created with `options.hints`."""
    game = call.game()
    table = game.table
    move: Any = bots.hint(game, call.player)
    view = table.rules.view(table.game, call.viewer(game, phrase("a hint")))
    return Hint(table.version, move, table.rules.describe(view, move))
