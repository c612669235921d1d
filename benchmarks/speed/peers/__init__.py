"""The peers. They are installed for the benchmark alone, in the user's cache folder, and run apart."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

_HERE = Path(__file__).parent
_PYTHON = ("catanatron==3.2.1", "eventsourcing==9.5.6")
_NODE = ("boardgame.io@0.50.2", "node-persist@3.1.3", "socket.io-client@4.8.4")


@cache
def _installed(runtime: str) -> Path | None:
    packages = _NODE if runtime == "node" else _PYTHON
    folder = user_cache_path("turnbook") / "peers" / runtime
    done = folder / "installed"
    if done.exists() and done.read_text().split() == list(packages):
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    npm = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-package-lock", "--prefix"]
    command = npm if runtime == "node" else [sys.executable, "-m", "pip", "install", "--target"]
    try:
        subprocess.run([*command, str(folder), *packages], check=True, capture_output=True, timeout=300)
    except (OSError, subprocess.SubprocessError) as fault:
        print(f"Skipping {', '.join(packages)}: {fault}", file=sys.stderr)
        return None
    done.write_text(" ".join(packages))
    return folder


def run(script: str, *arguments: object) -> Any:
    """The JSON that a script of this folder prints, or None if its peer cannot be installed."""
    node = script.endswith(".cjs")
    if not (folder := _installed("node" if node else sys.implementation.cache_tag)):
        return None
    found_by = {"NODE_PATH": str(folder / "node_modules")} if node else {"PYTHONPATH": str(folder)}
    command = ["node" if node else sys.executable, str(_HERE / script), *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | found_by, check=True, stdout=subprocess.PIPE, timeout=300)
    return json.loads(done.stdout)
