"""Shamazantha: the disc in the night sky, and what each seat holds."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from math import cos, radians, sin

from app.web.pictures import seats
from app.web.pictures.art import drawings, own_drawings
from app.web.pictures.lettering import wrapped
from app.web.pictures.svg import (
    CHALK,
    DIM,
    GOLD,
    INK,
    NARROW,
    WIDE,
    Box,
    element,
    glyph,
    moved,
    picture,
    piece,
    rect,
    short,
    text,
    titled,
)
from domain.ruleset import AnyRuleset
from domain.shamazantha.components import DISC_SIZE, NAME, POPULATION, ROUNDS
from domain.shamazantha.view import View
from domain.words import counted

_GLYPHS = drawings("seats") | own_drawings(__package__)
_SKY = "#1e2344"
_COLOUR = {
    3: "#a5d977",
    4: "#7cbdf0",
    5: "#ecc94f",
    6: "#c3c8d6",
    7: "#5fcfbd",
    8: "#f7a04b",
    9: "#f2909c",
    10: "#bba0ee",
}
_RIM, _HUB, _APART = 196, 62, 15
"""The disc's radii, and how far a cut portion drifts from the middle."""
_SQUARE = 2 * (_RIM + _APART + 21)
_STEP = 360 / DISC_SIZE
_DOING = {"cut": "to cut", "choose": "to choose", "disintegrate": "disintegrating"}
_STARS = "".join(f"M{n * n * 37 % 449 - 224} {n * n * n * 53 % 443 - 221}h0" for n in range(70))


def _at(position: float, radius: float) -> tuple[float, float]:
    """Position 0 begins at twelve o'clock, and positions go clockwise."""
    angle = radians(position * _STEP)
    return radius * sin(angle), -radius * cos(angle)


def _wedge(position: int) -> str:
    a, b, c, d = (
        " ".join(map(short, _at(position + end, radius)))
        for end, radius in ((0, _RIM), (1, _RIM), (1, _HUB), (0, _HUB))
    )
    return f"M{a}A{_RIM} {_RIM} 0 0 1 {b}L{c}A{_HUB} {_HUB} 0 0 0 {d}z"


def _people(variety: int, x: float, y: float, size: float, fill: str) -> str:
    count = POPULATION[variety]
    return "".join(
        glyph("person", x + (n - (count - 1) / 2) * size * 0.8, y, size, fill) for n in range(count)
    )


def _about(variety: int) -> str:
    return f"{NAME[variety]} ({variety}), population {POPULATION[variety]}"


def _parcel(position: int, variety: int, drift: tuple[float, float]) -> str:
    x, y = _at(position + 0.5, 141)
    name = wrapped(NAME[variety], 80, 12.5, bold=True)
    y -= 5 * (len(name) - 1)
    face = [
        element("path", d=_wedge(position), fill=_COLOUR[variety], stroke=_SKY, stroke_width=2),
        glyph(f"land{variety}", x - 17, y - 13, 40),
        text(x + 20, y - 2, variety, 27, INK, bold=True, anchor="middle"),
        *(text(x, y + 20 + 12 * n, line, 12.5, INK, True, "middle") for n, line in enumerate(name)),
        _people(variety, x, y + 19 + 12 * len(name), 14, INK),
        _numbered(position),
    ]
    return titled(
        f"Position {position}: {_about(variety)}",
        "".join(face),
        data_position=position,
        transform=f"translate({short(drift[0])} {short(drift[1])})",
    )


def _numbered(position: int) -> str:
    x, y = _at(position + 0.5, _HUB + 11)
    return text(x, y + 4, position, 11, "#4a4438", anchor="middle")


def _taken(position: int, variety: int) -> str:
    trace = element("path", d=_wedge(position), fill=_COLOUR[variety], stroke=_SKY, stroke_width=4)
    trace += glyph(f"land{variety}", *_at(position + 0.5, 136), 52)
    return titled(f"Position {position}: taken", trace, opacity=".13")


def _disc(view: View) -> str:
    drifts = dict.fromkeys(range(len(view.disc)), (0.0, 0.0)) if view.phase == "cut" else {}
    for portion in view.portions:
        size = len(portion.parcels)
        for step in range(size):
            drifts[(portion.start + step) % DISC_SIZE] = _at(portion.start + size / 2, _APART)
    parts = [element("path", d=_STARS, stroke="#fff", stroke_width=1.8, stroke_opacity=".4")]
    parts += [
        _taken(position, variety) for position, variety in enumerate(view.disc) if position not in drifts
    ]
    parts += [_parcel(position, view.disc[position], drift) for position, drift in sorted(drifts.items())]
    over = view.phase == "over"
    parts += [
        element("circle", r=_HUB - _APART - 2, fill="#2f3665"),
        text(0, -9, "Game" if over else "Round", 14, DIM, anchor="middle"),
        text(0, 16, "over" if over else f"{view.round} of {ROUNDS}", 22, bold=True, anchor="middle"),
    ]
    return element("g", "".join(parts), data_disc=f"{_HUB} {_RIM} {_APART}")


