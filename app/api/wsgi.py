"""The Flask application: every route goes through one function that checks, calls and answers."""

import logging
import random
import re
import time
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl

from flask import Flask, Request, Response, request
from flask.sessions import SessionInterface
from marshmallow import Schema
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.routing import MapAdapter
from werkzeug.wsgi import get_path_info

from app import logs
from app.api import metrics
from app.api.bodies import LARGEST_BODY, parse_json, parse_large, read_body
from app.api.fields import load
from app.api.limits import Limits, Waiting
from app.api.problems import problem
from app.api.routing import Call, Route, all_routes, json_response
from app.service.accounts import players
from app.service.errors import Refused
from app.service.games.deadlines import keep_beating
from app.service.games.moves import as_refusal
from app.service.service import Service
from app.settings import Settings, from_environment
from app.store.accounts.players import Player
from app.store.connection import UNAVAILABLE, cause
from app.store.replicas import Unconfirmed
from domain.messages import RuleBroken

_log = logging.getLogger("turnbook.api")
_REQUEST_ID = re.compile(r"[A-Za-z0-9-]{8,64}")
_RETRY = "Send the request again with the same Idempotency-Key: it counts only once."


class _NoSessions(SessionInterface):
    def open_session(self, app: Flask, request: Request) -> None:
        return None


class _Application(Flask):
    """No route depends on a cookie or on the host's name, so no request spends time on them."""

    session_interface = _NoSessions()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return None
        path = get_path_info(request.environ) or "/"
        return MapAdapter(self.url_map, "", "", "", "http", path, request.method)


def create_app(settings: Settings | None = None) -> Flask:
    if settings is None:
        settings = from_environment()
        logs.configure(settings)
    service = Service(settings)
    Thread(target=keep_beating, args=(service,), name="heartbeat", daemon=True).start()
    app = _Application(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    limits = Limits(settings)
    waiting = Waiting(limits)
    for route in all_routes():
        rule = re.sub(r"\{(\w+)\}", r"<\1>", route.path).replace("<file>", "<path:file>")
        view = _View(route, service, limits, waiting)
        app.add_url_rule(rule, f"{route.method} {route.path}", view.answer, methods=[route.method])
    app.register_error_handler(HTTPException, _no_such_route)
    return app


class _View:
    def __init__(self, route: Route, service: Service, limits: Limits, waiting: Waiting) -> None:
        self._route, self._service, self._limits, self._waiting = route, service, limits, waiting

    def answer(self, **path: str) -> Response:
        route, environ, began = self._route, request.environ, time.perf_counter()
        request_id, code = _request_id(environ), None
        try:
            reply = route.handler(self._call(environ, path))
            if isinstance(reply, Response):
                response = reply
            else:
                response = (
                    Response(status=route.status) if reply is None else json_response(reply, route.status)
                )
        except Exception as error:
            refusal = _as_refusal(error, request_id)
            response, code = problem(refusal), refusal.code
            if code == "stale_version":
                metrics.CONFLICTS.inc()
        _mark(response, request_id)
        seconds, status = time.perf_counter() - began, response.status_code
        metrics.latency(route.method, route.path, status).observe(seconds)
        if _log.isEnabledFor(level := logging.INFO if code else logging.DEBUG):
            # The route's pattern and the game's id, but never a query, where a secret might be.
            facts: dict[str, object] = {"request_id": request_id, "route": route.path, "id": path.get("id")}
            facts |= {"method": route.method, "status": status, "code": code, "ms": round(seconds * 1000, 1)}
            _log.log(level, "request", extra=facts)
        return response

    def _call(self, environ: dict[str, Any], path: dict[str, str]) -> Call:
        route, limits = self._route, self._limits
        data = read_body(environ, route.largest_body) if route.body is not None else b""
        if limits.on:
            limits.addresses.take(limits.address(environ), route.cost)
        caller = self._caller(environ.get("HTTP_AUTHORIZATION"))
        if limits.on and caller:
            limits.players.take(caller.id, route.cost)
        query = {}
        if route.query is not None:
            query = load(route.query, dict(parse_qsl(environ.get("QUERY_STRING", ""), True)), "bad_query")
        sent, body = data, {}
        if isinstance(route.body, Schema):
            sent = parse_json(data) if len(data) <= LARGEST_BODY else parse_large(data, route.may_be_large)
            body = load(route.body, sent)
        return Call(self._service, self._waiting, environ, caller, path, query, body, sent)

    def _caller(self, authorization: str | None) -> Player | None:
        if self._route.token == "none" or (not authorization and self._route.token == "optional"):
            return None
        if (token := _bearer(authorization)) is None:
            detail = "Send `Authorization: Bearer TOKEN`, with the token that POST /v1/players gave you."
            raise Refused("unauthenticated", "token_needed", detail)
        return players.authenticate(self._service, token)


def _bearer(authorization: str | None) -> str | None:
    scheme, _, token = (authorization or "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _request_id(environ: dict[str, Any]) -> str:
    given = environ.get("HTTP_X_REQUEST_ID")
    return given if given and _REQUEST_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"


def _mark(response: Response, request_id: str) -> None:
    headers = response.headers
    headers.add("X-Request-Id", request_id)
    headers.add("X-Content-Type-Options", "nosniff")
    headers.setdefault("Cache-Control", "no-store")


def _as_refusal(error: Exception, request_id: str) -> Refused:
    if isinstance(error, RuleBroken):
        return as_refusal(error)
    if isinstance(error, Refused) and error.kind != "damaged":
        return error
    if isinstance(error, Unconfirmed):
        return Refused("unavailable", "not_replicated", f"No replica has confirmed the write yet. {_RETRY}")
    if isinstance(error, UNAVAILABLE):
        _log.warning("Redis is not available", extra={"request_id": request_id, "error": cause(error)})
        return Refused("unavailable", "store_unavailable", f"The store is away or cannot write. {_RETRY}")
    _log.error("a request failed", exc_info=error, extra={"request_id": request_id})
    if isinstance(error, Refused):
        return error
    return Refused("damaged", "internal_error", f"The server failed. Its log has request {request_id}.")


def _no_such_route(error: HTTPException) -> Response:
    request_id = _request_id(request.environ)
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem(Refused("missing", "wrong_method", f"This route takes {allowed}."), 405)
        response.headers["Allow"] = allowed
    else:
        refusal = Refused("missing", "no_such_route", "There is no such route. /openapi.json lists them.")
        response = problem(refusal, error.code)
    _mark(response, request_id)
    return response
