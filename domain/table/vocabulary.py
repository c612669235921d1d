"""The commands and events that a table of one ruleset understands."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from domain.messages import CHANCE, Command, RuleBroken, type_name
from domain.phrases import one_of, phrase
from domain.ruleset import AnyRuleset
from domain.table.messages import COMMANDS, EVENTS


@cache
def command_union(rules: type[AnyRuleset]) -> Any:
    return reduce(or_, (*rules.commands, *COMMANDS))


@cache
def event_union(rules: type[AnyRuleset]) -> Any:
    return reduce(or_, (*rules.events, *EVENTS, *CHANCE))


@cache
def _holder(rules: type[AnyRuleset]) -> Any:
    """msgspec remembers how to read a struct, but works a bare union out again for every call."""
    return msgspec.defstruct("Holder", [("command", command_union(rules))], array_like=True)


def parse_command(rules: AnyRuleset, raw: object) -> Command:
    """A command from its JSON data, or `RuleBroken` saying what is wrong with its shape."""
    try:
        command: Command = msgspec.convert([raw], _holder(type(rules))).command
    except msgspec.ValidationError as fault:
        types = one_of(map(type_name, rules.commands))
        why = str(fault).replace(" - at `$[0]`", "").replace("`$[0]", "`$")
        raise RuleBroken(
            "wrong_shape",
            phrase("That is no {game} command ({types}): {why}.", game=rules.title, types=types, why=why),
        ) from None
    return command
