"""`-` means a standard stream, and never a file of that name. Sentences stay out of data."""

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


@pytest.mark.parametrize("words", ["recovery-code", "add-device Phone"])
def test_a_secret_that_is_asked_for_is_alone_on_standard_output(ada, tmp_path, words):
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    arguments = ["account", *words.split(), "--server", ada.url]
    told = CliRunner(env=home | {"TURNBOOK_TOKEN": ada.token}).invoke(main, arguments)
    assert told.exit_code == 0 and len(told.stdout.split()) == 1 and told.stderr
