"""A virtual machine's host can take its cores away. A trial that this hit says little about the code."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
_TOLERATED = 0.03


class Stolen:
    """The share of the cores' time that the host has taken since this was made."""

    def __init__(self) -> None:
        self._before = _ticks()

    def share(self) -> float:
        spent = [now - before for now, before in zip(_ticks(), self._before, strict=True)]
        return spent[-1] / max(sum(spent), 1)


def _ticks() -> list[int]:
    """By use, with stolen time last."""
    return [int(word) for word in Path("/proc/stat").read_text().split()[1:9]]


def undisturbed(trial: Callable[[], T], tries: int) -> T:
    """The first try that the host left alone, or else the least disturbed. The result has no say in it."""
    tried = []
    for _ in range(tries):
        stolen = Stolen()
        result = trial()
        tried.append((stolen.share(), result))
        if tried[-1][0] <= _TOLERATED:
            break
    return min(tried, key=lambda each: each[0])[1]
