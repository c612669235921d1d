"""Logs that a release wrote. Never record one again: if it fails, the change needs a new rules version."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from domain.messages import EVERYTHING
from replays.log.reader import read_log
from replays.telling.explain import explain
from tests.helpers.games import built_in
from tests.helpers.replays import check_log
from tests.helpers.replays.logs import parsed

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "tests/fixtures/logs"
LOGS = sorted(FOLDER.glob("*.jsonl"))


def test_there_is_a_log_for_each_game_and_player_count():
    tables = [read_log(file.read_bytes()).table() for file in LOGS]
    assert {(table.rules.name, table.rules.rules_version, len(table.chairs)) for table in tables} >= {
        (rules.name, rules.rules_version, players)
        for rules in built_in()
        for players in range(rules.min_players, rules.max_players + 1)
    }


@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_they_verify_whatever_order_python_gives_a_set(hash_seed):
    command = [sys.executable, "-m", "app.cli", "verify", FOLDER]
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.stdout == f"{len(LOGS)} logs: {len(LOGS)} sound, 0 not sound, 0 unreadable.\n"


@pytest.mark.parametrize("file", LOGS, ids=lambda file: file.stem)
def test_each_exports_again_byte_for_byte_and_explains_its_result(file):
    export = file.read_bytes()
    log = read_log(export)
    assert log.export() == export
    assert explain(log.table(), EVERYTHING).totals == log.table().result.scores
    check_log.check_chain(parsed(export))
    check_log.check_deal(parsed(export))
