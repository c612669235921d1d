"""docs/adding-a-game.md, held to games that the tests play."""

import re
import tomllib
from pathlib import Path
from textwrap import indent

import pytest

from domain import registry
from domain.bots import BOTS
from domain.ruleset import Ruleset
from replays.arena.selfplay import selfplay
from replays.proof.verify import verify
from tests.helpers.operating import turnbook
from tests.helpers.parlour import PACKAGE, installed
from tests.helpers.tiny.game import Tiny

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


def test_the_pages_first_game_is_installed_and_played_as_it_says(tmp_path):
    [code, *_], [project], [commands] = (
        re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL) for language in ("python", "toml", "sh")
    )
    (tmp_path / "nim.py").write_text(code)
    path = installed(tmp_path, tomllib.loads(project)["project"])
    play = commands.splitlines()[-1].split()[1:]
    assert "won by Strong bot" in turnbook(*play, PYTHONPATH=path).stdout


def test_the_pages_code_is_that_of_games_that_pass_conformance():
    source = "".join(
        file.read_text()
        for file in (
            *HERE.glob("*.py"),
            *HERE.parent.glob("helpers/tiny/*.py"),
            *PACKAGE.glob("turnbook_parlour/*.py"),
        )
    )
    blocks = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert blocks
    for block in blocks:
        assert block in source or indent(block, "    ") in source


def test_the_page_names_every_method_of_a_ruleset():
    methods = {name for name, member in vars(Ruleset).items() if callable(member) and name[0] != "_"}
    assert methods <= set(re.findall(r"`(\w+)`", PAGE))


@pytest.mark.parametrize("bot", BOTS)
def test_once_registered_a_game_is_played_by_every_bot_and_its_log_verifies(monkeypatch, bot):
    monkeypatch.setattr(registry, "_RULESETS", [Tiny()])
    log, table = selfplay(registry.find("tiny"), [bot, "random", bot], seed=1)
    assert table.result.ending == "played"
    assert verify(log.export()).sound
