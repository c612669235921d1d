"""How a route is declared. The same declaration serves requests and describes the API."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Literal, TypeVar

import msgspec
from flask import Response
from marshmallow import Schema

from app.api.bodies import LARGEST_BODY
from app.api.limits import Waiting
from app.service.errors import Refused
from app.service.games import access, idempotency
from app.service.games.game import Game
from app.service.service import Service
from app.store.accounts.players import Player
from domain.messages import Viewer

JSON = "application/json"
_LONGEST_KEY = 255
_encode = msgspec.json.Encoder().encode


@dataclass(slots=True)
class Call:
    """One request, checked and parsed."""

    service: Service
    waiting: Waiting
    environ: dict[str, Any]
    caller: Player | None
    path: dict[str, str]
    query: dict[str, Any]
    body: dict[str, Any]
    sent: Any
    """The body as it came: JSON data, or bytes for a route that takes a file."""

    @property
    def player(self) -> Player:
        assert self.caller is not None, "Declare the route with token='required'."
        return self.caller

    @property
    def caller_id(self) -> str | None:
        return self.caller.id if self.caller else None

    def game(self) -> Game:
        return access.open_game(self.service, self.path["id"], self.caller)

    def viewer(self, game: Game, what: str) -> Viewer:
        """The query's point of view. `what` tells the players what a referee looked at."""
        return access.viewer(self.service, game, self.caller, self.query.get("seat"), what)

    def position(self, what: str) -> tuple[Game, Viewer]:
        """The game at the query's version, and the point of view."""
        game = self.game()
        then = self.service.games.at(game, self.query.get("at"))
        return then, self.viewer(game, f"{what} at version {then.table.version}")

    def attempt(self) -> idempotency.Attempt:
        key = self.environ.get("HTTP_IDEMPOTENCY_KEY", "").strip().strip('"')
        if len(key) > _LONGEST_KEY or not key.isascii():
            detail = f"An Idempotency-Key is at most {_LONGEST_KEY} ASCII characters."
            raise Refused("invalid", "bad_idempotency_key", detail)
        return idempotency.attempt(self.player.id, key, (self.path, self.sent))


Handler = TypeVar("Handler", bound=Callable[[Call], Any])


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    """As OpenAPI writes it: `/v1/games/{id}`."""
    handler: Callable[[Call], Any]
    """Returns a value of the type `reply`, or a whole response. Its docstring describes the route."""
    reply: Any = None
    status: int = 200
    media: tuple[str, ...] = (JSON,)
    other_replies: dict[int, tuple[str, Any]] = field(default_factory=dict)
    """Further statuses of success: what each means, and its JSON type or None."""
    token: Literal["required", "optional", "none"] = "optional"
    query: Schema | None = None
    body: Schema | Literal["file"] | None = None
    largest_body: int = LARGEST_BODY
    may_be_large: Callable[[Any], bool] = lambda sent: False
    """Whether this JSON data is of the kind that may go past the usual limit, up to `largest_body`."""
    headers: dict[str, str] = field(default_factory=dict)
    """The request headers that it heeds, with what they do."""
    cost: int = 1
    """How many requests it counts as in the rate limits."""
    described: bool = True


_ROUTES: list[Route] = []
IDEMPOTENT = {"Idempotency-Key": "Makes a retry safe: for a day, the same key and body get the first answer."}


def route(method: str, path: str, reply: Any = None, **declaration: Any) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        _ROUTES.append(Route(method, path, handler, reply, **declaration))
        return handler

    return declare


def all_routes() -> list[Route]:
    """Those of every module in app/api/routes."""
    package = import_module("app.api.routes")
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return _ROUTES


class _Whole(Response):
    """Granian sends a list at once. Werkzeug's iterator would go chunk by chunk, from thread to thread."""

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "HEAD":
            return super().__call__(environ, start_response)
        start_response(self.status, self.headers.to_wsgi_list())
        return [self.get_data()]


def json_response(value: object, status: int = 200) -> Response:
    return _Whole(_encode(value) + b"\n", status, content_type=JSON)
