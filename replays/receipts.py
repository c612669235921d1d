"""Receipts as players keep them: alone, in lists, or inside whole replies."""

from collections.abc import Iterator
from typing import Any

import msgspec

from replays.files import Unreadable, parse_json_values, read_bytes
from replays.signing import Receipt


def read_receipts(source: str) -> list[Receipt]:
    try:
        receipts = [msgspec.convert(each, Receipt) for each in _within(parse_json_values(read_bytes(source)))]
    except msgspec.ValidationError as fault:
        raise Unreadable(f"This is no receipt, list of receipts or reply with one: {fault}.") from None
    if not receipts:
        raise Unreadable("The file holds no receipt.")
    return receipts


def _within(value: Any) -> Iterator[Any]:
    match value:
        case list():
            for item in value:
                yield from _within(item)
        case {"receipts": inner} | {"receipt": inner}:
            yield from _within(inner)
        case _:
            yield value
