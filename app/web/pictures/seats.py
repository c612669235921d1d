"""Each seat has a shape as well as a colour, the same in every game."""

from app.web.pictures.art import drawings
from app.web.pictures.svg import GOLD, Box, confined, glyph, rect

COLOURS = ("#f2794f", "#c79af0", "#f5cf47", "#5fdccb", "#7db9f7")
GLYPHS = drawings("seats")


def badge(seat: int, x: float, y: float, size: float = 20) -> str:
    return glyph(f"seat{seat % len(COLOURS)}", x, y, size, COLOURS[seat % len(COLOURS)])


def panel(box: Box, seat: int, name: str, to_act: bool, name_room: float) -> str:
    """A seat's part of the table, with its name at the top left. The seat to act has a frame."""
    frame = {"stroke": GOLD, "stroke_width": 2} if to_act else {}
    return (
        rect(box, "#fff", 10, fill_opacity=".08", **frame)
        + badge(seat, box.x + 18, box.y + 18, 18)
        + confined(box.x + 34, box.y + 23, name, name_room, 15, bold=True)
    )
