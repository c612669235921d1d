"""The few SVG elements that the pictures are made of.

There is no <style> and no style attribute, so a picture can be inlined under a strict
Content-Security-Policy. A `data-box` is a thing's place in the picture's own units, for the page to
put a target on. A `data-about` is what the page tells of a thing on a tap, after its title.
"""

import re
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple
from zlib import crc32

from app.web.pictures.lettering import FONT, escaped, is_measured, shortened, width

WIDE, NARROW = 960, 380
SMALLEST = 12
"""The size of the smallest letters. A picture is laid out for its room, so a unit is a pixel or more."""
INK, PAPER, CHALK, DIM, GOLD = "#26221c", "#fbf6e9", "#f6f3ea", "#c3c9c4", "#ffd34e"
_GLYPH, _CLIP = re.compile(r'href="#~([\w-]+)"'), re.compile(r'"url\(#~clip(\d+)\)"')


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)

    def __str__(self) -> str:
        return " ".join(map(short, self))


def short(number: float) -> str:
    return f"{round(number, 1):g}"


def _attributes(named: Mapping[str, object]) -> str:
    written = ""
    for name, value in named.items():
        if value is not None:
            shown = short(value) if type(value) is float else escaped(value)
            written += f' {name.rstrip("_").replace("_", "-")}="{shown}"'
    return written


def element(tag: str, inside: str = "", /, **named: object) -> str:
    """`stroke_width=2` becomes `stroke-width="2"`, `class_` becomes `class`, and None is left out."""
    return f"<{tag}{_attributes(named)}>{inside}</{tag}>" if inside else f"<{tag}{_attributes(named)}/>"


def rect(box: Box, fill: str, radius: float = 0, **named: object) -> str:
    x, y, w, h = map(short, box)
    return (
        f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{radius:g}" fill="{fill}"{_attributes(named)}/>'
    )


def text(
    x: float,
    y: float,
    words: object,
    size: float,
    fill: str = CHALK,
    bold: bool = False,
    anchor: str | None = None,
) -> str:
    more = (' font-weight="700"' if bold else "") + (f' text-anchor="{anchor}"' if anchor else "")
    # A reader without Arial may get a wider font. This holds it to the room that the layout gave it.
    if len(shown := " ".join(str(words).split())) > 1 and is_measured(shown):
        more += f' textLength="{short(width(shown, size, bold))}" lengthAdjust="spacingAndGlyphs"'
    place = f'x="{short(x)}" y="{short(y)}"'
    return f'<text {place} font-size="{short(size)}" fill="{fill}"{more}>{escaped(words)}</text>'


def confined(
    x: float, y: float, words: str, room: float, size: float, fill: str = CHALK, bold: bool = False
) -> str:
    """Users' text. It is clipped as well as shortened, as nobody knows the widths of every script."""
    line = text(0, 0, shortened(words, room, size, bold), size, fill, bold)
    return f'<g transform="translate({short(x)} {short(y)})" clip-path="url(#~clip{int(room)})">{line}</g>'


def moved(x: float, y: float, inside: str, scale: float = 1) -> str:
    scaled = "" if scale == 1 else f" scale({scale:.3g})"
    return f'<g transform="translate({short(x)} {short(y)}){scaled}">{inside}</g>'


def glyph(name: str, x: float, y: float, size: float = 40, fill: str | None = None) -> str:
    """One of the picture's drawings, centred on the point. Each is drawn in a square of 40 round 0,0."""
    scaled = "" if size == 40 else f" scale({size / 40:.3g})"
    filled = f' fill="{fill}"' if fill else ""
    return f'<use href="#~{name}" transform="translate({short(x)} {short(y)}){scaled}"{filled}/>'


def titled(title: str, inside: str, **named: object) -> str:
    return f'<g role="img"{_attributes(named)}><title>{escaped(title)}</title>{inside}</g>'


def piece(id: str, lit: Container[str], box: Box, title: str, inside: str, **named: object) -> str:
    """Something that a move places or a score line counts. A highlighted one gets a ring round its box."""
    if id not in lit:
        return titled(title, inside, data_piece=id, **named)
    ring = rect(box.grown(1), "none", 7, stroke=INK, stroke_width=5.5, class_="halo")
    ring += rect(box.grown(1), "none", 7, stroke=GOLD, stroke_width=3.5, class_="halo")
    return titled(title, inside + ring, data_piece=id, class_="highlight", **named)


def picture(
    title: str,
    width: float,
    height: float,
    ground: str,
    parts: Iterable[str],
    glyphs: Mapping[str, str],
    **named: object,
) -> str:
    """The whole file. It paints its own ground, so it looks the same on a light page and a dark one."""
    body = "".join(parts)
    used = set(_GLYPH.findall(body))
    used.update(*[_GLYPH.findall(glyphs[name]) for name in used])
    defs = [f'<g id="~{name}">{glyphs[name]}</g>' for name in sorted(used)]
    defs += [
        f'<clipPath id="~clip{room}"><path d="M-2-22h{int(room) + 4}v32H-2z"/></clipPath>'
        for room in sorted(set(_CLIP.findall(body)))
    ]
    inside = f"<defs>{''.join(defs)}</defs>{rect(Box(0, 0, width, height), ground, 14)}{body}"
    # Ids come from the content, so that pictures can share a page. Quotes in users' text are escaped.
    prefix = f"p{crc32(inside.encode()):x}-"
    for opening in ('href="#', 'id="', '"url(#'):
        inside = inside.replace(opening + "~", opening + prefix)
    return element(
        "svg",
        f"<title>{escaped(title)}</title>{inside}",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=Box(0, 0, width, height),
        width=short(width),
        height=short(height),
        role="group",
        class_="picture",
        font_family=FONT,
        stroke_linecap="round",
        stroke_linejoin="round",
        **named,
    )
