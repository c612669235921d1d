"""Renature's dominoes, plants and tokens."""

from app.web.pictures import seats
from app.web.pictures.svg import INK, PAPER, Box, glyph, rect, short, text
from domain.messages import Seat
from domain.renature.components import VALUE, Animal, Domino, Plant
from domain.renature.view import Area

_TINT: dict[Animal, str] = {
    "butterfly": "#fde3ef",
    "badger": "#dcdee2",
    "bat": "#e2d9f7",
    "frog": "#e2f5cf",
    "hedgehog": "#f3e6d2",
    "owl": "#fdf0b4",
    "snail": "#dff0fc",
    "squirrel": "#ffe0c2",
    "turtle": "#d0f1e8",
    "woodpecker": "#ffffff",
}
WOOD = "#6b4423"


def tiles() -> dict[str, str]:
    """Each animal's half of a domino, as a drawing."""
    square = Box(-16.5, -16.5, 33, 33)
    return {f"half-{name}": rect(square, tint, 5) + glyph(name, 0, 0, 32) for name, tint in _TINT.items()}


def half(animal: Animal, x: float, y: float, size: float, joker: Animal | None) -> str:
    star = glyph("star", x + size * 0.3, y - size * 0.3, size * 0.3) if animal == joker else ""
    return glyph(f"half-{animal}", x, y, size) + star


def domino(animals: Domino, box: Box, joker: Animal | None = None) -> str:
    """It lies along the box's longer side, with the first animal at the top or left."""
    size = min(box.w, box.h)
    inset = size * 0.045
    x, y, reach = box.x + box.w / 2, box.y + box.h / 2, size / 2 - inset
    across, down = (reach, 0.0) if box.w > box.h else (0.0, reach)
    return (
        rect(box.grown(-inset), PAPER, round(size / 6), stroke=INK, stroke_width=short(inset))
        + half(animals[0], x - across, y - down, size, joker)
        + half(animals[1], x + across, y + down, size, joker)
    )


def plant(kind: Plant, seat: Seat | None, x: float, y: float, size: float) -> str:
    """The plant on its seat's shape, with its value."""
    base = glyph("neutral", x, y, size * 0.92) if seat is None else seats.badge(seat, x, y, size * 0.92)
    corner, pip = size * 0.31, size * 0.21
    return (
        base
        + glyph(kind, x, y - size * 0.03, size * 0.66)
        + rect(Box(x + corner - pip, y + corner - pip, 2 * pip, 2 * pip), INK, round(pip, 1))
        + text(x + corner, y + corner + pip * 0.62, VALUE[kind], pip * 1.75, "#fff", True, "middle")
    )


def token(area: Area) -> str:
    """Centred on 0,0, in a square of 40."""
    large = str(area.large)
    small = str(area.small)
    return (
        rect(Box(-15, -17, 30, 34), WOOD, 7, stroke="#3b2410", stroke_width=1.2)
        + text(0, 0, large, min(18, 48 / len(large)), "#fff", True, "middle")
        + text(0, 13.5, small, min(14, 44 / len(small)), "#ffdfa8", True, "middle")
    )


def about_token(area: Area) -> str:
    back = "" if area.back is None else f", {area.back} on the back"
    return f"Token of area {area.letter}: {area.large} for first, {area.small} for second{back}"
