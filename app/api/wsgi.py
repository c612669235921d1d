"""The Flask application: every route goes through one function that checks, calls and answers."""

import logging
import random
import re
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from inspect import isgenerator
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIApplication

from flask import Flask, Response, request
from flask_compress import Compress
from flask_cors import CORS
from marshmallow import Schema
from werkzeug.datastructures import Authorization
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from app.api import metrics
from app.api.bodies import LARGEST_BODY, parse_json, parse_large
from app.api.fields import load
from app.api.language import choose, language_of
from app.api.limits import BRIEF, MONITORING, PLAYING, PROTECTING, Limits, metered
from app.api.problems import PROBLEM_JSON, problem
from app.api.recent_tokens import Presumed, RecentTokens
from app.api.routing import BYTES, JSON, Call, Route, all_routes, json_bytes, json_response
from app.api.streams import EVENT_STREAM
from app.api.threads import Uploads, Waiting
from app.club.accounts import tokens
from app.club.routing import ClubCall
from app.club.service import Service
from app.games import scopes
from app.games.commands.deadlines import keep_beating
from app.games.commands.moves import as_refusal
from app.games.players import Player
from app.games.store.streams import Conflict
from app.platform import logs
from app.platform.errors import Refused
from app.platform.meter import Tab
from app.platform.settings import Settings, from_environment, origins
from app.platform.store.connection import UNAVAILABLE, cause
from app.platform.store.replicas import Unconfirmed
from app.web import assets
from app.wiring import wire
from domain.messages import RuleBroken
from domain.phrases import chained, phrase
from languages import Language

_log = logging.getLogger("turnbook.api")
_REQUEST_ID = re.compile(r"[A-Za-z0-9-]{8,64}")
_BUSIEST = re.compile("/v1/games/([A-Za-z0-9_-]+)/(commands|events)")
_EXPOSED_HEADERS = [
    "Content-Disposition",
    "Content-Language",
    "Content-Location",
    "Date",
    "ETag",
    "Location",
    "Retry-After",
    "X-Request-Id",
]
_ALWAYS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
_WITH_SENTENCES = (JSON, PROBLEM_JSON, EVENT_STREAM)
_RETRY = phrase("Send the request again with the same Idempotency-Key: it counts only once.")


def create_app(settings: Settings | None = None, threads: int = sys.maxsize) -> Flask:
    """`threads` is how many requests the HTTP server can run at once."""
    if settings is None:
        settings = from_environment()
        logs.configure(settings)
    service = wire(settings)
    Thread(target=keep_beating, args=(service,), name="heartbeat", daemon=True).start()
    service.meter.keep_sharing()
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    limits = Limits(settings)
    waiting, uploads = Waiting(limits, threads), Uploads(limits, threads)
    metrics.open_files()
    assets.edition()  # Now, so that every process reads the same files.
    views, compressed = {}, _compress(app).compressed()
    for route in all_routes():
        rule = re.sub(r"\{(\w+)\}", r"<\1>", route.path).replace("<file>", "<path:file>")
        view = views[route.method, route.path] = _View(route, service, limits, waiting, uploads)
        answer = compressed(view.answer) if route.compressed else view.answer
        app.add_url_rule(rule, f"{route.method} {route.path}", answer, methods=[route.method])
    app.register_error_handler(HTTPException, _no_such_route)
    if allowed := origins(settings.cors_origins):
        _allow_origins(app, allowed)
    app.wsgi_app = _busiest_first(app.wsgi_app, views)  # type: ignore[assignment]
    return app


def _compress(app: Flask) -> Compress:
    """For the routes that ask for it, and no others."""
    app.config.update(COMPRESS_REGISTER=False, COMPRESS_ALGORITHM=["br", "gzip"], COMPRESS_BR_LEVEL=5)
    return Compress(app)


