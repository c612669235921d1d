"""One face of a card, in any of the shapes that it takes on the table. Text shrinks until it fits."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from app.games.dartmoor.wording import Line, lines
from app.web.pictures.lettering import shortened, width, wrapped
from app.web.pictures.svg import INK, Box, element, glyph, moved, rect, text
from domain.dartmoor.cards import Cards
from domain.dartmoor.components import Species
from domain.dartmoor.wording import spoken

_SYMBOL_COLOUR = {
    "ash": "#1f6fb8",
    "black_alder": "#453a63",
    "crab_apple": "#cb2f36",
    "goat_willow": "#0f8a7a",
    "moor_birch": "#b98300",
    "sessile_oak": "#7b4a1e",
}
_OTHER_COLOURS = tuple(_SYMBOL_COLOUR.values())
_CROWN = {"ash": "#6fae55", "black_alder": "#3f7f52", "crab_apple": "#e79aa6", "goat_willow": "#9cc6a0"}
_CROWN |= {"moor_birch": "#d3cf55", "sessile_oak": "#c98b3c"}
_KINDS = {
    "dragonfly": ("dragonfly", "#d3f0f0"),
    "mouse": ("mouse", "#f5e6d8"),
    "rabbit": ("rabbit", "#f5e6d8"),
    "bat": ("bat", "#e6dff6"),
    "bird": ("bird", "#dcebfa"),
    "insect": ("insect", "#fbf0c4"),
    "plant": ("plant", "#f9e4ee"),
    "amphibian": ("frog", "#e9f5cd"),
    "hoofed": ("hoofed", "#fadfc2"),
    "pawed": ("pawed", "#f5e6d8"),
}
"""The drawing and tint of the first of these tags that a species has."""
_HOSTS = {"tree": ("tree", "#b5dc96"), "shrub": ("shrub", "#cfe08a"), "moor": ("moor", "#d5bcd8")}
_PORTRAITS = {
    species: drawing
    for drawing, ids in {
        "badger": "dartmoor_badger",
        "beaver": "beaver",
        "berries": "blueberry",
        "deer": "roe_deer",
        "fern": "royal_fern adders_tongue water_soldiers",
        "fly": "gnat lake_fly",
        "lizard": "common_lizard warty_newt",
        "otter": "otter",
        "owl": "barn_owl",
        "raptor": "buzzard",
        "sheep": "dartmoor_sheep",
        "snake": "adder grass_snake",
        "spike": "heather bog_asphodel",
        "wader": "black_tailed_godwit curlew grey_heron",
    }.items()
    for species in ids.split()
}
"""Species that do not look like the drawing of their kind."""
EDGE = "#3a3528"


class Shape(NamedTuple):
    w: float
    h: float
    art: float
    letters: float
    terse: bool
    upright: bool = False
    """Whether the drawing is above the text even though the face is wider than it is high."""


def symbol(cards: Cards, name: str, x: float, y: float, size: float) -> str:
    """A tree symbol. One from a custom card file is a letter, which the key explains."""
    index = cards.file.symbols.index(name)
    colour = _SYMBOL_COLOUR.get(name, _OTHER_COLOURS[index % len(_OTHER_COLOURS)])
    disc = element("circle", cx=float(x), cy=float(y), r=size / 2, fill=colour)
    if name in _SYMBOL_COLOUR:
        return disc + glyph(f"symbol-{name}", x, y, size)
    return disc + text(x, y + size * 0.26, chr(ord("A") + index), size * 0.72, "#fff", True, "middle")


def _look(species: Species) -> tuple[str, str]:
    if species.position in _HOSTS:
        return _HOSTS[species.position]
    kinds = (look for tag, look in _KINDS.items() if tag in species.tags)
    drawing, tint = next(kinds, ("creature", "#f1ecdc"))
    return _PORTRAITS.get(species.id, drawing), tint


def _fitted(name: str, said: list[Line], room: Box, shape: Shape) -> str:
    """The name and the rules, in the largest letters that fit."""
    for step in range(9):
        size = shape.letters * (1 - step / 25)
        rows = [("name", row) for row in wrapped(name, room.w, size * 1.06, bold=True)]
        for line in said:
            first, *rest = wrapped(line.terse if shape.terse else line.brief, room.w - size, size) or [""]
            rows += [(line.mark, first), *(("", row) for row in rest)]
        fits = all(
            width(row, size * 1.06, True) <= room.w if mark == "name" else width(row, size) <= room.w - size
            for mark, row in rows
        )
        if fits and len(rows) * size * 1.12 <= room.h:
            break
    pitch = min(size * 1.25, max(size * 1.12, room.h / len(rows)))
    parts = []
    for index, (mark, row) in enumerate(rows[: int(room.h / pitch + 0.01)]):
        y = room.y + pitch * index + size * 0.92
        if mark == "name":
            parts.append(text(room.x, y, shortened(row, room.w, size * 1.06, True), size * 1.06, INK, True))
            continue
        if mark:
            parts.append(glyph(f"mark-{mark}", room.x + size * 0.38, y - size * 0.34, size * 0.85))
        parts.append(text(room.x + size, y, shortened(row, room.w - size, size), size, INK))
    return "".join(parts)


def _cost(cost: int | None, x: float, y: float, size: float) -> str:
    if cost is None:
        return ""
    plate = rect(Box(x - size * 0.42, y - size / 2, size * 0.84, size), INK, 3)
    return plate + text(x, y + size * 0.28, cost, size * 0.78, "#fff", True, "middle")


def _face(cards: Cards, species_id: str, symbol_name: str | None, shape: Shape) -> str:
    species = cards.species[species_id]
    drawing, tint = _look(species)
    crown = _CROWN.get(species.id, "#6fae55") if drawing == "tree" else None
    w, h, art, _, terse, upright = shape
    badge = 13 if terse else 17
    near = badge / 2 + 3
    # In a forest each face is a card of its own. Elsewhere it is printed on one.
    parts = [
        rect(Box(0, 0, w, h), tint, 6, stroke=EDGE) if terse else rect(Box(0, 0, w, h).grown(-0.7), tint, 5)
    ]
    if w > h and not upright:
        side = max(art, 2 * badge + 2) + 6
        y, margin = (h + badge + 2) / 2 if species.cost is not None else h / 2, 3
        if h > 2 * art:
            parts.append(
                element("circle", cx=side / 2 + 1, cy=y, r=art / 2 + 1, fill="#fff", fill_opacity=".5")
            )
            margin = 8
        parts.append(glyph(drawing, side / 2 + 1, y, art, crown))
        room = Box(side + margin - 1, margin, w - side - margin - 2, h - margin - 2)
        symbol_x = near + badge + 1
    else:
        parts.append(glyph(drawing, w / 2, art / 2 + 3, art, crown))
        room = Box(3.5, art + 4, w - 6, h - art - 6)
        symbol_x = w - near
    said = [line for line in lines(species) if line.terse or not terse]
    if not terse and species.tags:
        tags = shortened(" · ".join(map(spoken, species.tags)), room.w, 8.5)
        parts.append(text(w - 4, h - 3.5, tags, 8.5, "#5d5648", anchor="end"))
        room = room._replace(h=room.h - 8)
    parts += [_cost(species.cost, near - 1, near, badge), _fitted(species.name, said, room, shape)]
    if symbol_name:
        parts.append(symbol(cards, symbol_name, symbol_x, near, badge))
    return "".join(parts)


def _about(cards: Cards, species_id: str, symbol_name: str | None) -> str:
    species = cards.species[species_id]
    facts = [*map(spoken, species.tags)]
    facts += [] if species.cost is None else [f"cost {species.cost}"]
    facts += [f"{spoken(symbol_name)} symbol"] if symbol_name else []
    return " ".join([f"{species.name} ({', '.join(facts)}).", *(line.full for line in lines(species))])


@lru_cache(maxsize=16)
def _remembered(make: Callable[..., str], cards: Cards) -> Callable[..., str]:
    """One memory a card file, so that only a few custom files are ever kept alive."""
    return cache(partial(make, cards))


def face(cards: Cards, species: str, symbol_name: str | None, shape: Shape, x: float, y: float) -> str:
    return moved(x, y, _remembered(_face, cards)(species, symbol_name, shape))


def about(cards: Cards, species: str, symbol_name: str | None) -> str:
    """Everything on the face, in whole sentences."""
    return _remembered(_about, cards)(species, symbol_name)
