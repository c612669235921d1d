"""Pictures that need no knowledge of a game: the table before the deal, and a game's own text."""

from collections.abc import Sequence

from app.web.pictures import seats
from app.web.pictures.lettering import escaped
from app.web.pictures.svg import CHALK, DIM, Box, confined, element, picture, rect, text
from domain.phrases import Say, in_english, phrase

_GROUND = "#27352f"


def waiting(title: str, names: Sequence[str], width: int, say: Say = in_english) -> str:
    left = width / 2 - 160
    parts = [
        confined(left, 52, title, 320, 22, bold=True),
        text(left, 76, say(phrase("Waiting for the deal")), 14, DIM),
    ]
    for seat, name in enumerate(names):
        top = 96 + 48 * seat
        parts += [
            rect(Box(left, top, 320, 40), "#fff", 10, fill_opacity=".08"),
            seats.badge(seat, left + 22, top + 20),
            confined(left + 42, top + 25, name, 266, 15),
        ]
    about = say(phrase("{title}, before the deal", title=title))
    return picture(about, width, 120 + 48 * len(names), _GROUND, parts, seats.GLYPHS)


def typed(title: str, drawing: str, width: int) -> str:
    lines = drawing.expandtabs().splitlines()
    # Spaces that do not break also do not collapse, so the columns stay in line.
    rows = [
        element("text", escaped(line.replace(" ", "\N{NO-BREAK SPACE}")), x=20, y=34 + 20 * index)
        for index, line in enumerate(lines)
    ]
    ems = max((sum(0.62 if char < "\u0800" else 1.25 for char in line) for line in lines), default=0)
    block = element(
        "g",
        "".join(rows),
        font_family="'Liberation Mono','DejaVu Sans Mono',monospace",
        font_size=14,
        fill=CHALK,
    )
    return picture(title, max(width, 40 + 14 * ems), 40 + 20 * len(lines), _GROUND, [block], {}, data_text="")
