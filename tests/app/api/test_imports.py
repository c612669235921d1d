"""Logs that verify, though no server wrote them."""

import gzip
import secrets
from copy import copy

import pytest

from domain import registry
from domain.table.messages import CLOCK, HOST, Actor, CreateGame, CreditDowntime, Resign
from domain.table.setup import Clock, Settings, Setup
from replays.arena.selfplay import selfplay
from replays.log.chain import new_chain
from replays.log.log import Log
from replays.log.record import Seal
from replays.proof.verify import verify
from rig.servers import wait_until
from tests.helpers.replays.logs import STRANGER, Match

SEED = "5eed" * 16
YEAR_10000 = 253_402_300_800_000


def written(*, bot="random", entropy="", seed=None, credits=0, resigned_at=None):
    chain = new_chain(secrets.token_hex(8), registry.find("shamazantha"), SEED, signed=False)
    settings = Settings(clock=Clock(60, 0, "forfeit", 0))
    steps = [(HOST, CreateGame(("me", f"bot:{bot}"), settings, Setup(seed), entropy), 0)]
    steps += [(CLOCK, CreditDowntime(1), 0)] * credits
    steps += [(Actor("player", 0), Resign(), resigned_at)] if resigned_at else []
    records = []
    for step in steps:
        record, chain = chain.play(*step)
        records.append(record)
    return Log(chain.header, records, Seal(SEED)).export()


def test_a_gzipped_self_play_log_loads_and_exports_again(ada):
    log = selfplay(registry.find("shamazantha"), ["random", "random"], ada.id)[0].export()
    assert ada.game(ada.post("/v1/imports", gzip.compress(log), expect=201), "/export") == log


def test_an_unfinished_log_loads_with_nothing_hidden(ada, nobody):
    log = written()
    game = ada.post("/v1/imports", log, expect=201)
    assert (game["status"], nobody.game(game, "/export")) == ("playing", log)
    assert ada.get("/v1/me/inbox")["games"] == []


def test_the_latest_time_that_loads_can_be_shown(ada):
    game = ada.post("/v1/imports", written(resigned_at=YEAR_10000 - 1), expect=201)
    assert b"9999-12-31T23:59:59Z" in ada.game(game, "/summary.csv")


@pytest.mark.parametrize(
    ("oddity", "status", "code"),
    [
        ({"credits": 10_000}, 413, "log_too_large"),
        ({"entropy": "x" * 2**22}, 413, "log_too_large"),
        ({"seed": "x" * 201}, 413, "log_too_large"),
        ({"resigned_at": YEAR_10000}, 422, "log_not_sound"),
        ({"bot": "\x1b[2J"}, 422, "control_character"),
        ({"bot": "x" * 100}, 422, "text_too_long"),
    ],
)
def test_a_sound_log_that_no_server_would_have_written_is_refused(ada, oddity, status, code):
    log = written(**oddity)
    assert verify(log).sound
    assert ada.post("/v1/imports", gzip.compress(log), expect=status)["code"] == code
    assert ada.get("/v1/me/games")["games"] == []


def private_match():
    return Match(game=secrets.token_hex(8), settings=Settings(visibility="private")).play(4)


def test_a_longer_log_replaces_the_stored_one_and_one_that_differs_is_told_where(ada):
    match = private_match()
    shorter, parted = match.export(), copy(match)
    parted.records = list(match.records)
    game = ada.post("/v1/imports", shorter, expect=201)
    longer = match.play(3).export()
    assert "another key" in ada.post("/v1/imports", match.export(STRANGER), expect=409)["detail"]
    for log in (longer, longer, shorter):
        assert ada.post("/v1/imports", log)["version"] == 9
        assert ada.game(game, "/export") == longer
    problem = ada.post("/v1/imports", parted.send(0, Resign()).export(), expect=409)
    assert (problem["code"], problem["version"]) == ("game_exists", 7) and "part at version 7" in problem[
        "detail"
    ]


def test_a_log_that_two_players_import_stays_until_both_have_deleted_it(ada, bo, cy):
    log = private_match().export()
    game = ada.post("/v1/imports", log, expect=201)
    path = f"/v1/games/{game['id']}"
    assert bo.post("/v1/imports", log)["host"]
    cy.call("DELETE", path, expect=404)
    ada.call("DELETE", path, expect=204)
    ada.game(game, expect=404)
    assert (bo.game(game, "/export"), len(bo.get("/v1/me/games")["games"])) == (log, 1)
    bo.call("DELETE", path, expect=204)
    assert bo.get("/v1/me/games")["games"] == []
    cy.post("/v1/imports", log, expect=201)


def test_only_a_fork_that_no_other_person_plays_can_be_deleted(ada, bo):
    game = ada.post("/v1/imports", private_match().export(), expect=201)
    wish = f"/v1/games/{game['id']}/fork"
    alone, shared = (
        ada.post(wish, {"at": 3, "seats": ["me", other]}, expect=201) for other in ("bot:random", "open")
    )
    bo.join(shared)
    ada.call("DELETE", f"/v1/games/{alone['id']}", expect=204)
    ada.game(alone, expect=404)
    assert ada.call("DELETE", f"/v1/games/{shared['id']}", expect=409)["code"] == "others_seated"
    assert ada.call("DELETE", f"/v1/games/{ada.create()['id']}", expect=403)["code"] == "not_yours_to_delete"


def test_an_unfinished_import_is_analysed_and_again_once_it_has_grown(ada):
    match = private_match()
    for status in (201, 200):
        game = ada.post("/v1/imports", match.play(6).export(), expect=status)
        path = f"/v1/games/{game['id']}/analysis"
        analysis = wait_until(
            lambda path=path: (reply := ada.request("GET", path)).status == 200 and reply.json()
        )
        assert analysis["version"] == game["version"]
