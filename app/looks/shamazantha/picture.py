"""Shamazantha: the disc in the night sky, and what each seat holds."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache
from math import cos, radians, sin

from app.web.pictures import lettering, seats
from app.web.pictures.art import drawings, own_drawings
from app.web.pictures.svg import (
    CHALK,
    DIM,
    GOLD,
    INK,
    SMALLEST,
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
from domain.phrases import Say, in_english, phrase, phrase_in, plural
from domain.ruleset import AnyRuleset
from domain.shamazantha.components import DISC_SIZE, NAME, POPULATION, ROUNDS
from domain.shamazantha.view import View
from domain.shamazantha.words import VARIETY, n_points

GLYPHS = drawings("seats") | own_drawings(__package__)
SKY = "#1e2344"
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
_DOING = {
    "cut": phrase_in("shamazantha", "to cut"),
    "choose": phrase_in("shamazantha", "to choose"),
    "disintegrate": phrase_in("shamazantha", "disintegrating"),
}
_CUTTER = phrase_in("shamazantha", "cutter")
_GONE = phrase_in("shamazantha", "Disintegrated")
_CROWN = phrase(
    "Whoever has kept the most of a variety at the end scores its number. All who tie for the most do."
)
_POPULATION = phrase(
    "A disintegrated parcel scores its population for good, and no longer counts for any majority."
)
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


@cache
def _about(variety: int) -> str:
    return phrase(
        "{variety} ({n_variety}), population {n}",
        variety=VARIETY[variety],
        n_variety=variety,
        n=POPULATION[variety],
    )


@cache
def _choice(variety: int) -> str:
    return phrase(
        "Disintegrated, it scores {points} at once. "
        "Kept, it counts towards the most {variety}, which pays {prize} at the end. "
        "There are {n} in the game.",
        points=n_points(POPULATION[variety]),
        variety=VARIETY[variety],
        prize=n_points(variety),
        n=variety,
    )


def _parcel(position: int, variety: int, drift: tuple[float, float], letters: float, say: Say) -> str:
    x, y = _at(position + 0.5, 141)
    name = lettering.wrapped(say(VARIETY[variety]), 90, letters, bold=True)
    y -= letters * len(name) / 2 - 4
    face = [
        element("path", d=_wedge(position), fill=_COLOUR[variety], stroke=SKY, stroke_width=2),
        glyph(f"land{variety}", x - 17, y - 13, 40),
        text(x + 20, y - 2, variety, 27, INK, bold=True, anchor="middle"),
        *(
            text(x, y + 7 + letters * (n + 1), line, letters, INK, True, "middle")
            for n, line in enumerate(name)
        ),
        _people(variety, x, y + 18 + letters * len(name), 15, INK),
    ]
    return titled(
        say(_about(variety)),
        "".join(face),
        data_position=position,
        data_about=say(_choice(variety)),
        data_seen="",
        transform=f"translate({short(drift[0])} {short(drift[1])})",
    )


def _taken(position: int, variety: int, say: Say) -> str:
    trace = element("path", d=_wedge(position), fill=_COLOUR[variety], stroke=SKY, stroke_width=4)
    trace += glyph(f"land{variety}", *_at(position + 0.5, 136), 52)
    title = say(phrase("Taken: {parcel}", parcel=_about(variety)))
    return titled(title, trace, opacity=".13", data_seen=f"taken:{position}:{variety}")


def _number(number: int, middle: float, letters: float, say: Say) -> str:
    """A portion's number, as a move's sentence gives it."""
    x, y = _at(middle, _RIM + _APART + 6)
    face = element("circle", cx=short(x), cy=short(y), r=14, fill=CHALK, stroke=SKY, stroke_width=2)
    face += text(x, y + letters * 0.36, number, letters, INK, True, "middle")
    return titled(say(phrase("Portion {n}", n=number)), face, data_portion=number, data_seen="")


def disc(view: View, letters: float, say: Say) -> str:
    drifts = dict.fromkeys(range(len(view.disc)), (0.0, 0.0)) if view.phase == "cut" else {}
    for portion in view.portions:
        size = len(portion.parcels)
        for step in range(size):
            drifts[(portion.start + step) % DISC_SIZE] = _at(portion.start + size / 2, _APART)
    parts = [element("path", d=_STARS, stroke="#fff", stroke_width=1.8, stroke_opacity=".4")]
    parts += [
        _taken(position, variety, say) for position, variety in enumerate(view.disc) if position not in drifts
    ]
    parts += [
        _parcel(position, view.disc[position], drift, letters, say)
        for position, drift in sorted(drifts.items())
    ]
    parts += [
        _number(number, portion.start + len(portion.parcels) / 2, max(18, letters), say)
        for number, portion in enumerate(view.portions, 1)
    ]
    # Translators: Two short lines in the middle of the disc.
    hub = (
        phrase("Game\nover")
        if view.phase == "over"
        else phrase("Round\n{n} of {n_rounds}", n=view.round, n_rounds=ROUNDS)
    )
    above, _, below = say(hub).partition("\n")
    parts += [
        element("circle", r=_HUB - _APART - 2, fill="#2f3665"),
        text(0, -9, above, max(14, letters), DIM, anchor="middle"),
        text(0, 16, below, 22, bold=True, anchor="middle"),
    ]
    return element("g", "".join(parts), data_disc=f"{_HUB} {_RIM} {_APART}")


def _kept(view: View, seat: int, variety: int, box: Box, lit: Container[str], say: Say) -> str:
    count, whole = view.kept[seat].count(variety), box
    box = box.grown(-2)
    middle = box.x + box.w / 2
    if not count:
        number = text(middle, box.y + box.h / 2 + 5, variety, 13, "#a3a9cb", anchor="middle")
        return rect(box, "none", 6, stroke="#4d5480", stroke_dasharray="2 4") + number
    parts = []
    for nth in range(1, count + 1):
        tile = box._replace(y=box.y + (count - nth) * min(2.5, 7 / count))
        face = rect(tile, _COLOUR[variety], 6, stroke=SKY)
        if nth == count:
            face += glyph(f"land{variety}", middle, tile.y + 15, 24)
            face += text(tile.x + 2.5, tile.y + tile.h - 5, variety, SMALLEST, INK)
            face += text(tile.x + tile.w - 2.5, tile.y + tile.h - 5, f"×{count}", 13, INK, True, "end")
        title = say(plural("{n} kept: {parcel}", "{n} kept: {parcel}", count, parcel=_about(variety)))
        parts.append(
            piece(
                f"kept:{seat}:{variety}:{nth}",
                lit,
                tile,
                title,
                face,
                data_about=say(_choice(variety)),
                data_seen=f"kept:{seat}:{variety}:{nth}",
            )
        )
    if count == max(kept.count(variety) for kept in view.kept):
        title = say(phrase("Most {variety}: {points}", variety=VARIETY[variety], points=n_points(variety)))
        crown = glyph("crown", box.x + 7, box.y, 16)
        parts.append(titled(title, crown, data_about=say(_CROWN), data_seen=f"most:{seat}:{variety}"))
    return element("g", "".join(parts), data_kept=f"{seat}:{variety}", data_box=whole)


def _row_of(parcels: Sequence[int], x: float, y: float, per_row: int) -> Iterator[tuple[int, Box]]:
    for index, variety in enumerate(parcels):
        row, column = divmod(index, per_row)
        yield variety, Box(x + 22 * column, y + 22 * row, 20, 20)


def _chip(variety: int, box: Box) -> str:
    number = text(box.x + box.w / 2, box.y + 14.3, variety, SMALLEST, _COLOUR[variety], True, "middle")
    return rect(box, "#12152b", 10) + number


def _indent(label: str) -> int:
    """Where a row of chips begins, after its label."""
    return max(92, round(lettering.width(label, SMALLEST)) + 16)


def holding(view: View, seat: int, name: str, top: Box, lit: Container[str], say: Say) -> tuple[str, float]:
    """The seat's panel, which begins at `top`, and its height."""
    x, y, w, _ = top
    gone = view.disintegrated[seat]
    indent = _indent(say(_GONE))
    per_row = int((w - indent - 8) // 22)
    height = 88 + (2 + 22 * -(-len(gone) // per_row) if gone else 0)
    acting = seat == view.to_act
    cuts = seat == view.cutter and view.phase != "over"
    role = say(_DOING[view.phase] if acting else _CUTTER if cuts else "")
    population = view.population[seat]
    parts = [
        seats.panel(Box(x, y, w, height), seat, name, acting, w - max(185, 104 + lettering.width(role, 12))),
        text(x + w - 62, y + 22, role, 12, GOLD if acting else DIM, anchor="end"),
        titled(
            say(phrase("{points} of population", points=n_points(population))),
            glyph("person", x + w - 44, y + 17, 15, CHALK)
            + text(x + w - 34, y + 23, population, 16, bold=True),
            data_about=say(_POPULATION),
            data_seen="",
        ),
    ]
    pitch = w / len(NAME)
    for column, variety in enumerate(NAME):
        parts.append(_kept(view, seat, variety, Box(x + column * pitch, y + 33, pitch, 46), lit, say))
    if gone:
        parts.append(text(x + 10, y + 101, say(_GONE), 12, DIM))
    seen: Counter[int] = Counter()
    for variety, box in _row_of(gone, x + indent, y + 87, per_row):
        seen[variety] += 1
        id = f"disintegrated:{seat}:{variety}:{seen[variety]}"
        parts.append(
            piece(
                id,
                lit,
                box,
                say(phrase("Disintegrated: {parcel}", parcel=_about(variety))),
                _chip(variety, box),
                data_about=say(_POPULATION),
                data_seen=id,
            )
        )
    return "".join(parts), height


def _key(x: float, y: float, room: float, say: Say) -> tuple[str, float]:
    """What the crown and the people mean, and the last line's place. Long words take a line each."""
    most, gone = say(phrase("most kept: scores its number")), say(phrase("scores when disintegrated"))
    drawn = glyph("crown", x + 7, y - 4, 14) + text(x + 18, y, most, SMALLEST, DIM)
    indent = max(185, round(lettering.width(most, SMALLEST)) + 29)
    if indent + 9 + lettering.width(gone, SMALLEST) > room:
        indent, y = 9, y + 18
    return drawn + glyph("person", x + indent, y - 4, 12, CHALK) + text(
        x + indent + 9, y, gone, SMALLEST, DIM
    ), y


def draw(
    rules: AnyRuleset,
    view: View,
    names: Sequence[str],
    lit: Container[str],
    width: int,
    say: Say = in_english,
) -> str:
    beside = width >= 820
    side = min(520, width - 380 if beside else width)
    left, y, room = (side, 14.0, width - side - 14) if beside else (3, float(side), width - 6)
    parts = []
    for seat, name in enumerate(names):
        panel, height = holding(view, seat, name, Box(left, y, room, 0), lit, say)
        parts.append(panel)
        y += height + 8
    if view.face_down:
        indent = _indent(label := say(phrase_in("shamazantha", "Face down")))
        chips = list(_row_of(view.face_down, left + indent, y + 2, (room - indent - 8) // 22))
        parts += [text(left + 10, y + 16, label, SMALLEST, DIM), *(_chip(*chip) for chip in chips)]
        y = chips[-1][1].y + 28
    key, y = _key(left + 4, y + 12, room - 4, say)
    parts.append(key)
    y += 10
    panels = moved(0, max(0, (side - y - 4) / 2) if beside else 0, "".join(parts))
    scale = side / _SQUARE
    letters = max(13, (SMALLEST + 0.2) / scale)
    ring = moved((side if beside else width) / 2, side / 2, disc(view, letters, say), scale)
    stage = phrase_in("shamazantha", "Round {n} of {n_rounds}", n=view.round, n_rounds=ROUNDS)
    status = None if view.phase == "over" else say(stage)
    return picture("Shamazantha", width, max(y + 4, side), SKY, [ring, panels], GLYPHS, data_status=status)
