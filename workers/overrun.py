"""Stops a bot that thinks for too long."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

THINKING_SECONDS = 3.0


class Overrun(Exception):
    pass


def _overrun(*_: object) -> None:
    raise Overrun(f"The bot used more than {THINKING_SECONDS} s of processor time.")


@contextmanager
def thinking_limit() -> Iterator[None]:
    """Counts processor time, so a busy machine does not change a move. RQ's timeout covers the rest."""
    earlier = signal.signal(signal.SIGPROF, _overrun)
    signal.setitimer(signal.ITIMER_PROF, THINKING_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)
