"""The board, in its own units: a space is a square of 40, and (0,0) has its corner at the origin."""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache

from app.looks.renature import explanations, pieces
from app.web.pictures import seats
from app.web.pictures.svg import DIM, INK, Box, element, glyph, moved, piece, rect, text, titled
from domain.phrases import Say, capital, phrase
from domain.renature.board import START
from domain.renature.components import Space, at
from domain.renature.score import colour_values, ranking
from domain.renature.view import Area, View
from domain.renature.words import PLANT, halves, n_clouds

CELL = 40
_DRY, _GREEN = ("#e9d8a4", "#b99f62"), ("#9ccb6b", "#5e9440")
"""Land and its bank. An area turns green once it is scored."""
_OPEN, _SCORED = phrase("Area {area}, open"), phrase("Area {area}, scored")


def _middle(space: Space) -> tuple[float, float]:
    return (space[1] + 0.5) * CELL, (space[0] + 0.5) * CELL


def _box(first: Space, last: Space) -> Box:
    (top, left), (bottom, right) = first, last
    return Box(left * CELL, top * CELL, (right - left + 1) * CELL, (bottom - top + 1) * CELL)


@lru_cache(maxsize=32)
def _lands(rows: tuple[str, ...]) -> dict[str, tuple[list[Space], str]]:
    """The spaces under each mark, and a path that a thick stroke rounds into their shape."""
    spaces: dict[str, list[Space]] = {}
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            spaces.setdefault(mark, []).append((row, column))
    return {mark: (own, "".join(_patches(set(own)))) for mark, own in spaces.items()}


def _patches(own: set[Space]) -> Iterator[str]:
    for r, c in sorted(own):
        right, below = (r, c + 1) in own, (r + 1, c) in own
        sizes = [(62, 22)] * right + [(22, 62)] * below
        if right and below and (r + 1, c + 1) in own:
            sizes = [(62, 62)]
        for w, h in sizes or [(22, 22)]:
            yield f"M{c * CELL + 9} {r * CELL + 9}h{w}v{h}h-{w}z"


def _ground(view: View, outlooks: Mapping[str, str], letters: float, say: Say) -> Iterator[str]:
    height, width = len(view.rows), len(view.rows[0])
    lands = _lands(view.rows)
    yield rect(Box(0, 0, width * CELL, height * CELL).grown(2), "#4a9bc6", 10)
    for area in view.areas:
        land, bank = _GREEN if area.points is not None else _DRY
        outline = lands[area.letter][1]
        yield titled(
            say((_OPEN if area.points is None else _SCORED).format(area=area.letter)),
            element("path", d=outline, fill=bank, stroke=bank, stroke_width=17)
            + element("path", d=outline, fill=land, stroke=land, stroke_width=13),
            data_about=f"{outlooks[area.letter]} {say(explanations.AREA)}",
            data_area=area.letter,
        )
    lines = [f"M0 {r * CELL}h{width * CELL}" for r in range(1, height)]
    lines += [f"M{c * CELL} 0v{height * CELL}" for c in range(1, width)]
    yield element("path", d="".join(lines), stroke="#12384d", stroke_opacity=".16", pointer_events="none")
    for space in lands.get(START, ([], ""))[0]:
        yield titled(
            say(phrase("Start space {place}", place=at(space))),
            glyph("spring", *_middle(space)),
            data_about=say(explanations.START),
        )
    rulers = [text(-5, r * CELL + 20 + letters * 0.36, r, letters, DIM, anchor="end") for r in range(height)]
    rulers += [text(c * CELL + 20, -7, c, letters, DIM, anchor="middle") for c in range(width)]
    yield element("g", "".join(rulers), aria_hidden="true")


def _labels(
    view: View, area: Area, outlook: str, lit: Container[str], letters: float, say: Say
) -> Iterator[str]:
    """The letter and the token take up no space, so they move out of the way of plants and clouds."""
    spaces = _lands(view.rows)[area.letter][0]
    busy = {each.space for each in area.plants} | {each.space for each in view.cloud_spaces}
    free = [space for space in spaces if space not in busy]
    if area.taken_by is None:
        if free:
            x, y = _middle(free.pop(len(free) // 2))
            box, front = Box(x - 16, y - 18.5, 32, 37), moved(x, y, pieces.token(area, letters))
        else:
            # There is no room for its numbers, which the list of areas gives.
            x, y = _middle(spaces[-1])
            box = Box(x - 20, y - 20, 14, 16)
            front = rect(box, pieces.WOOD, 4)
        ranked = ranking(colour_values(area.plants, len(view.players)))
        if ranked and ranked[0] < len(view.players):
            front += element("g", seats.badge(ranked[0], box.x, box.y + 3, 15), stroke=INK, stroke_width=3)
        about = f"{outlook} {say(explanations.TOKEN)}"
        yield piece(f"token:{area.letter}", lit, box, say(pieces.about_token(area)), front, data_about=about)
    if free:
        x, y = _middle(free[0])
        size, ink = max(17, letters), "#6b5a2c" if area.points is None else "#335c21"
        yield element(
            "g", text(x, y + size * 0.36, area.letter, size, ink, True, "middle"), pointer_events="none"
        )


def valley(view: View, names: Sequence[str], lit: Container[str], letters: float, say: Say) -> str:
    """Draws the board. `letters` is the smallest font size, in the board's units."""
    outlooks = {area.letter: say(explanations.outlook(area, names)) for area in view.areas}
    parts = list(_ground(view, outlooks, letters, say))
    for left in view.cloud_spaces:
        x, y = _middle(left.space)
        count = text(x, y + 8, left.clouds, max(15, letters), "#27506f", True, "middle")
        title = say(phrase("{clouds} on {place}", clouds=n_clouds(left.clouds), place=at(left.space)))
        parts.append(
            titled(title, glyph("cloud", x, y, 38) + count, data_about=say(explanations.CLOUD_SPACE))
        )
    on_top: list[str] = []
    for laid in view.dominoes:
        box = _box(*laid.spaces)
        title = say(phrase("Domino: {one} {first}, {other} {second}", **halves(laid.animals, laid.spaces)))
        face = pieces.domino(laid.animals, box, view.joker)
        drawn = piece(laid.piece, lit, box, title, face, data_about=say(explanations.DOMINO))
        (on_top if laid.piece in lit else parts).append(drawn)
    for area in view.areas:
        for each in area.plants:
            which = {
                "plant": PLANT[each.plant, each.seat is None],
                "place": at(each.space),
                "area": area.letter,
            }
            if each.seat is None:
                title = capital(phrase("{plant} on {place}, in area {area}", **which))
            else:
                title = phrase("{name}'s {plant} on {place}, in area {area}", name=names[each.seat], **which)
            drawn = piece(
                each.piece,
                lit,
                _box(each.space, each.space),
                say(title),
                pieces.plant(each.plant, each.seat, *_middle(each.space), CELL * 0.88, letters),
                data_about=f"{outlooks[area.letter]} {say(explanations.PLANT)}",
            )
            (on_top if each.piece in lit else parts).append(drawn)
        on_top += _labels(view, area, outlooks[area.letter], lit, letters, say)
    return "".join(parts + on_top)
