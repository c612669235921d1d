"""Stops a job that runs, or a bot that thinks, for too long."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from rq.timeouts import UnixSignalDeathPenalty

THINKING_SECONDS = 3.0
SLOW_THINKING_SECONDS = 10.0
"""On the queues where a slow bot holds up no quick one and no deadline."""


class Overrun(Exception):
    pass


class JobTimedOut(BaseException):
    """It can come at any line. It is no `Exception`, so nothing takes it for a fault of a game or a log."""


class JobTimeLimit(UnixSignalDeathPenalty):
    def handle_death_penalty(self, signum: int, frame: object) -> None:
        raise JobTimedOut("The job ran out of time.")


@contextmanager
def thinking_limit(slow: bool = False) -> Iterator[None]:
    """Counts processor time, so a busy machine does not change a move. The job's limit covers the rest."""
    seconds = SLOW_THINKING_SECONDS if slow else THINKING_SECONDS

    def overrun(*_: object) -> None:
        raise Overrun(f"The bot used more than {seconds} s of processor time.")

    earlier = signal.signal(signal.SIGPROF, overrun)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    except JobTimedOut:
        raise Overrun("The bot used up its job's time.") from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)
