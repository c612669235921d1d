"""A small HTTP client for tests."""

import json
import random

import urllib3

from domain.shuffle import digest
from replays.log.signing import seat_signer, share_of
from rig.servers import wait_until

_POOL = urllib3.PoolManager(maxsize=40, retries=False, timeout=120)


class Client:
    """One player, or a spectator if there is no token."""

    def __init__(self, url, token=None, id=None, name=None):
        self.url, self.token, self.id, self.name = url, token, id, name

    def register(self, name="Ada"):
        return Client(self.url, **self.post("/v1/players", {"name": name}, expect=201))

    def request(self, method, path, body=None, headers=None, **options):
        """The raw reply. A body that is not bytes goes as JSON."""
        headers = dict(headers or {})
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if isinstance(body, dict | list):
            body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        return _POOL.request(method, self.url + path, body=body, headers=headers, **options)

    def call(self, method, path, body=None, headers=None, expect=200):
        reply = self.request(method, path, body, headers)
        assert reply.status == expect, f"{method} {path} gave {reply.status}: {reply.data[:600]!r}"
        if expect >= 400:
            assert reply.headers["Content-Type"] == "application/problem+json"
        kind = reply.headers.get("Content-Type", "")
        return reply.json() if kind.endswith(("/json", "+json")) and reply.data else reply.data

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def create(self, ruleset="shamazantha", seats=("me", "bot:random"), **options):
        return self.post(
            "/v1/games", {"ruleset": ruleset, "seats": list(seats), "options": options}, expect=201
        )

    def join(self, game, **options):
        return self.post(f"/v1/games/{game['id']}/join", {"invite": game["invite"]}, **options)

    def game(self, game, query="", **options):
        return self.get(f"/v1/games/{game['id']}{query}", **options)

    def legal(self, game):
        return self.game(game, "/legal")

    def send(self, game, command, version=None, **options):
        """At the game's latest version, unless one is given."""
        version = self.game(game)["version"] if version is None else version
        body = {"expected_version": version, "commands" if isinstance(command, list) else "command": command}
        return self.post(f"/v1/games/{game['id']}/commands", body, **options)

    def move(self, game, choose=None):
        """Waits for this player's turn and makes one legal move."""
        legal = wait_until(lambda: (found := self.legal(game))["commands"] and found, "a turn")
        return self.send(game, (choose or (lambda moves: moves[0]))(legal["commands"]), legal["version"])


def together(players, ruleset="shamazantha", bots=(), **options):
    """A started game with these players in the first seats."""
    host, *guests = players
    game = host.create(ruleset, ["me", *["open"] * len(guests), *bots], **options)
    for guest in guests:
        guest.join(game)
    return host.game(game)


def play_out(game, players, seed=0, until=lambda game: False):
    """Makes random moves for the players until the game ends. Returns it as the first of them sees it."""
    chance, first = random.Random(seed), players[0]
    seated = {player.game(game)["seat"]: player for player in players}
    game = first.game(game)
    while game["status"] != "finished" and not until(game):
        mover = seated.get(game["to_act"][0]) if game["to_act"] else None
        if mover and (legal := mover.legal(game))["commands"]:
            game = mover.send(game, chance.choice(legal["commands"]), legal["version"])
        else:
            first.game(game, f"/events?after={game['version']}&wait=30")
            game = first.game(game)
    return first.game(game)


class Keyed(Client):
    """A player who brings a key and a commitment to each seat, and signs what they send."""

    def __init__(self, player):
        super().__init__(player.url, player.token, player.id, player.name)
        self.signer, self.share = seat_signer(self.token, "key"), share_of(self.token, "share")
        self.seated = {"key": self.signer.public_key, "commitment": digest("share", self.share)}

    def create(self, ruleset="shamazantha", seats=("me", "bot:random"), **options):
        wish = {"ruleset": ruleset, "seats": list(seats), "options": options}
        return self.post("/v1/games", wish | self.seated, expect=201)

    def join(self, game, **options):
        return self.post(f"/v1/games/{game['id']}/join", {"invite": game["invite"], **self.seated}, **options)

    def signed(self, game, command, version=None):
        """The request's body."""
        then = self.game(game, "" if version is None else f"?at={version}")
        commands = command if isinstance(command, list) else [command]
        signature = self.signer.move(game["id"], then["seat"], then["version"], then["hash"], commands)
        return {"expected_version": then["version"], "commands": commands, "signature": signature}

    def send(self, game, command, version=None, **options):
        return self.post(f"/v1/games/{game['id']}/commands", self.signed(game, command, version), **options)

    def send_unsigned(self, game, command, **options):
        return super().send(game, command, **options)

    def reveal(self, game, version=None):
        return self.send(game, {"type": "reveal_share", "share": self.share}, version)
