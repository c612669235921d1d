import json

import pytest

from replays.proof.verify import verify
from rig.servers import Service, wait_until
from tests.helpers.client import Client, play_out, together
from tests.helpers.operating import turnbook

DISPUTE = {"type": "open_dispute", "version": 3, "reason": "That was not my move."}


def test_the_operator_grants_and_revokes_the_role(server, ada):
    def run(*arguments):
        return turnbook("referee", *arguments, "--data", server.data)

    ada.get("/v1/disputes", expect=403)
    assert run("grant", ada.id).returncode == 0
    assert f"{ada.id}  Ada" in run("list").stdout
    ada.get("/v1/disputes")
    run("revoke", ada.id)
    ada.get("/v1/disputes", expect=403)
    assert "No player has the id 'Ada'" in run("grant", "Ada").stderr


def test_a_dispute_pauses_the_game_until_it_is_dismissed(ada, bo, referee):
    game = together([ada, bo])
    ada.move(game)
    move = bo.legal(game)["commands"][0]
    assert ada.send(game, DISPUTE)["to_act"] == []
    assert bo.send(game, move, expect=422)["code"] == "in_dispute"
    assert bo.get("/v1/me/inbox")["games"] == []
    assert game["id"] in [each["id"] for each in referee.get("/v1/disputes?limit=100")["games"]]

    ruling = {"type": "dismiss_dispute", "reason": "The receipt says it was."}
    ada.send(game, ruling, expect=403)
    referee.send(game, ruling)
    bo.send(game, move)
    assert game["id"] not in [each["id"] for each in referee.get("/v1/disputes?limit=100")["games"]]


def test_each_look_of_a_referee_is_recorded_for_the_players(ada, bo, referee):
    game = together([ada, bo], "dartmoor", visibility="private")
    assert referee.game(game)["view"] == ada.game(game, "?seat=spectator")["view"]
    assert ada.game(game, "/looks") == {"looks": []}

    assert referee.game(game, "?seat=1")["view"] == bo.game(game)["view"]
    assert verify(referee.game(game, "/export")).sound
    assert [(look["name"], look["what"]) for look in bo.game(game, "/looks")["looks"]] == [
        ("Ref", "the board at version 2, as seat 1"),
        ("Ref", "the whole log"),
    ]


def test_a_referee_has_no_powers_in_their_own_game_nor_before_a_deal(ada, bo, referee):
    own = together([referee, ada])
    referee.move(own)
    ada.send(own, DISPUTE)
    referee.game(own, "?seat=all", expect=403)
    referee.send(own, {"type": "void_game", "reason": "I am losing."}, expect=403)

    referee.game(bo.create(seats=["me", "open"]), "/export", expect=403)


def test_a_rewind_reopens_a_finished_game_and_erases_nothing(ada, bo, referee):
    game = play_out(together([ada, bo]), [ada, bo])
    first_log = ada.game(game, "/export").splitlines()
    ada.send(game, DISPUTE)
    rewound = referee.send(game, {"type": "rewind", "to": 2, "reason": "Play it again."})

    assert (rewound["status"], rewound["result"]) == ("playing", None)
    assert ada.game(game)["view"] == ada.game(game, "?at=2")["view"]
    assert [each["id"] for each in ada.get("/v1/me/inbox")["games"]] == [game["id"]]
    ada.game(game, "/analysis", expect=403)
    play_out(game, [ada, bo], seed=1)
    log = ada.game(game, "/export")
    assert verify(log).sound
    assert log.splitlines()[: len(first_log) - 1] == first_log[:-1]


def test_an_adjusted_score_changes_the_result_its_explanation_and_its_analysis(ada, bo, referee):
    game = play_out(together([ada, bo]), [ada, bo])
    loser = game["result"]["scores"].index(min(game["result"]["scores"]))
    ada.send(game, DISPUTE)
    ruled = referee.send(game, {"type": "adjust_score", "seat": loser, "points": 200, "reason": "Agreed."})

    assert ruled["result"]["winners"] == [loser]
    assert ada.game(game, "/score")["seats"][loser]["lines"][-1]["versions"] == [ruled["version"]]
    wait_until(lambda: ada.request("GET", f"/v1/games/{game['id']}/analysis").status == 200)
    assert ada.game(game, "/analysis")["winners"] == [loser]


def test_refused_commands_are_kept_capped_for_their_sender_and_the_referee(ada, bo, referee):
    game = together([ada, bo])
    bo.send(game, {"type": "end_turn"}, expect=422)
    for start in range(11, 66):
        ada.send(game, {"type": "cut", "starts": [0, start]}, 2, expect=422)

    own = ada.game(game, "/refusals")["refusals"]
    assert [refusal["command"]["starts"][1] for refusal in own] == list(range(16, 66))
    assert [refusal["code"] for refusal in bo.game(game, "/refusals")["refusals"]] == ["not_your_turn"]
    assert len(referee.game(game, "/refusals")["refusals"]) == 51
    asked = ada.post(f"/v1/games/{game['id']}/why", {"at": 2, "command": own[0]["command"]})
    assert (asked["legal"], asked["code"], asked["sentence"]) == (False, own[0]["code"], own[0]["detail"])


