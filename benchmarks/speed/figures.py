"""What the parts measure, how much of it, and the table that shows it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Size:
    rounds: int = 3
    """Contenders take turns this many times, and each one's median round counts."""
    tries: int = 5
    """How often a trial is run at most, while the machine's host keeps disturbing it."""
    seconds: float = 3.0
    at_once: int = 32
    waiters: int = 1000
    samples: int = 300
    stored: tuple[int, int, int] = (100, 10_000, 100_000)
    games: int = 10_000
    """How many `many` exports, verifies and makes tables of."""
    peers: bool = True


QUICK = Size(
    rounds=1,
    tries=1,
    seconds=0.2,
    at_once=4,
    waiters=8,
    samples=10,
    stored=(12, 24, 48),
    games=6,
    peers=False,
)


class Target(NamedTuple):
    side: Literal[">=", "<="]
    bound: float

    def holds(self, value: float) -> bool:
        return value >= self.bound if self.side == ">=" else value <= self.bound


class Figure(NamedTuple):
    work: str
    value: float
    unit: str
    target: Target | None = None
    """For the ratio to `other` if there is something beside it, or else for the value."""
    beside: str = ""
    other: float | None = None
    """None if the peer was skipped."""

    @property
    def compared(self) -> float | None:
        if not self.beside:
            return self.value
        return None if self.other is None else self.value / self.other

    @property
    def verdict(self) -> str:
        if self.compared is None:
            return "skipped"
        return "" if self.target is None else "met" if self.target.holds(self.compared) else "MISSED"


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _cells(figure: Figure) -> tuple[str, ...]:
    beside, ratio, target = figure.beside, "", ""
    if figure.other is not None:
        beside, ratio = f"{beside}: {_number(figure.other)}", f"{figure.compared:.2f}x"
    if figure.target:
        target = f"{figure.target.side} {figure.target.bound:,g}{'x' if beside else ''}"
    return figure.work, f"{_number(figure.value)} {figure.unit}", beside, ratio, target, figure.verdict


def table(figures: Iterable[Figure]) -> str:
    """As Markdown, with the columns lined up."""
    head = ("work", "Turnbook", "beside", "ratio", "target", "verdict")
    rows = [head, *map(_cells, figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, tuple("-" * width for width in widths))
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
