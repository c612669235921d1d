"""What the illustrations of the players' guides share. They are as wide as the text on a phone."""

from collections.abc import Iterable, Mapping

from app.web.pictures.lettering import wrapped
from app.web.pictures.svg import CHALK, picture, text

WIDTH = 320


def caption(x: float, y: float, words: str, room: float, fill: str = CHALK, anchor: str | None = None) -> str:
    rows = wrapped(words, room, 13)
    return "".join(text(x, y + 16 * n, row, 13, fill, anchor=anchor) for n, row in enumerate(rows))


def caption_height(words: str, room: float) -> int:
    return 16 * len(wrapped(words, room, 13))


def figure(title: str, height: float, ground: str, parts: Iterable[str], glyphs: Mapping[str, str]) -> str:
    return picture(title, WIDTH, height, ground, parts, glyphs)
