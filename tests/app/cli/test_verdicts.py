import json
import re
import shlex
from html import unescape

import msgspec
import pytest
from click.testing import CliRunner

from app.cli import main
from domain.table import messages as m
from rig.servers import ROOT
from tests.helpers.replays.logs import Match, short


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, given=None, status=0):
    done = CliRunner().invoke(main, arguments, given, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.stdout


def test_the_manuals_examples_are_what_the_commands_print(tmp_path):
    examples = re.findall(r"```console\n\$ turnbook (.*)\n([^`]*)```", (ROOT / "docs/replays.md").read_text())
    (selfplay, printed), *others = reversed(examples)
    assert run(*shlex.split(selfplay)) == printed and len(others) > 4
    min(tmp_path.glob("logs/*")).rename("game.jsonl")
    for command, printed in others:
        done = CliRunner().invoke(main, shlex.split(command.partition(" | ")[0]))
        assert done.stdout.startswith(printed)
    stepping = r"```console\n\$ printf '(.*)' \| turnbook (.*)\n([^`]*)```"
    [(typed, command, printed)] = re.findall(stepping, (ROOT / "docs/replays.md").read_text())
    assert run(*command.split(), given=typed.replace("\\n", "\n")) == printed
    assert "sound" in run("verify", "other.jsonl")


def test_explain_replay_and_the_report_say_why_a_tie_was_won():
    match = Match(seed="tie").play()
    first, second = match.table.result.scores
    log = match.rule(m.AdjustScore(0, second - first, "Level.")).export()
    why = json.loads(run("explain", "-", "--json", given=log))["tiebreak"]
    assert "disintegrated" in why
    for command in (["explain", "-"], ["replay", "-"], ["report", "-", "-o", "-"]):
        assert why in unescape(run(*command, given=log))


def test_the_report_and_the_json_say_whom_you_must_trust():
    found = json.loads(run("verify", "-", "--json", "--strict", given=short().export(), status=1))
    assert found["sound"] and not (found["strict"] or found["trust"]["signed"] or found["trust"]["sealed"])
    report = unescape(run("report", "-", "-o", "-", given=short().export()))
    assert all(found["trust"][line] in report for line in ("moves", "deal", "server"))


def test_of_a_file_with_many_games_only_the_logs_own_evidence_counts(tmp_path):
    own, other = short().receipt(3), Match(game="g2").receipt(2)
    (tmp_path / "both").write_bytes(msgspec.json.encode([other, own]))
    (tmp_path / "other").write_bytes(msgspec.json.encode(other))
    assert "1 receipt" in run("verify", "-", "--receipt", "both", given=short().export())
    assert "is for game g2" in run(
        "verify", "-", "--json", "--receipt", "other", given=short().export(), status=2
    )
    assert json.loads(run("verify", "both", "--json"))["consistent"]
    assert "pinned key" in run("verify", "both", "--public-key", "0" * 64, status=1)
    run("verify", status=2)
    run("verify", "both", "--strict", status=2)
