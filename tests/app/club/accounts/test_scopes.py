"""Tokens that can only read or play."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.api.routing import all_routes
from app.club.accounts import buttons
from app.club.accounts.store.players import MOST_SCOPED
from tests.helpers.by_post import PostOffice
from tests.helpers.client import Client, together
from turnbook.client import Client as Program

GAME = "/v1/games/{id}"
FORMS = ("", ".csv", ".svg")
READING = {
    *(f"GET {GAME}{part}" for part in ("", "/ruleset", "/legal", "/events", "/story", "/score", "/changes")),
    *(f"GET {GAME}/{part}" for part in ("export", "verification", "analysis", "chat", "notes", "refusals")),
    *(f"GET {GAME}/{part}" for part in ("looks", "pieces", "board.svg", "board.txt", "board.png")),
    *(f"GET {GAME}/summary{form}" for form in FORMS),
    *(f"POST {GAME}/{part}" for part in ("why", "preview", "played")),
}
PLAYING = {
    *(f"POST {GAME}/{part}" for part in ("commands", "resign", "chat")),
    f"GET {GAME}/hint",
    f"PUT {GAME}/notes",
}
OWN = {f"GET /v1/me{part}" for part in ("", "/games", "/inbox", "/events", "/chat")}
ACROSS_GAMES = {
    "GET /v1/lobby",
    "GET /v1/me/games/export",
    "GET /v1/players",
    *(f"GET /v1/players/{{player}}/{part}{form}" for part in ("statistics", "ratings") for form in FORMS),
}


@pytest.fixture(scope="module")
def office():
    with PostOffice() as office:
        yield office
        assert not office.errors()


def limited(player, scope, **limits):
    return Client(player.url, **player.post("/v1/me/devices", {"scope": scope, **limits}, expect=201))


def mailed(office, player, game, mail):
    link = buttons.mail_link(office.inside, player.id, game["id"], mail)
    return Client(player.url, link.partition(f"/#/games/{game['id']}?pass=")[2])


def listed(player):
    return player.get("/v1/me/devices")["devices"]


def within_scope(client, game):
    """The operations that take a token and do not answer `out_of_scope`."""
    allowed = set()
    for route in all_routes():
        if route.token != "none":
            path = re.sub(r"\{\w+\}", "0" * 16, route.path.replace("{id}", game["id"]))
            reply = client.request(route.method, path, {} if route.body else None)
            assert reply.status != 401
            if reply.status != 403 or reply.json()["code"] != "out_of_scope":
                allowed.add(f"{route.method} {route.path}")
    return allowed


@pytest.mark.parametrize("scope", ["read", "play"])
@pytest.mark.parametrize("one_game", [False, True])
def test_every_operation_with_each_kind_of_token(ada, bo, scope, one_game):
    game, other = together([ada, bo]), together([ada, bo])
    token = limited(ada, scope, **({"game": game["id"]} if one_game else {}))
    before = listed(ada)
    allowed = READING | OWN | (PLAYING if scope == "play" else set()) | (set() if one_game else ACROSS_GAMES)

    assert within_scope(token, game) == allowed
    assert within_scope(token, other) == (OWN if one_game else allowed)
    assert listed(ada) == before


def test_play_moves_but_cannot_take_the_seat_away(ada, bo):
    game = together([ada, bo])
    token = limited(ada, "play", game=game["id"])

    assert token.legal(game)["commands"] == ada.legal(game)["commands"] != []
    assert token.move(game)["version"] > game["version"]
    for command in ({"type": "replace_key", "key": "ab" * 32}, {"type": "offer_seat", "seat": 0}):
        refused = token.send(game, command, expect=403)
        # A signed refusal of what the rules allow would count against the server.
        assert (refused["code"], refused.get("refusal")) == ("out_of_scope", None)
        assert token.send(game, [{"type": "pause"}, command], expect=403)["code"] == "out_of_scope"
    offered = {each["type"] for each in token.legal(game)["table_commands"]}
    assert "resign" in offered
    assert not offered & {"replace_key", "offer_seat"}


def test_an_invite_is_not_told(ada):
    game = ada.create(seats=["me", "open"], visibility="private")

    assert game["invite"] not in json.dumps(limited(ada, "play").game(game))


def test_a_token_for_one_game_hears_of_no_other(ada, bo):
    older, game, newer = (together([ada, bo]) for _ in range(3))
    token = limited(ada, "read", game=game["id"])
    cursor = token.get("/v1/me/events")["cursor"]
    ada.move(older), ada.move(game), ada.move(newer)

    for path in ("games?limit=1", "games?status=playing", f"events?after={cursor}"):
        reply = token.get(f"/v1/me/{path}")
        assert [each["id"] for each in reply["games"]] == [game["id"]]
        assert not reply.get("next")
    assert {each["id"] for each in token.get("/v1/me/inbox")["games"]} <= {game["id"]}
    assert token.get("/v1/me/games?status=finished")["games"] == []
    ada.send(game, {"type": "resign"})
    again = ada.post(f"/v1/games/{game['id']}/rematch", {}, expect=201)
    assert ada.game(game)["rematch"] == again["id"]
    assert again["id"] not in json.dumps(token.game(game))


def test_a_referees_token_does_not_referee(ada, bo, referee):
    game, token = together([ada, bo]), limited(referee, "play")

    assert referee.game(game, "?seat=all")
    token.game(game, "?seat=all", expect=403)
    token.send(game, {"type": "void_game", "reason": "x"}, expect=403)


def test_tokens_are_listed_and_revoked_but_are_no_way_in(ada, bo):
    game = together([ada, bo])
    token, second = limited(ada, "read", game=game["id"], name="Stream"), limited(ada, "play")
    device, *others = listed(ada)
    shown = next(each for each in others if each["name"] == "Stream")

    assert (device["scope"], shown["scope"], shown["game"]) == (None, "read", game["id"])
    assert ada.call("DELETE", f"/v1/me/devices/{device['id']}", expect=409)["code"] == "last_way_in"
    ada.call("DELETE", f"/v1/me/devices/{shown['id']}", expect=204)
    token.game(game, expect=401)
    second.game(game)
    ada.post("/v1/me/token")
    second.game(game, expect=401)


def test_limits_that_make_no_sense_are_refused(ada, bo):
    secret = bo.create(visibility="private")["id"]

    for body in ({"game": secret}, {"days": 1}, {"scope": "all"}, {"scope": "read", "game": ""}):
        ada.post("/v1/me/devices", body, expect=422)
    for game in (secret, "no such {game}"):
        ada.post("/v1/me/devices", {"scope": "read", "game": game}, expect=404)
    assert len(listed(ada)) == 1


def test_a_retry_gets_the_same_token(ada):
    def ask(_):
        return ada.post("/v1/me/devices", {"scope": "read"}, headers={"Idempotency-Key": "k"}, expect=201)

    with ThreadPoolExecutor(3) as pool:
        assert len({each["token"] for each in pool.map(ask, range(3))}) == 1
    assert len(listed(ada)) == 2


def test_a_token_expires_and_leaves_its_room(office):
    [ada] = office.players("Ada")
    first, *_ = [limited(ada, "read", days=1) for _ in range(MOST_SCOPED)]
    assert ada.post("/v1/me/devices", {"scope": "read"}, expect=409)["code"] == "too_many_devices"
    ada.post("/v1/me/devices", expect=201)
    first.get("/v1/me")

    office.skip(86_400)

    assert first.get("/v1/me", expect=401)["code"] == "token_expired"
    first.call("DELETE", "/v1/me", expect=401)
    first.post("/v1/me/token", expect=401)
    assert len(listed(ada)) == 2
    limited(ada, "read").get("/v1/me")


def test_a_mails_token_plays_one_game_for_a_week(office):
    ada, bo = office.players("Ada", "Bo")
    game, other = together([ada, bo]), together([ada, bo])
    elsewhere, tokens = mailed(office, ada, other, "0"), []
    for mail in "1234":
        office.skip(1)
        tokens.append(mailed(office, ada, game, mail))

    assert mailed(office, ada, game, "4").token == tokens[3].token
    assert [each.request("GET", "/v1/me").status for each in (elsewhere, *tokens)] == [
        200,
        401,
        200,
        200,
        200,
    ]
    tokens[3].move(game)
    tokens[3].game(other, expect=403)
    office.skip(buttons.MAIL_DAYS * 86_400)
    assert tokens[3].game(game, expect=401)["code"] == "token_expired"


def test_moves_by_token_and_by_mail_are_marked_and_the_log_stays_sound(office):
    told = []
    ada, bo = office.players("Ada", "Bo")
    own, other = (Program(office.url, each.token, keep=False, warn=told.append) for each in (ada, bo))
    game = own.create("shamazantha")
    other.join(game["id"], game["invite"])
    key = own.game(game["id"])["seats"][0]["key"]
    bridge = Program(office.url, limited(ada, "play", game=game["id"]).token, keep=False, warn=told.append)

    shown = bridge.game(game["id"])
    bridge.send(shown, shown["legal"][0])
    mailed(office, ada, game, "1").post(f"/v1/games/{game['id']}/resign")

    records = ada.game(game, f"/events?after={shown['version']}")["records"]
    assert [record["actor"].get("via") for record in records] == ["token", "mail"]
    assert own.game(game["id"])["seats"][0]["key"] == key
    assert all(each.check(game["id"]).sound for each in (own, other, bridge))
    assert any("came by mail. Was it yours?" in each for each in told)


def test_a_host_without_a_seat_hears_whose_turn_it_is(ada, bo, cy):
    game = cy.create(seats=["open", "open"])
    ada.join(game), bo.join(game)
    host = limited(cy, "read")

    feed = host.get("/v1/me/events")
    assert [each["to_act"] for each in feed["games"]] == [[{"seat": 0, "player": ada.id, "name": "Ada"}]]
    while ada.legal(game)["commands"]:
        ada.move(game)
    [news] = host.get(f"/v1/me/events?after={feed['cursor']}")["games"]
    assert (news["your_turn"], news["to_act"]) == (False, [{"seat": 1, "player": bo.id, "name": "Bo"}])
