import csv
import io

import pytest


def wish(players, **more):
    ids = [getattr(player, "id", player) for player in players]
    return {"title": "Cup", "ruleset": "shamazantha", "players": ids, "table_size": 2, "rounds": 2, **more}


def organise(organiser, players, headers=None, **more):
    league = organiser.post("/v1/leagues", wish(players, **more), headers=headers, expect=201)
    return league, f"/v1/leagues/{league['id']}"


def first_game(league):
    return {"id": league["rounds"][0]["tables"][0]["game"]}


def test_a_retry_makes_one_league(ada, bo):
    once = {"Idempotency-Key": "cup"}
    assert organise(ada, [ada, bo], once) == organise(ada, [ada, bo], once)
    assert [each["title"] for each in bo.get("/v1/me/leagues")["leagues"]] == ["Cup"]
    assert len(bo.get("/v1/me/games")["games"]) == 1
    assert (
        ada.post("/v1/leagues", wish([ada, bo], rounds=3), headers=once, expect=422)["code"]
        == "idempotency_key_reused"
    )


def test_a_strangers_league_seats_a_player_only_once_they_have_taken_a_seat_in_it(ada, bo, cy, referee):
    trusted = ada.game(first_game(organise(referee, [ada, bo])[0]))
    assert (trusted["status"], trusted["rated"], trusted["title"]) == ("playing", True, "Cup, round 1")

    league, path = organise(cy, [ada, bo])
    assert [seat["kind"] for seat in ada.game(first_game(league))["seats"]] == ["open", "open"]
    assert "challenge" in [game["waiting_for"] for game in bo.get("/v1/me/inbox")["games"]]
    ada.post(f"/v1/games/{first_game(league)['id']}/join")
    [table] = cy.post(f"{path}/rounds", {"number": 2})["rounds"][1]["tables"]
    assert {seat["player"] for seat in ada.game({"id": table["game"]})["seats"]} == {ada.id, None}


def test_players_withdraw_themselves_and_the_organiser_does_the_rest(nobody, ada, bo, cy, referee):
    di = nobody.register("Di")
    _, path = organise(referee, [ada, bo, cy], rounds=3)
    for route, body in (
        ("withdraw", {"player": cy.id}),
        ("withdraw", {"substitute": di.id}),
        ("rounds", {"number": 2}),
    ):
        assert bo.post(f"{path}/{route}", body, expect=403)["code"] == "not_the_organiser"
    assert di.post(f"{path}/withdraw", {}, expect=404)["code"] == "not_in_league"
    assert referee.post(f"{path}/rounds", {"number": 3}, expect=409)["code"] == "no_such_round"
    assert [referee.post(f"{path}/rounds", {"number": 2})["round"] for _ in range(2)] == [2, 2]
    assert [bo.post(f"{path}/withdraw", {})["player_count"] for _ in range(2)] == [2, 2]
    league = referee.post(f"{path}/withdraw", {"player": bo.id, "substitute": di.id})
    last = league["rounds"][2]
    assert sorted([*last["byes"], *last["tables"][0]["players"]]) == [0, 2, 3]


def test_an_organiser_cannot_begin_a_whole_season_at_once(ada, bo):
    _, path = organise(ada, [ada, bo], rounds=9)
    assert [ada.request("POST", f"{path}/rounds", {"number": n}).status for n in (2, 3, 4)] == [200, 200, 409]


def test_a_private_league_is_for_its_own_people(nobody, ada, bo, cy):
    _, path = organise(ada, [bo, nobody.register("Di")], options={"visibility": "private"})
    for tail in ("", "/standings.csv", "/archive"):
        assert [each.request("GET", path + tail).status for each in (ada, bo, cy, nobody)] == [
            200,
            200,
            404,
            404,
        ]


def test_names_stay_text_and_apart_in_the_csv(nobody, ada):
    _, path = organise(ada, [nobody.register("=1+1"), nobody.register("=1+1")])
    rows = csv.DictReader(io.StringIO(nobody.get(f"{path}/standings.csv").decode("utf-8-sig")))
    assert [(row["rank"], row["name"], row["points"]) for row in rows] == [
        ("1", "'=1+1 (1)", "0.0"),
        ("1", "'=1+1 (2)", "0.0"),
    ]


@pytest.mark.parametrize(
    ("change", "status", "code"),
    [
        ({"table_size": 3}, 422, "player_count"),
        ({"table_size": 9}, 422, "player_count"),
        ({"rounds": 0}, 422, "wrong_shape"),
        ({"title": " "}, 422, "text_empty"),
        ({"ruleset": "chess"}, 422, "unknown_ruleset"),
        ({"players": ["a", "a"]}, 422, "one_seat_each"),
        ({"players": ["a", "b"]}, 404, "no_such_player"),
        ({"players": ["", "b"]}, 404, "no_such_player"),
        ({"players": list(map(str, range(100))), "rounds": 50}, 422, "league_too_large"),
        ({"options": {"random_seating": True}}, 422, "wrong_shape"),
        ({"options": {"seed": 1}}, 422, "wrong_shape"),
    ],
)
def test_terms_that_cannot_work_are_refused_and_leave_nothing(ada, bo, change, status, code):
    assert ada.post("/v1/leagues", wish([ada, bo]) | change, expect=status)["code"] == code
    assert ada.get("/v1/me/leagues") == {"leagues": [], "next": None}
