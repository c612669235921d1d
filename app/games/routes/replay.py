"""Going through a game: pictures, story, scores, proofs and analysis."""

from http import HTTPStatus
from urllib.parse import urlencode

from flask import Response, request
from msgspec import Struct

from app.api.caching import CONDITIONAL, with_etag
from app.api.fields import LAST_VERSION, Body, Number, whole
from app.api.pictures import Drawn, picture_language, written_in
from app.api.routing import JSON, Call, json_response, route
from app.api.schemas import AtVersion, Viewing, command, switch, text
from app.games import access
from app.games.queries import analyses, exports, replies
from app.platform.errors import Refused
from app.web.pictures import board_svg
from app.web.pictures.packing import gzipped
from domain.messages import Viewer
from domain.phrases import phrase
from domain.table.state import Table
from domain.table.view import view
from domain.table.vocabulary import parse_command
from replays.analysis.review import Analysis
from replays.log.changes import Change, changes
from replays.proof.verdict import Verification
from replays.proof.verify import verify
from replays.telling import story
from replays.telling.explain import Explanation, explain, outline
from replays.telling.ways import Way, ways, ways_of
from replays.telling.why import Legality, why, why_text

SVG = "image/svg+xml"
_JSON_LINES = "application/x-ndjson"


class Picture(Drawn):
    narrow = switch("Lay it out for a phone.")
    width = Number(360, 1200, "Lay it out for this many pixels, to the 20 below. It overrides `narrow`.")
    since = Number(0, LAST_VERSION, "Highlight the pieces that were put in place after this version.")
    news = switch(
        "Take `since` to be your last move, or the deal. `Content-Location` then gives `at` and `since`."
    )


class StoryFilter(Viewing):
    after = Number(0, LAST_VERSION, "Begin after this version.", 0)
    until = Number(1, LAST_VERSION, "End with this version.")
    by = Number(0, 99, "Only what this seat did, or had happen to it.")
    event = text("Only these types of event, with commas between.")
    notation = switch("Add the `notation` of your own moves, or of all with `seat=all`.")
    reasons = switch("Add why each move was legal.")


class Scoring(AtVersion):
    worked = switch("Add each line's arithmetic, the pieces' names, and the near misses.")


class Following(AtVersion):
    name = text("A piece's name or id. Without it, every piece that you have seen.")


class Between(AtVersion):
    since = Number(1, LAST_VERSION, "The version to compare with. The one before `at` unless set.")


class Question(Body):
    at = whole(0, LAST_VERSION, "The version, if not the latest.")
    seat = whole(0, 99, "Who would send it, if not you. Another seat takes a finished game or a referee.")
    command = command("The command to ask about.")
    text = text("In place of `command`: one move or several, in notation.")


class Story(Struct):
    version: int
    passages: list[story.Passage]


class Pieces(Struct):
    version: int
    pieces: list[Way]


class Changes(Struct):
    since: int
    version: int
    changes: list[Change]


class Pending(Struct):
    status: str


def _last_move(table: Table, viewer: Viewer) -> int:
    own = (step for step in table.line() if step.actor.role == "player" and step.actor.seat == viewer)
    return max([1, table.started, *(step.version for step in own)])


@route("GET", "/v1/games/{id}/board.svg", query=Picture(), media=(SVG,), scope="read", **CONDITIONAL)
def board(call: Call) -> Response:
    """A picture of any version, as you may see it."""
    game, viewer = call.position(phrase("the board"))
    table, since = game.table, call.query["since"]
    if call.query["news"]:
        since = _last_move(table, viewer)
    highlight = () if since is None else replies.placed_since(table, since, viewer)
    names = replies.names(call.service, game)
    seen, language = view(table, viewer), picture_language(call)
    layout = (call.query["narrow"], call.query["width"], language)
    picture = board_svg(table.rules, seen, names, highlight, *layout)
    response = written_in(language, Response(picture, content_type=f"{SVG}; charset=utf-8"))
    response.headers["Content-Security-Policy"] = "default-src 'none'"
    if call.query["news"]:
        exact = {**request.args, "at": table.version, "since": since}
        del exact["news"]
        response.headers["Content-Location"] = f"board.svg?{urlencode(exact)}"
    with_etag(call, response).vary.add("Accept-Encoding")
    if response.status_code == HTTPStatus.OK and request.accept_encodings["gzip"]:
        nameless = [f"Player {seat + 1}" for seat in range(len(names))]
        response.set_data(gzipped(picture, board_svg(table.rules, seen, nameless, highlight, *layout)))
        response.content_encoding = "gzip"
        response.set_etag(response.get_etag()[0] or "", weak=True)
    return response


