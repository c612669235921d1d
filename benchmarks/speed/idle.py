"""What Turnbook costs before anyone plays."""

import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.speed import usage
from benchmarks.speed.figures import Figure, Size, Target


def _help_seconds() -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "turnbook", "--help"], check=True, stdout=subprocess.DEVNULL)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def figures(size: Size) -> Iterator[Figure]:
    began = time.monotonic()
    with usage.serving(2, metered=True) as service:
        yield Figure("`serve` is ready after", time.monotonic() - began, "s")
        time.sleep(size.seconds)
        yield Figure("An idle `serve`, with Redis", usage.all_megabytes(service), "MB", Target("<=", 180))
    yield Figure("`turnbook --help`, CPU time", median(_help_seconds() for _ in range(size.rounds)), "s")
