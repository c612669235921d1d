"""One short sealed game, played again and again through a proxy that tells one lie in each run."""

import secrets
from contextlib import closing
from typing import NamedTuple

import msgspec

from tests.helpers.client import Client
from tests.helpers.replays.logs import Match
from tests.helpers.search.changes import at, changes
from tests.helpers.search.devices import Program
from tests.helpers.search.proxy import Lie
from turnbook.client import Refused

SECRET, SEATS, RESIGN = "5e" * 32, ["me", "open"], {"type": "resign"}
CUT = msgspec.to_builtins(Match().legal[0])
"""Any deal allows it as the first move."""


class Run(NamedTuple):
    player: Client
    entropy: str
    table: dict | None
    tape: dict
    messages: dict
    warnings: list
    error: Exception | None


class Opponent:
    """Honest, and not behind the proxy. It does all that it can after each of the player's posts."""

    def __init__(self, url):
        self.program = Program(url, Client(url).register("Bo"), SECRET[::-1], secrets.token_hex())

    def answer(self, reply):
        if reply["status"] == "finished":
            return
        game = self.program.join(reply["id"], reply["invite"]) if "invite" in reply else None
        game = game or self.program.look(reply["id"])
        while game["legal"]:
            game = self.program.client.send(game, game["legal"][0])


class Search:
    """A player on this device creates the game in seat 0, or joins it in seat 1, moves and resigns."""

    def __init__(self, proxy, device, seat):
        self.proxy, self.device, self.seat = proxy, device, seat
        self.honest, other = self._live(None, for_tape=True), self._live(None)
        assert not (self.honest.warnings or self.honest.error), self.honest[-2:]
        self.lies, messages = [], self.honest.messages
        for message, data in messages.items():
            alike = [each for each in messages if _kind(each) == _kind(message)]
            alike.sort(key=lambda each: abs(each.posts - message.posts))
            versions = [messages[each] for each in alike if messages[each] != data]
            self.lies += [Lie(message, *each) for each in changes(data, other.messages[message], versions)]

    def _live(self, lie, for_tape=False):
        proxy, player = self.proxy, Client(self.proxy.upstream).register("Ada")
        opponent = Opponent(proxy.upstream)

        def after_post(reply):
            opponent.answer(reply)
            # A client that doubts a reply reads the whole chain again.
            if for_tape:
                proxy.fetch(
                    "GET", f"/v1/games/{reply['id']}?links=0", {"Authorization": f"Bearer {player.token}"}
                )

        with closing(opponent.program):
            table = opponent.program.create(SEATS, {}) if self.seat else None
            proxy.begin(lie, after_post)
            return self._play(player, secrets.token_hex(), table)

    def _play(self, player, entropy, table):
        error = None
        with closing(self.device(self.proxy.url, player, SECRET, entropy)) as device:
            try:
                game = device.join(table["id"], table["invite"]) if table else device.create(SEATS, {})
                is_live = table and not (self.proxy.replaying or device.warnings)
                taking = player.legal(table)["commands"] if is_live else []
                move = next(iter(taking), None) or (_sent(self.honest)[1] if table else CUT)
                for command in (move, RESIGN):
                    if not device.warnings:
                        device.send((table or game)["id"], command)
            except Exception as raised:
                error = raised
            return Run(player, entropy, table, self.proxy.tape, self.proxy.messages, device.warnings, error)

    def outcome(self, lie):
        """`warned`, `refused`, `harmless` or `believed`. Anything else is a fault."""
        honest, proxy, message = self.honest, self.proxy, lie.message
        if message.side == "reply":
            proxy.begin(lie, tape=honest.tape)
            run = self._play(honest.player, honest.entropy, honest.table)
        # The tape will do only while the client asks exactly what it asked of the honest server.
        if message.side == "request" or proxy.strayed:
            run = self._live(lie)
        if run.error and not isinstance(run.error, Refused):
            return f"crashed with {run.error!r}"
        if not proxy.told:
            return "untold"
        if run.warnings and run.warnings[0][0] <= message.posts:
            return "warned"
        if proxy.refused or (run.error and not run.warnings and proxy.posts == message.posts):
            return "refused"
        sent, due = _commands(run), _commands(honest)
        if sent != due and not ((run.warnings or run.error) and sent == due[: len(sent)]):
            return f"went on to send {sent}, and met {run.error!r}"
        # What follows a second reading is signed on that, and not on the lie.
        if _reads(run, message) > _reads(honest, message):
            return "warned" if run.warnings else "harmless"
        was_empty = lie.how == "dropped" and not at(honest.messages[message], lie.path)
        return "harmless" if was_empty and not (run.warnings or run.error) else "believed"


def field_of(lie):
    """As docs/trust.md spells it."""
    names = [key for key in lie.path if isinstance(key, str)]
    name = ".".join(names[: 2 if names[:1] == ["seats"] else 1]) or "all"
    kind = _kind(lie.message)
    return name if kind == "game" else f"{kind}.{name}"


def _kind(message):
    if message.side == "request":
        return "request"
    return {"GET /events": "news", "GET /export": "log"}.get(message.route, "game")


def _commands(run):
    """One that was refused may be sent again."""
    return list(dict.fromkeys(command["type"] for command in _sent(run)))


def _sent(run):
    bodies = (data for message, data in run.messages.items() if message.side == "request")
    return [body["command"] for body in bodies if "command" in body]


def _reads(run, message):
    return sum(each[:2] == (message.posts, "GET /") for each in run.messages)
