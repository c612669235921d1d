"""Starts the `turnbook` command, also as `python -m turnbook`."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

_PACKAGES = ("app", "domain", "languages", "replays", "workers")


def main() -> None:
    _put_our_packages_first()
    from app.cli import main as command

    command(prog_name="turnbook")


def _put_our_packages_first() -> None:
    """`python -m` and PYTHONPATH put the user's folder first, where an `app.py` would be taken for ours."""
    home = Path(__file__).parent.parent
    found = {name: find_spec(name) for name in _PACKAGES}
    if any(not spec or spec.origin != str(home / name / "__init__.py") for name, spec in found.items()):
        sys.path.insert(0, str(home))
        # For the processes that `serve` starts.
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(home), os.environ.get("PYTHONPATH"))))


if __name__ == "__main__":
    main()