@route("GET", "/v1/games/{id}/story", Story, query=StoryFilter(), scope="read")
def tell_story(call: Call) -> Story:
    """The game in plain sentences, as you saw it."""
    game, query = call.game(), call.query
    records = call.service.games.records(game, query["after"] + 1, query["until"])
    names, viewer = replies.names(call.service, game), call.viewer(game, phrase("the story"))
    told = story.passages(game.table, records, viewer, names, game.cancelled_because(names))
    if query["reasons"]:
        told = story.with_reasons(told, game.table, records)
    if query["notation"]:
        told = story.with_notation(told, game.table, records, viewer)
    return Story(
        game.table.version,
        story.only(told, query["by"], list(filter(None, query.get("event", "").split(",")))),
    )


@route("GET", "/v1/games/{id}/score", Explanation, query=Scoring(), scope="read")
def explain_score(call: Call) -> Explanation:
    """Each point of each score, traced to its rule, its pieces and the versions that put them there."""
    game, viewer = call.position(phrase("the scores"))
    if call.query["worked"]:
        return explain(game.table, viewer, replies.names(call.service, game))
    return outline(game.table, viewer)


@route("GET", "/v1/games/{id}/pieces", Pieces, query=Following(), scope="read")
def follow_pieces(call: Call) -> Pieces:
    """The way of a piece from the shuffle to where it lies, as far as you saw it."""
    game, viewer = call.position(phrase("the pieces"))
    table, names, name = game.table, replies.names(call.service, game), call.query.get("name")
    return Pieces(
        table.version,
        ways_of(table, viewer, names, name, call.language) if name else ways(table, viewer, names),
    )


@route("GET", "/v1/games/{id}/changes", Changes, query=Between(), scope="read")
def what_changed(call: Call) -> Changes:
    """What differs in your view between two versions."""
    game = call.game()
    after = call.service.games.at(game, call.query["at"]).table
    before = call.service.games.at(game, call.query["since"] or max(after.version - 1, 1)).table
    viewer = call.viewer(
        game, phrase("the changes from version {n_from} to {n}", n_from=before.version, n=after.version)
    )

    def seen(table: Table) -> object:
        shown = view(table, viewer)
        return call.language.said(table.rules.worded(shown)) if shown else {}

    return Changes(before.version, after.version, changes(seen(before), seen(after)))


@route("POST", "/v1/games/{id}/why", Legality, body=Question(), while_suspended=True, scope="read")
def why_refused(call: Call) -> Legality:
    """Whether a command was legal at a version and, if not, by which rule. Nothing is played."""
    game = call.game()
    table = call.service.games.at(game, call.body.get("at")).table
    if ("command" in call.body) == ("text" in call.body):
        raise Refused("invalid", "wrong_shape", phrase("Send either `command` or `text`."))
    requested = parse_command(table.rules, call.body["command"]) if "command" in call.body else None
    seat = call.body.get("seat", access.seat_of(game, call.caller))
    asked = (table.seat or 0) if seat is None else seat
    access.viewer(
        call.service,
        game,
        call.caller,
        asked,
        phrase("whether a move was legal at version {n}", n=table.version),
    )
    return (
        why_text(table, seat, call.body["text"], call.language)
        if requested is None
        else why(table, seat, requested)
    )


@route("GET", "/v1/games/{id}/export", media=(_JSON_LINES,), scope="read")
def export(call: Call) -> Response:
    """The whole log as JSON Lines, with the seed, once the game is over."""
    game = call.game()
    response = Response(exports.export(call.service, game, call.caller), content_type=_JSON_LINES)
    response.headers["Content-Disposition"] = f'attachment; filename="{game.id}.jsonl"'
    return response


@route("GET", "/v1/games/{id}/verification", Verification, scope="read")
def verification(call: Call) -> Verification:
    """The server's own verdicts on a finished game's log. To trust no server, run `turnbook verify`."""
    return verify(exports.export(call.service, call.game(), call.caller), now=call.service.clock.now())


@route(
    "GET",
    "/v1/games/{id}/analysis",
    Analysis,
    other_replies={202: ("A worker is on it.", Pending)},
    scope="read",
)
def analysis(call: Call) -> Response:
    """A finished game's estimated chances after every turn, costliest decisions and turning point."""
    made = analyses.analysis(call.service, call.game(), call.language)
    if made is not None:
        return Response(made, content_type=JSON)
    response = json_response(Pending("pending"), call.language, 202)
    response.headers["Retry-After"] = "1"
    return response
