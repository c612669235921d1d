"""Stops a bot that thinks for too long."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

THINKING_SECONDS = 3.0
SLOW_THINKING_SECONDS = 10.0
"""On the queues where a slow bot holds up no quick one and no deadline."""


class Overrun(Exception):
    pass


@contextmanager
def thinking_limit(slow: bool = False) -> Iterator[None]:
    """Counts processor time, so a busy machine does not change a move. RQ's timeout covers the rest."""
    seconds = SLOW_THINKING_SECONDS if slow else THINKING_SECONDS

    def overrun(*_: object) -> None:
        raise Overrun(f"The bot used more than {seconds} s of processor time.")

    earlier = signal.signal(signal.SIGPROF, overrun)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)
