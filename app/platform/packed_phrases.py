"""A phrase as JSON data, so that a sentence that is stored can still be translated when it is read."""

import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any

from domain.phrases import Capital, Chain, Phrase, Quantity, Series, Template


def packed(value: object) -> Any:
    """Plain text stays as it is, so a sentence that an earlier release stored unpacks too."""
    if not isinstance(value, Phrase):
        return value if type(value) is int or type(value) is float else str(value)
    english = str(value)
    match value.source:
        case Template(message, values, context, many):
            return ["template", english, message, {k: packed(v) for k, v in values.items()}, context, many]
        case Series(items, joiner):
            return ["series", english, list(map(packed, items)), joiner]
        case Chain(parts, separator):
            return ["chain", english, list(map(packed, parts)), separator]
        case Capital(text):
            return ["capital", english, packed(text)]
        case Quantity(date() as day):
            return ["time" if isinstance(day, datetime) else "date", english, day.isoformat()]
        case Quantity(timedelta() as span):
            return ["span", english, span.total_seconds()]
        case Quantity(amount):
            return ["quantity", english, packed(amount)]


def unpacked(data: Any, names: Mapping[str, str] | None = None) -> Any:
    """`names` gives the name, which may be a phrase, for each text that was packed in a name's place."""
    if isinstance(data, str) and names:
        return names.get(data) or _filled(data, names)
    if not isinstance(data, list):
        return data
    kind, english, first, *rest = data
    made = Phrase(_filled(english, names or {}))
    match kind:
        case "template":
            made.source = Template(first, {k: unpacked(v, names) for k, v in rest[0].items()}, *rest[1:])
        case "series":
            made.source = Series(tuple(unpacked(each, names) for each in first), *rest)
        case "chain":
            made.source = Chain(tuple(unpacked(each, names) for each in first), *rest)
        case "capital":
            made.source = Capital(unpacked(first, names))
        case "time" | "date":
            made.source = Quantity((datetime if kind == "time" else date).fromisoformat(first))
        case "span":
            made.source = Quantity(timedelta(seconds=first))
        case _:
            made.source = Quantity(unpacked(first))
    return made


def _filled(text: str, names: Mapping[str, str]) -> str:
    """In one pass, since a name may look like another's placeholder."""
    return re.sub("|".join(map(re.escape, names)), lambda found: names[found[0]], text) if names else text
