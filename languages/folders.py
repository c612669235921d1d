"""Where the catalogues are: here, and in the packages of the entry point group `turnbook.languages`."""

import logging
from functools import cache
from importlib.metadata import entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable

from domain import plugins

_log = logging.getLogger(__name__)


@cache
def _homes() -> list[Traversable]:
    homes = [files("languages")]
    for entry in sorted(entry_points(group="turnbook.languages"), key=lambda entry: entry.name):
        try:
            homes.append(files(entry.value))
        except (Exception, SystemExit) as fault:
            _log.warning("Skipped the catalogues of %s. %s", entry.value, plugins.reason(fault))
    return homes


@cache
def codes() -> tuple[str, ...]:
    """English first. A language counts once the page speaks it, and not just one plug-in's game."""
    found = {each.name for home in _homes() for each in home.iterdir() if each.joinpath("page.po").is_file()}
    return ("en", *sorted(found - {"en"}))


def files_of(code: str, ending: str) -> list[Traversable]:
    """A language's files whose names end so. Turnbook's own come first."""
    folders = [home / code for home in _homes() if (home / code).is_dir()]
    by_name = (sorted(folder.iterdir(), key=lambda file: file.name) for folder in folders)
    return [file for folder in by_name for file in folder if file.name.endswith(ending)]
