"""Logs that verify, though no server wrote them."""

import gzip
import secrets

import pytest

from domain import registry
from domain.table.messages import CLOCK, HOST, Actor, CreateGame, CreditDowntime, Resign
from domain.table.setup import Clock, Settings, Setup
from replays.chain import new_chain
from replays.log import Log
from replays.record import Seal
from replays.selfplay import selfplay
from replays.verify import verify

SEED = "5eed" * 16
YEAR_10000 = 253_402_300_800_000


def written(*, bot="random", entropy="", credits=0, resigned_at=None):
    chain = new_chain(secrets.token_hex(8), registry.find("shamazantha"), SEED, signed=False)
    settings = Settings(clock=Clock(60, 0, "forfeit", 0))
    steps = [(HOST, CreateGame(("me", f"bot:{bot}"), settings, Setup(), entropy), 0)]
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
