"""A move is tried on the token as its process last saw it. Whatever has changed since must still count."""

import pytest

from app.club.accounts.store.players import Players
from app.platform.store.connection import connect
from rig.servers import Service
from tests.helpers.client import Client, together
from tests.helpers.operating import LEAN


@pytest.fixture(scope="module")
def server():
    """With one API process, so that each request meets what the one before left."""
    with Service(*LEAN) as service:
        yield service


def revoke(player, store):
    [phone] = [each for each in player.get("/v1/me/devices")["devices"] if not each["current"]]
    player.call("DELETE", f"/v1/me/devices/{phone['id']}", expect=204)


CHANGES = {
    "revoked": (revoke, "bad_token"),
    "replaced": (lambda player, store: player.post("/v1/me/token"), "bad_token"),
    "being deleted": (lambda player, store: store.mark(player.id, "leaving", True), "bad_token"),
    "suspended": (lambda player, store: store.suspend(player.id, "Rude."), "suspended"),
}


def after_a_move(ada, bo):
    """Ada's phone, which has moved and is to move again, with the first move's body and the next one's."""
    phone, game = Client(ada.url, **ada.post("/v1/me/devices", expect=201)), together([ada, bo])

    def body():
        legal = phone.legal(game)
        return {"expected_version": legal["version"], "command": legal["commands"][0]}

    first = body()
    phone.post(f"/v1/games/{game['id']}/commands", first, headers={"Idempotency-Key": "first"})
    while not phone.legal(game)["commands"]:
        bo.move(game)
    return phone, game, first, body()


@pytest.mark.parametrize("sent", ["move", "retry", "text", "resignation"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_token_that_no_longer_holds_moves_nothing_and_learns_nothing(server, ada, bo, change, sent):
    phone, game, first, move = after_a_move(ada, bo)
    version, (act, code) = move["expected_version"], CHANGES[change]
    body = {
        "move": move,
        "retry": first,
        "text": {"expected_version": version, "text": "take"},
        "resignation": {"expected_version": version, "command": {"type": "resign"}},
    }[sent]
    with connect(server.redis_url) as redis:
        act(ada, Players(redis))
    key = {"Idempotency-Key": "first"} if sent == "retry" else None
    reply = phone.request("POST", f"/v1/games/{game['id']}/commands", body, key)

    assert (reply.json().get("code"), bo.game(game)["version"]) == (code, version)


def test_a_move_follows_a_new_language(ada, bo):
    phone, game, _, move = after_a_move(ada, bo)
    ada.call("PATCH", "/v1/me", {"language": "fr"})
    reply = phone.request("POST", f"/v1/games/{game['id']}/commands", move)

    assert (reply.status, reply.headers["Content-Language"]) == (200, "fr")


def test_a_move_on_a_known_token_reads_nothing_first(server, ada, bo):
    phone, game, _, move = after_a_move(ada, bo)
    with connect(server.redis_url) as redis, redis.monitor() as monitor:
        phone.post(f"/v1/games/{game['id']}/commands", move)
        while not (seen := monitor.next_command())["command"].startswith("XADD"):
            is_token_check = seen["command"].startswith("HMGET") and "token_hash" in seen["command"]
            assert not is_token_check or seen["client_type"] == "lua"
