"""One player on one server."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from domain.messages import RuleBroken
from domain.shuffle import digest
from languages import ENGLISH, find
from replays.log.files import Unreadable
from replays.log.public import PUBLIC_EVENTS, TABLE_COMMANDS
from replays.log.signing import Signer, drawn_share, drawn_signer, game_id_of, seat_signer
from replays.proof.evidence import Evidence, Paired, Terms, by_game
from replays.proof.verdict import Verification
from replays.proof.verify import verify
from turnbook.client import answers, terms
from turnbook.client.connection import Refused
from turnbook.client.notation import as_refused, position_of
from turnbook.client.session import Game, Session, game_path

_UPSETTING = frozenset(("taken_back", "game_rewound", "game_started", "game_ended"))
_WAIT = 30


class Client(Session):
    """Replies are the API's JSON, as dicts and lists.

    `keep` says where the secret and the evidence go: True for the user's data folder, a folder, or False for
    memory alone. `patience` is the seconds for which a request is retried. `warn` is given each warning.
    """

    def _draw(self, sealed: bool) -> tuple[Signer, dict[str, str]]:
        """A key and a share from fresh entropy, and the fields that bring them to a seat."""
        entropy = secrets.token_hex(16)
        signer, share = drawn_signer(self.secret, entropy), drawn_share(self.secret, entropy)
        seat = {"entropy": entropy, "key": signer.public_key}
        return signer, seat | {"commitment": digest("share", share)} if sealed else seat

    def _host(self, path: str, body: dict[str, Any], ruleset: str, asked: Game, name: str = "") -> Game:
        """Creates a game, and checks that it has the terms that were `asked` for."""
        seated, settings = "player" in asked["seats"], asked["settings"]
        signer, seat = self._draw(bool(settings.get("sealed_deal")))
        asked = asked | {"entropy": seat["entropy"]}
        if seated:
            name = name or game_id_of(signer.public_key)
            asked |= {"key": seat["key"]} | (
                {"share_commitment": seat["commitment"]} if "commitment" in seat else {}
            )
            seat["signature"] = signer.create(name, ruleset, asked)
        else:
            seat = {"entropy": seat["entropy"]}
        made = self.call("POST", path, body | seat, links=0)
        name, checker = name or made.get("id", ""), self._checker
        if made.get("id") != name:
            checker.refuse(name, "The server answers about another game.")
        sealed, signed = (bool(settings.get(each)) for each in ("sealed_deal", "signed_moves"))
        kept = Terms(ruleset, 3, len(asked["seats"]), sealed, signed, tuple(asked["fixed"]))
        self._keeper.add(Evidence(name, keys=[signer.public_key] * seated, terms=[kept]))
        with self._well_formed(name):
            checker.check(made, 0, list)
        outline = checker.outline(name)
        assert outline
        if not terms.are_met(asked, body.get("options", {}), outline):
            checker.refuse(name, "The game has other terms than those that you asked for.")
        return self.game(name)

    def create(
        self, ruleset: str, seats: Sequence[str] = ("me", "open"), title: str = "", **options: object
    ) -> Game:
        """The deal is sealed if at most two people play, unless `options` say otherwise or fix the deal."""
        if terms.seals_for_free(seats, options):
            options = {"sealed_deal": True, **options}
        body = {"ruleset": ruleset, "seats": list(seats), "options": options} | (
            {"title": title} if title else {}
        )
        return self._host("/v1/games", body, ruleset, terms.of_new_game(seats, options, self.me["id"]))

    def join(self, game: str, invite: str | None = None) -> Game:
        return self._join(self.get(game_path(game), invite=invite), invite)

    def _join(self, table: Game, invite: str | None = None) -> Game:
        name, checker = table["id"], self._checker
        if table["seat"] is not None:
            if (game := self.game(name))["seat"] is None:
                checker.refuse(name, "The server said that you have a seat, and now that you have none.")
            return game
        outline = checker.outline(name)
        signer, seat = self._draw(table["status"] == "waiting" and bool(table["settings"].get("sealed_deal")))
        body: dict[str, Any] = seat | ({"invite": invite} if invite else {})
        if outline:
            signature = signer.join(name, table["version"], table["hash"], seat)
            body |= {"signature": signature, "expected_version": table["version"]}
        else:
            self._warn(name, "An older release began this game, so its terms and seats cannot be checked.")
        joined = self.post(game_path(name, "/join"), body)
        if joined["seat"] is None:
            checker.refuse(name, "The server took your join, but gives you no seat.")
        # If another device was quicker, its key has the seat and this one was not taken.
        if table["table_version"] > 1 and not checker.signer(joined):
            self._witness.key(name, signer.public_key)
            checker.tell(joined)
        return self.game(name)

    def rematch(self, game: str, **options: object) -> Game:
        old = self.get(game_path(game))
        asked, body = terms.of_rematch(old, options), {"options": options} if options else {}
        if not (name := old.get("rematch")):
            if "rematch_id" not in old:
                detail = "A rematch follows a game that you played to its end."
                raise Refused(409, {"code": "game_not_over", "detail": detail})
            try:
                return self._host(game_path(game, "/rematch"), body, old["ruleset"], asked, old["rematch_id"])
            except Refused as refused:
                if refused.code != "rematch_exists":
                    raise
                name = refused.problem["game"]
        offer = self.get(game_path(name))
        if offer["seat"] is None and not terms.is_on_offer(asked, old["ruleset"], offer):
            detail = (
                f"A rematch with other settings is on offer: game {offer['id']}. Join it, or cancel it first."
            )
            raise Refused(409, {"code": "rematch_differs", "detail": detail})
        return self._join(offer)

    def fork(self, game: str, at: int, seats: Sequence[str], **options: object) -> Game:
        parent, outline = self.get(game_path(game)), self._checker.outline(game)
        hashes = outline.hashes[at - 1 : at] if outline else []
        parent |= {"version": at, "hash": hashes[0] if hashes else self.get(game_path(game), at=at)["hash"]}
        asked = terms.of_fork(parent, seats, options, self.me["id"])
        body = {"at": at, "seats": list(seats), "options": options}
        return self._host(game_path(game, "/fork"), body, parent["ruleset"], asked)

    def game(self, game: str) -> Game:
        """The game now, with `legal`. It also reveals your share when due, and checks a finished log."""
        known = self._witness.latest(game) if self.token else 0
        shown: Game = self.get(game_path(game), legal=True)
        if shown["version"] < known:
            ends = f"it had version {known}, and ends at {shown['version']}"
            self._warn(game, f"The server's history has changed: {ends}.")
        elif 0 < known < shown["version"]:
            # For the evidence: the events since then, and the server's receipt for them.
            self.events(game, known - 1)
        return self._attend(shown)

    def _attend(self, game: Game) -> Game:
        if game["seat"] is None:
            return game
        if game["status"] != "finished" and (proof := self._checker.lost_end(game["id"])):
            self._warn(
                game["id"], "The server has lost this game's end. Its deal is no secret now, so it is closed."
            )
            game = {**self.post(game_path(game["id"], "/close"), proof), "legal": []}
            if game["status"] != "finished":
                self._checker.refuse(game["id"], "The server keeps a game open that has ended.")
            return game
        if game["league"] and game["status"] == "playing" and not self._keeper.evidence(game["id"]).pairings:
            self._note_pairing(game)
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

    def _note_pairing(self, game: Game) -> None:
        """Keeps who the league says has which seat, to hold its archive to that."""
        league = self.get(f"/v1/leagues/{quote(game['league'], safe='')}")
        people = {each["number"]: each["player"] for each in league["standings"]}
        tables = [
            table for each in league["rounds"] for table in each["tables"] if table["game"] == game["id"]
        ]
        numbers = tuple(tables[0]["players"]) if tables else ()
        self._keeper.add(Evidence(game["id"], pairings=[Paired(game["league"], numbers)]))
        is_own = [people.get(number) == self.me["id"] for number in numbers]
        if (
            not any(is_own[game["seat"] : game["seat"] + 1])
            and not game["seats"][game["seat"]]["substituted"]
        ):
            self._warn(game["id"], "The league does not list you in the seat that you have.")

    def _check_at_the_end(self, game: str) -> None:
        evidence = self._keeper.evidence(game)
        try:
            for end in [each for each in evidence.shown if each.public][-1:]:
                if all(receipt.hash != end.hash for receipt in evidence.all_receipts):
                    self.get(game_path(game, "/events"), after=end.version - 1, limit=1)  # for its receipt
            found = self.check(game)
        except (Unreadable, Refused) as fault:
            return self._warn(game, f"The log could not be checked. {fault}")
        for sentence in found.warnings if found.sound else [f"The log is NOT SOUND. {found.sentence}"]:
            self._warn(game, sentence)
        return None

    def _proven(self, game: Game) -> Game:
        """The game, once its hash is known to be the checked chain's. One from a list is looked up first."""
        name, checker = game["id"], self._checker
        if not checker.has_chain(game | {"imported": False}):
            return game
        if checker.version(name) < game["version"]:
            self.get(game_path(name))
        if outline := checker.outline(name):
            if outline.hashes[game["version"] - 1 : game["version"]] != [game["hash"]]:
                checker.refuse(name, f"Version {game['version']} is not the one that the server's log holds.")
            if outline.version == game["version"]:
                checker.check(game | {"receipt": None}, outline.version, lambda: self._all_links(name, None))
        elif checker.signer(game):
            checker.refuse(name, "The server does not show this game's log.")
        return game

    def reveal(self, game: Game, insist: bool = True) -> Game:
        """Sends your share of a sealed deal. `game` does so by itself, unless it warns against it."""
        name = self._proven(game)["id"]
        if self._checker.version(name) > game["version"]:
            game = self.get(game_path(name), legal=True)
        if game["seat"] is None or any(seat["kind"] == "open" for seat in game["seats"]):
            raise Refused(
                409, {"code": "seats_open", "detail": "Your share stays secret until every seat is taken."}
            )
        if not (share := self._checker.share(game)):
            remedy = "Open the game where you joined it, or sign in here with a link from that device."
            self._warn(name, f"This device does not have the share that your seat is committed to. {remedy}")
        elif self._witness.may_reveal(game) or insist:
            return self.send(game, {"type": "reveal_share", "share": share})
        else:
            sentence = "The seats changed after your share was sent, so it can no longer seal this deal."
            self._warn(name, f"{sentence} It is not sent again unless you insist.")
        return game

    def read(self, game: Game, text: str, names: Mapping[str, str] | None = None) -> list[dict[str, Any]]:
        """The moves that a text in notation names, for `send`. It is read here, and not by the server."""
        if "legal" not in game or "view" not in game:
            game = self.get(game_path(game["id"]), at=game["version"], legal=True)
        language = find(self.me.get("language"))
        try:
            position = position_of(game, lambda: self.get(game_path(game["id"], "/ruleset"))["components"])
            return list(msgspec.json.decode(msgspec.json.encode(position.read(text, names, language))))
        except RuleBroken as broken:
            raise as_refused(broken, language) from None

    def send(self, game: Game, *given: dict[str, Any] | str) -> Game:
        """Plays commands or a text at this game's version, all or none, signed if the seat has a key."""
        commands = [each for each in given if not isinstance(each, str)]
        if texts := [each for each in given if isinstance(each, str)]:
            if commands:
                raise TypeError("Send commands or text, not both.")
            commands = self.read(game, ";".join(texts))
        checker = self._checker
        signer = checker.signer(self._proven(game))
        # The command would go out unsigned.
        if game["seat"] is None and checker.has_key_seated(game["id"]) and not game["imported"]:
            checker.refuse(game["id"], "The server says that you have no seat, but your key has one.")
        key = checker.key(game).public
        is_keyless = not key and game["league"] and game["seat"] is not None and game["table_version"] > 2
        # A token that can only play may not set a key, so it plays unsigned.
        if not signer and (key or is_keyless) and not self.me.get("scope"):
            game = self._replace_key(game, first=not key)
            signer = checker.signer(game)
        sent = {"command": commands[0]} if len(commands) == 1 else {"commands": commands}
        body = {**sent, **self._signed(game, signer, commands)}
        try:
            after: Game = self.call("POST", game_path(game["id"], "/commands"), body, legal=True)
        except Refused as refused:
            is_move = all(command.get("type") not in TABLE_COMMANDS for command in commands)
            if refused.code == "stale_version" and is_move and (later := self._same_position(game)):
                return self.send(later, *commands)
            raise
        if (
            signer
            and (outline := checker.outline(game["id"]))
            and body["signature"] not in outline.signatures
        ):
            self._warn(game["id"], "The server accepted your command, but its log does not hold it.")
        if commands[0].get("type") == "replace_key":
            self._witness.key(game["id"], commands[0]["key"].lower())
        return self._attend(after)

    def _same_position(self, game: Game) -> Game | None:
        """A format 2 game's latest version, if only other seats' table commands have come since this one."""
        if game["table_version"] != 2:
            return None
        records = self.events(game["id"], game["version"])["records"]
        for record in records:
            actor, kinds = record["actor"], {event["type"] for event in record["events"]}
            is_other = actor["role"] == "player" and actor["seat"] != game["seat"]
            if not (is_other and kinds and kinds <= PUBLIC_EVENTS - _UPSETTING):
                return None
        return game | {"version": records[-1]["version"], "hash": records[-1]["hash"]} if records else None

    def _signed(self, game: Game, signer: Signer | None, commands: Sequence[object]) -> dict[str, Any]:
        if not signer:
            return {"expected_version": game["version"]}
        # Before the deal, a kept key would vouch for a share that this device did not draw.
        if game["status"] != "waiting":
            self._witness.key(game["id"], signer.public_key)
        signature = signer.move(game["id"], game["seat"], game["version"], game["hash"], commands)
        return {"expected_version": game["version"], "signature": signature}

    def _replace_key(self, game: Game, first: bool) -> Game:
        """A league seats its players without keys. A `first` key signs for itself."""
        if game["table_version"] > 2:
            signer, new = self._draw(sealed=False)
        else:
            signer = seat_signer(self.secret, game["id"])
            new = {"key": signer.public_key}
        command = {"type": "replace_key", **new}
        body = {"expected_version": game["version"], "command": command}
        if first:
            body["signature"] = signer.move(
                game["id"], game["seat"], game["version"], game["hash"], [command]
            )
        else:
            self._warn(game["id"], "Your seat's key does not follow from this secret, so it is replaced.")
        after: Game = self.post(game_path(game["id"], "/commands"), body)
        self._witness.key(game["id"], signer.public_key)
        return after

    def unconfirmed(self, game: str) -> dict[int, str]:
        """By version, the type of each command in your seat that none of your devices signed or sent."""
        if not self._checker.outline(game):
            self.get(game_path(game))
        return {record.version: record.kind for record in self._checker.unconfirmed(game)}

    def confirm(self, game: str, version: int) -> None:
        """Says that one of those was yours after all, such as a move by mail. It is then no warning."""
        if version not in self.unconfirmed(game) or not (outline := self._checker.outline(game)):
            raise ValueError(f"Version {version} is no unconfirmed command of yours.")
        self._checker.confirm(game, version, outline.hashes[version - 1])

    def server_acts(self, game: str) -> list[str]:
        """The timeouts, rulings and removals so far, in sentences made from the checked chain."""
        return list(outline.acts) if self.token and (outline := self._checker.outline(game)) else []

    def vacation(self, days: int) -> Any:
        """Takes vacation days in all of your games that have a clock. The reply tells how it went in each."""
        signatures = {}
        for game in self.games(status="playing"):
            if game["settings"].get("clock") and (signer := self._checker.signer(self._proven(game))):
                left = game["seats"][game["seat"]]["vacation_days"]
                body = {"type": "take_vacation", "days": min(days, left) or days}
                signatures[game["id"]] = self._signed(game, signer, [body])
        reply = self.post("/v1/me/vacation", {"days": days, "signatures": signatures})
        for receipt in filter(None, (each.get("receipt") for each in reply["games"])):
            self._witness.receipt(receipt)
        return reply

    def events(self, game: str, after: int = 0, wait: float = 0) -> Any:
        """The records after a version, waiting up to `wait` seconds for one."""
        return self.get(game_path(game, "/events"), after=after, wait=wait, limit=1000)

    def follow(self, game: str) -> Iterator[Game]:
        """The game now and after each change, until it is finished."""
        shown = self.game(game)
        yield shown
        while shown["status"] != "finished":
            shown = self._next(shown)
            yield shown

    def _next(self, game: Game) -> Game:
        path = game_path(game["id"], "/events")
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
        log: bytes = self.get(game_path(game, "/export"))
        return log

    def export_all(self) -> bytes:
        """The logs of all of this player's finished games, as a zip."""
        logs: bytes = self.get("/v1/me/games/export")
        return logs

    def check(self, game: str) -> Verification:
        """Verifies a finished game's log here, against all that this player was shown."""
        # Copied first, as another thread may be shown a later version than the export has.
        evidence = by_game([self._keeper.evidence(game)] if self.token else [])
        return ENGLISH.said(verify(self.export(game), evidence=evidence, fresh=True))

    def evidence_file(self, game: str) -> Path | None:
        """Where the game's evidence is kept, if there is any on disk."""
        self._keeper.evidence(game)
        return path if (path := self._keeper.file_of(game)) and path.exists() else None

    def save_evidence(self, game: str, path: str | PathLike[str]) -> None:
        """Writes one file for `turnbook verify --receipt` and the offline verifier."""
        # Readers know evidence by its lists, so one is written even if all are empty.
        evidence = {"game": game, "keys": []} | msgspec.to_builtins(self._keeper.evidence(game))
        Path(path).write_bytes(msgspec.json.encode(evidence) + b"\n")
