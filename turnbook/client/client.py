"""One player on one server."""

import re
import secrets
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote

import msgspec
import platformdirs

from domain.messages import RuleBroken
from domain.shuffle import digest
from replays.log.files import Unreadable
from replays.log.signing import Signer, seat_signer, share_of
from replays.proof.evidence import by_game
from replays.proof.verdict import Verification
from replays.proof.verify import verify
from turnbook.client import answers
from turnbook.client.connection import Connection, Refused
from turnbook.client.keeping import Keeper
from turnbook.client.notation import as_refused, position_of
from turnbook.client.seat_keys import own_share, own_signer
from turnbook.client.witness import Witness

Game: TypeAlias = dict[str, Any]
_EVENTS = re.compile(r"/v1/games/([^/?]+)/events(?:\?.*)?")
_WAIT = 30


class ProofWarning(UserWarning):
    """The server contradicted itself, or a seat's key had to be replaced."""


def _path(game: str, rest: str = "") -> str:
    return f"/v1/games/{quote(game, safe='')}{rest}"


class Client:
    """Replies are the API's JSON, as dicts and lists.

    `keep` says where the secret and the evidence go: True for the user's data folder, a folder, or False for
    memory alone. `patience` is the seconds for which a request is retried. `warn` is given each warning.
    """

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
        self._keepers: dict[str, Keeper] = {}
        self._told: set[str] = set()
        self._checked: dict[str, int] = {}

    def call(self, method: str, path: str, body: object = None, *, key: str = "", **query: object) -> Any:
        """Any request. Raises `Refused` or `Unreachable`. Evidence in the reply is kept.

        `key` is an Idempotency-Key of your own, for a retry that has to outlast this program.
        """
        try:
            reply = self._connection.call(method, path, body, query, self.token, key)
        except Refused as refused:
            if refused.problem.get("refusal"):
                self._witness.refusal(refused.problem["refusal"])
            raise
        if not self.token or not isinstance(reply, dict):
            return reply
        if followed := _EVENTS.fullmatch(path):
            self._witness.records(followed[1], reply)
            return reply
        if reply.get("hash") and reply.get("seat") is not None and "seats" in reply:
            self._witness.game(reply, body)
        if reply.get("receipt"):
            self._witness.receipt(reply["receipt"])
        return reply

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
    def _keeper(self) -> Keeper:
        player = self.me["id"]
        if player not in self._keepers:
            self._keepers[player] = Keeper(self._folder, player, self._given_secret)
        return self._keepers[player]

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

    def _sit(self, path: str, body: dict[str, Any], label: str | None = None) -> Game:
        """Takes a seat with fresh entropy, a key and a share. A game with no id yet goes by that entropy."""
        entropy = secrets.token_hex(16)
        key = seat_signer(self.secret, label or entropy).public_key
        commitment = digest("share", share_of(self.secret, label or entropy))
        game = self.post(path, {**body, "entropy": entropy, "key": key, "commitment": commitment})
        return self.game(game["id"])

    def create(
        self, ruleset: str, seats: Sequence[str] = ("me", "open"), title: str = "", **options: object
    ) -> Game:
        titled = {"title": title} if title else {}
        return self._sit(
            "/v1/games", {"ruleset": ruleset, "seats": list(seats), "options": options, **titled}
        )

    def join(self, game: str, invite: str | None = None) -> Game:
        return self._sit(_path(game, "/join"), {"invite": invite} if invite else {}, game)

    def rematch(self, game: str, **options: object) -> Game:
        return self._sit(_path(game, "/rematch"), {"options": options} if options else {})

    def fork(self, game: str, at: int, seats: Sequence[str], **options: object) -> Game:
        return self._sit(_path(game, "/fork"), {"at": at, "seats": list(seats), "options": options})

    def game(self, game: str) -> Game:
        """The game now, with `legal`. It also reveals your share when due, and checks a finished log."""
        known = self._witness.latest(game) if self.token else 0
        shown: Game = self.get(_path(game), legal=True)
        if known and shown["version"] != known:
            self._look_back(game, known)
        return self._attend(shown)

    def _look_back(self, game: str, known: int) -> None:
        """Asks again for the last known version, which a changed history would have lost."""
        if (version := self.events(game, known - 1)["version"]) < known:
            self._warn(
                game, f"The server's history has changed: it had version {known}, and ends at {version}."
            )

    def _attend(self, game: Game) -> Game:
        if game["seat"] is None:
            return game
        if game["seat"] in game["awaiting_shares"]:
            try:
                return self.reveal(game, insist=False)
            except Refused as refused:
                if refused.code != "stale_version":
                    raise
        elif game["status"] == "finished" and self._checked.get(game["id"]) != game["version"]:
            self._checked[game["id"]] = game["version"]
            self._check_at_the_end(game["id"])
        return game

    def _check_at_the_end(self, game: str) -> None:
        try:
            found = self.check(game)
        except (Unreadable, Refused) as fault:
            return self._warn(game, f"The log could not be checked. {fault}")
        for sentence in found.warnings if found.sound else [f"The log is NOT SOUND. {found.sentence}"]:
            self._warn(game, sentence)
        return None

    def _signer(self, game: Game) -> Signer | None:
        return own_signer(self._keeper, game)

    def reveal(self, game: Game, insist: bool = True) -> Game:
        """Sends your share of a sealed deal. `game` does so by itself, unless it warns against it."""
        if not (share := own_share(self._keeper, game)):
            remedy = "Open the game where you joined it, or sign in here with a link from that device."
            self._warn(game["id"], f"Your share follows from another secret. {remedy}")
        elif self._witness.may_reveal(game) or insist:
            return self.send(game, {"type": "reveal_share", "share": share})
        else:
            sentence = "The seats changed after your share was sent, so the deal could be stacked."
            self._warn(game["id"], f"{sentence} It is not sent again unless you insist.")
        return game

    def read(self, game: Game, text: str, names: Mapping[str, str] | None = None) -> list[dict[str, Any]]:
        """The moves that a text in notation names, for `send`. It is read here, and not by the server."""
        if "legal" not in game:
            game = self.get(_path(game["id"]), at=game["version"], legal=True)
        try:
            position = position_of(game, lambda: self.get(_path(game["id"], "/ruleset"))["components"])
            return list(msgspec.json.decode(msgspec.json.encode(position.read(text, names))))
        except RuleBroken as broken:
            raise as_refused(broken) from None

    def send(self, game: Game, *given: dict[str, Any] | str) -> Game:
        """Plays commands or a text at this game's version, all or none, signed if the seat has a key."""
        commands = [each for each in given if not isinstance(each, str)]
        if texts := [each for each in given if isinstance(each, str)]:
            if commands:
                raise TypeError("Send commands or text, not both.")
            commands = self.read(game, ";".join(texts))
        signer = self._signer(game)
        if not signer and game["seat"] is not None and game["seats"][game["seat"]]["key"]:
            game = self._replace_key(game)
            signer = self._signer(game)
        sent = {"command": commands[0]} if len(commands) == 1 else {"commands": commands}
        body = {**sent, **self._signed(game, signer, commands)}
        return self._attend(self.call("POST", _path(game["id"], "/commands"), body, legal=True))

    def _signed(self, game: Game, signer: Signer | None, commands: Sequence[object]) -> dict[str, Any]:
        if not signer:
            return {"expected_version": game["version"]}
        self._witness.key(game["id"], signer.public_key)
        signature = signer.move(game["id"], game["seat"], game["version"], game["hash"], commands)
        return {"expected_version": game["version"], "signature": signature}

    def _replace_key(self, game: Game) -> Game:
        key = seat_signer(self.secret, game["id"]).public_key
        body = {"expected_version": game["version"], "command": {"type": "replace_key", "key": key}}
        after: Game = self.post(_path(game["id"], "/commands"), body)
        self._witness.key(game["id"], key)
        self._warn(game["id"], "Your seat's key did not follow from this secret, so it was replaced.")
        return after

    def vacation(self, days: int) -> Any:
        """Takes vacation days in all of your games that have a clock. The reply tells how it went in each."""
        signatures = {}
        for game in self.games(status="playing"):
            if game["settings"].get("clock") and (signer := self._signer(game)):
                left = game["seats"][game["seat"]]["vacation_days"]
                body = {"type": "take_vacation", "days": min(days, left) or days}
                signatures[game["id"]] = self._signed(game, signer, [body])
        reply = self.post("/v1/me/vacation", {"days": days, "signatures": signatures})
        for receipt in filter(None, (each.get("receipt") for each in reply["games"])):
            self._witness.receipt(receipt)
        return reply

    def events(self, game: str, after: int = 0, wait: float = 0) -> Any:
        """The records after a version, waiting up to `wait` seconds for one."""
        return self.get(_path(game, "/events"), after=after, wait=wait, limit=1000)

    def follow(self, game: str) -> Iterator[Game]:
        """The game now and after each change, until it is finished."""
        shown = self.game(game)
        yield shown
        while shown["status"] != "finished":
            shown = self._next(shown)
            yield shown

    def _next(self, game: Game) -> Game:
        path = _path(game["id"], "/events")
        # Unwitnessed, so that `game` still looks back from the version that was known before.
        query = {"after": game["version"], "wait": _WAIT, "limit": 1}
        while self._connection.call("GET", path, None, query, self.token)["version"] == game["version"]:
            pass
        return self.game(game["id"])

    def changes(self) -> Iterator[Game]:
        """Your games that wait for you, and then each one as it changes, for ever."""
        feed = self.get("/v1/me/events")
        feed["games"] = {game["id"]: game for game in (*feed["games"], *self.asking())}.values()
        while True:
            for news in feed["games"]:
                try:
                    yield self.game(news["id"])
                except Refused as refused:
                    if refused.status != 404:
                        raise
            feed = self.get("/v1/me/events", after=feed["cursor"], wait=_WAIT)

    def asking(self) -> list[Game]:
        """Your games in which something waits for `answer`."""
        invited = [game for game in self.games(status="waiting") if answers.is_invited(game, self.me["id"])]
        return [*invited, *filter(answers.owed, self.games(status="playing"))]

    def answer(self, game: Game) -> Game:
        """Answers all that this game asks of you apart from a move, as a bot does. Gives the game after."""
        if answers.is_invited(game, self.me["id"]):
            game = self.join(game["id"])
        while command := answers.owed(game):
            try:
                game = self.send(game, command)
            except Refused as refused:
                if refused.code != "log_too_long":
                    raise
                break  # Such a table takes no more answers, but it still takes moves.
        return game

    def play(self, game: str, choose: Callable[[Game], dict[str, Any] | str]) -> Game:
        """Plays to the end. At each of your moves `choose` is given the game, and picks from its `legal`."""
        shown = self.game(game)
        while shown["status"] != "finished":
            try:
                shown = self.send(shown, choose(shown)) if shown["legal"] else self._next(shown)
            except Refused as refused:
                if refused.code != "stale_version":
                    raise
                shown = self.game(game)
        return shown

    def export(self, game: str) -> bytes:
        log: bytes = self.get(_path(game, "/export"))
        return log

    def check(self, game: str) -> Verification:
        """Verifies a finished game's log here, against all that this player was shown."""
        # Copied first, as another thread may be shown a later version than the export has.
        evidence = by_game([self._keeper.evidence(game)] if self.token else [])
        return verify(self.export(game), evidence=evidence, fresh=True)

    def evidence_file(self, game: str) -> Path | None:
        """Where the game's evidence is kept, if there is any on disk."""
        self._keeper.evidence(game)
        return path if (path := self._keeper.file_of(game)) and path.exists() else None

    def save_evidence(self, game: str, path: str | PathLike[str]) -> None:
        """Writes one file for `turnbook verify --receipt` and the offline verifier."""
        Path(path).write_bytes(msgspec.json.encode(self._keeper.evidence(game)) + b"\n")
