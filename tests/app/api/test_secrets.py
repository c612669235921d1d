"""Before a game ends, nothing that the API says depends on what is hidden."""

import json
import re

import pytest

from app.api.routing import all_routes
from app.platform.settings import Settings
from app.platform.store.connection import connect
from app.wiring import wire
from tests.helpers.client import play_out, together

READS = [route.path for route in all_routes() if route.method == "GET" and "{id}" in route.path]
QUERIES = ["", "?at=1", "?at=2&since=1", "?seat=all", "?seat=1", "?seat=spectator&describe=true"]


def everything_said(player, game):
    paths = [path.replace("{id}", game["id"]) + query for path in READS for query in QUERIES]
    paths += ["/v1/me/inbox", "/v1/me/games", "/v1/me/data", "/v1/me/events", "/v1/lobby"]
    said = {path.replace(game["id"], "ID"): player.request("GET", path).data for path in paths}
    return {path: data.decode("latin-1") for path, data in said.items()}  # One reply is a PNG.


def test_no_route_shows_the_seed_or_a_salt(server, ada, bo, cy, nobody):
    game = play_out(together([ada, bo], "dartmoor"), [ada, bo], until=lambda game: game["version"] > 9)
    games = wire(Settings(server.redis_url)).games
    stored = games.load(game["id"])
    secrets = [stored.private.seed, *(record.salt for record in games.records(stored))]

    for player in (ada, cy, nobody):
        said = "".join(everything_said(player, game).values()) + json.dumps(player.game(game, "?links=0"))
        assert not [secret for secret in secrets if secret in said]
        assert '"shuffled"' not in said
    ada.send(game, {"type": "resign"})
    assert all(secret in nobody.game(game, "/export").decode() for secret in secrets)


def with_the_last_pieces_turned_round(ada, bo, ruleset):
    """Two deals that differ only at the bottom of the first pile."""
    donor = together([ada, bo], ruleset)
    ada.send(donor, {"type": "resign"})
    events = json.loads(ada.game(donor, "/export").splitlines()[1])["events"]
    deal = {event["pile"]: event["order"] for event in events if event["type"] == "shuffled"}
    pile = next(iter(deal))
    turned = deal | {pile: deal[pile][:-14] + deal[pile][-14:][::-1]}
    assert turned != deal
    return deal, turned


@pytest.mark.parametrize("ruleset", ["dartmoor", "renature", "shamazantha"])
def test_games_that_differ_only_in_hidden_pieces_get_the_same_replies(ada, bo, nobody, ruleset):
    def replies(deal):
        game = together([ada, bo], ruleset, deal=deal)
        play_out(game, [ada, bo], until=lambda game: game["version"] > 3)
        said = [everything_said(viewer, game) for viewer in (ada, nobody)]
        # Ids, hashes and times differ between any two games.
        return [
            {path: re.sub(r"[0-9a-f]{13,}", "", text) for path, text in each.items() if "/games/" in path}
            for each in said
        ]

    one, other = map(replies, with_the_last_pieces_turned_round(ada, bo, ruleset))
    assert one == other


def test_a_token_is_stored_only_as_a_hash_and_is_never_logged(server, ada, bo):
    game = together([ada, bo])
    ada.send(game, {"type": "fly"}, headers={"X-Request-Id": "my-request-1"}, expect=422)
    secret = ada.token.rpartition("_")[2].encode()

    with connect(server.redis_url) as redis:
        assert redis.config_get("appendfsync") == {"appendfsync": "always"}
    stored = b"".join(file.read_bytes() for file in server.data.rglob("*.aof"))
    assert ada.id.encode() in stored
    assert secret not in stored
    assert "my-request-1" in server.output()
    assert secret.decode() not in server.output()


def test_a_replaced_token_stops_working_at_once(ada):
    new = ada.post("/v1/me/token")["token"]

    assert ada.get("/v1/me", expect=401)["code"] == "bad_token"
    ada.token = new
    assert ada.get("/v1/me")["name"] == "Ada"


@pytest.mark.parametrize(
    "revoke", [("POST", "/v1/me/token"), ("DELETE", "/v1/me")], ids=["replaced", "forgotten"]
)
def test_a_token_that_has_just_moved_cannot_move_once_it_is_revoked(nobody, ada, bo, revoke):
    game, key = together([ada, bo]), {"Idempotency-Key": "k"}
    cut = ada.legal(game)["commands"][0]
    ada.send(game, cut, 2, headers=key)
    ada.request(*revoke)
    version = nobody.game(game)["version"]

    for command, at, headers in (({"type": "take_back"}, version, {}), (cut, 2, key)):
        assert ada.send(game, command, at, headers=headers, expect=401)["code"] == "bad_token"
    assert nobody.game(game)["version"] == version
