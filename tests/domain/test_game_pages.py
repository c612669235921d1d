"""The pages on Renature and Shamazantha say what the code does."""

import json
import re
from pathlib import Path

import pytest

from domain import registry
from domain.messages import type_name
from domain.table.vocabulary import parse_command

GAMES = Path(__file__).parents[2] / "docs" / "games"
both = pytest.mark.parametrize("name", ["renature", "shamazantha"])


def page(name):
    return (GAMES / f"{name}.md").read_text(encoding="utf-8")


def section(name, heading):
    return page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def examples(text):
    return [json.loads(block) for block in re.findall(r"```json\n(.*?)```", text, re.DOTALL)]


def quoted(text):
    return set(re.findall(r"`(\w+)`", text))


@both
def test_each_command_has_an_example_that_parses(name):
    rules = registry.find(name)
    commands = [parse_command(rules, example) for example in examples(section(name, "Commands"))]
    assert set(map(type, commands)) == set(rules.commands)


@both
def test_every_event_and_every_field_of_the_view_is_named(name):
    rules = registry.find(name)
    assert quoted(section(name, "Events")) >= set(map(type_name, rules.events))
    assert quoted(section(name, "The view")) >= set(rules.view_type.__struct_fields__)


@pytest.mark.parametrize(("name", "letter", "last"), [("renature", "R", 29), ("shamazantha", "S", 19)])
def test_every_ruling_is_listed(name, letter, last):
    listed = re.findall(r"^\| (\w\d+) \|", section(name, "Rulings"), re.MULTILINE)
    assert listed == [f"{letter}{number}" for number in range(1, last + 1)]


def test_the_example_board_is_accepted():
    [board] = examples(section("renature", "Options"))
    assert registry.find("renature").configured({"board": board}).board.letters == ("A", "B", "C")


@both
def test_a_page_has_no_links_pictures_quotes_or_html_for_the_web_page_to_render(name):
    assert not re.search(r"\]\(|<|^>", page(name), re.MULTILINE)
