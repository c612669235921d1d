"""The operator is in charge: who registers, how much each may have, and what becomes of abusers."""

import secrets

import pytest

from app.platform.settings import BadSetting, from_environment
from replays.proof.verify import verify
from rig.servers import wait_until
from tests.helpers.client import Client, play_out, together
from tests.helpers.moderating import act


def register(club, expect=201, headers=None, **wish):
    return Client(club.url).post("/v1/players", {"name": "Dee", **wish}, headers=headers, expect=expect)


def test_a_closed_server_takes_only_those_with_a_live_code(club, command_line):
    code, brief, withdrawn = (
        command_line(club, "invite", "create", *options).split()[-1]
        for options in (("--uses", 2, "--note", "The twins"), ("--days", 1), ())
    )
    command_line(club, "invite", "revoke", withdrawn)
    club.skip(86_400)
    assert register(club, 403)["code"] == "invite_needed"
    for dead, why in ((brief, "expired"), (withdrawn, "withdrawn"), ("\0é", "unknown")):
        assert why in register(club, 403, invite=dead)["detail"]

    once = {"Idempotency-Key": secrets.token_hex(16)}
    assert register(club, invite=code, headers=once) == register(club, invite=code, headers=once)
    register(club, invite=code.upper().replace("-", " "))
    assert "used up" in register(club, 403, invite=code)["detail"]
    assert f"{code}  used 2 of 2" in command_line(club, "invite", "list")


def test_an_operator_made_on_the_command_line_hands_out_codes_through_the_api(club, command_line):
    olive = Client(club.url, command_line(club, "player", "add", "Olive").split()[-1])
    assert olive.post("/v1/invites", expect=403)["code"] == "not_an_operator"
    command_line(club, "player", "operator", olive.get("/v1/me")["id"])

    invite = olive.post("/v1/invites", {"note": "For Dee"}, expect=201)
    dee = register(club, invite=invite["code"])
    assert olive.get("/v1/invites")["invites"][0] == invite | {"used_by": [dee["id"]]}
    olive.call("DELETE", f"/v1/invites/{invite['code']}", expect=204)
    Client(club.url, **dee).get("/v1/me")


def over_quota(reply, things):
    return (
        reply.status == 409 and reply.json()["code"] == "quota_reached" and things in reply.json()["detail"]
    )


def test_a_quota_on_tables_and_games_binds_one_player_and_frees_itself(club):
    ada, bo = club.member("Ada"), club.member("Bo")
    wish, once = {"ruleset": "shamazantha", "seats": ["me", "open"]}, {"Idempotency-Key": "first"}
    first, second = ada.post("/v1/games", wish, headers=once, expect=201), ada.create(seats=["me", "open"])
    assert over_quota(ada.request("POST", "/v1/games", wish), "2 tables")
    assert ada.post("/v1/games", wish, headers=once, expect=201)["id"] == first["id"]

    bo.join(first)
    ada.post(f"/v1/games/{second['id']}/cancel")
    for _ in range(3):
        ada.create()
    table = bo.create(seats=["me", f"player:{ada.id}"])
    assert over_quota(ada.request("POST", f"/v1/games/{table['id']}/join"), "4 unfinished games")
    ada.send(first, {"type": "resign"})
    ada.post(f"/v1/games/{table['id']}/join")


def test_imports_and_forks_count_until_they_are_deleted(club, ada, bo):
    player = club.member()
    one, other = (ada.game(ada.send(together([ada, bo]), {"type": "resign"}), "/export") for _ in range(2))
    kept = player.post("/v1/imports", one, expect=201)
    player.post("/v1/imports", one, expect=200)
    assert over_quota(player.request("POST", "/v1/imports", other), "1 imported")

    fork, wish = f"/v1/games/{kept['id']}/fork", {"at": 2, "seats": ["me", "open"]}
    forked = player.post(fork, wish, expect=201)
    assert over_quota(player.request("POST", fork, wish), "1 forks")
    player.call("DELETE", f"/v1/games/{forked['id']}", expect=204)
    player.post(fork, wish, expect=201)
    player.call("DELETE", f"/v1/games/{kept['id']}", expect=204)
    player.post("/v1/imports", other, expect=201)


