"""How a route is declared. The same declaration serves requests and describes the API."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Literal, TypeVar

from flask import Response
from marshmallow import Schema

from app.api.bodies import LARGEST_BODY
from app.api.threads import Waiting
from app.games import access
from app.games.game import Game
from app.games.players import Player, Scope
from app.games.service import Core
from app.platform import idempotency
from app.platform.errors import Refused
from domain.messages import Viewer
from domain.phrases import Phrase, phrase
from languages import ENGLISH, Language

JSON, BYTES = "application/json", "application/octet-stream"
_LONGEST_KEY, _UNGUESSABLE_KEY = 255, 16


@dataclass(slots=True)
class Call:
    """One request, checked and parsed."""

    service: Core
    waiting: Waiting
    environ: dict[str, Any]
    address: str
    token: str
    """Empty if none was sent."""
    caller: Player | None
    path: dict[str, str]
    query: dict[str, Any]
    body: dict[str, Any]
    sent: Any
    """The body as it came: JSON data, or bytes for a route that takes a file."""
    language: Language
    only_if: idempotency.Unchanged | None = None
    """Set while the caller is only presumed. See `Route.presumes`."""

    @property
    def player(self) -> Player:
        assert self.caller is not None, "Declare the route with token='required'."
        return self.caller

    @property
    def caller_id(self) -> str | None:
        return self.caller.id if self.caller else None

    def game(self) -> Game:
        return access.open_game(self.service, self.path["id"], self.caller)

    def viewer(self, game: Game, what: Phrase) -> Viewer:
        """The query's point of view. `what` tells the players what a referee looked at."""
        return access.viewer(self.service, game, self.caller, self.query.get("seat"), what)

    def position(self, what: Phrase) -> tuple[Game, Viewer]:
        """The game at the query's version, and the point of view."""
        game = self.game()
        then = self.service.games.at(game, self.query.get("at"))
        return then, self.viewer(game, phrase("{what} at version {n}", what=what, n=then.table.version))

    def attempt(self, scope: str | None = None) -> idempotency.Attempt:
        """A key is the caller's own, unless `scope` names whose it is."""
        made = idempotency.attempt(scope or self.player.id, self._idempotency_key(), (self.path, self.sent))
        return made._replace(only_if=self.only_if) if self.only_if else made

    def attempt_to(self, act: str) -> idempotency.Attempt:
        """A key for this act alone, since requests to join, leave or resign can look just alike."""
        return self.attempt(f"{self.player.id} {act}")

    def anonymous_attempt(self) -> idempotency.Attempt:
        """Strangers may hit on the same short key, so that counts only from one address."""
        return self.attempt(
            "anyone" if len(self._idempotency_key()) >= _UNGUESSABLE_KEY else f"@{self.address}"
        )

    def _idempotency_key(self) -> str:
        key: str = self.environ.get("HTTP_IDEMPOTENCY_KEY", "").strip().strip('"')
        if len(key) > _LONGEST_KEY or not key.isascii():
            detail = phrase("An Idempotency-Key is at most {n} ASCII characters.", n=_LONGEST_KEY)
            raise Refused("invalid", "bad_idempotency_key", detail)
        return key


Handler = TypeVar("Handler", bound=Callable[[Any], Any])


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    """As OpenAPI writes it: `/v1/games/{id}`."""
    handler: Callable[[Any], Any]
    """Returns a value of the type `reply`, or a whole response. Its docstring describes the route."""
    reply: Any = None
    status: int = 200
    media: tuple[str, ...] = (JSON,)
    other_replies: dict[int, tuple[str, Any]] = field(default_factory=dict)
    """Further statuses of success: what each means, and its JSON type or None."""
    token: Literal["required", "optional", "none", "unchecked"] = "optional"
    """An `unchecked` token is required, but left to the handler, which takes some that others refuse."""
    scope: Scope | None = None
    """The least scope that may use it. Without one, only a device's token may."""
    any_game: bool = False
    """Whether a token for one game may use it, although its path names none. It must show no other game."""
    while_suspended: bool = False
    """Whether a suspended player may use it, although it is no GET."""
    presumes: bool = False
    """Whether it may be tried on a remembered token. It must then write with `Call.attempt`, or raise."""
    query: Schema | None = None
    body: Schema | Literal["file"] | None = None
    largest_body: int = LARGEST_BODY
    may_be_large: Callable[[Any], bool] = lambda sent: False
    """Whether this JSON data is of the kind that may go past the usual limit, up to `largest_body`."""
    headers: dict[str, str] = field(default_factory=dict)
    """The request headers that it heeds, with what they do."""
    described: bool = True
    compressed: bool = False
    """Only for a reply without secrets: beside text that another chooses, its size would give them away."""

    @cached_property
    def is_file(self) -> bool:
        """Whether its reply is neither JSON nor text. Generated clients can take such a one only as bytes."""
        return not any(media == JSON or media.startswith("text/") for media in self.media)


_ROUTES: list[Route] = []
_CLUB = ("accounts", "chat", "leagues", "moderation", "notices", "ratings")
_ROUTE_MODULES = ("app.games.routes", *(f"app.club.{topic}.routes" for topic in _CLUB), "app.api.routes")
IDEMPOTENT = {"Idempotency-Key": "Makes a retry safe: for a day, the same key and body get the first answer."}


def route(method: str, path: str, reply: Any = None, **declaration: Any) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        _ROUTES.append(Route(method, path, handler, reply, **declaration))
        return handler

    return declare


def all_routes() -> list[Route]:
    """Those of every module or package named `routes`."""
    for name in _ROUTE_MODULES:
        package = import_module(name)
        for module in iter_modules(getattr(package, "__path__", ())):
            import_module(f"{name}.{module.name}")
    return _ROUTES


def json_bytes(value: object, language: Language) -> bytes:
    return language.encode(value) + b"\n"


def json_response(value: object, language: Language, status: int = 200) -> Response:
    # Passed through as a list, which Granian sends at once. An iterator goes from thread to thread.
    return Response(json_bytes(value, language), status, content_type=JSON, direct_passthrough=True)


def in_english(value: object) -> Response:
    """For a reply that is never translated."""
    response = json_response(value, ENGLISH)
    response.headers["Content-Language"] = ENGLISH.code
    return response
