"""From a request's bytes to JSON data, refusing what different parsers would read differently."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from werkzeug.wsgi import get_content_length

from app.platform.errors import Refused
from domain.phrases import chained, phrase, plural
from replays.log.files import Unreadable
from replays.log.strict_json import TooDeep, one_value

LARGEST_BODY = 64 * 1024
LARGEST_DISCARDED = 16 * 2**20
DEEPEST_NESTING = 32


def too_large(limit: int) -> Refused:
    return Refused(
        "too_large", "body_too_large", phrase("The body is over the limit of {n} KB.", n=limit // 1024)
    )


def read_body(environ: dict[str, Any], limit: int) -> bytes:
    """Flask's own limit would cut a chunked body short in silence, and refuse others with the rest unread."""
    length, stream = get_content_length(environ), environ["wsgi.input"]
    if length is not None and length <= limit:
        data = bytes(stream.read(length)) if length else b""
        if len(data) < length:
            _unreadable(
                plural(
                    "The body broke off after {n_read} of its {n} bytes.",
                    "The body broke off after {n_read} of its {n} bytes.",
                    length,
                    n_read=len(data),
                ),
                "body_cut_short",
            )
        return data
    # A chunked body declares no length, so one byte past the limit is read to find out.
    data = bytes(stream.read(limit + 1))
    if len(data) > limit:
        # A client that is still sending when the connection closes never sees the reply.
        stream.read(LARGEST_DISCARDED)
        raise too_large(limit)
    return data


def _unreadable(detail: str, code: str = "bad_json") -> NoReturn:
    raise Refused("unreadable", code, detail)


def parse_json(data: bytes) -> Any:
    """Whatever its content type says, as `curl -d` sends JSON as a form. An empty body is `{}`."""
    if not data.strip():
        return {}
    try:
        return one_value(data.decode().removeprefix("\ufeff"), DEEPEST_NESTING)
    except UnicodeDecodeError as fault:
        _unreadable(phrase("The body is not UTF-8, from byte {n} on.", n=fault.start))
    except Unreadable as fault:
        code = "nested_too_deep" if isinstance(fault, TooDeep) else "bad_json"
        _unreadable(chained([phrase("The body cannot be read."), fault.args[0]]), code)


def parse_large(data: bytes, allowed: Callable[[Any], bool]) -> Any:
    with suppress(Refused):
        if allowed(value := parse_json(data)):
            return value
    raise too_large(LARGEST_BODY)
