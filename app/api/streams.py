"""Server-Sent Events."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress

from flask import Response

from app.api.routing import Call
from app.platform.errors import Refused
from app.platform.store.connection import UNAVAILABLE

EVENT_STREAM = "text/event-stream"
RESUMABLE = {"Last-Event-ID": "With `Accept: text/event-stream`, the id to resume after."}
QUIET_SECONDS = 15
_LIFE_SECONDS = 900
"""A stream ends after this long, so that one whose client has silently gone frees its thread."""


def wants_stream(call: Call) -> bool:
    return EVENT_STREAM in call.environ.get("HTTP_ACCEPT", "")


def message(call: Call, event_id: object, data: object) -> bytes:
    return b"id: %b\ndata: %b\n\n" % (str(event_id).encode(), call.language.encode(data))


def stream(call: Call, next_messages: Callable[[], Iterable[bytes] | None]) -> Response:
    """`next_messages` waits for up to `QUIET_SECONDS`, and gives None when there will be no more."""
    held = ExitStack()
    held.enter_context(call.waiting.place(call.environ))

    def chunks() -> Iterator[bytes]:
        yield b"retry: 1000\n\n"
        until = time.monotonic() + _LIFE_SECONDS
        # The status has gone out, so a failure just ends the stream. The client resumes, and is told then.
        with held, suppress(Refused, *UNAVAILABLE):
            while time.monotonic() < until and (messages := next_messages()) is not None:
                yield b"".join(messages) or b": quiet\n\n"

    response = Response(chunks(), content_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(held.close)
    return response
