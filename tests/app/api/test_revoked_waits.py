"""However a token ends, every long poll and stream that it opened ends with it, and tells nothing more."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.api.routing import all_routes
from app.club.accounts.store.players import Players
from app.games.store.news import account_of
from app.platform.store.connection import connect
from tests.helpers.client import Client, together
from tests.helpers.listening import listen, messages, wait_for_a_listener


def waits(player, game):
    return {
        "/v1/games/{id}/events": f"/v1/games/{game['id']}/events?after={game['version']}",
        "/v1/me/events": f"/v1/me/events?after={player.get('/v1/me/events')['cursor']}",
    }


def revoke(player):
    [phone] = [each for each in player.get("/v1/me/devices")["devices"] if not each["current"]]
    player.call("DELETE", f"/v1/me/devices/{phone['id']}", expect=204)


ENDINGS = {
    "revoked": revoke,
    "replaced": lambda player: player.post("/v1/me/token"),
    "deleted": lambda player: player.request("DELETE", "/v1/me"),
}
WAITING = [route.path for route in all_routes() if route.query and "wait" in route.query.fields]


@pytest.mark.parametrize("route", WAITING)
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_long_poll_is_refused_and_a_stream_ends(server, ada, bo, ending, route):
    phone = Client(ada.url, **ada.post("/v1/me/devices", expect=201))
    path = waits(phone, together([ada, bo]))[route]
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(phone.get, f"{path}&wait=60", expect=401)
        wait_for_a_listener(server, account_of(ada.id))
        stream = listen(phone, path)
        ENDINGS[ending](ada)

    assert poll.result()["code"] == "bad_token"
    # A stream that had not been woken would have said that it was quiet.
    assert (stream.status, stream.read()) == (200, b"retry: 1000\n\n")


def test_a_referee_who_loses_the_role_while_waiting_sees_nothing_hidden(server, nobody, ada, bo):
    referee, game = nobody.register("Ref"), together([ada, bo])
    path = f"/v1/games/{game['id']}/events?after={game['version']}&seat=all"
    with connect(server.redis_url) as redis, ThreadPoolExecutor() as pool:
        Players(redis).set_referee(referee.id, True)
        poll = pool.submit(referee.get, f"{path}&wait=60", expect=403)
        wait_for_a_listener(server, account_of(referee.id))
        stream = listen(referee, path)
        Players(redis).set_referee(referee.id, False)
        ada.move(game)

    assert poll.result()["code"] == "game_not_over"
    assert not list(messages(stream))
