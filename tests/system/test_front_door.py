"""The pages for `turnbook.testing`, `turnbook.replay` and `turnbook.bots`, run as they are written."""

import re
import shlex
import shutil
from importlib import import_module

import pytest
from click.testing import CliRunner

from app.cli import main
from domain import registry
from rig.servers import ROOT
from tests.helpers.games import built_in
from tests.helpers.testing import broken
from tests.helpers.testing.complaints import complaints
from tests.helpers.tiny import nim
from turnbook import bots, replay


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language="python"):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


def run_page(name, **names):
    exec("\n".join(blocks(name)), names)
    return names


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs/examples", tmp_path / "examples"))


@pytest.mark.parametrize(
    ("module", "pages"),
    [
        ("game", ["adding-a-game", "learning"]),
        ("testing", ["testing-a-game"]),
        ("replay", ["reading-a-log"]),
        ("bots", ["writing-a-bot", "learning"]),
    ],
)
def test_each_name_of_the_front_door_is_on_its_page(module, pages):
    words = set(re.findall(r"\w+", "".join(map(page, pages))))
    assert set(import_module(f"turnbook.{module}").__all__) - words == set()


def test_testing_a_game():
    names = run_page("testing-a-game")
    assert list(complaints(names["TestShamazantha"].rules, effort=0)) == []
    [first, second] = [test for name, test in names.items() if name.startswith("test_")]
    first(), second()
    [shown] = blocks("testing-a-game", "text")
    assert shown.split() in [complaint.split() for complaint in complaints(broken.ViewShowsTheMove())]


def test_reading_a_log(capsys):
    log = run_page("reading-a-log")["log"]
    assert "The log is sound." in capsys.readouterr().out
    assert [position.version for position in log.positions()] == [record.version for record in log.records]
    with pytest.raises(replay.RuleBroken, match="not 99"):
        log.at(99)
    with pytest.raises(replay.Unreadable):
        replay.load("no-such-file")


def test_writing_a_bot():
    with open("my_bot.py", "w") as file:
        file.write("\n".join(blocks("writing-a-bot")))
    shutil.copy(ROOT / "examples/leader.py", ".")
    lines = "".join(blocks("writing-a-bot", "sh")).splitlines()
    for line in (*lines, "turnbook selfplay shamazantha --bots leader:Leader"):
        done = CliRunner().invoke(main, shlex.split(line)[1:])
        assert (done.exit_code, "loses the game" in done.stderr) == (0, False), done.output


def test_learning(monkeypatch):
    encoding = run_page("learning", Take=nim.Take)["NimEncoding"]()
    for rules in built_in():
        sizes = rules.encoding(2)
        assert f"| {rules.name.title()} | {sizes.actions:,} | {sizes.size:,} |" in page("learning")

    monkeypatch.setattr(nim.Nim, "encoding", lambda self, players: encoding)
    monkeypatch.setattr(registry, "_RULESETS", [nim.Nim()])
    assert list(complaints(nim.Nim())) == []
    pytest.importorskip("pettingzoo")
    game = bots.env("nim")
    for action in (2, 2, 2, 1):
        game.step(action)
    assert game.rewards == {"player_0": -1, "player_1": 1}
