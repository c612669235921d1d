from concurrent.futures import ThreadPoolExecutor

from app.platform.store.connection import connect
from tests.helpers.client import play_out, together
from tests.helpers.listening import listen, messages, wait_for_a_listener


def test_a_long_poll_returns_with_the_next_move_or_empty_when_its_time_is_up(server, ada, bo):
    game = together([ada, bo])
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(bo.game, game, "/events?after=2&wait=60")
        wait_for_a_listener(server, game["id"])
        moved = ada.move(game)

    (record,) = poll.result()["records"]
    assert (record["version"], record["hash"]) == (3, moved["receipt"]["hash"])
    assert bo.game(game, "/events?after=3&wait=0.1") == {"version": 3, "records": []}


def test_events_are_paged(ada, bo):
    end = play_out(together([ada, bo]), [ada, bo])
    page = ada.game(end, "/events?after=4&limit=3")

    assert ([record["version"] for record in page["records"]], page["version"]) == ([5, 6, 7], end["version"])


def test_a_stream_resumes_after_its_last_id_and_ends_with_the_game(ada, bo):
    game = together([ada, bo])
    path = f"/v1/games/{game['id']}/events"
    ada.move(game)
    heard = messages(listen(bo, path, last="2"))
    assert next(heard)[0] == "3"
    end = play_out(game, [ada, bo])

    assert [data for _, data in heard] == bo.game(game, "/events?after=3")["records"]
    assert listen(bo, path, last=str(end["version"])).status == 204


def test_a_players_feed_begins_with_what_waits_and_misses_nothing(ada, bo):
    mine, theirs = together([ada, bo]), together([bo, ada])
    first = ada.get("/v1/me/events")
    assert [(game["id"], game["your_turn"]) for game in first["games"]] == [(mine["id"], True)]
    assert ada.get(f"/v1/me/events?after={first['cursor']}&wait=0.1") == first | {"games": []}

    bo.move(theirs)
    reply = listen(ada, "/v1/me/events", last=first["cursor"])
    heard = messages(reply)
    assert [(game["id"], game["your_turn"]) for game in next(heard)[1]["games"]] == [(theirs["id"], True)]
    ada.move(mine)
    assert [(game["id"], game["your_turn"]) for game in next(heard)[1]["games"]] == [(mine["id"], False)]
    reply.close()


def test_a_stream_ends_when_its_token_is_replaced(ada, bo):
    game = together([ada, bo])
    heard = messages(listen(bo, f"/v1/games/{game['id']}/events", last="1"))
    next(heard)
    bo.post("/v1/me/token")
    ada.move(game)

    assert list(heard) == []


def test_waiting_clients_share_a_redis_connection(server, ada, bo):
    game = together([ada, bo])
    with connect(server.redis_url) as redis:
        before = len(redis.client_list())
        streams = [listen(bo, f"/v1/games/{game['id']}/events", last="1") for _ in range(150)]
        heard = [messages(stream) for stream in streams]
        assert {next(each)[0] for each in heard} == {"2"}
        assert len(redis.client_list()) < before + 40
    ada.send(game, {"type": "resign"})

    assert [[number for number, _ in each] for each in heard] == [["3"]] * 150


def test_a_view_has_an_etag_for_each_viewer_and_version(ada, bo):
    game = together([ada, bo], "renature")
    path = f"/v1/games/{game['id']}"
    tag = {"If-None-Match": ada.request("GET", path).headers["ETag"]}

    assert [player.request("GET", path, headers=tag).status for player in (ada, bo)] == [304, 200]
    ada.move(game)
    assert ada.request("GET", path, headers=tag).status == 200


def test_chat_wakes_the_table_and_notes_stay_private_and_neither_is_in_the_log(server, ada, bo):
    game = together([ada, bo])
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(bo.game, game, "/events?after=2&wait=60&chat=0")
        wait_for_a_listener(server, game["id"])
        ada.post(f"/v1/games/{game['id']}/chat", {"text": "Good luck!\n<b>"}, expect=201)
    ada.call("PUT", f"/v1/games/{game['id']}/notes", {"text": "Keep elevens"})

    assert poll.result() == {"version": 2, "records": [], "chat": 1}
    assert [(each["name"], each["text"]) for each in bo.game(game, "/chat")["messages"]] == [
        ("Ada", "Good luck!\n<b>")
    ]
    assert bo.game(game, "/chat?after=1") == {"messages": [], "latest": 1}
    assert (ada.game(game, "/notes")["text"], bo.game(game, "/notes")["text"]) == ("Keep elevens", "")
    ada.send(game, {"type": "resign"})
    assert not any(word in ada.game(game, "/export") for word in (b"luck", b"elevens"))
