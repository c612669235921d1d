"""Which language a reply is in, and that nothing stored is frozen in one."""

import json
import re

import pytest
from marshmallow import Schema

from app.api.fields import load
from app.api.routing import all_routes
from app.platform.errors import Refused
from app.platform.store import keys
from app.platform.store.connection import connect
from languages import find
from rig.servers import wait_until
from tests.helpers.client import Client, play_out, together

RUSSIAN, FRENCH = {"Accept-Language": "ru"}, {"Accept-Language": "fr"}
NO_GAME = "There is no game 'none' that you can see."


def speak(player, language):
    return player.request("PATCH", "/v1/me", {"language": language})


def english_in(text):
    """Of a text that should be Russian."""
    return re.findall("[A-Za-z]{3,}", re.sub("Ada|Shamazantha|Dartmoor", "", text))


@pytest.mark.parametrize(
    ("header", "code"),
    [
        (None, "en"),
        ("", "en"),
        ("it", "it"),
        ("FR-ca, en;q=0.5", "fr"),
        ("en;q=0.2, ru;q=0.9, it;q=0.4", "ru"),
        ("tlh, it;q=0.1", "it"),
        ("en-GB, fr", "en"),
        ("fr;q=0", "en"),
        ("*", "en"),
        ("tlh", "en"),
        (";;,=q;../fr,it;q=lots", "en"),
    ],
)
def test_accept_language_chooses(nobody, header, code):
    asked = {} if header is None else {"Accept-Language": header}
    reply = nobody.request("GET", "/v1/games/none", None, asked)
    problem = reply.json()
    assert reply.headers["Content-Language"] == code
    assert (problem.pop("detail") == NO_GAME) == (code == "en")
    named = {"type": "urn:turnbook:problem:no_such_game", "title": "No such game", "code": "no_such_game"}
    assert problem == {**named, "status": 404}


def test_the_setting_comes_first_and_at_once(ada):
    assert speak(ada, "it").headers["Content-Language"] == "it"
    for path in ("/v1/me", "/v1/games/none", "/v1/rulesets/dartmoor/leaderboard.svg", "/v1/players/none"):
        assert ada.request("GET", path, None, RUSSIAN).headers["Content-Language"] == "it"
    assert ada.request("GET", "/v1/me/data").headers["Content-Language"] == "en"
    assert speak(ada, "").headers["Content-Language"] == "en"
    assert ada.request("GET", "/v1/me", None, RUSSIAN).headers["Content-Language"] == "ru"


def test_a_route_that_needs_no_token_ignores_a_bad_one(nobody):
    reply = Client(nobody.url, "made.up").request("GET", "/v1/key", None, RUSSIAN)
    assert (reply.status, reply.headers["Content-Language"]) == (200, "ru")


def test_an_unknown_language_is_refused(ada):
    reply = speak(ada, "tlh")
    assert reply.status == 422
    assert reply.json()["errors"]["language"].startswith("There is no such language. Send one of en, ")
    assert "language" not in ada.get("/v1/me")


def test_the_edge_s_own_refusals_are_translated(ada):
    assert "маршрута нет" in ada.get("/v1/nowhere", headers=RUSSIAN, expect=404)["detail"]
    assert "принимает POST" in ada.call("PUT", "/v1/games/x/resign", None, RUSSIAN, 405)["detail"].replace(
        "OPTIONS, ", ""
    )
    problem = ada.get("/v1/me/games?limit=0", headers=RUSSIAN, expect=422)
    assert problem["errors"] == {"limit": "Нужно значение от 1 до 100."}
    assert problem["detail"] == "limit: Нужно значение от 1 до 100."


def _wrong_values(schema, in_query):
    texts = ["", "?", "-1", "nan", "9" * 300]
    others = [None, True, -1, 1.5, 10**12, [], [None], [1], ["x"] * 300, {"?": 1}]
    for name, field in schema.fields.items():
        yield from ({name: value} for value in texts + ([] if in_query else others))
        if inner := getattr(field, "schema", None):
            yield from ({name: value} for value in _wrong_values(inner, in_query))


def test_every_fault_of_every_field_is_translated():
    faults = set()
    for route in all_routes():
        for schema in (each for each in (route.query, route.body) if isinstance(each, Schema)):
            for data in ([], *_wrong_values(schema, schema is route.query)):
                try:
                    load(schema, data)
                except Refused as refusal:
                    faults.update(map(find("ru").say, refusal.facts["errors"].values()))
    assert len(faults) > 20
    assert [fault for fault in faults if not re.search("[а-я]", fault)] == []


