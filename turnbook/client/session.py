"""One player's requests to one server. Each reply is checked, and kept as evidence."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote, unquote

import platformdirs

from turnbook.client.checker import FAULTS, Checker
from turnbook.client.connection import Connection, Refused
from turnbook.client.keeping import Keeper
from turnbook.client.witness import Witness

Game: TypeAlias = dict[str, Any]
_EVENTS = re.compile(r"/v1/games/([^/?]+)/events(?:\?.*)?")
_ONE_GAME = re.compile(r"/v1/games/([^/?]+)(?:/(commands|join|leave|cancel|resign|close))?(\?.*)?")


class ProofWarning(UserWarning):
    """The server contradicted itself, or a seat's key had to be replaced."""


def game_path(game: str, rest: str = "") -> str:
    return f"/v1/games/{quote(game, safe='')}{rest}"


def _unsigned_types(route: str | None, body: Any) -> list[str]:
    """The types of the commands that a request sends in a seat without signing them."""
    if route in ("resign", "leave"):
        return [route]
    if route != "commands" or not isinstance(body, dict) or body.get("signature"):
        return []
    if "text" in body:
        return ["move"] * len(re.split("[;\n]", body["text"]))
    return [command["type"] for command in body.get("commands") or [body["command"]]]


class Session:
    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        secret: str | None = None,
        keep: bool | str | PathLike[str] = True,
        patience: float = 30,
        warn: Callable[[str], object] | None = None,
    ) -> None:
        self._connection = Connection(url, patience)
        self.url, self.token = self._connection.url, token
        self._folder = (
            platformdirs.user_data_path("turnbook") if keep is True else Path(keep) if keep else None
        )
        self._given_secret, self._tell = secret, warn
        self._me: tuple[str | None, dict[str, Any]] | None = None
        self._checkers: dict[str, Checker] = {}
        self._told: set[str] = set()
        self._checked: dict[str, int] = {}

    def call(self, method: str, path: str, body: object = None, *, key: str = "", **query: object) -> Any:
        """Any request. Raises `Refused` or `Unreachable`. A game is checked, and evidence is kept.

        `key` is an Idempotency-Key of your own, for a retry that has to outlast this program.
        """
        if (method, path) == ("PATCH", "/v1/me"):
            self._me = None
        about = _ONE_GAME.fullmatch(path) if self.token and method in ("GET", "POST") else None
        name, since = unquote(about[1]) if about else "", 0
        is_current = bool(about and not about[3] and not query.keys() & {"at", "links"})
        if is_current:
            query["links"] = since = self._checker.version(name)
        try:
            reply = self._connection.call(method, path, body, query, self.token, key)
        except Refused as refused:
            if refused.problem.get("refusal"):
                self._witness.refusal(refused.problem["refusal"])
            raise
        if not self.token or not isinstance(reply, dict):
            return reply
        if about and reply.get("id") != name:
            self._checker.refuse(name, "The server answers about another game.")
        followed = _EVENTS.fullmatch(path)
        with self._well_formed(followed[1] if followed else name or reply.get("id", "")):
            if followed:
                self._witness.records(followed[1], reply)
                return reply
            if reply.get("hash") and reply.get("seat") is not None and "seats" in reply:
                self._witness.game(reply, body)
            if reply.get("receipt"):
                self._witness.receipt(reply["receipt"])
            if about and is_current:
                self._checker.check(reply, since, lambda: self._all_links(name, query.get("invite")))
                reply.pop("links", None)
                if kinds := _unsigned_types(about[2], body):
                    self._checker.sent_unsigned(reply, since, kinds)
                self._checker.tell(reply)
        return reply

    @contextmanager
    def _well_formed(self, game: str) -> Iterator[None]:
        try:
            yield
        except FAULTS:
            self._checker.refuse(game, "The server's reply is malformed.")

    def skip_views(self) -> None:
        """From now on the reply to a command has no `view`, which is quicker if `legal` is all you need."""
        self._connection.minimal = True

    def _all_links(self, game: str, invite: object) -> Any:
        return self._connection.call(
            "GET", game_path(game), None, {"links": 0, "invite": invite}, self.token
        )["links"]

    def get(self, path: str, **query: object) -> Any:
        return self.call("GET", path, None, key="", **query)

    def post(self, path: str, body: object = None) -> Any:
        return self.call("POST", path, {} if body is None else body)

    def games(self, path: str = "/v1/me/games", **query: object) -> Iterator[Game]:
        """Every game of a list, page after page."""
        query = {"limit": 100, **query}
        while True:
            page = self.get(path, **query)
            yield from page["games"]
            if not page["next"]:
                return
            query["cursor"] = page["next"]

    def register(self, name: str, **fields: object) -> dict[str, Any]:
        """Becomes a new player. Keep `token`: the server cannot tell it again."""
        player: dict[str, Any] = self._connection.call(
            "POST", "/v1/players", {"name": name, **fields}, {}, None
        )
        self.token = player["token"]
        return player

    @property
    def me(self) -> dict[str, Any]:
        if self._me is None or self._me[0] != self.token:
            self._me = (self.token, self._connection.call("GET", "/v1/me", None, {}, self.token))
        return self._me[1]

    @property
    def secret(self) -> str:
        """The keys and shares of new seats follow from it. It is never sent."""
        return self._keeper.secret

    @property
    def older_secrets(self) -> list[str]:
        """The player's other secrets on this machine. Seats that were taken with them keep their keys."""
        return list(self._keeper.all_secrets())[1:]

    def keep_secret(self, *older: str) -> None:
        """Makes the given secret the one that this machine uses, and keeps `older` ones beside it."""
        self._keeper.keep_secret(older)

    @property
    def _checker(self) -> Checker:
        player = self.me["id"]
        if player not in self._checkers:
            self._checkers[player] = Checker(Keeper(self._folder, player, self._given_secret), self._warn)
        return self._checkers[player]

    @property
    def _keeper(self) -> Keeper:
        return self._checker.keeper

    @property
    def _witness(self) -> Witness:
        return Witness(self._keeper, self._warn)

    def _warn(self, game: str, sentence: str) -> None:
        if (message := f"Game {game}: {sentence}") in self._told:
            return
        self._told.add(message)
        if self._tell:
            self._tell(message)
        else:
            warnings.warn(message, ProofWarning, stacklevel=2)
