import json
import re
import subprocess
import sys
from pathlib import Path

from rig.servers import ROOT
from tests.helpers.operating import turnbook

README = (ROOT / "README.md").read_text()


def test_the_readmes_own_lines_make_a_move_and_prove_the_log(server, tmp_path):
    _, first_move, proof = re.findall(r"```sh\n(.*?)```", README, re.DOTALL)[:3]
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "bin").symlink_to(Path(sys.executable).parent)
    script = (first_move + proof).replace("http://127.0.0.1:8000", server.url)
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], cwd=tmp_path, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stdout + done.stderr
    moved, answered, legal = map(json.loads, done.stdout.splitlines()[:3])
    assert [event["type"] for event in moved["events"]] == ["disc_cut"]
    assert answered["records"][0]["actor"] == {"role": "bot", "seat": 1, "bot": "greedy"}
    assert legal["commands"]
    assert "game.jsonl: sound" in done.stdout
    assert "Ada resigns." in done.stdout


def test_the_demo_tells_a_whole_game_and_verifies_it():
    done = turnbook("demo")

    assert done.returncode == 0, done.stderr
    assert "The game is over" in done.stdout
    assert done.stdout.count(" passed ") == 4
    assert "was changed" in done.stdout


def test_every_link_between_the_docs_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")]:
        prose = re.sub(r"`[^`\n]*`", "", page.read_text())
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page_of_the_manual():
    pages = {page.relative_to(ROOT).as_posix() for page in (ROOT / "docs").rglob("*.md")}
    listed = set(re.findall(r"\((docs/[^)#]*)\)", README.partition("## Manual")[2]))

    assert listed == pages
