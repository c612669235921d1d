import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rig.servers import ROOT

PAGE = (ROOT / "docs" / "disputes.md").read_text()
EXAMPLES = re.findall(r"```console\n\$ (.*?)\n(.*?)```", PAGE, re.DOTALL)


def output(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    folder, environment = ROOT / "docs" / "examples", os.environ | {"PATH": path}
    return subprocess.run(
        command, shell=True, cwd=folder, env=environment, capture_output=True, text=True
    ).stdout


def test_the_page_has_its_examples():
    assert len(EXAMPLES) == PAGE.count("```console") == 9


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_the_page_shows_what_the_command_prints(command, shown):
    assert output(command) == shown != ""
