"""Following play: by long poll, or with `Accept: text/event-stream` as Server-Sent Events."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from flask import Response
from marshmallow import fields
from marshmallow.validate import Range
from msgspec.structs import replace

from app.api.fields import LAST_VERSION, Marks, Number, Query, load
from app.api.routing import JSON, Call, route
from app.api.schemas import Viewing
from app.api.streams import EVENT_STREAM, QUIET_SECONDS, RESUMABLE, message, stream, wants_stream
from app.games import access
from app.games.queries import news
from app.games.queries.links import links
from app.games.queries.news import Feed, Records
from app.games.routes.linking import WithLinks
from domain.phrases import phrase

_LONGEST_WAIT = 60
_PAGE = 200


class Waits(Query):
    wait = fields.Float(
        validate=Range(min=0),
        load_default=0,
        metadata={"description": f"Seconds to wait for news. More than {_LONGEST_WAIT} is cut to that."},
    )


class GameEvents(Waits, Viewing, WithLinks):
    after = Number(0, LAST_VERSION, "The last version that you have.", 0)
    limit = Number(1, 1000, "The most records in a reply.", _PAGE)
    chat = Number(
        0, LAST_VERSION, "Also stop waiting once the chat is past this message. For the table only."
    )


class PlayerEvents(Waits):
    after = Marks("The `cursor` of the reply before. Without it you get the games that wait for you now.")


def _place(call: Call) -> AbstractContextManager[None]:
    return call.waiting.place(call.environ) if call.query["wait"] else nullcontext()


def _listener(call: Call) -> news.Listener | None:
    def check_token() -> None:
        # The reply follows the roles that the player has now.
        call.caller = call.service.policies.authenticate(call.token)

    return news.Listener(call.caller.id, check_token) if call.caller else None


def _resumed_after(call: Call, query: Query) -> Any:
    last = call.environ.get("HTTP_LAST_EVENT_ID")
    return load(query, {"after": last}, "bad_last_event_id")["after"] if last else call.query["after"]


@route(
    "GET",
    "/v1/games/{id}/events",
    Records,
    query=GameEvents(),
    media=(JSON, EVENT_STREAM),
    headers=RESUMABLE,
    other_replies={204: ("A stream of a finished game has nothing more to send.", None)},
    scope="read",
)
def game_events(call: Call) -> Records | Response:
    """A game's records after a version, with the events that you may see.

    As a stream, each message is one record and its id is the version. The stream ends with the game.
    """
    if wants_stream(call):
        return _game_stream(call)
    game, after, chat = call.game(), call.query["after"], call.query["chat"]
    if chat is not None:
        call.service.policies.check_reads_chat(game, call.caller)
    if call.query["wait"] and game.table.version <= after:
        with _place(call):
            seconds = min(call.query["wait"], _LONGEST_WAIT)
            game = news.game_after(call.service, game.id, _listener(call), after, seconds, chat)
    # Only now, as random seating may have moved the caller during the wait.
    viewer = call.viewer(
        access.check_visible(game, call.caller), phrase("the events after version {n}", n=after)
    )
    reply = news.records(call.service, game, viewer, after, call.query["limit"], chat is not None)
    reply.links = links(
        call.service, game, call.caller, viewer, call.query["links"], after + call.query["limit"]
    )
    return reply


def _game_stream(call: Call) -> Response:
    game, service = call.game(), call.service
    after: int = _resumed_after(call, GameEvents())
    checked: int | None = call.query["links"]
    call.viewer(game, phrase("the events, as a stream"))
    if game.table.result and after >= game.table.version:
        return Response(status=204)

    def next_messages() -> Iterable[bytes] | None:
        nonlocal game, after, checked
        if game.table.result and after >= game.table.version:
            return None
        game = news.game_after(service, game.id, _listener(call), after, QUIET_SECONDS)
        access.check_visible(game, call.caller)
        if game.table.version <= after:
            return ()
        viewer = call.viewer(game, phrase("the events after version {n}", n=after))
        records = news.records(service, game, viewer, after, _PAGE).records
        after = records[-1].version
        if chain := links(service, game, call.caller, viewer, checked, after):
            sent = 0
            for place, record in enumerate(records):
                due = max(len(chain) - (after - record.version), 0)
                records[place], sent = replace(record, links=chain[sent:due]), due
            checked = after
        return [message(call, record.version, record) for record in records]

    return stream(call, next_messages)


@route(
    "GET",
    "/v1/me/events",
    Feed,
    token="required",
    query=PlayerEvents(),
    media=(JSON, EVENT_STREAM),
    headers=RESUMABLE,
    scope="read",
    any_game=True,
)
def my_events(call: Call) -> Feed | Response:
    """Which of your games have changed, and whether it is your turn in them. A bot needs nothing else.

    As a stream, each message is one such reply and its id is the cursor.
    """
    service, listener = call.service, _listener(call)
    if not wants_stream(call):
        with _place(call):
            seconds = min(call.query["wait"], _LONGEST_WAIT)
            return news.feed(service, call.player, listener, call.query["after"], seconds)
    marks = _resumed_after(call, PlayerEvents())

    def next_messages() -> Iterable[bytes]:
        nonlocal marks
        feed = news.feed(service, call.player, listener, marks, QUIET_SECONDS if marks else 0)
        first, marks = marks is None, [int(mark) for mark in feed.cursor.split(".")]
        return [message(call, feed.cursor, feed)] if feed.games or first else []

    return stream(call, next_messages)
