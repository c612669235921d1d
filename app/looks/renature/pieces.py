"""Renature's dominoes, plants and tokens."""

from app.web.pictures import seats
from app.web.pictures.svg import INK, PAPER, SMALLEST, Box, glyph, rect, short, text
from domain.messages import Seat
from domain.phrases import phrase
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


def plant(kind: Plant, seat: Seat | None, x: float, y: float, size: float, letters: float = SMALLEST) -> str:
    """The plant on its seat's shape, with its value in letters at least that large."""
    base = glyph("neutral", x, y, size * 0.92) if seat is None else seats.badge(seat, x, y, size * 0.92)
    letters = max(letters, size * 0.37)
    pip = Box(x + size * 0.54 - letters * 0.8, y + size * 0.54 - letters, letters * 0.8, letters)
    return (
        base
        + glyph(kind, x, y - size * 0.03, size * 0.66)
        + rect(pip, INK, round(letters / 3, 1))
        + text(pip.x + pip.w / 2, pip.y + letters * 0.86, VALUE[kind], letters, "#fff", True, "middle")
    )


def token(area: Area, letters: float) -> str:
    """Centred on 0,0, in a square of 40."""
    large, small = str(area.large), str(area.small)
    return (
        rect(Box(-16, -18.5, 32, 37), WOOD, 7, stroke="#3b2410", stroke_width=1.2)
        + text(0, -0.5, large, min(max(18, letters), 52 / len(large)), "#fff", True, "middle")
        + text(0, 16.5, small, min(max(14, letters), 52 / len(small)), "#ffdfa8", True, "middle")
    )


def about_token(area: Area) -> str:
    front = {"area": area.letter, "n_large": area.large, "n_small": area.small}
    if area.back is None:
        return phrase("Token of area {area}: {n_large} for first, {n_small} for second", **front)
    return phrase(
        "Token of area {area}: {n_large} for first, {n_small} for second, {n} on the back",
        n=area.back,
        **front,
    )
