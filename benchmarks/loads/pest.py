"""The account that makes the load, and the large things that it has to ask about."""

import gzip
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
import urllib3

from app.club.accounts import players
from app.club.service import Service
from app.games.commands import moves
from domain.table.messages import Actor, ReplaceKey, Resign
from replays.log.signing import seat_signer

ADDRESS = "192.0.2.1"
"""What the load's requests say in X-Forwarded-For. They are all sent to the benchmark's own server."""
SENDERS = 8


class Stopped(Exception):
    """A request was refused, so the rest of this round has nothing to work on."""


def _padded(card: dict[str, Any]) -> dict[str, Any]:
    """With text that does not compress away."""
    return card | {"provenance": {secrets.token_hex(20): secrets.token_hex(20) for _ in range(10)}}


class Pest:
    def __init__(self, url: str, service: Service, records: int) -> None:
        """`service` is the same store without limits, which sets the scene sooner than the API would."""
        self._url, self._service = url, service
        self._pool = urllib3.PoolManager(maxsize=SENDERS, retries=False, timeout=120)
        self.outcomes = Counter[str]()
        (self.id, self.token), (self.friend_id, self.friend) = self.account(), self.account()
        self.crowd = [self.id, *(self.account()[0] for _ in range(99))]
        self._cards = self.send("GET", "/v1/rulesets/dartmoor")["components"]
        # Made once, since making it for each request would be a load of its own on the server's cores.
        self._deck = [msgspec.Raw(msgspec.json.encode(_padded(card))) for card in self._cards["deck"]]
        self.keys = [seat_signer(word, "key").public_key for word in ("one", "other")]
        self.last = records
        self.playing, self.finished = self._long_game(over=False), self._long_game(over=True)
        self.log = self.send("GET", f"/v1/games/{self.finished}/export")
        self.packed_log = gzip.compress(b"") * 100_000 + gzip.compress(self.log)
        self.channel = self.new_channel()
        self.league = self.new_league()

    def account(self) -> tuple[str, str]:
        player, token = players.register(self._service, "Pest")
        return player.id, token

    def send(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        """With a fresh idempotency key. An empty token sends none."""
        headers = {"X-Forwarded-For": ADDRESS, "Idempotency-Key": secrets.token_hex(16)}
        if token != "":
            headers["Authorization"] = f"Bearer {token or self.token}"
        if isinstance(body, dict):
            body, headers["Content-Type"] = msgspec.json.encode(body), "application/json"
        assert body is None or isinstance(body, bytes)
        reply = self._pool.request(method, self._url + path, body=body, headers=headers)
        if reply.status >= 400:
            raise Stopped(reply.json().get("allowance") or reply.json()["code"])
        is_json = reply.data and reply.headers.get("Content-Type") == "application/json"
        return reply.json() if is_json else reply.data

    @contextmanager
    def round(self) -> Iterator[None]:
        try:
            yield
        except Stopped as stopped:
            self.outcomes[str(stopped)] += 1
        else:
            self.outcomes["done"] += 1

    def cards(self) -> dict[str, Any]:
        """A card file of its own each time, near the largest."""
        return {**self._cards, "deck": [_padded(self._cards["deck"][0]), *self._deck[1:]]}

    def create(self, *seats: str, token: str | None = None, **options: object) -> dict[str, Any]:
        wish = {"ruleset": "dartmoor", "seats": seats, "options": options}
        game: dict[str, Any] = self.send("POST", "/v1/games", wish, token)
        return game

    def with_friend(self, **options: Any) -> str:
        game = self.create("me", "open", **options)
        self.send("POST", f"/v1/games/{game['id']}/join", {"invite": game["invite"]}, self.friend)
        return str(game["id"])

    def resigned(self) -> str:
        self.send("POST", f"/v1/games/{(game := self.with_friend())}/resign")
        return game

    def new_league(self) -> str:
        terms = {"title": "Cup", "ruleset": "dartmoor", "players": self.crowd, "table_size": 2, "rounds": 12}
        return str(self.send("POST", "/v1/leagues", terms)["id"])

    def new_channel(self) -> str:
        """Its notices come back to the benchmark's own server, which answers 404."""
        hook = {"kind": "webhook", "address": f"{self._url}/hook/{secrets.token_hex(8)}"}
        return str(self.send("POST", "/v1/me/channels", hook)["id"])

    def _long_game(self, *, over: bool) -> str:
        """Some play, and then new keys until the log is long. The pest is to move."""
        service = self._service
        game = service.games.load(self.with_friend(cards=self.cards(), hints=True, visibility="public"))
        mine = game.seat_of(self.id)
        while (seat := game.table.to_act) is not None and (game.table.version < 100 or seat != mine):
            move = game.table.rules.legal(game.table.game, seat)[-1]
            game = moves.apply(service, game, Actor("player", seat), [move]).game
        while game.table.version < self.last:
            change = ReplaceKey(self.keys[game.table.version % 2])
            game = moves.apply(service, game, Actor("player", mine), [change]).game
        if over:
            moves.apply(service, game, Actor("player", mine), [Resign()])
        self.last = game.table.version
        return game.id