def test_the_past_is_shown_exactly_as_it_was_seen(ada, bo):
    game, seen = together([ada, bo], "renature"), {}
    for _ in range(8):
        now = ada.game(game)
        seen[now["version"]] = (now["view"], ada.legal(game)["commands"])
        (ada, bo)[now["to_act"][0]].move(game)

    for version, then in seen.items():
        assert (
            ada.game(game, f"?at={version}")["view"],
            ada.game(game, f"/legal?at={version}")["commands"],
        ) == then
    assert ada.game(game, "/changes?at=3")["changes"]
    assert ada.game(game, "/changes?at=3&since=3")["changes"] == []
    told = ada.game(game, "/story?after=2&by=1&event=domino_placed")["passages"]
    assert told
    assert {sentence["text"].split()[0] for passage in told for sentence in passage["sentences"]} == {"Bo"}


def test_reasons_working_and_a_pieces_way_show_only_what_the_asker_saw(ada, bo):
    game = together([ada, bo], "renature")
    assert ada.game(game, "/pieces?at=1")["pieces"] == []
    assert ada.game(game, "/score?at=1&worked=true")["seats"] == []
    held = "-".join(ada.game(game)["view"]["players"][0]["hand"][0])
    [way] = ada.game(game, f"/pieces?name={held}")["pieces"]
    assert [stop["place"] for stop in way["stops"]] == ["It is in Ada's hand."]
    assert way["id"] not in [each["id"] for each in bo.game(game, "/pieces")["pieces"]]
    for name in ("nothing", "%00", "%F0%9F%98%80"):
        assert bo.get(f"/v1/games/{game['id']}/pieces?name={name}", expect=422)["code"] == "no_such_piece"
    ada.move(game)
    assert bo.game(game, "/story?reasons=true")["passages"][-1]["reasons"]
    assert "terms" not in bo.game(game, "/score")["seats"][0]["lines"][0]
    assert bo.game(game, "/score?worked=true")["seats"][0]["lines"][0]["terms"][0]["points"] == 4


@pytest.mark.parametrize("ruleset", ["dartmoor", "renature", "shamazantha"])
def test_a_fork_plays_on_from_any_version_unrated_and_verifies_alone(ada, bo, cy, ruleset):
    parent = play_out(together([ada, bo], ruleset), [ada, bo], until=lambda game: game["version"] > 12)
    body = {"at": 9, "seats": ["me", "open"]}
    assert ada.post(f"/v1/games/{parent['id']}/fork", body, expect=403)["code"] == "game_not_over"
    ada.send(parent, {"type": "resign"})

    fork = cy.post(f"/v1/games/{parent['id']}/fork", body, expect=201)
    assert bo.join(fork)["view"] == bo.game(parent, "?at=9")["view"]
    assert (fork["parent"]["game"], fork["parent"]["version"], fork["rated"]) == (parent["id"], 9, False)
    play_out(fork, [cy, bo], until=lambda game: game["version"] > 5)
    cy.send(fork, {"type": "resign"})
    second = cy.post(f"/v1/games/{fork['id']}/fork", {"at": 4, "seats": ["me", "open"]}, expect=201)
    assert bo.join(second)["view"] == bo.game(fork, "?at=4")["view"]
    cy.send(second, {"type": "resign"})
    assert verify(cy.game(second, "/export")).sound


def rewritten(log, line, change):
    records = [json.loads(each) for each in log.splitlines()]
    records[line] |= change
    return "\n".join(map(json.dumps, records)).encode()


def test_an_import_must_verify_and_then_exports_byte_for_byte(ada, bo):
    game = play_out(together([ada, bo]), [ada, bo])
    log = ada.game(game, "/export")
    with Service("--api-processes", "1") as other:
        dee = Client(other.url).register("Dee")
        problem = dee.post("/v1/imports", rewritten(log, 4, {"time": 1}), expect=422)
        assert problem["verification"]["first_bad_version"] == 5
        assert dee.post("/v1/imports", log[:-30], expect=400)["code"] == "log_unreadable"
        dee.game(game, expect=404)

        imported = dee.post("/v1/imports", log.replace(b"\n", b"\r\n"), expect=201)
        assert (imported["seat"], imported["rated"], imported["result"]) == (None, False, game["result"])
        assert [(seat["name"], seat["player"]) for seat in imported["seats"]] == [("Ada", None), ("Bo", None)]
        assert dee.game(game, "/export") == log
        dee.post("/v1/imports", log, expect=200)
        dee.send(game, DISPUTE, expect=403)

        ada.send(game, DISPUTE)
        longer = ada.game(game, "/export")
        assert dee.post("/v1/imports", longer)["version"] == game["version"] + 1
        assert dee.game(game, "/export") == longer
