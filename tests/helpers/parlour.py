"""The example package's two games, for tests that need more of the contract than the built-in games use."""

import os
import sys
import tomllib

from rig.servers import ROOT

PACKAGE = ROOT / "examples" / "parlour"
if str(PACKAGE) not in sys.path:
    sys.path.append(str(PACKAGE))

from turnbook_parlour import goofspiel, liars_dice  # noqa: E402
from turnbook_parlour.goofspiel import Goofspiel  # noqa: E402
from turnbook_parlour.liars_dice import LiarsDice  # noqa: E402

__all__ = ["PACKAGE", "Goofspiel", "LiarsDice", "goofspiel", "installed", "liars_dice"]


def installed(folder, project=None):
    """A PYTHONPATH on which the package counts as installed. Its entry points are written to the folder."""
    project = project or tomllib.loads((PACKAGE / "pyproject.toml").read_text())["project"]
    record = folder / f"{project['name'].replace('-', '_')}-{project['version']}.dist-info"
    record.mkdir(parents=True, exist_ok=True)
    (record / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    with (record / "entry_points.txt").open("w") as file:
        for group, entries in project["entry-points"].items():
            print(
                f"[{group}]", *(f"{name} = {value}" for name, value in entries.items()), sep="\n", file=file
            )
    return os.pathsep.join(map(str, (ROOT, PACKAGE, folder)))
