"""The illustrations of Renature's guide."""

from app.looks.renature import pieces
from app.looks.renature.picture import GLYPHS, GROUND
from app.web.pictures.figures import caption, caption_height, figure
from app.web.pictures.svg import GOLD, SMALLEST, Box, glyph, moved, rect
from domain.phrases import Say, in_english, phrase
from domain.renature.components import Animal, Plant
from domain.renature.view import Area

_CELL = 40


def _brook(x: float, y: float, across: int, down: int) -> str:
    return rect(Box(x, y, across * _CELL, down * _CELL).grown(3), "#4a9bc6", 8)


def _land(x: float, y: float, across: int) -> str:
    return rect(Box(x, y, across * _CELL, _CELL).grown(-1), "#e9d8a4", 8, stroke="#b99f62", stroke_width=2)


def _domino(x: float, y: float, one: Animal, other: Animal) -> str:
    return pieces.domino((one, other), Box(x, y, 2 * _CELL, _CELL), "butterfly")


def _plants(x: float, y: float, *plants: tuple[Plant, int | None]) -> str:
    return "".join(
        pieces.plant(kind, seat, x + (n + 0.5) * _CELL, y + _CELL / 2, 35)
        for n, (kind, seat) in enumerate(plants)
    )


def _matching(say: Say = in_english) -> str:
    rows: list[tuple[Animal, str]] = [
        ("frog", say(phrase("Frog meets frog: it fits."))),
        ("butterfly", say(phrase("The joker matches anything: it fits."))),
        ("badger", say(phrase("Frog meets badger: it does not fit."))),
    ]
    parts, y = [], 14
    for animal, words in rows:
        parts += [_brook(14, y, 4, 1), _domino(14, y, "owl", "frog"), _domino(94, y, animal, "snail")]
        parts.append(caption(188, y + 16, words, 126))
        y += max(54, caption_height(words, 126) + 6)
    return figure(say(phrase("Which dominoes fit")), y, GROUND, parts, GLYPHS)


def _planting(say: Say = in_english) -> str:
    words = say(phrase("The ringed bush scores 3: itself, the turf and the other bush. The oak is bigger."))
    parts = [
        _brook(14, 14, 4, 2),
        _land(14, 14, 4),
        _plants(14, 14, ("turf", 1), ("oak", 1), ("bush", None), ("bush", 0)),
        rect(Box(134, 14, 40, 40), "none", 7, stroke=GOLD, stroke_width=3),
        _domino(94, 54, "bat", "turtle"),
        caption(188, 24, words, 126),
    ]
    return figure(
        say(phrase("Points for planting")), max(108, caption_height(words, 126) + 24), GROUND, parts, GLYPHS
    )


def _majority(say: Say = in_english) -> str:
    token = pieces.token(Area("A", 5, 2, (), None, None), SMALLEST)
    rows: list[tuple[list[tuple[Plant, int | None]], str]] = [
        (
            [("pine", 0), ("turf", 0), ("bush", 1)],
            say(phrase("Orange has 4 and scores 5. Purple has 2 and scores 2.")),
        ),
        (
            [("pine", 0), ("turf", 0), ("bush", 1), ("oak", None)],
            say(phrase("Neutral ties with orange, so both drop out. Purple is alone, and scores 5 + 2.")),
        ),
    ]
    parts, y = [], 12
    for plants, words in rows:
        parts += [
            _land(14, y, 5),
            _plants(14, y, *plants),
            moved(194, y + 20, token),
            caption(14, y + 58, words, 296),
        ]
        y += 52 + max(32, caption_height(words, 296))
    return figure(say(phrase("Who wins an area")), y + 6, GROUND, parts, GLYPHS)


def _clouds(say: Say = in_english) -> str:
    uses = [
        ("2", say(phrase("Name a new joker."))),
        ("3", say(phrase("Take another turn."))),
        ("1-4", say(phrase("Take a plant back, for its value."))),
    ]
    parts = []
    for index, (price, words) in enumerate(uses):
        y = 26 + 34 * index
        parts += [
            glyph("cloud", 30, y, 30),
            caption(50, y + 5, price, 40, GOLD),
            caption(82, y + 5, words, 230),
        ]
    return figure(say(phrase("What clouds buy")), 120, GROUND, parts, GLYPHS)


FIGURES = {"matching": _matching, "planting": _planting, "majority": _majority, "clouds": _clouds}
