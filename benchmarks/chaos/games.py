"""A game played over HTTP, with everything that its people were told."""

import random
import time
import uuid
from collections.abc import Sequence
from typing import Any, NamedTuple

from benchmarks.chaos.client import Client, Surprise


class Move(NamedTuple):
    """A command that was acknowledged."""

    seat: int
    command: Any
    receipt: dict[str, Any]


class Game:
    """The people take the first seats, and `random` bots the rest."""

    def __init__(self, people: Sequence[Client], ruleset: str, bots: int, seed: int = 0, **options: Any):
        self.people = people
        self.moves: list[Move] = []
        self._dice = random.Random(seed)
        seats = ["me", *["open"] * (len(people) - 1), *["bot:random"] * bots]
        wish = {"ruleset": ruleset, "seats": seats, "options": options}
        created = people[0].insist("POST", "/v1/games", wish, key=uuid.uuid4().hex).json
        self.id: str = created["id"]
        self.path = f"/v1/games/{self.id}"
        for guest in people[1:]:
            guest.insist("POST", f"{self.path}/join", {"invite": created["invite"]}, key=uuid.uuid4().hex)
        self._known = people[0].get(self.path)

    @property
    def to_act(self) -> list[int]:
        """As last heard."""
        return list(self._known["to_act"])

    def wait_for_turn(self) -> int | None:
        """The seat of the person who is to act, or None once the game is over. It prompts no bot."""
        host = self.people[0]
        deadline = time.monotonic() + host.patience
        while self._known["status"] != "finished":
            if waiting := [seat for seat in self.to_act if seat < len(self.people)]:
                return int(waiting[0])
            version = self._known["version"]
            if host.get(f"{self.path}/events?after={version}&wait=10")["version"] != version:
                self._known, deadline = host.get(self.path), time.monotonic() + host.patience
            elif time.monotonic() > deadline:
                raise Surprise(f"Game {self.id} is stuck at version {version}.")
        return None

    def choose(self, seat: int) -> dict[str, Any]:
        """The body of a legal move."""
        legal = self.people[seat].get(f"{self.path}/legal")
        if legal["version"] != self._known["version"]:
            raise Surprise(
                f"Game {self.id} went from version {self._known['version']} to {legal['version']}."
            )
        return {"expected_version": legal["version"], "command": self._dice.choice(legal["commands"])}

    def send(self, seat: int, body: dict[str, Any], key: str = "") -> None:
        reply = self.people[seat].insist("POST", f"{self.path}/commands", body, key or uuid.uuid4().hex)
        self._known = reply.json
        self.moves.append(Move(seat, body["command"], self._known["receipt"]))

    def move(self) -> bool:
        """Makes the next move of a person, or says that there is none."""
        seat = self.wait_for_turn()
        if seat is not None:
            self.send(seat, self.choose(seat))
        return seat is not None

    def play_out(self) -> None:
        while self.move():
            pass

    def export(self) -> bytes:
        return self.people[0].insist("GET", f"{self.path}/export").body