def _kept(view: View, seat: int, variety: int, box: Box, lit: Container[str]) -> str:
    count = view.kept[seat].count(variety)
    middle = box.x + box.w / 2
    if not count:
        number = text(middle, box.y + box.h / 2 + 5, variety, 13, "#a3a9cb", anchor="middle")
        return rect(box, "none", 6, stroke="#4d5480", stroke_dasharray="2 4") + number
    parts = []
    for nth in range(1, count + 1):
        tile = box._replace(y=box.y + (count - nth) * min(2.5, 7 / count))
        face = rect(tile, _COLOUR[variety], 6, stroke=_SKY)
        if nth == count:
            face += glyph(f"land{variety}", middle, tile.y + 15, 24)
            face += text(tile.x + 3.5, tile.y + tile.h - 5, variety, 10, INK)
            face += text(tile.x + tile.w - 4, tile.y + tile.h - 5, f"×{count}", 13, INK, True, "end")
        title = f"{count} kept: {_about(variety)}"
        parts.append(piece(f"kept:{seat}:{variety}:{nth}", lit, tile, title, face))
    if count == max(kept.count(variety) for kept in view.kept):
        parts.append(titled(f"Most {NAME[variety]}: {variety} points", glyph("crown", box.x + 5, box.y, 16)))
    return element("g", "".join(parts), data_kept=f"{seat}:{variety}", data_box=box)


def _row_of(parcels: Sequence[int], x: float, y: float, per_row: int) -> Iterator[tuple[int, Box]]:
    for index, variety in enumerate(parcels):
        row, column = divmod(index, per_row)
        yield variety, Box(x + 19 * column, y + 19 * row, 17, 17)


def _chip(variety: int, box: Box) -> str:
    number = text(box.x + box.w / 2, box.y + 12.5, variety, 11, _COLOUR[variety], True, "middle")
    return rect(box, "#12152b", 8.5) + number


def _holding(view: View, seat: int, name: str, top: Box, lit: Container[str]) -> tuple[str, float]:
    """The seat's panel, which begins at `top`, and its height."""
    x, y, w, _ = top
    gone = view.disintegrated[seat]
    per_row = int((w - 100) // 19)
    height = 86 + (2 + 19 * -(-len(gone) // per_row) if gone else 0)
    acting = seat == view.to_act
    role = _DOING[view.phase] if acting else "cutter" if seat == view.cutter and view.phase != "over" else ""
    population = view.population[seat]
    parts = [
        seats.panel(Box(x, y, w, height), seat, name, acting, w - 185),
        text(x + w - 62, y + 22, role, 12, GOLD if acting else DIM, anchor="end"),
        titled(
            f"{counted(population, 'point')} of population",
            glyph("person", x + w - 44, y + 17, 15, CHALK)
            + text(x + w - 34, y + 23, population, 16, bold=True),
        ),
    ]
    pitch = (w - 14) / len(NAME)
    for column, variety in enumerate(NAME):
        parts.append(_kept(view, seat, variety, Box(x + 9 + column * pitch, y + 35, pitch - 4, 42), lit))
    if gone:
        parts.append(text(x + 10, y + 97, "Disintegrated", 12, DIM))
    seen: Counter[int] = Counter()
    for variety, box in _row_of(gone, x + 92, y + 85, per_row):
        seen[variety] += 1
        id = f"disintegrated:{seat}:{variety}:{seen[variety]}"
        parts.append(piece(id, lit, box, f"Disintegrated: {_about(variety)}", _chip(variety, box)))
    return "".join(parts), height


def _key(x: float, y: float) -> str:
    return (
        glyph("crown", x + 7, y - 4, 14)
        + text(x + 18, y, "most kept: scores its number", 11.5, DIM)
        + glyph("person", x + 184, y - 4, 12, CHALK)
        + text(x + 193, y, "scores when disintegrated", 11.5, DIM)
    )


def draw(rules: AnyRuleset, view: View, names: Sequence[str], lit: Container[str], narrow: bool) -> str:
    width = NARROW if narrow else WIDE
    left, y, room = (8.0, float(NARROW), NARROW - 16.0) if narrow else (520.0, 14.0, WIDE - 534.0)
    parts = []
    for seat, name in enumerate(names):
        panel, height = _holding(view, seat, name, Box(left, y, room, 0), lit)
        parts.append(panel)
        y += height + 8
    if view.face_down:
        chips = list(_row_of(view.face_down, left + 92, y + 2, int((room - 100) // 19)))
        parts += [text(left + 10, y + 14, "Face down", 12, DIM), *(_chip(*chip) for chip in chips)]
        y = chips[-1][1].y + 25
    parts.append(_key(left + 4, y + 12))
    y += 22
    side = NARROW if narrow else 520
    panels = moved(0, 0 if narrow else max(0, (side - y - 4) / 2), "".join(parts))
    disc = moved(side / 2, side / 2, _disc(view), side / _SQUARE)
    return picture("Shamazantha", width, max(y + 4, side), _SKY, [disc, panels], _GLYPHS)
