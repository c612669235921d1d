"""Commands to try on a position, most of them illegal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import inspect

from domain.messages import Command
from domain.ruleset import AnyRuleset
from domain.shuffle import Shuffle


def probes(rules: AnyRuleset, near: Command, played: Sequence[Command], chance: Shuffle) -> list[Command]:
    """Commands from elsewhere in the game, small changes of `near`, and a made-up one of each type."""
    others = [chance.choice(played) for _ in range(12)]
    made_up = (each for kind in rules.commands for each in _decoded(_made_up(kind, chance), kind))
    return list(dict.fromkeys((near, *others, *_changed(near, played, chance), *made_up)))


def _decoded(data: object, kind: type[Command]) -> Iterator[Command]:
    """The command, if a client could send it."""
    with suppress(msgspec.ValidationError):
        yield msgspec.convert(data, kind)


def _changed(command: Command, played: Sequence[Command], chance: Shuffle) -> Iterator[Command]:
    kin = [other for other in played if type(other) is type(command)] or [command]
    for field in command.__struct_fields__:
        value = getattr(command, field)
        values = [getattr(chance.choice(kin), field)]
        if isinstance(value, bool):
            values.append(not value)
        elif isinstance(value, int):
            values += [-1, value - 1, value + 1, 10**9]
        elif isinstance(value, str):
            values.append("nonsense")
        elif isinstance(value, tuple) and value:
            values += [value[1:], value + value[:1]]
            if isinstance(value[0], int):
                values += [(-1, *value[1:]), (*value[:-1], 10**9)]
        for changed in values:
            data = msgspec.to_builtins(msgspec.structs.replace(command, **{field: changed}))
            yield from _decoded(data, type(command))


_SHAPES: dict[type[Command], inspect.Type] = {}


def _made_up(kind: type[Command], chance: Shuffle) -> Any:
    """Finds a type of command that `legal` never lists, and that no random game therefore plays."""
    if kind not in _SHAPES:
        _SHAPES[kind] = inspect.type_info(kind)
    return _example(_SHAPES[kind], chance)


def _example(shape: inspect.Type, chance: Shuffle, depth: int = 0) -> Any:
    def inner(part: inspect.Type) -> Any:
        return _example(part, chance, depth + 1) if depth < 5 else None

    match shape:
        case inspect.Metadata():
            return inner(shape.type)
        case inspect.StructType():
            tag = {shape.tag_field: shape.tag} if shape.tag_field else {}
            return tag | {field.encode_name: inner(field.type) for field in shape.fields}
        case inspect.UnionType():
            return inner(chance.choice(shape.types))
        case inspect.LiteralType():
            return chance.choice(shape.values)
        case inspect.TupleType():
            return [inner(item) for item in shape.item_types]
        case inspect.CollectionType():
            return [inner(shape.item_type) for _ in range(chance.below(3))]
        case inspect.BoolType():
            return bool(chance.below(2))
        case inspect.IntType():
            return chance.below(10)
        case inspect.StrType():
            return "nonsense"
    return None
