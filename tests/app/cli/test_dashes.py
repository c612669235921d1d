"""`-` means a standard stream, and never a file of that name."""

import pytest
from click.testing import CliRunner

from app.cli import main


@pytest.fixture
def turnbook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield lambda words, given=None: CliRunner().invoke(main, words.split(), input=given)
    assert list(tmp_path.iterdir()) == []


def test_a_log_goes_from_pipe_to_pipe(turnbook):
    played = turnbook("selfplay shamazantha --out -")
    assert played.stderr.startswith("Game 1: ")
    assert turnbook("verify -", played.stdout_bytes).exit_code == 0
    for words in ("report - --out -", "verifier -"):
        page = turnbook(words, played.stdout_bytes).stdout.lower().strip()
        assert page.startswith("<!doctype html>") and page.endswith("</html>")


@pytest.mark.parametrize(
    "words",
    [
        "selfplay shamazantha --out - --games 2",
        "selfplay shamazantha --out - --json",
        "arena shamazantha --bots random,random --faults -",
    ],
)
def test_what_one_stream_cannot_hold_is_refused(turnbook, words):
    refused = turnbook(words)
    assert refused.exit_code == 2 and "a folder" in refused.stderr
