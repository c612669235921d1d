"""Who may import test code. import-linter cannot say, as most folders of tests are not packages."""

import ast
import re

import pytest

from rig.servers import ROOT

A_TEST = r".*\.(test_\w+|conftest)"
FORBIDDEN = {
    "tests": f"benchmarks|{A_TEST}",
    "benchmarks": f"tests|{A_TEST}",
    "benchmarks/tests": A_TEST,
    "rig": "tests|benchmarks",
    **dict.fromkeys(("turnbook", "app", "workers", "replays", "languages", "domain"), "tests|benchmarks|rig"),
}


def imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_shared_code_comes_only_from_the_rig_and_the_helpers(folder):
    files = set((ROOT / folder).rglob("*.py")) - set((ROOT / folder / "tests").rglob("*.py"))
    found = [(file, name) for file in files for name in imports(file)]
    assert found
    assert [each for each in found if re.match(rf"({FORBIDDEN[folder]})(\.|$)", each[1])] == []
