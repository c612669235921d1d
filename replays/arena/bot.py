"""A bot of one's own: the class to write, and how `MODULE:CLASS` finds it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from random import Random
from typing import Any

from domain.bots import BOTS
from domain.messages import Command, RuleBroken, Seat
from domain.ruleset import AnyRuleset
from domain.words import listed


class Bot(ABC):
    """Plays one seat of one game. It is made with no arguments, and then given the three attributes."""

    rules: AnyRuleset
    seat: Seat
    random: Random
    """Seeded for this game and seat. A bot that uses no other chance plays a match alike every time."""

    @abstractmethod
    def choose(self, view: Any, legal: Sequence[Command]) -> Command:
        """One of the legal commands, given what the seat sees."""


def is_own(bot: str) -> bool:
    return ":" in bot


def check_name(bot: str) -> None:
    if bot not in BOTS and not is_own(bot):
        choices = listed((*BOTS, "your own as MODULE:CLASS"), "or")
        raise RuleBroken("unknown_bot", f"There is no bot {bot[:40]!r}. Choose {choices}.")


def find_class(bot: str) -> type[Bot]:
    """The class that `MODULE:CLASS` names. What the module raises while it is imported is passed on."""
    module, _, name = bot.partition(":")
    if not all(part.isidentifier() for part in (*module.split("."), name)) or module.endswith(".py"):
        raise RuleBroken("unknown_bot", f"Name the class MyBot of my_bot.py as my_bot:MyBot, not as {bot!r}.")
    try:
        found = getattr(import_module(module), name, None)
    except ModuleNotFoundError as missing:
        if not f"{module}.".startswith(f"{missing.name}."):
            raise
        where = "in this folder or among the installed packages"
        raise RuleBroken("unknown_bot", f"There is no module {module!r} {where}.") from None
    if not isinstance(found, type):
        raise RuleBroken("unknown_bot", f"The module {module!r} has no class {name!r}.")
    if getattr(found, "choose", Bot.choose) is Bot.choose:
        raise RuleBroken("unknown_bot", f"{bot} has no method choose(self, view, legal).")
    return found
