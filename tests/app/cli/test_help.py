"""`turnbook --help` lists summaries of its own, so as to load no command."""

import re
import subprocess
import sys

import click
from click.testing import CliRunner

from app.cli import main


def test_each_command_is_listed_once_with_the_start_of_its_own_help():
    shown = CliRunner().invoke(main, ["--help"], terminal_width=200).output
    listed = re.findall(r"^  ([a-z][a-z-]*)  +(.+)\.$", shown, re.MULTILINE)
    context = click.Context(main)
    assert [name for name, _ in listed] == main.list_commands(context)
    for name, summary in listed:
        assert main.get_command(context, name).get_short_help_str(200).startswith(summary), name
    assert re.findall(r"^(\w.*):$", shown, re.MULTILINE)[:2] == ["Options", "Start here"]


def test_help_loads_no_built_in_command():
    script = "import sys, app.cli; app.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert {name for name in loaded if name.startswith("app.cli.")} == {"app.cli.game_commands"}
    assert not loaded & {"flask", "redis", "rq"}
