"""Keeps an API process on one core.

Only one of its threads can run Python at a time. Spread over cores, they spend much of their time waking
each other.
"""

import os
import random
import socket
import sys


def keep_to_one_core(family: str = "turnbook") -> None:
    """Takes a core that no other process of the family has. If none is left, the process stays free to move.

    Call it before any thread starts: threads inherit the choice.
    """
    if sys.platform != "linux":
        return
    cores = list(os.sched_getaffinity(0))
    # Containers cannot see each other's claims, so they must not all begin with the same core.
    for core in random.SystemRandom().sample(cores, len(cores)):
        try:
            with socket.socket(socket.AF_UNIX) as claim:
                # A name that starts with NUL is no file, and is free again once the process has ended.
                claim.bind(f"\0{family}-core-{core}")
                os.sched_setaffinity(0, {core})
                claim.detach()
        except OSError:
            continue
        return
