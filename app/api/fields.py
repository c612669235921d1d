"""Strict marshmallow fields, and marshmallow's faults as one refusal."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields
from marshmallow.validate import Range

from app.api.stock_faults import as_phrase
from app.games.store.listings import Listed
from app.platform.errors import Refused, field_fault
from app.platform.store.keys import PARTITIONS
from domain.messages import EVERYTHING, SPECTATOR
from domain.phrases import chained, phrase

LAST_VERSION = 10**9


class Body(Schema):
    error_messages = {"type": phrase("Send a JSON object."), "unknown": phrase("There is no such field.")}  # noqa: RUF012


class Query(Schema):
    class Meta:
        unknown = EXCLUDE


def whole(least: int, most: int, about: str, **options: Any) -> fields.Integer:
    """A JSON integer: not `true`, `1.5` or `"1"`."""
    messages: dict[str, Any] = {"invalid": phrase("Must be a whole number.")}
    limits = Range(least, most)
    metadata = {"description": about}
    return fields.Integer(strict=True, validate=limits, metadata=metadata, error_messages=messages, **options)


class Flag(fields.Boolean):
    """A JSON boolean: not `1` or `"yes"`."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **options: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError(phrase("Must be true or false."))
        return value


class Number(fields.Integer):
    """A whole number in a query."""

    def __init__(self, least: int, most: int, about: str, default: int | None = None) -> None:
        super().__init__(validate=Range(least, most), load_default=default, metadata={"description": about})
        self.allow_none = False

    def _deserialize(self, value: Any, attr: str | None, data: Any, **options: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", value):
            raise ValidationError(phrase("Must be a whole number."))
        return int(value)


class _Patterned(fields.Field[Any]):
    pattern: str
    hint: str

    def __init__(self, about: str) -> None:
        metadata = {"description": about, "type": "string", "pattern": f"^({self.pattern})$"}
        super().__init__(load_default=None, metadata=metadata)
        self.allow_none = False

    def _deserialize(self, value: Any, attr: str | None, data: Any, **options: Any) -> Any:
        if not re.fullmatch(self.pattern, value):
            raise ValidationError(self.hint)
        return self.read(value)

    def read(self, text: str) -> Any:
        raise NotImplementedError


class PointOfView(_Patterned):
    pattern = "[0-9]{1,2}|all|spectator"
    hint = phrase("Must be a seat's number, 'all' or 'spectator'.")

    def read(self, text: str) -> int:
        return int(text) if text.isdigit() else EVERYTHING if text == "all" else SPECTATOR


class Cursor(_Patterned):
    pattern = r"-?[0-9]{1,16}\.[A-Za-z0-9_-]{1,64}"
    hint = phrase("Must be the `next` of an earlier page.")

    def read(self, text: str) -> Listed:
        rank, game = text.split(".")
        return Listed(int(rank), game)


class Marks(_Patterned):
    pattern = rf"[0-9]{{1,15}}(\.[0-9]{{1,15}}){{{len(PARTITIONS) - 1}}}"
    hint = phrase("Must be the `cursor` of an earlier reply.")

    def read(self, text: str) -> list[int]:
        return [int(mark) for mark in text.split(".")]


def load(schema: Schema, data: Any, code: str = "wrong_shape") -> dict[str, Any]:
    try:
        loaded: dict[str, Any] = schema.load(data)
    except ValidationError as fault:
        errors = dict(list(_faults(fault.messages, ()))[:20])
        detail = chained(field_fault(path, sentence) for path, sentence in errors.items())
        raise Refused("invalid", code, detail, errors=errors) from None
    return loaded


def _faults(messages: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            yield from _faults(inner, path if key == "_schema" else (*path, str(key)[:80]))
    else:
        yield ".".join(path) or "body", chained(map(as_phrase, messages))
