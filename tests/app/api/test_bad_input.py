import json

import pytest

from tests.helpers.client import together


def cut(starts, **more):
    return json.dumps({"expected_version": 2, "command": {"type": "cut", "starts": starts}} | more).encode()


BAD_COMMANDS = {
    "broken JSON": (b'{"expected_version": 2,', 400, "bad_json", "line 1"),
    "not UTF-8": (b'{"a": "\xff"}', 400, "bad_json", "UTF-8"),
    "NaN": (b'{"expected_version": NaN}', 400, "bad_json", "NaN"),
    "a repeated key": (b'{"expected_version": 1, "expected_version": 2}', 400, "bad_json", "twice"),
    "half a surrogate pair": (b'{"\\ud800": 1}', 400, "bad_json", "surrogate"),
    "a repeated half pair": (b'{"\\ud800": 1, "\\ud800": 1}', 400, "bad_json", "surrogate"),
    "a huge number": (b'{"expected_version": %b}' % (b"9" * 5000), 400, "bad_json", "digits"),
    "33 levels": (b"[" * 33 + b"]" * 33, 400, "nested_too_deep", "32"),
    "30,000 levels": (b"[" * 30_000, 400, "nested_too_deep", "32"),
    "32 levels": (b"[" * 32 + b"]" * 32, 422, "wrong_shape", "object"),
    "over 64 KB": (b" " * 65_537, 413, "body_too_large", "64 KB"),
    "3 MB": (b" " * 3_000_000, 413, "body_too_large", "64 KB"),
    "nothing": (b"", 422, "wrong_shape", "expected_version"),
    "null": (b"null", 422, "wrong_shape", "object"),
    "no command": (b'{"expected_version": 2}', 422, "wrong_shape", "command"),
    "true for an index": (cut([0, True, 4, 6]), 422, "wrong_shape", "starts[1]"),
    "1.5 for an index": (cut([0, 1.5, 4, 6]), 422, "wrong_shape", "starts[1]"),
    "1e999 for an index": (cut([0, 77, 4, 6]).replace(b"77", b"1e999"), 422, "wrong_shape", "starts[1]"),
    "a vast index": (cut([0, 10**30, 4, 6]), 422, None, ""),
    "true for a version": (cut([0, 2, 4, 6], expected_version=True), 422, "wrong_shape", "whole number"),
    "text for a version": (cut([0, 2, 4, 6], expected_version="2"), 422, "wrong_shape", "whole number"),
    "an unknown field": (cut([0, 2, 4, 6], colour="red"), 422, "wrong_shape", "colour"),
    "an unknown command": (cut([], command={"type": "fly"}), 422, "wrong_shape", "take_portion"),
    "a clock's command": (cut([], command={"type": "time_out"}), 422, "wrong_shape", "time_out"),
    "both kinds of command": (cut([0, 2, 4, 6], commands=[{}]), 422, "wrong_shape", "either"),
    "an illegal move": (cut([0, 0, 4, 6]), 422, None, ""),
    "a stale version": (cut([0, 2, 4, 6], expected_version=1), 409, "stale_version", "version 2"),
}


@pytest.mark.parametrize("key", [{}, {"Idempotency-Key": "k"}], ids=["", "with a key"])
@pytest.mark.parametrize(("body", "status", "code", "cause"), BAD_COMMANDS.values(), ids=BAD_COMMANDS)
def test_a_bad_command_gets_its_cause_and_changes_nothing(ada, bo, body, status, code, cause, key):
    game = together([ada, bo])
    problem = ada.post(f"/v1/games/{game['id']}/commands", body, headers=key, expect=status)

    assert problem["status"] == status
    assert code in (None, problem["code"])
    assert cause in problem["detail"]
    assert ada.game(game) == game
    ada.game(game, "/refusals")


def test_a_move_out_of_turn_or_in_someone_elses_game_is_refused(ada, bo, cy, nobody):
    game = together([ada, bo])
    move = ada.legal(game)["commands"][0]

    assert bo.send(game, move, expect=422)["code"] == "not_your_turn"
    assert cy.send(game, move, expect=403)["code"] == "not_seated"
    assert nobody.send(game, move, expect=401)["code"] == "token_needed"
    assert ada.game(game) == game


