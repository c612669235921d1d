"""A sheet that charts are drawn on from top to bottom, and the few kinds of plot that they use.

Charting libraries write CSS or scripts into their SVG, which the charts' security policy forbids.
"""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from app.web.pictures import lettering
from app.web.pictures.svg import Box, confined, element, picture, rect, short, text, titled
from domain.phrases import chained, phrase, quantity
from languages import ENGLISH, Language

_WIDE, _NARROW, _MARGIN, _ROW = 680, 330, 16, 24
"""A narrow chart fits a phone of 360 px unscaled, so its letters keep their size."""


class Theme(NamedTuple):
    ground: str
    ink: str
    dim: str
    grid: str
    main: str
    other: str


THEMES = {
    "light": Theme("#fbf9f3", "#26221c", "#655f55", "#e2ddd0", "#1d7468", "#b3571b"),
    "dark": Theme("#202724", "#f1eee5", "#aab3ad", "#39433e", "#62cdbb", "#f0a566"),
}


class Dot(NamedTuple):
    """A labelled value, with its interval if it has one."""

    label: str
    value: float
    low: float | None
    high: float | None
    figure: str
    note: str = ""
    other: bool = False
    """Drawn as a square in the second colour."""


class Axis:
    """Round limits that hold the values, laid from one coordinate to another."""

    def __init__(self, values: Sequence[float], start: float, end: float, most: int, least_step: float = 0):
        low, high = min(values), max(values)
        rough = max((high - low) / most or 1, least_step)
        unit = 10.0 ** floor(log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
        first = floor(low / step)
        self.ticks = [at * step for at in range(first, max(ceil(high / step), first + 1) + 1)]
        self._start, self._end = start, end

    def __call__(self, value: float) -> float:
        part = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self._start + part * (self._end - self._start)


def number(value: float) -> str:
    size = abs(round(value, 2))
    return chained(["−" if value < 0 else "", quantity(f"{size:,.10g}", size)], "")


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 1, **named: object) -> str:
    path = f"M{short(x1)} {short(y1)}L{short(x2)} {short(y2)}"
    return element("path", d=path, stroke=colour, stroke_width=width, **named)