def test_a_kept_refusal_is_in_each_reader_s_language_and_signed_in_none(ada, bo, referee):
    game, key = together([ada, bo]), {"Idempotency-Key": "once"}
    move = ada.legal(game)["commands"][0]
    first = ada.send(game, move, 1, headers=key | RUSSIAN, expect=409)
    again = ada.send(game, move, 1, headers=key, expect=409)
    assert first["detail"].startswith("Партия на шаге 2, а не 1.")
    assert again["detail"].startswith("The game is at version 2, not 1.")
    assert {**first, "detail": ""} == {**again, "detail": ""}

    [kept] = referee.game(game, "/refusals", headers=FRENCH)["refusals"]
    assert kept["detail"].startswith("La partie en est à l’étape 2")
    assert (kept["refusal"], "wording" in kept) == (first["refusal"], False)
    assert ada.game(game, "/refusals")["refusals"][0]["detail"] == again["detail"]


def test_the_audit_log_is_in_each_reader_s_language_but_for_old_entries(server, ada, bo, referee):
    game = together([ada, bo])
    referee.game(game, "?seat=1", headers=FRENCH)
    with connect(server.redis_url) as redis:
        old = {"time": 1, "version": 2, "referee": referee.id, "what": "the story"}
        redis.rpush(keys.beside(game["id"], "looks"), json.dumps(old))

    def looks(**options):
        return [look["what"] for look in bo.game(game, "/looks", **options)["looks"]]

    assert looks(headers=RUSSIAN) == ["поле на шаге 2, с места 2", "the story"]
    assert looks() == ["the board at version 2, as seat 1", "the story"]


@pytest.mark.parametrize("order", [("en", "ru"), ("ru", "en")])
def test_a_list_tells_an_ending_as_the_game_does_whoever_reads_it_first(ada, order):
    game = ada.create()
    ada.post(f"/v1/games/{game['id']}/resign")
    for code in (*order, *order):
        asked = {"Accept-Language": code}
        [listed], shown = ada.get("/v1/me/games", headers=asked)["games"], ada.game(game, headers=asked)
        assert listed == {field: shown[field] for field in listed}
        words = " ".join([listed["ending_reason"], *(seat["name"] for seat in listed["seats"])])
        assert "Ada" in listed["ending_reason"]
        assert bool(english_in(words)) == (code == "en")


def test_an_etag_is_for_one_language(ada):
    path = f"/v1/games/{ada.create()['id']}"
    known = {"If-None-Match": ada.request("GET", path).headers["ETag"]}
    assert [ada.request("GET", path, None, each).status for each in (known, known | RUSSIAN)] == [304, 200]


def test_a_view_s_prompt_is_translated(ada, bo):
    game = together([ada, bo], "dartmoor", seed=1)
    game = play_out(game, [ada, bo], until=lambda game: game["view"]["pending"])
    english, russian = game["view"], ada.game(game, headers=RUSSIAN)["view"]
    assert english_in(english["pending"].pop("prompt"))
    assert not english_in(russian["pending"].pop("prompt"))
    assert russian == english


def test_a_finished_game_s_analysis_and_charts_are_translated(ada, bo):
    game = play_out(together([ada, bo], seed=1, rated=True), [ada, bo])
    path = f"/v1/games/{game['id']}"
    wait_until(lambda: ada.request("GET", f"{path}/analysis").status == 200, "the analysis")

    def sentences(analysis):
        decisions = [each for seat in analysis["seats"] for each in seat["costliest_decisions"]]
        moves = [each[which] for each in decisions for which in ("played", "better")]
        return [analysis.pop("note"), *(move.pop("text") for move in moves)]

    russian, english = ada.game(game, "/analysis", headers=RUSSIAN), ada.game(game, "/analysis")
    assert [each for each in sentences(russian) if not re.search("[а-я]", each)] == []
    assert len(sentences(english)) > 1
    assert russian == english

    figures = [f"/v1/rulesets/shamazantha/{each}" for each in ("leaderboard", "statistics")]
    figures += [f"/v1/players/{ada.id}/{each}" for each in ("statistics", "ratings")]
    for figure in (f"{path}/summary", *figures):
        assert ada.get(f"{figure}.csv", headers=RUSSIAN) == ada.get(f"{figure}.csv")
    # Other tests' players are on the leaderboard, under any names.
    for figure in (f"{path}/summary", *figures[1:]):
        reply = ada.request("GET", f"{figure}.svg?language=ru", None, FRENCH)
        assert reply.headers["Content-Language"] == "ru"
        assert not english_in(re.sub("<[^>]*>", " ", reply.data.decode()))
