"""Long polls, streams and slow uploads each hold a thread. These bounds leave enough free for moves."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from werkzeug.wsgi import get_content_length

from app.api.bodies import LARGEST_BODY, LARGEST_DISCARDED, read_body
from app.api.limits import Limits
from app.api.switching import Switching
from app.platform import meter
from app.platform.errors import Refused
from domain.phrases import phrase


class Waiting:
    """The long polls and streams that are open."""

    MOST = 1500
    MOST_EACH = 250

    def __init__(self, limits: Limits, threads: int) -> None:
        self.switching = Switching()
        self._most = min(self.MOST, threads // 2)
        self._most_each = min(self.MOST_EACH, max(2, self._most // 2))
        self._limits = limits
        self._held = Counter[str]()
        self._total = 0
        self._lock = Lock()

    @contextmanager
    def place(self, environ: dict[str, Any]) -> Iterator[None]:
        address = self._limits.address(environ)
        with self._lock:
            if self._total >= self._most:
                raise Refused(
                    "unavailable", "too_many_waiting", phrase("Too many clients are waiting. Try again.")
                )
            if self._limits.on and self._held[address] >= self._most_each:
                detail = phrase(
                    "This address has {n} polls or streams open. /v1/me/events needs one.", n=self._most_each
                )
                raise Refused("too_many", "rate_limited", detail)
            self._total += 1
            self._held[address] += 1
        meter.step_aside()
        self.switching.count(1)  # A stream outlasts its request.
        try:
            yield
        finally:
            self.switching.count(-1)
            with self._lock:
                self._total -= 1
                self._held[address] -= 1
                if not self._held[address]:
                    del self._held[address]


class Uploads:
    """The bodies that are being read, by sender: a token, or without one an address.

    Granian cannot time a body out, so one that stalls keeps its thread until the client hangs up. A sender
    who has too many is refused at once, before a byte is read.
    """

    MOST_EACH = 512
    MOST_EACH_ONCE_STALLED = 32
    STALLED_SECONDS = 5
    CROWDED = 2048
    MOST_EACH_WHEN_CROWDED = 8
    MOST_ON_TRUST = 8192
    """Up to so many, a token counts as a sender unchecked, so that a flood of uploads costs Redis nothing."""
    BYTES_A_SECOND = 4 * 2**20
    """For a sender's large bodies. Even one that is then refused is read, which takes processor time."""
    LONGEST_PAUSE_SECONDS = 20

    def __init__(self, limits: Limits, threads: int) -> None:
        self._limits = limits
        self._next_large_at: dict[str, float] = {}
        self._share = max(1, threads // 4)
        self._began: dict[str, list[float]] = {}
        self._total = 0
        self._lock = Lock()

    def trusts_token(self, environ: dict[str, Any]) -> bool:
        return self._total < self.MOST_ON_TRUST and not self._is_paced(environ)

    def _is_paced(self, environ: dict[str, Any]) -> bool:
        # Five digits or more, which spares each move the reading of its length.
        if len(environ.get("CONTENT_LENGTH", "")) < 5 and "HTTP_TRANSFER_ENCODING" not in environ:
            return False
        length = get_content_length(environ)
        return self._limits.on and (length is None or length > LARGEST_BODY)

    def read(self, sender: str, environ: dict[str, Any], limit: int) -> bytes:
        now = time.monotonic()
        with self._lock:
            theirs = self._began.setdefault(sender, [])
            if theirs and len(theirs) >= min(self._share, self._most(now - theirs[0])):
                detail = phrase(
                    "You have {n} uploads that have not ended. Finish or close them first.", n=len(theirs)
                )
                raise Refused("too_many", "too_many_uploads", detail, retry_after=self.STALLED_SECONDS)
            theirs.append(now)
            self._total += 1
        try:
            if self._is_paced(environ):
                return self._read_paced(sender, environ, limit)
            return read_body(environ, limit)
        finally:
            with self._lock:
                self._total -= 1
                theirs.remove(now)
                if not theirs:
                    del self._began[sender]

    def _read_paced(self, sender: str, environ: dict[str, Any], limit: int) -> bytes:
        """Waits for as long as the sender's earlier large bodies would have taken at `BYTES_A_SECOND`."""
        size = min(get_content_length(environ) or LARGEST_DISCARDED, LARGEST_DISCARDED)
        time.sleep(max(self._next_large_at.get(sender, 0) - time.monotonic(), 0))
        try:
            size = len(data := read_body(environ, limit))
            return data
        finally:
            with self._lock:
                now = time.monotonic()
                waiting = {each: at for each, at in self._next_large_at.items() if at > now}
                next_at = waiting.get(sender, now) + size / self.BYTES_A_SECOND
                self._next_large_at = waiting | {sender: min(next_at, now + self.LONGEST_PAUSE_SECONDS)}

    def _most(self, oldest_seconds: float) -> int:
        if self._total >= self.CROWDED:
            return self.MOST_EACH_WHEN_CROWDED
        return self.MOST_EACH_ONCE_STALLED if oldest_seconds > self.STALLED_SECONDS else self.MOST_EACH