class Sheet:
    def __init__(self, theme: Theme, narrow: bool, language: Language = ENGLISH) -> None:
        self.language, self._say = language, language.say
        self._theme, self._width = theme, _NARROW if narrow else _WIDE
        self._right, self._room = self._width - _MARGIN, self._width - 2 * _MARGIN
        self._label_room, self._ticks = (124, 3) if narrow else (190, 6)
        self._parts: list[str] = []
        self._title, self._y = "", 10.0

    def title(self, words: str) -> None:
        self._title = self._say(words)
        self._write(words, 20, self._theme.ink, 28, bold=True)

    def heading(self, words: str) -> None:
        self._write(words, 15, self._theme.ink, 36, bold=True)

    def note(self, words: str) -> None:
        self._y += 3
        for line in lettering.wrapped(self._say(words), self._room, 12):
            self._write(line, 12, self._theme.dim, 16)

    def dots(
        self, dots: Sequence[Dot], tick: Callable[[float], str] = number, level: float | None = None
    ) -> None:
        """A row for each value. `level` draws a dashed line to compare them with."""
        theme, top, dots = self._theme, self._y + 10, self.language.said(dots)
        bottom = top + _ROW * len(dots)
        label_room = min(self._label_room, max(lettering.width(dot.label, 13) for dot in dots) + 8)
        note_room = max(lettering.width(dot.note, 12) + 10 if dot.note else 0 for dot in dots)
        figure_room = max(lettering.width(dot.figure, 13, True) for dot in dots) + 14
        values = [v for dot in dots for v in (dot.value, dot.low, dot.high, level) if v is not None]
        axis = Axis(values, _MARGIN + label_room + 12, self._right - note_room - figure_room, self._ticks)
        labelled = axis(axis.ticks[1]) - axis(axis.ticks[0]) > 34
        for index, at in enumerate(axis.ticks):
            self._parts.append(_line(axis(at), top, axis(at), bottom, theme.grid))
            if labelled or index % 2 == 0:
                self._parts.append(
                    text(axis(at), bottom + 14, self._say(tick(at)), 12, theme.dim, anchor="middle")
                )
        if level is not None:
            self._parts.append(
                _line(axis(level), top, axis(level), bottom, theme.dim, stroke_dasharray="3 4")
            )
        for index, dot in enumerate(dots):
            y, colour = top + _ROW * (index + 0.5), theme.other if dot.other else theme.main
            row = confined(_MARGIN, y + 4.5, dot.label, label_room, 13, theme.ink)
            if dot.low is not None and dot.high is not None:
                row += _line(axis(dot.low), y, axis(dot.high), y, colour, 5, stroke_opacity=".35")
            row += rect(Box(axis(dot.value) - 5, y - 5, 10, 10), colour, 1 if dot.other else 5)
            row += text(self._right - note_room, y + 4.5, dot.figure, 13, theme.ink, True, "end")
            row += text(self._right, y + 4.5, dot.note, 12, theme.dim, anchor="end")
            self._parts.append(titled(f"{dot.label}: {dot.figure} {dot.note}".strip(), row))
        self._y = bottom + 16

    def splits(self, rows: Sequence[tuple[str, int, int, int]]) -> None:
        """A bar for each label, divided into won, tied and lost."""
        theme, left = self._theme, _MARGIN + self._label_room + 8
        figures = ["–".join(map(str, counts)) for _, *counts in rows]
        room = self._right - left - max(lettering.width(each, 13, True) for each in figures) - 12
        self._y += 8
        for (label, *counts), figure in zip(rows, figures, strict=True):
            y, x = self._y + _ROW / 2, float(left)
            row = confined(_MARGIN, y + 4.5, self._say(label), self._label_room, 13, theme.ink)
            for count, colour in zip(counts, (theme.main, theme.dim, theme.other), strict=True):
                if width := room * count / sum(counts):
                    row += rect(Box(x, y - 6, max(width - 2, 1), 12), colour, 3)
                x += width
            row += text(self._right, y + 4.5, figure, 13, theme.ink, True, "end")
            won, tied, lost = counts
            told = phrase(
                "{label}: won {n_won}, tied {n_tied}, lost {n_lost}",
                label=label,
                n_won=won,
                n_tied=tied,
                n_lost=lost,
            )
            self._parts.append(titled(self._say(told), row))
            self._y += _ROW

    def columns(self, bins: Sequence[tuple[int, int, int]]) -> None:
        """A histogram of (least, most, count)."""
        up, left = self._frame([0, *(count for *_, count in bins)], 96, 3, least_step=1)
        width, base = min((self._right - left) / len(bins), 64), up(0)
        every = ceil((max(lettering.width(self._say(number(least)), 12) for least, *_ in bins) + 14) / width)
        for index, (least, most, count) in enumerate(bins):
            x, single = left + index * width, least == most
            if count:
                bar = rect(Box(x + 1, up(count), width - 2, base - up(count)), self._theme.main, 2)
                told = phrase("{n_least} to {n_most}: {n}", n_least=least, n_most=most, n=count)
                self._parts.append(titled(f"{least}: {count}" if single else self._say(told), bar))
            if index % every == 0:
                self._below(x + width / 2 if single else x, number(least))

    def band(self, points: Sequence[tuple[int, float, float, float]], about: str) -> None:
        """Of (x, lower, middle, upper): a band with its middle dashed, and its lower edge as the line."""
        theme = self._theme
        up, left = self._frame([value for _, *values in points for value in values], 160, 5)
        across = Axis([x for x, *_ in points], left + 6, self._right - 8, self._ticks, least_step=1)
        lower, middle, upper = (
            [f"{short(across(point[0]))},{short(up(point[which]))}" for point in points]
            for which in (1, 2, 3)
        )
        stroke = {"fill": "none", "stroke": theme.main}
        x, low, _, high = points[-1]
        drawn = (
            element("polygon", points=" ".join(lower + upper[::-1]), fill=theme.main, fill_opacity=".14"),
            element("polyline", points=" ".join(middle), stroke_dasharray="2 4", **stroke),
            element("polyline", points=" ".join(lower), stroke_width=2.5, **stroke),
            _line(across(x), up(low), across(x), up(high), theme.main, 2, stroke_opacity=".35"),
            rect(Box(across(x) - 4.5, up(low) - 4.5, 9, 9), theme.main, 5),
        )
        self._parts.append(titled(self._say(about), "".join(drawn)))
        for at in across.ticks:
            self._below(across(at), number(at))

    def svg(self) -> str:
        return picture(self._title, self._width, self._y + _MARGIN, self._theme.ground, self._parts, {})

    def _frame(
        self, values: Sequence[float], height: int, ticks: int, least_step: float = 0
    ) -> tuple[Axis, float]:
        """Draws the level lines of an upright plot. Returns its axis and its left edge."""
        top = self._y + 16
        up = Axis(values, top + height, top, ticks, least_step)
        left = _MARGIN + max(lettering.width(self._say(number(at)), 12) for at in up.ticks) + 8
        for at in up.ticks:
            self._parts.append(_line(left, up(at), self._right, up(at), self._theme.grid))
            self._parts.append(
                text(left - 8, up(at) + 4, self._say(number(at)), 12, self._theme.dim, anchor="end")
            )
        self._y = top + height + 16
        return up, left

    def _below(self, x: float, words: str) -> None:
        self._parts.append(text(x, self._y - 1, self._say(words), 12, self._theme.dim, anchor="middle"))

    def _write(self, words: str, size: int, colour: str, advance: int, bold: bool = False) -> None:
        self._y += advance
        self._parts.append(confined(_MARGIN, self._y, self._say(words), self._room, size, colour, bold))
