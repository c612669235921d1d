"""`turnbook challenge` and its kin, and `turnbook league`, against a real server."""

import json
import secrets

import pytest
from click.testing import CliRunner

from app.cli import main


@pytest.fixture
def turnbook(server, tmp_path):
    def run(player, *arguments, status=0):
        folders = {name: str(tmp_path) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        variables = {**folders, "TURNBOOK_URL": server.url, "TURNBOOK_TOKEN": player and player.token}
        ran = CliRunner().invoke(main, list(map(str, arguments)), env=variables, catch_exceptions=False)
        assert ran.exit_code == status, ran.output
        return ran.output.strip()

    return run


@pytest.fixture
def people(nobody):
    """With names that no other test's players have."""
    return [nobody.register(f"{name} {secrets.token_hex(4)}") for name in ("Ada", "Bo", "Cy", "Di")]


def test_a_challenge_is_accepted_sealed_taken_on_vacation_and_called_off(turnbook, people):
    ada, bo, *_ = people
    terms = ("--title", "Friendly", "--turn", "2d", "--vacation-days", 5, "--signed-moves", "--sealed-deal")
    link = turnbook(ada, "challenge", "shamazantha", bo.name.upper(), *terms)
    game = {"id": link.rpartition("/")[2]}
    assert turnbook(bo, "accept").split("  ") == [game["id"], "shamazantha", "Friendly", ada.name]
    assert turnbook(bo, "accept", link).endswith("waits for the others.")
    assert turnbook(ada, "accept", game["id"]).endswith("has started.")
    assert turnbook(bo, "vacation", 9) == f"{game['id']}  5 days"
    assert "0 vacation days left" in turnbook(bo, "vacation", 1, status=1)
    assert bo.get("/v1/me/vacation")["away_until"]
    turnbook(bo, "vacation", 0)
    assert bo.get("/v1/me/vacation")["away_until"] is None
    assert turnbook(bo, "call-off", link) == "The others are asked to agree."
    assert turnbook(ada, "call-off", link) == "The game is called off."
    assert ada.game(game)["ending"] == "cancelled"


def test_a_rematch_is_asked_for_with_other_settings(turnbook, people):
    ada, bo, *_ = people
    link = turnbook(ada, "challenge", "shamazantha", bo.id, "--signed-moves", "--unsealed-deal")
    turnbook(bo, "accept", link)
    for player in (ada, bo):
        turnbook(player, "call-off", link)
    again = {"id": turnbook(ada, "rematch", link, "--turn", "1d").rpartition("/")[2]}
    turnbook(bo, "accept", again["id"])
    shown = ada.game(again)
    assert (shown["status"], shown["settings"]["signed_moves"], bool(shown["deadline"])) == (
        "playing",
        True,
        True,
    )


def test_a_challenge_is_declined(turnbook, people):
    ada, bo, *_ = people
    turnbook(bo, "decline", turnbook(ada, "challenge", "shamazantha", bo.id, "bot:random"))
    assert [game["ending"] for game in ada.get("/v1/me/games")["games"]] == ["cancelled"]


def test_a_mistake_is_named(turnbook, nobody, people):
    ada, bo, *_ = people
    twin = nobody.register(bo.name)
    assert twin.id in turnbook(ada, "challenge", "renature", bo.name, status=1)
    assert "Nobody is called" in turnbook(ada, "challenge", "renature", f"{bo.name}x", status=1)
    assert "add --turn" in turnbook(ada, "challenge", "renature", bo.id, "--vacation-days", 1, status=2)
    assert "12h or 2d" in turnbook(ada, "challenge", "renature", bo.id, "--turn", "2", status=2)
    assert "neither the link nor the id" in turnbook(ada, "decline", "../me", status=2)
    assert "Nobody is signed in" in turnbook(None, "league", "list", status=1)


def test_a_league_is_run_from_a_terminal_and_checked_offline(turnbook, people, tmp_path):
    ada, bo, cy, di = people
    link = turnbook(ada, "league", "create", "Cup", "shamazantha", bo.name, cy.name, "--rounds", 2)
    assert turnbook(bo, "league", "list").endswith("round 1 of 2  Cup")
    for player in (bo, cy):
        turnbook(player, "accept", turnbook(player, "accept").split()[0])
    turnbook(ada, "league", "withdraw", link, cy.name, "--substitute", di.name)
    assert turnbook(ada, "league", "next-round", link) == "Round 2 has begun."
    turnbook(di, "accept", turnbook(di, "accept").split()[0])
    for player in (cy, di):
        player.send(player.get("/v1/me/games")["games"][0], {"type": "resign"})
    shown = turnbook(None, "league", "show", link, "--rounds").splitlines()
    assert shown[0] == "Cup: finished" and shown[2].split()[:3] == ["1", "2.000", "2"]
    assert shown[4].endswith(f"{cy.name} (withdrew)") and f"{bo.name} +1" in shown[-1]
    assert bo.name in turnbook(None, "league", "show", link, "--csv").splitlines()[1]

    file = tmp_path / "cup.zip"
    turnbook(None, "league", "archive", link, file)
    checked = turnbook(None, "verify", file).splitlines()
    assert 'sound (the league "Cup", round 2 of 2, 2 logs)' in checked[0] and checked[2:6] == shown[1:5]
    assert "NOT STRICT" in turnbook(None, "verify", file, "--strict", status=1)
    assert not json.loads(turnbook(None, "verify", file, "--json", "--public-key", "0" * 64, status=1))[
        "sound"
    ]
