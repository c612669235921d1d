"""The board beyond the page's own picture: a planned turn's, as text, as a PNG, and behind a shared link."""

from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import quote, urlencode

import jinja2
from flask import Response, request
from marshmallow import fields
from marshmallow.validate import Length
from msgspec import Struct

from app.api.caching import CONDITIONAL, with_etag
from app.api.fields import LAST_VERSION, Body, whole
from app.api.pictures import Drawn, picture_language, written_in
from app.api.routes.page import served
from app.api.routing import Call, route
from app.api.schemas import command, text
from app.games import access
from app.games.game import Game
from app.games.queries import replies
from app.games.queries.replies import AnyCommand, AnyView
from app.platform.errors import Refused
from app.web.pictures import board_svg
from app.web.pictures.apart import png_made_apart
from domain.messages import SPECTATOR
from domain.notation.reader import write_moves
from domain.phrases import all_of, chained, phrase, tally
from domain.preview import preview
from domain.table.ending import scoreboard
from domain.table.notation import read_at
from domain.table.view import view
from domain.table.vocabulary import parse_command
from languages import ENGLISH


class Planning(Body):
    commands = fields.List(
        command("A move."),
        validate=Length(1, 50),
        metadata={"description": "Your own moves, in order."},
    )
    text = text("In place of `commands`: the moves in notation.")
    at = whole(0, LAST_VERSION, "The version to plan from, if not the latest.")
    width = whole(360, 1200, "Add a picture, laid out for this many pixels.")


class Preview(Struct):
    """If `stopped`, `view` and `picture` are as they stand just before the first thing that is revealed."""

    stopped: bool
    """The last command reveals something, so no more can be planned."""
    sentences: list[list[str]]
    """For each command, what it brings about, up to the first piece that it shows to everyone."""
    gain: int
    """The change in your score that is sure, unless what is revealed ends the game first."""
    view: AnyView
    legal: list[AnyCommand]
    descriptions: list[str]
    notation: list[str]
    picture: str | None


@route("POST", "/v1/games/{id}/preview", Preview, token="required", body=Planning(), scope="read")
def preview_moves(call: Call) -> Preview:
    """What your own moves would lead to, worked out from your view alone. Nothing is played."""
    game = call.game()
    seat = access.require_seat(game, call.player)
    table = call.service.games.at(game, call.body.get("at")).table
    rules, names = table.rules, replies.names(call.service, game)
    if ("commands" in call.body) == ("text" in call.body):
        raise Refused("invalid", "wrong_shape", phrase("Send either `commands` or `text`."))
    commands = [parse_command(rules, each) for each in call.body.get("commands", ())]
    if not all(isinstance(requested, rules.commands) for requested in commands):
        raise Refused("invalid", "not_a_move", phrase("Only the game's own moves can be previewed."))
    if not rules.can_guess:
        raise Refused("conflict", "no_preview", phrase("{title} cannot preview moves.", title=rules.title))
    if table.game is None or seat not in rules.acting(table.game):
        raise Refused("conflict", "not_your_turn", phrase("You have no move to plan."))
    commands = commands or read_at(table, seat, call.body["text"], language=call.language)
    ahead = preview(rules, view(table, seat), seat, commands)
    seen: Any = rules.view(ahead.state, seat)
    goes_on = not ahead.stopped and seat in rules.acting(ahead.state)
    legal: Any = list(rules.legal(ahead.state, seat)) if goes_on else []
    width = call.body.get("width")
    return Preview(
        stopped=ahead.stopped,
        sentences=[[rules.tell(event, names) for event in events] for events in ahead.events],
        gain=ahead.total - rules.totals(table.game, seat)[seat],
        view=seen if call.language is ENGLISH else rules.worded(seen),
        legal=legal,
        descriptions=[rules.describe(seen, move) for move in legal],
        notation=write_moves(rules, seen, seat, legal),
        picture=board_svg(rules, seen, names, ahead.placed, width=width, language=call.language)
        if width
        else None,
    )


@route(
    "GET",
    "/v1/games/{id}/board.txt",
    query=Drawn(),
    media=("text/plain",),
    scope="read",
    **CONDITIONAL,
)
def board_as_text(call: Call) -> Response:
    """The board as text, for a forum post. With `seat=spectator` it holds no secret of yours."""
    game, viewer = call.position(phrase("the board"))
    rules, seen = game.table.rules, view(game.table, viewer)
    names, language = replies.names(call.service, game), picture_language(call)
    say = language.say
    drawn = say(phrase("Waiting for the deal.")) if seen is None else rules.draw_in(seen, names, say)
    response = Response(f"{rules.title}\n{drawn}\n", content_type="text/plain; charset=utf-8")
    return with_etag(call, written_in(language, response))


@route(
    "GET",
    "/v1/games/{id}/board.png",
    query=Drawn(),
    media=("image/png",),
    scope="read",
    **CONDITIONAL,
)
def board_as_png(call: Call) -> Response:
    """The board's picture as a PNG."""
    game, viewer = call.position(phrase("the board"))
    names, language = replies.names(call.service, game), picture_language(call)
    picture = board_svg(game.table.rules, view(game.table, viewer), names, language=language)
    return with_etag(call, written_in(language, Response(png_made_apart(picture), content_type="image/png")))


@route("GET", "/g/{id}", token="none", described=False)
def shared_link(call: Call) -> Response:
    """Forwards to the page. Only a game that spectators may see gets a preview, and from their view."""
    id, root = quote(call.path["id"], safe=""), call.service.settings.public_url.rstrip("/")
    # Sites add parameters of their own to a link, so unknown ones are dropped and not refused.
    kept = {name: request.args[name] for name in ("at", "seat") if name in request.args}
    query = f"?{urlencode(kept)}" if kept else ""
    language, image = call.language, None
    title: str = phrase("A game on Turnbook")
    description: str = phrase("Open the link to see it.")
    try:
        at = kept.get("at", "")
        game = call.service.games.at(call.game(), int(at) if at.isdecimal() and len(at) < 10 else None)
    except Refused:
        pass
    else:
        title, description = _title_and_description(call, game)
        image = f"{root}/v1/games/{id}/board.png?at={game.table.version}"
        image += "" if language is ENGLISH else f"&language={language.code}"
    words = language.said({"title": title, "description": description, "alt": phrase("The board")})
    addresses = {"image": image, "url": f"{root}/g/{id}{query}", "onward": f"../#/games/{id}{query}"}
    page = _link_page().render(words | addresses, language=language.code)
    return written_in(language, served(call, page, ".html"))


def _title_and_description(call: Call, game: Game) -> tuple[str, str]:
    table, names = game.table, replies.names(call.service, game)
    if not table.started:
        stage = phrase("The game was never played.") if table.result else phrase("Waiting for players.")
        return table.rules.title, stage
    if table.counts:
        stage = phrase("The game is over.")
    else:
        stage = phrase("Ended with no result.") if table.result else phrase("In play.")
    scores = (
        phrase("{heading} ({scores}).", heading=heading, scores=tally(zip(names, points, strict=True)))
        for heading, points in scoreboard(table, SPECTATOR).items()
    )
    return phrase("{title}: {names}", title=table.rules.title, names=all_of(names)), chained([stage, *scores])


@cache
def _link_page() -> jinja2.Template:
    source = files("app.web").joinpath("link.html.jinja").read_text("utf-8")
    return jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
