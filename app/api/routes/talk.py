"""What is kept beside a game's log, for its players and referees."""

from msgspec import Struct

from app.api.fields import LAST_VERSION, Body, Number, Query
from app.api.routing import Call, route
from app.api.schemas import text
from app.service.accounts import talk
from app.service.text import LONGEST_MESSAGE, LONGEST_NOTES
from app.store.games.refusals import Refusal


class Saying(Body):
    text = text(f"Up to {LONGEST_MESSAGE} characters.", required=True)


class Noting(Body):
    text = text(f"Up to {LONGEST_NOTES} characters.", required=True)


class ChatQuery(Query):
    after = Number(0, LAST_VERSION, "The number of the last message that you have.", 0)


class Notes(Struct):
    text: str


class Refusals(Struct):
    refusals: list[Refusal]


class Looks(Struct):
    looks: list[talk.LookShown]


@route("GET", "/v1/games/{id}/chat", talk.Chat, token="required", query=ChatQuery())
def read_chat(call: Call) -> talk.Chat:
    """The table's chat."""
    return talk.chat(call.service, call.game(), call.player, call.query["after"])


@route("POST", "/v1/games/{id}/chat", talk.ChatMessage, status=201, token="required", body=Saying(), cost=10)
def say(call: Call) -> talk.ChatMessage:
    """Say something to the table."""
    return talk.say(call.service, call.game(), call.player, call.body["text"])


@route("GET", "/v1/games/{id}/notes", Notes, token="required")
def read_notes(call: Call) -> Notes:
    """Your notes on this game. Nobody else can read them, not even a referee."""
    return Notes(talk.notes(call.service, call.game(), call.player))


@route("PUT", "/v1/games/{id}/notes", Notes, token="required", body=Noting())
def write_notes(call: Call) -> Notes:
    """Replace your notes on this game."""
    talk.write_notes(call.service, call.game(), call.player, call.body["text"])
    return Notes(call.body["text"])


@route("GET", "/v1/games/{id}/refusals", Refusals, token="required")
def refusals(call: Call) -> Refusals:
    """Your latest refused commands, each with its reason. A referee gets everyone's."""
    return Refusals(talk.refusals(call.service, call.game(), call.player))


@route("GET", "/v1/games/{id}/looks", Looks, token="required")
def looks(call: Call) -> Looks:
    """Each time that a referee saw more of this game than a spectator would."""
    return Looks(talk.looks(call.service, call.game(), call.player))
