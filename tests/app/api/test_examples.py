"""Every operation, sent as /docs fills it in. Only ids and codes are the reader's to type."""

import json
import re
from functools import cached_property
from urllib.parse import urlencode

from app.club.accounts.store.players import Players
from app.platform.store.connection import connect
from tests.helpers.client import together
from turnbook.client import Client

FOR_AN_OPERATOR = {"moderate", "show_moderation", "create_invite", "list_invites"}
NEED_A_FINISHED_GAME = {"rematch", "fork_game", "export", "verification", "analysis", "game_summary"}


class Reader:
    """A new player, and the things of theirs that an operation names, made when it does."""

    def __init__(self, nobody, server, operation, paths):
        self.me, self.other = nobody.register("Ada"), nobody.register("Bo")
        self.operation, self.paths = operation, paths
        with connect(server.redis_url) as redis:
            if operation in FOR_AN_OPERATOR:
                Players(redis).mark(self.me.id, "operator", True)
            if operation == "open_disputes":
                Players(redis).set_referee(self.me.id, True)

    def example(self, path):
        return self.filled(self.paths[path]["post"]["requestBody"]["content"]["application/json"]["example"])

    @cached_property
    def game(self):
        if self.operation == "join_game":
            return self.other.create(seats=["me", "open"])
        if self.operation == "hint":
            return self.me.create(hints=True)
        game = self.me.post("/v1/games", self.example("/v1/games"), expect=201)
        if self.operation.removesuffix("_csv").removesuffix("_svg") in NEED_A_FINISHED_GAME:
            self.me.post(f"/v1/games/{game['id']}/resign")
        return game

    def typed(self, name):
        me = self.me
        return {
            "id": lambda: self.game["id"],
            "player": lambda: self.other.id,
            "name": lambda: "Ada",
            "league": lambda: me.post("/v1/leagues", self.example("/v1/leagues"), expect=201)["id"],
            # This player has no game, so nothing is ever sent to it.
            "channel": lambda: me.post("/v1/me/channels", self.example("/v1/me/channels"), expect=201)["id"],
            "YOUR_ID": lambda: me.id,
            "PLAYER_ID": lambda: self.other.id,
            "INVITE_CODE": lambda: self.game["invite"],
            "DRAFT_CODE": lambda: me.post("/v1/me/recovery-code/draft", expect=201)["code"],
            "RECOVERY_CODE": lambda: me.request("POST", "/v1/me/recovery-code").json()["code"],
        }[name]()

    def filled(self, example):
        return json.loads(re.sub("[A-Z]+_(ID|CODE)", lambda name: self.typed(name[0]), json.dumps(example)))

    def request(self, path, operation):
        """The URL and the body. Swagger UI fills in a parameter's example or default, and else nothing."""
        query, body = {}, None
        for each in operation["parameters"]:
            name, value = each["name"], each.get("example", each["schema"].get("default"))
            value = self.typed(name) if value is None and each.get("required") else value
            if each["in"] == "path":
                path = path.replace(f"{{{name}}}", value)
            elif value is not None:
                query[name] = json.dumps(value).strip('"')
        for content in operation.get("requestBody", {}).get("content", {}).values():
            body = self.filled(content["example"])
        if self.operation == "take_vacation":
            together([self.me, self.other], clock={"turn_seconds": 86_400, "vacation_days": 5})
        return f"{path}?{urlencode(query)}", body


def operations(nobody, server, wanted):
    paths = nobody.get("/openapi.json")["paths"]
    for path, methods in paths.items():
        for method, operation in methods.items():
            if wanted(method, operation):
                reader = Reader(nobody, server, operation["operationId"], paths)
                yield reader, operation, method.upper(), *reader.request(path, operation)


def test_every_example_of_a_body_is_accepted(nobody, server):
    def has_example(method, operation):
        return "application/json" in operation.get("requestBody", {}).get("content", {})

    refused = {}
    for reader, _, method, url, body in operations(nobody, server, has_example):
        if (reply := reader.me.request(method, url, body)).status >= 300:
            refused[reader.operation] = reply.json()["code"]
    # The server has no mail and no lost game. A new operation's example goes in app/api/examples.py.
    assert refused == {"mail_sign_in_link": "no_mail_server", "close_game": "bad_receipt"}


def test_every_get_is_answered_and_the_python_client_can_fetch_it(nobody, server):
    for reader, operation, _, url, _ in operations(nobody, server, lambda method, _: method == "get"):
        reply = Client(server.url, reader.me.token, keep=False).get(url)
        offered = operation["responses"]["200"]["content"]
        assert isinstance(reply, dict if "application/json" in offered else bytes), url
    assert Client(server.url, keep=False).get("/verifier.html").lower().startswith(b"<!doctype html>")
