"""Turnbook, installed as a user would, works with no checkout near it. These tests need the package index."""

import shutil
import subprocess
import sys

import pytest

from tests.operating import LEAN, new_game
from tests.servers import ROOT, Service

PACKAGES = ("domain", "replays", "app", "workers")


def run(*command, folder):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", source.parent / "dist", folder=source)
    [built] = (source.parent / "dist").glob("*.whl")
    return built


def git_url(source):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "-m", "Release")):
        run(*git, *step, folder=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_turnbook_plays_a_game_and_verifies_it(tmp_path, package):
    source = tmp_path / "source"
    source.mkdir()
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    shutil.copytree(ROOT / "docs/games", source / "docs/games")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    run(sys.executable, "-m", "venv", "env", folder=tmp_path)
    run(tmp_path / "env/bin/pip", "install", "--no-compile", package(source), folder=tmp_path)
    [installed] = tmp_path.glob("env/lib/python*/site-packages")
    shipped = [file.relative_to(source) for name in PACKAGES for file in (source / name).rglob("*.*")]
    assert [file for file in shipped if not (installed / file).exists()] == []
    shutil.rmtree(source)

    turnbook = str(tmp_path / "env/bin/turnbook")
    with Service(*LEAN, command=[turnbook], environment={"PYTHONPATH": ""}) as service:
        for ruleset in ("shamazantha", "renature", "dartmoor"):
            game = new_game(service.url, ruleset=ruleset)
            game.play_out()
            (tmp_path / f"{ruleset}.jsonl").write_bytes(game.export())
            rules = game.people[0].once("GET", f"/v1/rulesets/{ruleset}/rules")
            assert "<h2>Rules</h2>" in rules.json["html"]
        for path in ("/", "/openapi.json", f"{game.path}/board.svg"):
            assert game.people[0].once("GET", path).status == 200
    said = run(turnbook, "verify", *tmp_path.glob("*.jsonl"), folder=tmp_path)
    assert said.lower().count("sound") >= 3