@pytest.mark.parametrize(
    "setting",
    [{"QUOTAS": "tabels=3"}, {"QUOTAS": "games=-1"}, {"REGISTRATION": "shut"}, {"CORS_ORIGINS": "a.org"}],
)
def test_a_wrong_setting_is_named(setting):
    [(name, value)] = setting.items()
    with pytest.raises(BadSetting, match=f"TURNBOOK_{name}"):
        from_environment({f"TURNBOOK_{name}": value})


def test_a_suspended_player_can_look_but_not_act_and_their_tables_go(nobody, operator, bo):
    pest = nobody.register(f"Pest{secrets.token_hex(4)}")
    running, spam = together([pest, bo]), pest.create(seats=["me", "open"], visibility="public")
    move = pest.legal(running)["commands"][0]
    act(operator, "suspend", player=pest.id)

    refusal = pest.send(running, move, expect=403)
    assert refusal["code"] == "suspended" and "Because of suspend." in refusal["detail"]
    pest.post(f"/v1/games/{running['id']}/chat", {"text": "Hey"}, expect=403)
    pest.call("PATCH", "/v1/me", {"name": "Saint"}, expect=403)
    assert pest.get("/v1/me")["suspended_for"] == "Because of suspend."
    assert "suspended_for" not in bo.get(f"/v1/players/{pest.id}")
    assert (bo.game(spam)["ending"], bo.game(running)["status"]) == ("cancelled", "playing")
    assert bo.get(f"/v1/players?name={pest.name}") == {"players": []}
    bo.post("/v1/games", {"ruleset": "shamazantha", "seats": ["me", f"player:{pest.id}"]}, expect=403)

    wait_until(lambda: bo.game(running)["to_act"] == [1], "the stand-in's move")
    act(operator, "reinstate", player=pest.id)
    assert bo.game(running)["seats"][0]["bot"] is None
    pest.send(pest.game(running), {"type": "pause"})


def test_a_suspended_referee_sees_no_hidden_cards(operator, referee, ada, bo):
    game = together([ada, bo])
    act(operator, "suspend", player=referee.id)

    referee.game(game, "?seat=all", expect=403)
    referee.call("DELETE", "/v1/me", expect=204)


def test_a_reported_message_is_hidden_and_shown_again(operator, ada, bo, cy):
    game = together([ada, bo])
    bo.post(f"/v1/games/{game['id']}/chat", {"text": "Something vile"}, expect=201)
    complaint = {"player": bo.id, "reason": "Abuse.", "game": game["id"], "message": 1}
    assert cy.post("/v1/reports", complaint, expect=403)["code"] == "not_seated"
    assert bo.post("/v1/reports", complaint | {"player": ada.id}, expect=422)["code"] == "not_their_message"
    for _ in range(2):
        ada.post("/v1/reports", complaint, expect=201)

    [report] = operator.get(f"/v1/moderation?player={bo.id}")["reports"]
    assert (report["by_name"], report["text"]) == ("Ada", "Something vile")
    once = {"Idempotency-Key": "hide"}
    assert (
        len({act(operator, "hide_message", report=report["id"], headers=once)["id"] for _ in range(2)}) == 1
    )
    assert ada.game(game, "/chat") == {"messages": [], "latest": 1}

    act(operator, "show_message", game=game["id"], message=1)
    assert len(ada.game(game, "/chat")["messages"]) == 1
    record = operator.get(f"/v1/moderation?player={bo.id}")
    assert record["reports"] == []
    assert [(each["action"], each["by_name"], each["reason"]) for each in record["acts"]] == [
        ("show_message", "Olive", "Because of show_message."),
        ("hide_message", "Olive", "Because of hide_message."),
    ]


def test_a_cheats_games_leave_the_ratings_and_come_back(operator, ada, bo):
    def rated():
        return any(each["rating"] for each in bo.get(f"/v1/players/{bo.id}/statistics")["rulesets"])

    play_out(together([ada, bo]), [ada, bo])
    wait_until(rated, "a rating")
    act(operator, "unrate", player=ada.id)
    wait_until(lambda: not rated(), "the rating to go")
    assert operator.get(f"/v1/moderation?player={ada.id}")["standing"] == {"suspended": None, "unrated": True}
    ada.call("DELETE", "/v1/me", expect=204)  # As a throwaway would.
    act(operator, "rate", player=ada.id)
    wait_until(rated, "the rating to come back")


