"""Games from other packages: what an entry point may name, and what a broken or missing one costs."""

import json
import os
import subprocess
import sys
import tomllib

import pytest

from domain import plugins
from rig.servers import ROOT, Service
from tests.helpers.client import Client, together
from tests.helpers.games import BUILT_IN

GAME = """
from tests.helpers.tiny.game import Tiny as _Tiny

class Pebbles(_Tiny):
    name, title = "pebbles", "Pebbles"

class PebblesV2(Pebbles):
    rules_version = 2

del _Tiny
BOTH = [Pebbles, PebblesV2()]
"""
FAULTY = """
from domain.ruleset import Ruleset
from domain.table.messages import Resign
from pebbles import Pebbles

class Unfinished(Ruleset):
    name = "unfinished"

class Impostor(Pebbles):
    name = "dartmoor"

class Shouting(Pebbles):
    name = "Loud/Game"

class Clashing(Pebbles):
    name = "clashing"
    commands = (type("Resign", (Resign,), {}),)
"""
COMMANDS = """
import click

@click.command()
@click.option("--heap", type=int)
def count(heap):
    "Count a heap."
    click.echo(f"{heap} pebbles")
"""


def install(folder, games, looks=None):
    """Writes a package with these entry points, and gives the environment in which it counts as installed."""
    sources = {
        "pebbles.py": GAME,
        "faulty.py": FAULTY,
        "crashing.py": "raise SystemExit('no luck')",
        "pebble_looks/__init__.py": "",
        "pebble_looks/commands.py": COMMANDS,
        "pebble_looks/picture.py": "import no_such_library",
        "pebble_looks/page.js": "export const lessons = {};",
        "pebble_looks/rules.md": "# Pebbles\n\nPick up pebbles.\n",
        "pebbles-1.dist-info/METADATA": "Name: pebbles\nVersion: 1\n",
        "pebbles-1.dist-info/entry_points.txt": "".join(
            f"[turnbook.{group}]\n" + "".join(f"{name} = {value}\n" for name, value in entries.items())
            for group, entries in (("games", games), ("looks", looks or {}))
        ),
    }
    for name, source in sources.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source)
    return {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, folder)))}


def python(environment, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True)


def registered(environment):
    script = """
import json, sys
from domain import registry
versions = [[each.name, each.rules_version] for each in registry.versions()]
assert not {"app", "flask", "redis"} & set(sys.modules)
print(json.dumps([versions, registry.skipped()]))
"""
    done = python(environment, "-c", script)
    return *json.loads(done.stdout), done.stderr


def test_the_built_in_games_are_declared_as_any_others_are():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]
    for group, *home in (
        ("turnbook.games", "domain", "ruleset"),
        ("turnbook.looks", "app.looks", "__init__"),
    ):
        found = {entry.name: entry.value for entry in plugins.offered(group, *home)[: len(BUILT_IN)]}
        assert found == declared[group] and list(found) == BUILT_IN


@pytest.mark.parametrize(
    ("named", "expected"), [("pebbles:Pebbles", [1]), ("pebbles:BOTH", [1, 2]), ("pebbles", [1, 2])]
)
def test_an_entry_point_names_a_class_a_list_or_a_module(tmp_path, named, expected):
    versions, skipped, warnings = registered(install(tmp_path, {"pebbles": named}))
    assert [version for name, version in versions if name == "pebbles"] == expected
    assert (skipped, warnings) == ({}, "")


def test_a_plug_in_that_fails_to_load_is_named_and_skipped(tmp_path):
    faults = {
        "absent": ("nowhere:Game", "No module named 'nowhere'"),
        "crashing": ("crashing", "no luck"),
        "nothing": ("json:dumps", "is not a Ruleset"),
        "unfinished": ("faulty:Unfinished", "decide"),
        "impostor": ("faulty:Impostor", "version 1 of dartmoor is installed already"),
        "shouting": ("faulty:Shouting", "small letters"),
        "clashing": ("faulty:Clashing", "unique"),
    }
    entries = {name: value for name, (value, _) in faults.items()} | {"pebbles": "pebbles"}
    versions, skipped, warnings = registered(install(tmp_path, entries))
    assert {name for name, _ in versions} >= {*BUILT_IN, "pebbles"}
    assert skipped.keys() == faults.keys()
    for name, (_, why) in faults.items():
        assert why in skipped[name] and f"Skipped the game {name} " in warnings


def test_a_games_own_command_runs_with_its_name_anywhere_among_the_arguments(tmp_path):
    environment = install(tmp_path, {"pebbles": "pebbles"}, {"pebbles": "pebble_looks"})
    assert python(environment, "-m", "app.cli", "count", "--heap", "3", "Pebbles").stdout == "3 pebbles\n"


def test_a_game_whose_plug_in_is_gone_says_so_and_spoils_no_list(tmp_path):
    environment = install(tmp_path, {"pebbles": "pebbles"}, {"pebbles": "pebble_looks"})
    with Service(environment=environment) as service:
        nobody = Client(service.url)
        ada, bo = nobody.register("Ada"), nobody.register("Bo")
        shown = nobody.get("/v1/rulesets/pebbles")
        assert (shown["summary"], shown["has_guide"]) == ("Pick up pebbles.", False)
        assert b"lessons" in nobody.get(shown["script"])
        lost, kept = together([ada, bo], "pebbles", visibility="public"), together([ada, bo])
        ada.create("pebbles", ["me", "open"], visibility="public")
        # Its picture does not load, so it is shown as text.
        assert b"data-text" in ada.game(lost, "/board.svg")

        (tmp_path / "pebbles-1.dist-info" / "entry_points.txt").unlink()
        service.restart()
        problem = ada.game(lost, expect=409)
        assert problem["code"] == "ruleset_missing" and "pebbles version 2" in problem["detail"]
        for path in ("/v1/me/games", "/v1/me/inbox"):
            assert [game["id"] for game in ada.get(path)["games"]] == [kept["id"]]
        assert nobody.get("/v1/lobby")["games"] == []
        for path in ("/v1/me/events", "/v1/me/data", f"/v1/players/{ada.id}/statistics", f"/g/{lost['id']}"):
            ada.get(path)
        ada.move(kept)
        bo.call("DELETE", "/v1/me", expect=204)