@pytest.mark.parametrize("header", ["Basic é", "Basic YTpi", "Bearer", "Bearer a=b", "Digest a=b", "x"])
def test_an_authorization_header_with_no_token_is_refused(nobody, header):
    assert nobody.get("/v1/me/data", headers={"Authorization": header}, expect=401)["code"] == "token_needed"


def test_a_chunked_body_is_read_whole_or_refused_but_never_cut(nobody):
    def post(padding):
        chunks = iter([b'{"name": ', b'"Ada"}', b" " * padding])
        return nobody.request("POST", "/v1/players", chunks, chunked=True).status

    assert (post(60_000), post(70_000)) == (201, 413)


def test_only_a_games_own_components_may_make_a_creation_large(ada, nobody):
    cards = nobody.get("/v1/rulesets/dartmoor")["components"]
    body = {"ruleset": "dartmoor", "seats": ["me", "open"]}
    ada.post("/v1/games", json.dumps(body).encode() + b" " * 70_000, expect=413)
    spacious = json.dumps(body | {"options": {"cards": cards}}).encode() + b" " * 70_000
    game = ada.post("/v1/games", spacious, expect=201)

    assert (game["fixed"], game["rated"]) == (["components"], False)
    assert nobody.game(game, "/ruleset")["components"] == cards


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ruleset": "chess"}, "dartmoor"),
        ({"seats": ["me"]}, "2 to"),
        ({"seats": ["me", "me"]}, "one seat"),
        ({"seats": ["me", "you"]}, "'you'"),
        ({"seats": ["me", "bot:clever"]}, "strong"),
        ({"seats": "me"}, "seats"),
        ({"options": {"seed": 1.5}}, "options.seed"),
        ({"options": {"seed": True}}, "options.seed"),
        ({"options": {"seed": 2**60}}, "2^53"),
        ({"options": {"deal": [[1]]}}, "options.deal"),
        ({"options": {"rated": "yes"}}, "true or false"),
        ({"options": {"board": {}}}, "no option 'board'"),
        ({"options": {"sede": 1}}, "options.sede"),
        ({"options": {"clock": {"turn_seconds": 0}}}, "turn_seconds"),
        ({"options": {"clock": {"turn_seconds": 60, "reminder_seconds": 60}}}, "less than a turn"),
        ({"entropy": "x" * 201}, "200"),
    ],
)
def test_a_bad_creation_gets_its_cause_and_makes_no_game(ada, change, cause):
    body = {"ruleset": "shamazantha", "seats": ["me", "open"]} | change

    assert cause in ada.post("/v1/games", body, expect=422)["detail"]
    assert ada.get("/v1/me/games")["games"] == []


@pytest.mark.parametrize(
    "query", ["?at=0", "?at=3", "?at=-1", "?at=x", "?at=1_0", "?at=", "?seat=9", "?seat=me"]
)
def test_a_bad_query_is_refused(ada, bo, query):
    ada.game(together([ada, bo]), query, expect=422)


@pytest.mark.parametrize("name", ["Zoë", "李雷", "مریم‌بانو", "👩‍🚀", "<b>&amp;", "=1+1", "{p07}:*"])
def test_a_name_in_any_script_stays_as_it_is(nobody, name):
    player = nobody.register(name)

    assert player.create(seats=["me", "open"])["seats"][0]["name"] == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a\nb", "U+000A"),
        ("\x1b[2J", "U+001B"),
        ("a\u202eb", "U+202E"),
        ("x" * 61, "60"),
        (" \u200b", "empty"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(nobody, name, cause):
    assert cause in nobody.post("/v1/players", {"name": name}, expect=422)["detail"]


def test_an_unknown_route_game_or_method_is_a_problem_too(nobody):
    assert nobody.get("/v1/nothing", expect=404)["code"] == "no_such_route"
    assert nobody.get("/v1/games/%7Bp00%7D*%00", expect=404)["code"] == "no_such_game"
    assert "POST" in nobody.request("DELETE", "/v1/players").headers["Allow"]
