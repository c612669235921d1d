"""Finding players by name, changing a name, and bot accounts."""

import secrets
from urllib.parse import quote

from app.club.accounts.store.players import Players
from app.platform.store import keys
from rig.servers import RedisServer
from tests.helpers.client import together


def found(client, name):
    return [each["id"] for each in client.get(f"/v1/players?name={quote(name)}")["players"]]


def test_any_word_finds_a_player_whatever_its_case_and_accents_and_exact_names_come_first(nobody):
    word = f"zo{secrets.token_hex(4)}"
    longer, later, exact = (
        nobody.register(name) for name in (f"{word}e", f"Anna Marie-{word}", word.upper())
    )

    assert found(nobody, word.replace("o", "Ö")) == [exact.id, later.id, longer.id]
    assert found(nobody, f"  marie-{word[:6]}") == [later.id]
    assert found(nobody, word[1:]) == []
    assert nobody.get("/v1/players?name=+", expect=422)["code"] == "text_empty"
    exact.call("DELETE", "/v1/me", expect=204)
    assert exact.id not in found(nobody, word)


def test_a_new_name_shows_in_games_chat_and_search(nobody, bo):
    old, new = (f"{each}{secrets.token_hex(4)}" for each in ("Old", "New"))
    player = nobody.register(f"Ada {old}")
    game = together([player, bo])
    player.post(f"/v1/games/{game['id']}/chat", {"text": "Hello"}, expect=201)

    assert player.call("PATCH", "/v1/me", {"name": f" Ada {new} "})["name"] == f"Ada {new}"
    assert bo.game(game)["seats"][0]["name"] == bo.game(game, "/chat")["messages"][0]["name"] == f"Ada {new}"
    assert (found(nobody, old), found(nobody, new)) == ([], [player.id])
    assert player.call("PATCH", "/v1/me", {"name": "A\u202eda"}, expect=422)["code"] == "control_character"


def test_a_bot_account_is_shown_as_one_and_can_be_challenged(nobody, ada):
    name = f"Deep{secrets.token_hex(4)}"
    made = nobody.post("/v1/players", {"name": name, "bot": True}, expect=201)
    bot = type(ada)(ada.url, **made)

    assert [each["bot"] for each in nobody.get(f"/v1/players?name={name}")["players"]] == [True]
    game = ada.create(seats=["me", f"player:{bot.id}"])
    assert bot.post(f"/v1/games/{game['id']}/join")["status"] == "playing"
    bot.call("PATCH", "/v1/me", {"bot": False})
    assert "bot" not in nobody.get(f"/v1/players/{bot.id}")


def test_players_and_referees_that_release_1_0_0_stored_are_found():
    with RedisServer() as server, server.client() as redis:
        record = {"name": "Ruth Old", "token_hash": "f" * 64, "created_at": 1, "referee": 1}
        redis.hset(keys.player("a" * 16), mapping=record)
        players = Players(redis)

        assert players.referees() == players.directory.named("old", 5) == ["a" * 16]
        assert players.holder("a" * 16, "f" * 64).referee
        players.set_referee("a" * 16, False)
        assert players.referees() == []
