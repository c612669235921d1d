"""What is kept beside a game's log, for its players and referees."""

from hashlib import sha256

from flask import Response
from msgspec import Struct

from app.api.fields import LAST_VERSION, Body, Number, Query
from app.api.routing import IDEMPOTENT, json_response, route
from app.api.schemas import text
from app.club.chat import talk
from app.club.routing import ClubCall
from app.games.store.refusals import Refusal
from app.platform.text import LONGEST_MESSAGE, LONGEST_NOTES
from languages import ENGLISH

_IF_MATCH = {"If-Match": "The ETag of the notes that you read. If another device has written since, 412."}


class Saying(Body):
    text = text(f"Up to {LONGEST_MESSAGE} characters.", required=True)


class Noting(Body):
    text = text(f"Up to {LONGEST_NOTES} characters.", required=True)


class ChatQuery(Query):
    after = Number(0, LAST_VERSION, "The number of the last message that you have.", 0)
    player = text("Only this player's messages, even if you have muted them: to choose one to report.")


class Notes(Struct):
    text: str


class Refusals(Struct):
    refusals: list[Refusal]


class Looks(Struct):
    looks: list[talk.LookShown]


@route("GET", "/v1/games/{id}/chat", talk.Chat, token="required", query=ChatQuery(), scope="read")
def read_chat(call: ClubCall) -> talk.Chat:
    """The table's chat."""
    return talk.chat(call.service, call.game(), call.player, call.query["after"], call.query.get("player"))


@route("GET", "/v1/me/chat", talk.LatestChat, token="required", scope="read", any_game=True)
def latest_chat(call: ClubCall) -> talk.LatestChat:
    """Where someone else has had the last word: in your unfinished games and your 20 newest finished ones."""
    return talk.latest_chat(call.service, call.player)


@route(
    "POST",
    "/v1/games/{id}/chat",
    talk.ChatMessage,
    status=201,
    token="required",
    body=Saying(),
    headers=IDEMPOTENT,
    scope="play",
)
def say(call: ClubCall) -> talk.ChatMessage:
    """Say something to the table."""
    return talk.say(call.service, call.game(), call.player, call.body["text"], call.attempt())


@route("GET", "/v1/games/{id}/notes", Notes, token="required", scope="read")
def read_notes(call: ClubCall) -> Response:
    """Your notes on this game, with an ETag. Nobody else can read them, not even a referee."""
    return _tagged(talk.notes(call.service, call.game(), call.player))


@route("PUT", "/v1/games/{id}/notes", Notes, token="required", body=Noting(), headers=_IF_MATCH, scope="play")
def write_notes(call: ClubCall) -> Response:
    """Replace your notes on this game."""
    known = call.environ.get("HTTP_IF_MATCH", "*").strip()
    # A proxy that compresses replies adds to their tags, so ours is looked for inside.
    may_replace = None if known == "*" else lambda kept: _tag(kept) in known
    talk.write_notes(call.service, call.game(), call.player, call.body["text"], may_replace)
    return _tagged(call.body["text"])


def _tag(notes: str) -> str:
    return sha256(notes.encode()).hexdigest()[:24]


def _tagged(notes: str) -> Response:
    response = json_response(Notes(notes), ENGLISH)
    response.headers["ETag"] = f'"{_tag(notes)}"'
    return response


@route("GET", "/v1/games/{id}/refusals", Refusals, token="required", scope="read")
def refusals(call: ClubCall) -> Refusals:
    """Your latest refused commands, each with its reason. A referee gets everyone's."""
    return Refusals(talk.refusals(call.service, call.game(), call.player))


@route("GET", "/v1/games/{id}/looks", Looks, token="required", scope="read")
def looks(call: ClubCall) -> Looks:
    """Each time that a referee saw more of this game than a spectator would."""
    return Looks(talk.looks(call.service, call.game(), call.player))
