"""Moves as text through the API, the Python client, the terminal and the offline commands."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.helpers.client import together
from tests.helpers.games import BUILT_IN
from turnbook.client import Client, Refused


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))


def run(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


def first_move(player, game):
    return player.game(game, "/legal?describe=true")["notation"][0]


def test_a_whole_turn_is_asked_about_previewed_played_once_and_told_to_its_player_alone(ada, bo):
    game = together([ada, bo], "renature")
    path, lay = f"/v1/games/{game['id']}", first_move(ada, game)
    assert ada.post(f"{path}/preview", {"text": lay})["notation"].count("skip") == 1
    text = f"{lay.upper()}\r\n sk; End."
    assert ada.post(f"{path}/why", {"text": text})["sentence"].endswith("Plant nothing. End the turn.")
    assert bo.post(f"{path}/why", {"text": text})["code"] == "not_your_turn"
    bo.post(f"{path}/why", {"text": "resign", "seat": 0}, expect=403)
    body, key = {"expected_version": game["version"], "text": text}, {"Idempotency-Key": "a-turn-in-one-line"}
    for _ in range(2):
        assert ada.post(f"{path}/commands", body, headers=key)["version"] == game["version"] + 3
    assert ada.post(f"{path}/played", body)["played"]
    for again in (body, body | {"text": "what?"}, body | {"expected_version": 99}):
        ada.post(f"{path}/commands", again, expect=409)

    def told(player):
        passages = player.game(game, "/story?notation=true")["passages"]
        return [passage["notation"] for passage in passages if "notation" in passage]

    assert (told(ada), told(bo)) == ([lay, "skip", "end"], [])


def test_unclear_text_gets_candidates_and_an_illegal_move_its_rule(ada, bo):
    game = together([ada, bo])
    path, version = f"/v1/games/{game['id']}", {"expected_version": game["version"]}
    offered = ada.game(game, "/legal?describe=true")["notation"]
    for route, body in (("commands", version), ("preview", {}), ("why", {})):
        for text in ("resign", "cut", "", "\x00\u202e"):
            problem = ada.post(f"{path}/{route}", body | {"text": text}, expect=422)
            assert problem["code"] == "unclear_move" and set() < set(problem["candidates"]) <= set(offered)
        assert ada.post(f"{path}/{route}", body, expect=422)["code"] == "wrong_shape"
    typed = ada.post(f"{path}/commands", version | {"text": "cut at 3"}, expect=422)
    sent = ada.post(f"{path}/commands", version | {"command": {"type": "cut", "starts": [2]}}, expect=422)
    assert (typed["rule"], typed["detail"]) == ("S7", sent["detail"]) and typed["refusal"]
    assert ada.game(game)["version"] == game["version"]


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_the_client_signs_what_it_read_and_the_log_tells_it_back(ada, bo, ruleset, tmp_path):
    clients, chance, typed = [Client(each.url, each.token) for each in (ada, bo)], Random(1), []
    game = clients[0].create(ruleset, signed_moves=True)
    clients[1].join(game["id"], game["invite"])
    game = clients[0].game(game["id"])
    start = game["version"]
    for _ in range(8):
        mover = clients[game["to_act"][0]]
        typed.append(chance.choice(mover.get(f"/v1/games/{game['id']}/legal", describe=True)["notation"]))
        game = mover.send(mover.game(game["id"]), typed[-1].upper())
    clients[0].send(clients[0].game(game["id"]), {"type": "resign"})
    (log := tmp_path / "game.jsonl").write_bytes(clients[0].export(game["id"]))
    story = json.loads(run("log", log, "--notation", "--json").stdout)["story"]
    assert [passage["notation"] for passage in story if "notation" in passage] == typed
    assert f"[{typed[0]}]" in run("log", log, "--notation").stdout
    assert run("why", log, "--at", start, typed[0]).exit_code == 0
    assert "Legal for" in run("debug", log, "--at", start, typed=f"why {typed[0]}\n").stdout


def test_a_server_cannot_pass_a_resignation_off_as_a_move(ada, bo):
    client = Client(ada.url, ada.token)
    game = client.game(together([ada, bo])["id"])
    with pytest.raises(Refused) as refused:
        client.read(game, "resign")
    assert refused.value.code == "unclear_move" and refused.value.problem["candidates"]
    with pytest.raises(Refused, match="no game of Shamazantha"):
        client.read(game | {"legal": [{"type": "resign"}]}, "end")


def test_a_turn_is_typed_in_the_terminal_and_played_once_confirmed(ada, bo):
    game = together([ada, bo], "renature")
    turn = f"{first_move(ada, game)}; skip; end"
    output = run("play", ada.url, "--token", ada.token, typed=f"1\nxyzzy\n{turn}\nn\n{turn}\ny\n").output
    assert (
        '"xyzzy" names no move. Did you mean' in output and output.count("Plant nothing\nEnd the turn") == 2
    )
    assert ada.game(game)["version"] == game["version"] + 3
