from concurrent.futures import ThreadPoolExecutor

import pytest

from app.club.accounts import personal_data
from app.platform.settings import Settings
from app.platform.store.connection import connect
from app.platform.store.outbox import Task
from app.wiring import wire
from replays.proof.verify import verify
from rig.servers import wait_until
from tests.helpers.client import play_out, together


def everything_stored(server):
    reads = {
        b"string": lambda key: redis.get(key),
        b"hash": lambda key: redis.hgetall(key),
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"stream": lambda key: redis.xrange(key),
    }
    with connect(server.redis_url) as redis:
        return repr([reads.get(redis.type(key), bool)(key) for key in redis.scan_iter("tb:*", 1000)])


def test_a_player_downloads_all_their_data_and_is_then_forgotten(server, nobody, bo):
    player = nobody.register("Quillon")
    finished = play_out(together([player, bo]), [player, bo])
    running, hosted = together([bo, player]), player.create(seats=["me", "open"])
    left = bo.create(seats=["me", "open", "open"])
    player.join(left)
    for game in (finished, left):
        player.post(f"/v1/games/{game['id']}/chat", {"text": "Quillon says hello"}, expect=201)
    bo.post(f"/v1/games/{finished['id']}/chat", {"text": "Hello"}, expect=201)
    player.post(f"/v1/games/{left['id']}/leave")
    player.call("PUT", f"/v1/games/{running['id']}/notes", {"text": "Quillon's plan"})
    player.send(running, {"type": "Quillon"}, expect=422)

    games = {each["game"]["id"]: each for each in player.get("/v1/me/data")["games"]}
    assert verify(games[finished["id"]]["log"].encode()).sound
    assert [said["text"] for said in games[finished["id"]]["chat"]] == ["Quillon says hello"]
    assert (games[running["id"]]["log"], games[running["id"]]["notes"]) == (None, "Quillon's plan")
    assert len(games[running["id"]]["refusals"]) == len(games[left["id"]]["chat"]) == 1
    assert "Quillon" in everything_stored(server)

    player.call("DELETE", "/v1/me", expect=204)
    player.get("/v1/me", expect=401)
    assert "Quillon" not in everything_stored(server)
    assert [bo.game(game)["ending"] for game in (running, hosted)] == ["resigned", "cancelled"]
    assert [(each["number"], each["text"]) for each in bo.game(finished, "/chat")["messages"]] == [
        (2, "Hello")
    ]
    log = bo.game(finished, "/export")
    assert verify(log).sound
    assert b"Quillon" not in log


def test_no_rewind_brings_back_a_forgotten_player(ada, bo, cy, referee):
    game = together([ada, bo, cy])
    cy.call("DELETE", "/v1/me", expect=204)
    gone = ada.game(game)["version"]
    ada.move(game)
    ada.send(game, {"type": "open_dispute", "version": gone, "reason": "A slip."})

    def rewind(to, **options):
        return referee.send(game, {"type": "rewind", "to": to, "reason": "Again."}, **options)

    assert rewind(gone - 1, expect=409)["code"] == "player_gone"
    assert [rewind(to, expect=422)["code"] for to in (0, 999)] == ["no_such_version"] * 2
    assert rewind(gone)["seats"][2]["bot"] == "greedy"


def test_no_rematch_waits_for_a_forgotten_player(ada, bo):
    first = together([ada, bo])
    ada.send(first, {"type": "resign"})
    offer = ada.post(f"/v1/games/{first['id']}/rematch", expect=201)
    bo.call("DELETE", "/v1/me", expect=204)

    assert ada.game(offer)["ending"] == "cancelled"
    assert ada.post(f"/v1/games/{first['id']}/rematch", expect=409)["code"] == "player_gone"


def test_no_game_waits_for_a_player_who_was_deleted_while_joining(nobody, ada):
    with ThreadPoolExecutor() as pool:
        for _ in range(12):
            player, game = nobody.register(), ada.create(seats=["me", "open"])
            join = pool.submit(
                player.request, "POST", f"/v1/games/{game['id']}/join", {"invite": game["invite"]}
            )
            talk = pool.submit(player.request, "POST", f"/v1/games/{game['id']}/chat", {"text": "Hello"})
            player.call("DELETE", "/v1/me", expect=204)
            join.result(), talk.result()

            now = ada.game(game)
            assert now["status"] == "finished" or (now["status"], now["seats"][1]["kind"]) == (
                "waiting",
                "open",
            )
            assert ada.game(game, "/chat")["messages"] == []


@pytest.mark.parametrize("finisher", ["the player", "a worker"])
def test_a_deletion_that_broke_off_lets_the_player_do_nothing_more_and_gets_finished(
    server, ada, bo, finisher
):
    game, service = together([ada, bo]), wire(Settings(server.redis_url))
    personal_data.begin_forgetting(service, ada.id)
    ada.send(game, {"type": "resign"}, 2, expect=401)
    bo.post("/v1/games", {"ruleset": "shamazantha", "seats": ["me", f"player:{ada.id}"]}, expect=404)

    if finisher == "the player":
        ada.call("DELETE", "/v1/me", expect=204)
    else:
        service.store.outbox.hurry(Task("projections", "forget", ada.id))
    wait_until(lambda: bo.request("GET", f"/v1/players/{ada.id}").status == 404, "the deletion")
    assert bo.game(game)["status"] == "finished"
