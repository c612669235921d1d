"""A game played over HTTP, with everything that its people were told."""

import random
import time
import uuid
from collections.abc import Sequence
from typing import Any, NamedTuple

from domain.table.shares import share_commitment
from replays.log.signing import seat_signer, share_of
from rig.client import Client, Surprise


class Move(NamedTuple):
    """A command that was acknowledged."""

    seat: int
    command: Any
    receipt: dict[str, Any]


class Game:
    """The people take the first seats, and `random` bots the rest. They sign if the options ask for it."""

    def __init__(self, people: Sequence[Client], ruleset: str, bots: int, seed: int = 0, **options: Any):
        self.people = people
        self.options = options
        self.moves: list[Move] = []
        self.overtaken: tuple[str, ...] = ()
        """The refusals after which a person looks at the game again. Any other is a `Surprise`."""
        self._dice = random.Random(seed)
        self._secret = uuid.uuid4().hex
        seats = ["me", *["open"] * (len(people) - 1), *["bot:random"] * bots]
        wish = {"ruleset": ruleset, "seats": seats, "options": options, **self._credentials(0)}
        created = people[0].insist("POST", "/v1/games", wish, key=uuid.uuid4().hex).json
        self.id: str = created["id"]
        self.path = f"/v1/games/{self.id}"
        for seat, guest in enumerate(people[1:], 1):
            joining = {"invite": created["invite"], **self._credentials(seat)}
            guest.insist("POST", f"{self.path}/join", joining, key=uuid.uuid4().hex)
        self._known = people[0].get(self.path)

    def _credentials(self, seat: int) -> dict[str, str]:
        given = {}
        if self.options.get("signed_moves"):
            given["key"] = seat_signer(self._secret, str(seat)).public_key
        if self.options.get("sealed_deal"):
            given["commitment"] = share_commitment(share_of(self._secret, str(seat)))
        return given

    @property
    def to_act(self) -> list[int]:
        """As last heard."""
        return list(self._known["to_act"])

    def wait_for_turn(self) -> int | None:
        """The seat of the person who is to act, or None once the game is over. It prompts no bot."""
        while self._known["status"] != "finished":
            for seat in self._known["awaiting_shares"] or self.to_act:
                if not self._known["seats"][seat]["bot"]:
                    return int(seat)
            self.wait_for_news()
        return None

    def wait_for_news(self) -> None:
        host, version = self.people[0], self._known["version"]
        deadline = time.monotonic() + host.patience
        while host.get(f"{self.path}/events?after={version}&wait=10")["version"] == version:
            if time.monotonic() > deadline:
                raise Surprise(f"Game {self.id} is stuck at version {version}.")
        self._known = host.get(self.path)

    def choose(self, seat: int) -> dict[str, Any]:
        """The body of a legal move. It is empty if the game has moved on, where that is to be expected."""
        if self._known["awaiting_shares"]:
            return self.body(seat, {"type": "reveal_share", "share": share_of(self._secret, str(seat))})
        legal = self.people[seat].get(f"{self.path}/legal")
        if legal["version"] == self._known["version"] and legal["commands"]:
            return self.body(seat, self._dice.choice(legal["commands"]))
        if not self.overtaken:
            raise Surprise(
                f"Game {self.id} went from version {self._known['version']} to {legal['version']}."
            )
        self._known = self.people[0].get(self.path)
        return {}

    def body(self, seat: int, command: dict[str, Any]) -> dict[str, Any]:
        version, hashed = self._known["version"], self._known["hash"]
        body = {"expected_version": version, "command": command}
        if self.options.get("signed_moves"):
            signer = seat_signer(self._secret, str(seat))
            body["signature"] = signer.move(self.id, seat, version, hashed, [command])
        return body

    def send(self, seat: int, body: dict[str, Any], key: str = "") -> bool:
        """False if the game had moved on."""
        path, key = f"{self.path}/commands", key or uuid.uuid4().hex
        reply = self.people[seat].insist("POST", path, body, key, self.overtaken)
        if accepted := reply.status == 200:
            self.moves.append(Move(seat, body["command"], reply.json["receipt"]))
        self._known = reply.json if accepted else self.people[0].get(self.path)
        return accepted

    def move(self) -> bool:
        """Makes the next move of a person, or says that there is none."""
        seat = self.wait_for_turn()
        if seat is not None and (body := self.choose(seat)):
            self.send(seat, body)
        return seat is not None

    def reopen(self) -> None:
        """The host disputes the finished game, and then thinks better of it."""
        if self._known["ending"] == "played":
            dispute = {"type": "open_dispute", "version": 2, "reason": "Look again."}
            if self.send(0, self.body(0, dispute)):
                self.send(0, self.body(0, {"type": "withdraw_dispute"}))

    def play_out(self) -> None:
        while self.move():
            pass

    def export(self) -> bytes:
        return self.people[0].insist("GET", f"{self.path}/export").body