def _busiest_first(flask: WSGIApplication, views: Mapping[tuple[str, str], "_View"]) -> WSGIApplication:
    """Middleware that hands moves and long polls straight to their views, which need nothing of Flask's.

    Flask's routing and request objects would be a fifth of a move's work. CORS needs them.
    """

    def application(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        found = "HTTP_ORIGIN" not in environ and _BUSIEST.fullmatch(environ["PATH_INFO"])
        if found and (view := views.get((environ["REQUEST_METHOD"], f"/v1/games/{{id}}/{found[2]}"))):
            return view.serve(environ, start_response, found[1])
        return flask(environ, start_response)

    return application


def _allow_origins(app: Flask, allowed: set[str]) -> None:
    """Lets other sites' pages call the API. They send a token themselves, so no cookie is involved."""
    # As patterns, since Flask-Cors would take an IPv6 address's brackets for one.
    patterns = [re.compile(".*" if each == "*" else rf"{re.escape(each)}\Z") for each in allowed]
    CORS(app, origins=patterns, expose_headers=_EXPOSED_HEADERS, max_age=7200, always_send=False)


class _View:
    def __init__(
        self, route: Route, service: Service, limits: Limits, waiting: Waiting, uploads: Uploads
    ) -> None:
        self._route, self._service, self._limits = route, service, limits
        self._waiting, self._uploads = waiting, uploads
        self._recent = RecentTokens(service)
        name = route.handler.__name__
        self._monitoring, self._playing = route.path in MONITORING, name in PLAYING
        self._may_be_long = name not in BRIEF
        reads = route.method in ("GET", "DELETE") or route.scope == "read"
        self._needs_room = not (reads or self._playing or name in PROTECTING)

    def answer(self, **path: str) -> Response:
        """For Flask."""
        request_id = _request_id(request.environ)
        with self._service.meter.tab("processor") as tab:
            reply = self._reply(request.environ, path, request_id, tab)
            language = language_of(request.environ)
            if not isinstance(reply, Response):
                reply = json_response(reply, language, self._route.status)
        return _marked(reply, request_id, language)

    def serve(self, environ: dict[str, Any], start_response: StartResponse, game: str) -> Iterable[bytes]:
        """The same, as a WSGI application."""
        request_id = _request_id(environ)
        with self._service.meter.tab("processor") as tab:
            reply = self._reply(environ, {"id": game}, request_id, tab)
            language = language_of(environ)
            if isinstance(reply, Response):
                return _marked(reply, request_id, language)(environ, start_response)
            body = json_bytes(reply, language)
        about = [("Content-Type", JSON), ("Content-Length", str(len(body))), ("X-Request-Id", request_id)]
        start_response("200 OK", [*about, ("Content-Language", language.code), *_ALWAYS.items()])
        return [body]

    def _reply(self, environ: dict[str, Any], path: dict[str, str], request_id: str, tab: Tab) -> object:
        """A response, or a value to send as JSON."""
        route, began, code = self._route, time.perf_counter(), None
        self._waiting.switching.count(1, self._may_be_long)
        try:
            reply = self._handled(environ, path, tab)
            if reply is None:
                reply = Response(status=route.status)
            elif isinstance(reply, Response) and route.is_file:
                reply.vary.add("Accept")
                if environ.get("HTTP_ACCEPT") == BYTES:
                    reply.content_type = BYTES
            if isinstance(reply, Response) and isgenerator(reply.response):
                switching = self._waiting.switching if self._may_be_long else None
                if switching:
                    tab.begin_download()
                    reply.call_on_close(tab.end_download)
                reply.response = metered(reply.response, tab, switching)
        except Exception as error:
            refusal = _as_refusal(error, request_id)
            reply, code = problem(refusal, language_of(environ)), refusal.code
            if code == "stale_version":
                metrics.CONFLICTS.inc()
        finally:
            self._waiting.switching.count(-1, self._may_be_long)
        seconds, status = (
            time.perf_counter() - began,
            reply.status_code if isinstance(reply, Response) else route.status,
        )
        metrics.latency(route.method, route.path, status).observe(seconds)
        if _log.isEnabledFor(level := logging.INFO if code else logging.DEBUG):
            # The route's pattern and the game's id, but never a query, where a secret might be.
            facts: dict[str, object] = {"request_id": request_id, "route": route.path, "id": path.get("id")}
            facts |= {"method": route.method, "status": status, "code": code, "ms": round(seconds * 1000, 1)}
            _log.log(level, "request", extra=facts)
        return reply

    def _handled(self, environ: dict[str, Any], path: dict[str, str], tab: Tab) -> object:
        route, token = self._route, _bearer(environ)
        presumed = self._recent.take(token) if token and route.presumes else None
        call = self._call(environ, path, tab, token, presumed)
        if presumed:
            # A refusal could tell a revoked token what its player may see, so it is made again.
            with suppress(Conflict, Refused, RuleBroken):
                reply = route.handler(call)
                self._recent.keep(call.token, presumed)
                return reply
            call.caller, call.only_if = self._caller(token), None
            choose(environ, call.caller)
            call.language = language_of(environ)
            self._check(call.caller, path.get("id"))
        return route.handler(call)

    def _call(
        self,
        environ: dict[str, Any],
        path: dict[str, str],
        tab: Tab,
        token: str | None,
        presumed: Presumed | None,
    ) -> Call:
        route, address = self._route, self._limits.address(environ)
        data, query = b"", {}
        if route.body is not None:
            # Before any refusal: a client that is still sending when the connection closes sees no reply.
            data = self._uploads.read(self._sender(environ, address, token), environ, route.largest_body)
        caller = self._admit(environ, address, token, presumed, tab)
        self._check(caller, path.get("id"))
        if self._needs_room:
            tab.require("storage")
        if route.query is not None:
            query = dict(_query(route.query, environ.get("QUERY_STRING", "")))
        sent, body = data, {}
        if isinstance(route.body, Schema):
            sent = parse_json(data) if len(data) <= LARGEST_BODY else parse_large(data, route.may_be_large)
            body = load(route.body, sent)
        service, language, only_if = self._service, language_of(environ), presumed and presumed.only_if
        return ClubCall(
            service,
            self._waiting,
            environ,
            address,
            token or "",
            caller,
            path,
            query,
            body,
            sent,
            language,
            only_if,
        )

    def _sender(self, environ: dict[str, Any], address: str, token: str | None) -> str:
        """Where it matters, a made-up token counts as its address, and a good one as its player."""
        if token and self._uploads.trusts_token(environ):
            return f"token {token}"
        if token:
            with suppress(Refused, *UNAVAILABLE):
                return f"player {tokens.holder(self._service, token).id}"
        return address

    def _admit(
        self, environ: dict[str, Any], address: str, token: str | None, presumed: Presumed | None, tab: Tab
    ) -> Player | None:
        """Finds who sent the request, and asks the meter whether they may."""
        caller = None
        try:
            caller = presumed.player if presumed else self._caller(token)
            choose(environ, caller or self._reader(token))
        finally:
            # A token that is not good counts against its address, and never against the player it names.
            if self._limits.on:
                tab.bill(caller.id if caller else None, address or "unknown", is_monitor=self._monitoring)
                tab.admit(playing=self._playing and caller is not None)
        if self._monitoring:
            tab.step_aside()  # While Redis hangs, a check must not wait for the checks before it.
        return caller

    def _check(self, caller: Player | None, game_id: str | None) -> None:
        route = self._route
        if caller and caller.grant:
            scopes.check_route(caller.grant, route.scope, game_id, route.any_game)
        if caller and caller.suspended and route.method != "GET" and not route.while_suspended:
            raise tokens.suspended(caller)

    def _reader(self, token: str | None) -> Player | None:
        """A route that needs no token still answers in the language of a good one, and ignores any other."""
        if token and self._route.token in ("none", "unchecked") and self._route.path.startswith("/v1/"):
            with suppress(Refused, *UNAVAILABLE):
                return tokens.holder(self._service, token)
        return None

    def _caller(self, token: str | None) -> Player | None:
        route = self._route
        if route.token == "none" or (token is None and route.token == "optional"):
            return None
        if not token:
            detail = phrase(
                "Send `Authorization: Bearer TOKEN`, with the token that POST /v1/players gave you."
            )
            raise Refused("unauthenticated", "token_needed", detail)
        if route.token == "unchecked" and not tokens.has_scope(self._service, token):
            return None
        return (
            self._recent.authenticate(token) if route.presumes else tokens.authenticate(self._service, token)
        )


@lru_cache(maxsize=256)
def _query(schema: Schema, text: str) -> dict[str, Any]:
    """Most moves have the same query. Callers get a copy."""
    return load(schema, dict(parse_qsl(text, True)), "bad_query")


def _bearer(environ: dict[str, Any]) -> str | None:
    """None without an Authorization header, and empty if that holds no bearer token."""
    if not (header := environ.get("HTTP_AUTHORIZATION")):
        return None
    # Werkzeug raises for `Basic` credentials that are not ASCII.
    with suppress(ValueError):
        if (given := Authorization.from_header(header)) and given.type == "bearer":
            return given.token or ""
    return ""


def _request_id(environ: dict[str, Any]) -> str:
    given = environ.get("HTTP_X_REQUEST_ID")
    return given if given and _REQUEST_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"


def _marked(response: Response, request_id: str, language: Language) -> Response:
    if response.mimetype in _WITH_SENTENCES:
        response.headers.setdefault("Content-Language", language.code)
    response.headers.add("X-Request-Id", request_id)
    for name, value in _ALWAYS.items():
        response.headers.setdefault(name, value)
    return response


def _as_refusal(error: Exception, request_id: str) -> Refused:
    if isinstance(error, RuleBroken):
        return as_refusal(error)
    if isinstance(error, Refused) and error.kind != "damaged":
        return error
    if isinstance(error, Unconfirmed):
        return Refused(
            "unavailable",
            "not_replicated",
            chained([phrase("No replica has confirmed the write yet."), _RETRY]),
        )
    if isinstance(error, UNAVAILABLE):
        _log.warning("Redis is not available", extra={"request_id": request_id, "error": cause(error)})
        return Refused(
            "unavailable",
            "store_unavailable",
            chained([phrase("The store is away or cannot write."), _RETRY]),
        )
    _log.error("a request failed", exc_info=error, extra={"request_id": request_id})
    if isinstance(error, Refused):
        return error
    return Refused(
        "damaged",
        "internal_error",
        phrase("The server failed. Its log has request {request}.", request=request_id),
    )


def _no_such_route(error: HTTPException) -> Response:
    request_id, language = _request_id(request.environ), language_of(request.environ)
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem(
            Refused("missing", "wrong_method", phrase("This route takes {methods}.", methods=allowed)),
            language,
            405,
        )
        response.headers["Allow"] = allowed
    else:
        refusal = Refused(
            "missing", "no_such_route", phrase("There is no such route. /openapi.json lists them.")
        )
        response = problem(refusal, language, error.code)
    return _marked(response, request_id, language)
