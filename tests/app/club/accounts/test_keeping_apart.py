"""What a block clears away, and that muting, reporting and the operator's acts work in any order."""

import secrets
from itertools import permutations

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.helpers.by_post import HOUR, Hook
from tests.helpers.client import together
from tests.helpers.moderating import act


def ids(player, path):
    return {game["id"] for game in player.get(path)["games"]}


@pytest.mark.parametrize("level", ["mute", "block"])
def test_a_block_clears_the_two_players_offers_to_each_other_and_no_others(ada, bo, cy, level):
    earlier = ada.send(together([ada, bo]), {"type": "resign"})
    theirs = [
        bo.create(seats=["me", f"player:{ada.id}"]),
        bo.post(f"/v1/games/{earlier['id']}/rematch", expect=201),
    ]
    mine = ada.create(seats=["me", f"player:{bo.id}"])
    third = cy.create(seats=["me", f"player:{ada.id}", f"player:{bo.id}"])
    tables = {
        each.name: each.create(seats=["me", "open"], visibility="public")["id"] for each in (ada, bo, cy)
    }
    for _ in range(2):
        ada.call("PUT", f"/v1/me/blocks/{bo.id}", {"level": level})

    def lobby(player):
        return [name for name, table in tables.items() if table in ids(player, "/v1/lobby")]

    if level == "block":
        assert ids(ada, "/v1/me/inbox") == ids(bo, "/v1/me/inbox") == {third["id"]}
        assert ids(ada, "/v1/me/games?status=waiting") == {third["id"], tables["Ada"]}
        assert (lobby(ada), lobby(bo)) == (["Ada", "Cy"], ["Bo", "Cy"])
    else:
        assert {bo.game(game)["status"] for game in (*theirs, mine)} == {"waiting"}
        assert lobby(ada) == list(tables)
    assert lobby(cy) == list(tables)


def test_a_blocked_players_challenge_leaves_the_digest(club):
    ada, bo, cy = map(club.member, ("Ada", "Bo", "Cy"))
    with Hook(ada, digest=True, digest_hour=(club.now() // 1000 // HOUR + 2) % 24) as hook:
        _, kept = (host.create(seats=["me", f"player:{ada.id}"]) for host in (bo, cy))
        club.settle()
        ada.call("PUT", f"/v1/me/blocks/{bo.id}", {"level": "block"})
        club.settle()
        club.skip(2 * HOUR)
        [digest] = club.until(hook.notices)
    assert [each["game"] for each in digest["data"]["notices"]] == [kept["id"]]


def abuse(pest, victim):
    game = together([victim, pest])
    pest.post(f"/v1/games/{game['id']}/chat", {"text": "Vile"}, expect=201)
    victim.post(f"/v1/games/{game['id']}/chat", {"text": "Stop"}, expect=201)
    return game


@pytest.mark.parametrize("order", list(permutations(["suspend", "hide_message", "dismiss_report"])))
def test_a_muted_message_is_reported_and_the_report_serves_every_act(operator, ada, bo, order):
    game = abuse(bo, ada)
    ada.call("PUT", f"/v1/me/blocks/{bo.id}", {"level": "mute"})
    assert ada.game(game, "/chat")["muted"] == [{"player": bo.id, "name": "Bo"}]
    [said] = ada.game(game, f"/chat?player={bo.id}")["messages"]
    complaint = {"player": bo.id, "reason": "Abuse.", "game": game["id"], "message": said["number"]}
    report = ada.post("/v1/reports", complaint, expect=201)

    for action in order:
        act(operator, action, report=report["id"])
    record = operator.get(f"/v1/moderation?player={bo.id}")
    assert record["reports"] == [] and record["standing"]["suspended"]
    assert [(each["text"], each["hidden"]) for each in record["acts"]] == [("Vile", True)] * 3
    assert ada.game(game, f"/chat?player={bo.id}")["messages"] == []
    assert act(operator, "suspend", report="none", expect=404)["code"] == "no_such_report"


def test_a_suspended_player_is_found_reported_and_dealt_with_on_the_command_line(
    server, nobody, operator, ada, command_line
):
    pest = nobody.register(f"Pest{secrets.token_hex(4)}")
    game = abuse(pest, ada)
    act(operator, "suspend", player=pest.id)
    assert operator.get(f"/v1/players?name={pest.name}")["players"][0]["suspended"]

    def as_ada(*words):
        result = CliRunner().invoke(main, ["account", *words, "--server", server.url, "--token", ada.token])
        assert result.exit_code == 0, result.output
        return result.output

    assert "suspended" in as_ada("find", pest.name)
    as_ada("block", pest.name)
    as_ada("report", pest.name, "--reason", "Abuse", "--game", game["id"], "--message", "1")
    [report] = operator.get(f"/v1/moderation?player={pest.id}")["reports"]
    why = ("--reason", "Rule 1", "--report", report["id"])
    command_line(server, "player", "suspend", pest.id, *why)
    assert report["id"] not in command_line(server, "moderation", "reports")
    command_line(server, "moderation", "hide", game["id"], 1, *why)
    assert "[hidden]: Vile" in command_line(server, "moderation", "chat", game["id"])
