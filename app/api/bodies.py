"""From a request's bytes to JSON data, refusing what different parsers would read differently."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from typing import Any, NoReturn

from app.platform.errors import Refused

LARGEST_BODY = 64 * 1024
DEEPEST_NESTING = 32
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(rb"[\[\]{}]")


def too_large(limit: int) -> Refused:
    return Refused("too_large", "body_too_large", f"The body is over the limit of {limit // 1024} KB.")


def read_body(environ: dict[str, Any], limit: int) -> bytes:
    declared = environ.get("CONTENT_LENGTH") or ""
    length = int(declared) if declared.isascii() and declared.isdigit() and len(declared) < 20 else None
    stream = environ["wsgi.input"]
    if length is not None and length <= limit:
        data = bytes(stream.read(length)) if length else b""
        if len(data) < length:
            _unreadable(f"The body broke off after {len(data)} of its {length} bytes.", "body_cut_short")
        return data
    # A chunked body declares no length, so one byte past the limit is read to find out.
    data = bytes(stream.read(limit + 1))
    if len(data) > limit:
        # A client that is still sending when the connection closes never sees the reply.
        stream.read(16 * 2**20)
        raise too_large(limit)
    return data


def _unreadable(detail: str, code: str = "bad_json") -> NoReturn:
    raise Refused("unreadable", code, detail)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        last = {key: index for index, (key, _) in enumerate(pairs)}
        twice = next(key for index, (key, _) in enumerate(pairs) if last[key] != index)
        _unreadable(f"The key {twice[:80]!a} comes twice in one object.")
    return found


def _integer(digits: str) -> int:
    if len(digits) > 40:
        _unreadable(f"A number has {len(digits)} digits, which is too many.")
    return int(digits)


_decode = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=_integer,
    parse_constant=lambda word: _unreadable(f"{word} is not JSON."),
).decode


def parse_json(data: bytes) -> Any:
    """Whatever its content type says, as `curl -d` sends JSON as a form. An empty body is `{}`."""
    if not data.strip():
        return {}
    if data.count(b"[") + data.count(b"{") > DEEPEST_NESTING:
        steps = (1 if bracket in b"[{" else -1 for bracket in _BRACKET.findall(_STRING.sub(b"", data)))
        if max(accumulate(steps), default=0) > DEEPEST_NESTING:
            _unreadable(f"The body is nested more than {DEEPEST_NESTING} levels deep.", "nested_too_deep")
    try:
        value = _decode(data.decode().removeprefix("\ufeff"))
        if b"\\u" in data:
            json.dumps(value, ensure_ascii=False).encode()
    except UnicodeDecodeError as fault:
        _unreadable(f"The body is not UTF-8, from byte {fault.start} on.")
    except UnicodeEncodeError:
        _unreadable("The body holds half of a surrogate pair, which is no character.")
    except json.JSONDecodeError as fault:
        _unreadable(f"The body is not JSON: {fault.msg} at line {fault.lineno}, column {fault.colno}.")
    return value


def parse_large(data: bytes, allowed: Callable[[Any], bool]) -> Any:
    with suppress(Refused):
        if allowed(value := parse_json(data)):
            return value
    raise too_large(LARGEST_BODY)
