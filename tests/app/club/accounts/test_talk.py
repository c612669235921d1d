"""Chat and notes from several devices, and keeping away from someone."""

from concurrent.futures import ThreadPoolExecutor

from app.club.chat.store.chat import MOST_MESSAGES, Chat, Said
from app.platform.store.connection import connect
from tests.helpers.client import together


def say(player, game, text, expect=201, **options):
    return player.post(f"/v1/games/{game['id']}/chat", {"text": text}, expect=expect, **options)


def heard(player, game):
    return [each["text"] for each in player.game(game, "/chat")["messages"]]


def test_a_retried_message_is_posted_once(ada, bo):
    game, once = together([ada, bo]), {"Idempotency-Key": "k"}
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: say(ada, game, "Hello", headers=once), range(4)))

    assert all(reply == replies[0] for reply in replies)
    assert say(ada, game, "Other words", 422, headers=once)["code"] == "idempotency_key_reused"
    say(bo, game, "Hello", headers=once)
    assert heard(bo, game) == ["Hello", "Hello"]


def test_a_player_who_floods_the_chat_uses_up_only_their_own_allowance(server, ada, bo):
    game = together([ada, bo])
    with connect(server.redis_url) as redis:
        chat = Chat(redis)
        for _ in range(MOST_MESSAGES - 1):
            chat.say(game["id"], Said(0, ada.id, "Spam"))

    say(ada, game, "The last")
    assert say(ada, game, "One more", 409)["code"] == "chat_full"
    assert say(bo, game, "Quiet at last")["number"] == MOST_MESSAGES + 1


def test_only_a_referee_speaks_as_one(server, ada, bo, referee):
    game = ada.create(seats=["me", "open", "open"])
    bo.join(game)
    for speaker in (ada, bo, referee):
        say(speaker, game, "Hello")
    with connect(server.redis_url) as redis:  # As release 1.0.0 stored them.
        for speaker in (bo, referee):
            Chat(redis).say(game["id"], Said(0, speaker.id, "Hello"))
    bo.post(f"/v1/games/{game['id']}/leave")

    said = [(each["seat"], each["referee"]) for each in ada.game(game, "/chat")["messages"]]
    assert said == [(0, False), (None, False), (None, True), (None, False), (None, True)]


def test_notes_from_two_devices_do_not_overwrite_each_other(ada, bo):
    game = together([ada, bo])
    path = f"/v1/games/{game['id']}/notes"
    read = {"If-Match": ada.request("GET", path).headers["ETag"]}
    saved = ada.request("PUT", path, {"text": "From the phone"}, read)

    assert ada.call("PUT", path, {"text": "From the desk"}, read, expect=412)["code"] == "notes_changed"
    assert ada.call("PUT", path, {"text": "From the phone"}, read) == {"text": "From the phone"}
    ada.call("PUT", path, {"text": "Both"}, {"If-Match": f"W/{saved.headers['ETag']}"})
    assert ada.get(path) == {"text": "Both"}


def test_muting_hides_a_players_chat_from_you_alone_until_it_is_lifted(ada, bo, cy):
    game = together([ada, bo, cy])
    say(bo, game, "Hurry up")
    say(cy, game, "Take your time")
    ada.call("PUT", f"/v1/me/blocks/{bo.id}", {"level": "mute"})

    assert (heard(ada, game), len(heard(cy, game))) == (["Take your time"], 2)
    assert ada.get("/v1/me/blocks") == {"blocks": [{"player": bo.id, "name": "Bo", "level": "mute"}]}
    bo.create(seats=["me", f"player:{ada.id}"])
    ada.call("DELETE", f"/v1/me/blocks/{bo.id}", expect=204)
    assert len(heard(ada, game)) == 2


def test_blocking_keeps_two_players_from_each_others_tables(ada, bo, cy):
    earlier = together([ada, bo])
    ada.call("PUT", f"/v1/me/blocks/{bo.id}", {"level": "block"})
    ada.send(earlier, {"type": "resign"})

    for one, other in ((ada, bo), (bo, ada)):
        challenge = {"ruleset": "shamazantha", "seats": ["me", f"player:{other.id}"]}
        assert one.post("/v1/games", challenge, expect=403)["code"] == "blocked"
        assert one.post(f"/v1/games/{earlier['id']}/rematch", expect=403)["code"] == "blocked"
        table = one.create(seats=["me", "open"], visibility="public")
        assert other.join(table, expect=403)["code"] == "blocked"
        cy.join(table)
    assert ada.call("PUT", f"/v1/me/blocks/{ada.id}", {"level": "block"}, expect=422)["code"] == "that_is_you"


def test_a_player_learns_where_someone_whom_they_hear_had_the_last_word(ada, bo, cy):
    def say(player, game):
        player.post(f"/v1/games/{game['id']}/chat", {"text": "Hello"}, expect=201)

    running, over, muted = together([ada, bo]), together([ada, bo]), together([ada, cy])
    unanswered = bo.create(seats=["me", f"player:{ada.id}"])
    ada.post(f"/v1/games/{over['id']}/resign")
    ada.call("PUT", f"/v1/me/blocks/{cy.id}", {"level": "mute"})
    for player, game in ((ada, running), (bo, running), (bo, over), (cy, muted), (bo, unanswered)):
        say(player, game)
    assert ada.get("/v1/me/chat")["latest"] == {running["id"]: 2, over["id"]: 1}
    token = ada.post("/v1/me/devices", {"scope": "read", "game": over["id"]}, expect=201)["token"]
    assert type(ada)(ada.url, token).get("/v1/me/chat")["latest"] == {over["id"]: 1}
    say(ada, running)
    assert ada.get("/v1/me/chat")["latest"] == {over["id"]: 1}
