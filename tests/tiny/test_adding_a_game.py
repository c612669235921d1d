"""docs/adding-a-game.md, held to the tiny game."""

import re
from pathlib import Path
from textwrap import indent

import pytest

from domain import registry
from domain.bots import BOTS
from domain.ruleset import Ruleset
from replays.selfplay import selfplay
from replays.verify import verify
from tests.tiny.game import Tiny

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


def test_the_pages_code_is_the_tiny_games():
    source = (HERE / "game.py").read_text() + (HERE / "test_tiny.py").read_text()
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
