"""The illustrations of Shamazantha's guide."""

from app.looks.shamazantha.picture import GLYPHS, SKY, disc, holding
from app.web.pictures.figures import WIDTH, caption, caption_height, figure
from app.web.pictures.svg import Box, moved
from domain.phrases import Say, in_english, phrase
from domain.shamazantha.score import population
from domain.shamazantha.state import portions_of
from domain.shamazantha.view import View

_DISC = (8, 10, 5, 9, 3, 7, 10, 6)
_KEPT, _GONE = ((10, 10, 7, 5), (10, 7, 9)), ((8,), (4, 6))
_VIEW = View(
    round=3,
    phase="choose",
    cutter=0,
    to_act=None,
    disc=_DISC,
    most_portions=4,
    portions=portions_of(_DISC, (0, 2, 5)),
    kept=_KEPT,
    disintegrated=_GONE,
    population=tuple(map(population, _GONE)),
)


def _cut(say: Say = in_english) -> str:
    drawn = moved(WIDTH / 2, WIDTH / 2, disc(_VIEW, 17, say), 0.72)
    return figure(say(phrase("A disc cut into three portions")), WIDTH, SKY, [drawn], GLYPHS)


def _majorities(say: Say = in_english) -> str:
    parts, y = [], 8.0
    for seat, name in enumerate(("Ada", "Bo")):
        panel, height = holding(_VIEW, seat, name, Box(4, y, WIDTH - 8, 0), (), say)
        parts.append(panel)
        y += height + 6
    words = say(phrase("Ada's crowns pay 5 + 7 + 10, and Bo's 7 + 9. A tie pays both."))
    parts.append(caption(10, y + 14, words, WIDTH - 20))
    y += caption_height(words, WIDTH - 20) + 10
    return figure(say(phrase("Two players' kept parcels")), y, SKY, parts, GLYPHS)


FIGURES = {"cut": _cut, "majorities": _majorities}
