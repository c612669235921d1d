"""Commands, events and refusals: the words that every game and the table speak."""

import re
from typing import TypeAlias

from msgspec import Struct

Seat: TypeAlias = int
Viewer: TypeAlias = int
"""A seat, or one of the two viewers below."""
SPECTATOR: Viewer = -1
EVERYTHING: Viewer = -2

Item: TypeAlias = int | str
"""One component in a shuffled pile."""


def _snake_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable piece of data. Change one with `msgspec.structs.replace`."""


# Defaults are left out of the JSON, so a later optional field leaves old records as they are. A message is
# plain data and so in no cycle, which spares the collector a walk over every loaded log.
class Message(Value, frozen=True, tag_field="type", tag=_snake_case, omit_defaults=True, gc=False):
    """A value whose JSON carries its class's name, in snake case, as `type`."""


class Command(Message, frozen=True):
    """A request to change a game. The rules may refuse it."""


class Event(Message, frozen=True):
    """A fact, in the past tense."""


def type_name(message: Message | type[Message]) -> str:
    return str(message.__struct_config__.tag)


class Shuffled(Event, frozen=True):
    """A pile was put in this order, top first. Nobody at the table sees it."""

    pile: str
    order: tuple[Item, ...]
    number: int = 0
    """Counts the shuffles of this pile during play."""


class Rolled(Event, frozen=True):
    """Dice were rolled, each giving 1 to `sides`. The game's own events and views show who may see them."""

    name: str
    sides: int
    values: tuple[int, ...]
    number: int = 0
    """How many rolls of this name came before."""


CHANCE = (Shuffled, Rolled)


class RuleBroken(Exception):
    """A refusal: a stable code, a sentence for the player, and the ruling if one applies."""

    def __init__(self, code: str, sentence: str, ruling: str | None = None) -> None:
        super().__init__(code, sentence, ruling)
        self.code = code
        self.sentence = sentence
        self.ruling = ruling

    def __str__(self) -> str:
        return f"{self.sentence} ({self.ruling})" if self.ruling else self.sentence