def test_a_deleted_player_is_forgotten_but_the_reason_is_kept(operator, ada, bo):
    game = together([ada, bo])
    act(operator, "rename", player=ada.id, name="Player 17")
    assert bo.game(game)["seats"][0]["name"] == "Player 17"
    deletion = act(operator, "delete", player=ada.id)

    ada.get("/v1/me", expect=401)
    assert verify(bo.game(game, "/export")).sound
    assert deletion in operator.get("/v1/moderation")["acts"]
    assert (deletion["player"], deletion["name"]) == (ada.id, None)


@pytest.mark.parametrize(
    ("action", "target", "status", "named"),
    [
        ("suspend", {}, 422, "player"),
        ("suspend", {"player": "0" * 16}, 404, "no player"),
        ("suspend", {"player": "ada", "reason": " "}, 422, "reason"),
        ("rename", {"player": "ada"}, 422, "name"),
        ("hide_message", {"player": "ada"}, 422, "game"),
        ("dismiss_report", {"report": "none"}, 404, "report"),
        ("make_operator", {"player": "ada"}, 422, "action"),
        ("delete", {"player": "operator"}, 403, "command line"),
    ],
)
def test_an_order_that_cannot_be_carried_out_says_why_and_is_not_recorded(
    operator, ada, action, target, status, named
):
    ids = {"ada": ada.id, "operator": operator.id}
    target = {field: ids.get(value, value) for field, value in target.items()}

    assert named in act(operator, action, status, **target)["detail"]
    assert not [each for each in operator.get("/v1/moderation")["acts"] if each["by"] == operator.id]


def test_the_command_line_does_all_that_the_page_does(server, nobody, bo, command_line):
    pest = nobody.register(f"Pest{secrets.token_hex(4)}")
    game = together([pest, bo])
    pest.post(f"/v1/games/{game['id']}/chat", {"text": "Rude\nwords"}, expect=201)
    report = bo.post("/v1/reports", {"player": pest.id, "reason": "Rude."}, expect=201)

    def run(*words):
        return command_line(server, *words, "--reason", "House rules.")

    assert f"reports {pest.name} ({pest.id}): Rude." in command_line(server, "moderation", "reports")
    run("moderation", "hide", game["id"], 1)
    assert r"[hidden]: Rude\nwords" in command_line(server, "moderation", "chat", game["id"])
    run("moderation", "dismiss", report["id"])
    run("player", "suspend", pest.id)
    assert command_line(server, "player", "list", pest.name[2:]) == f"{pest.id}  {pest.name}  (suspended)\n"
    for action in (["reinstate"], ["unrate"], ["rate"], ["rename", "Tame"], ["delete"]):
        run("player", action[0], pest.id, *action[1:])

    pest.get("/v1/me", expect=401)
    assert command_line(server, "moderation", "record", pest.id).count("Reason: House rules.") == 8
    assert "--reason" in command_line(server, "player", "suspend", bo.id, fails=True)


def test_a_players_data_does_not_tell_them_of_reports(operator, ada, bo):
    game = together([ada, bo])
    for action in ("dismiss_report", "suspend"):
        report = ada.post("/v1/reports", {"player": bo.id, "reason": "Slow.", "game": game["id"]}, expect=201)
        act(operator, action, report=report["id"])

    assert [(each["action"], each["game"]) for each in bo.get("/v1/me/data")["moderation"]] == [
        ("suspend", None)
    ]


def test_a_deleted_players_imports_and_forks_go_with_them(club, ada, bo):
    player = club.member()
    kept = player.post(
        "/v1/imports", ada.game(ada.send(together([ada, bo]), {"type": "resign"}), "/export"), expect=201
    )
    fork = player.post(f"/v1/games/{kept['id']}/fork", {"at": 2, "seats": ["me", "bot:random"]}, expect=201)
    player.call("DELETE", "/v1/me", expect=204)

    for game in (kept, fork):
        Client(club.url).game(game, expect=404)
