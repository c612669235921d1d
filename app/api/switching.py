"""How long one thread of an API process may keep the GIL while others wait for it.

A move needs the GIL back about ten times, so beside a long computation it wants a short interval. But every
thread that waits wakes once in each interval, and a crowd of them would fill the core with that alone.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

USUAL_SECONDS = 0.05
_SHORTEST_SECONDS = 0.0002
_SECONDS_FOR_EACH = 0.00004
_CROWD = 2048
"""More requests than this can only be stalled uploads, which may all end together."""


def interval(requests: int, may_be_long: bool) -> float:
    if requests >= _CROWD:
        return USUAL_SECONDS + (requests - _CROWD) / _CROWD
    if may_be_long:
        return min(USUAL_SECONDS, max(_SHORTEST_SECONDS, requests * _SECONDS_FOR_EACH))
    return USUAL_SECONDS


class Switching:
    """Counts the requests that have a thread, and sets the interval to suit them."""

    def __init__(self) -> None:
        self._requests = self._long = 0
        self._lock = Lock()
        sys.setswitchinterval(USUAL_SECONDS)

    def count(self, change: int, may_be_long: bool = False) -> None:
        with self._lock:
            self._requests += change
            self._long += change * may_be_long
            if may_be_long or self._long or self._requests >= _CROWD:
                sys.setswitchinterval(interval(self._requests, self._long > 0))

    @contextmanager
    def computing(self) -> Iterator[None]:
        self.count(1, may_be_long=True)
        try:
            yield
        finally:
            self.count(-1, may_be_long=True)
