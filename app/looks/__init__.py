"""Each game's looks: a package that the entry point group `turnbook.looks` names. See docs/looks.md."""

import logging
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from inspect import signature
from types import ModuleType

from domain import plugins
from domain.phrases import Say

_log = logging.getLogger(__name__)


@cache
def _packages() -> dict[str, str]:
    offered = plugins.offered("turnbook.looks", __name__, "__init__")
    return {entry.name: entry.value for entry in reversed(offered)}


def with_looks() -> list[str]:
    return sorted(_packages())


def look_files(game: str) -> dict[str, Traversable]:
    """The files in the game's package by name, or none if it has no looks."""
    return _files(_packages()[game]) if game in _packages() else {}


def look_module(game: str, name: str) -> ModuleType | None:
    """The game's `picture`, `figures` or `commands`, if it has one that loads."""
    return _module(f"{_packages()[game]}.{name}") if f"{name}.py" in look_files(game) else None


def drawn(draw: Callable[..., str], say: Say, *arguments: object) -> str:
    """A game's picture or figure. Only one that has a parameter `say` is given it."""
    return str(draw(*arguments, say=say) if _takes_say(draw) else draw(*arguments))


@cache
def _takes_say(draw: Callable[..., str]) -> bool:
    return "say" in signature(draw).parameters


@cache
def _files(package: str) -> dict[str, Traversable]:
    module = _module(package)
    if module is None or not hasattr(module, "__path__"):
        return {}
    return {file.name: file for file in files(module).iterdir() if file.is_file()}


@cache
def _module(name: str) -> ModuleType | None:
    try:
        return import_module(name)
    except (Exception, SystemExit) as fault:
        _log.warning("Skipped the looks %s. %s", name, plugins.reason(fault))
        return None
