"""The worked examples in the manual's guides, run as a reader would type them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rig.servers import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.fixture
def shell(server, tmp_path):
    """Runs lines in a folder like the one in which `make run` was typed."""
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "bin").symlink_to(Path(sys.executable).parent)
    (tmp_path / "data").symlink_to(server.data)

    def run(script):
        script = script.replace("http://127.0.0.1:8000", server.url)
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_rest_client_plays_a_whole_game_that_verifies(shell):
    [program], [check] = blocks("rest-client.md", "python"), blocks("rest-client.md", "sh")

    printed = shell(f"python3 - <<'END'\n{program}END\n{check}")

    assert "'winners'" in printed
    assert "game.jsonl: sound" in printed
    assert "agrees with 1 receipt" in printed


def test_two_friends_play_by_post_and_a_referee_rewinds_their_game(shell):
    by_post, disputed = blocks("play-by-post.md", "sh")[:4], blocks("disputes.md", "sh")[:2]

    link, *lines = shell("".join(by_post + disputed)).splitlines()
    joined, moved, inbox, vacation, chat, opened = (
        json.loads(line) for line in lines if line.startswith("{")
    )

    assert joined["id"] in link
    assert joined["status"] == "playing"
    assert moved["version"] == 3
    [waiting] = inbox["games"]
    assert waiting["deadline"]
    assert "Ada cuts" in waiting["since"][-1]
    assert [game["days"] for game in vacation["games"]] == [3]
    assert chat["text"] == "Back on Monday."
    assert [event["type"] for event in opened["events"]] == ["dispute_opened"]
    assert "  Ada disputes version 3, in turn 1: My hand slipped." in lines
    assert "The game goes back to step 2." in lines
