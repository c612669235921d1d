"""One face of a card, with its rules in a hand or the clearing, and with its points in a forest."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from app.looks.dartmoor.wording import lines
from app.web.pictures.lettering import broken, shortened, width
from app.web.pictures.svg import INK, SMALLEST, Box, element, glyph, moved, rect, text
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
_SYLLABLES = {"Capercaillie": "Caper-caillie", "Daubenton's": "Dauben-ton's", "Treecreeper": "Tree-creeper"}
"""Where to break the names that are too long for a card beside a tree."""
_PITCH, _BADGE, _INDENT = 13.5, 17, 11
_FLAT = 130
"""A face this wide has its drawing beside its words, and a narrower one above them."""
T = TypeVar("T")


class Shape(NamedTuple):
    w: float
    h: float


def symbol(cards: Cards, name: str, x: float, y: float, size: float) -> str:
    """A tree symbol. One from a custom card file is a letter, which the key explains."""
    index = cards.file.symbols.index(name)
    colour = _SYMBOL_COLOUR.get(name, _OTHER_COLOURS[index % len(_OTHER_COLOURS)])
    disc = element("circle", cx=float(x), cy=float(y), r=size / 2, fill=colour)
    if name in _SYMBOL_COLOUR:
        return disc + glyph(f"symbol-{name}", x, y, size)
    return disc + text(x, y + 4.3, chr(ord("A") + index), SMALLEST, "#fff", True, "middle")


def _drawing_and_tint(species: Species) -> tuple[str, str]:
    if species.position in _HOSTS:
        return _HOSTS[species.position]
    kinds = (look for tag, look in _KINDS.items() if tag in species.tags)
    drawing, tint = next(kinds, ("creature", "#f1ecdc"))
    return _PORTRAITS.get(species.id, drawing), tint


def _drawing(species: Species, x: float, y: float, size: float) -> str:
    drawing, _ = _drawing_and_tint(species)
    return glyph(drawing, x, y, size, _CROWN.get(species.id, "#6fae55") if drawing == "tree" else None)


def _cost(cost: int | None, x: float, y: float) -> str:
    if cost is None:
        return ""
    plate = rect(Box(x - 7, y - _BADGE / 2, 14, _BADGE), INK, 3)
    return plate + text(x, y + 4.6, cost, 13, "#fff", True, "middle")


def _words_begin(w: float) -> tuple[float, float]:
    return (44, 4) if w >= _FLAT else (3.5, 36)


def _rows(cards: Cards, species_id: str, w: float) -> list[tuple[str, str]]:
    """The lines of a face this wide, each with its mark, or "name" or "types"."""
    species, room = cards.species[species_id], w - _words_begin(w)[0] - 2.5
    rows = [("name", row) for row in broken(species.name, room, SMALLEST, bold=True)]
    for line in lines(species):
        first, *rest = broken(line.brief, room - _INDENT, SMALLEST) or [""]
        rows += [(line.mark, first), *(("", row) for row in rest)]
    return rows + [("types", row) for row in broken(", ".join(map(spoken, species.tags)), room, SMALLEST)]


def height_needed(cards: Cards, species: str, w: float) -> float:
    return max(58, _words_begin(w)[1] + _PITCH * len(_remembered(_rows, cards)(species, w)) + 4)


def _face(cards: Cards, species_id: str, symbol_name: str, shape: Shape) -> str:
    species, (w, h), (left, top) = cards.species[species_id], shape, _words_begin(shape.w)
    flat, spare = w >= _FLAT, min(72, h - height_needed(cards, species_id, w) + 8)
    if not flat:
        art = _drawing(species, w / 2, 19, 32)
    elif spare > 44:
        art = _drawing(species, 6 + spare / 2, h - 3 - spare / 2, spare)
    else:
        art = _drawing(species, 22, (h + 20) / 2, 36)
    parts = [
        rect(Box(0, 0, w, h).grown(-0.7), _drawing_and_tint(species)[1], 5),
        art,
        _cost(species.cost, 11, 12),
        symbol(cards, symbol_name, 30 if flat else w - 12, 12, _BADGE),
    ]
    rows = _remembered(_rows, cards)(species_id, w)
    for index, (mark, row) in enumerate(rows):
        y = top + _PITCH * index + 11
        if mark == "name":
            parts.append(text(left, y, row, SMALLEST, INK, True))
        elif mark == "types":
            from_below = h - 5 - _PITCH * (len(rows) - 1 - index)
            parts.append(text(w - 3.5, from_below, row, SMALLEST, "#5d5648", anchor="end"))
        else:
            parts.append(glyph(f"mark-{mark}", left + 4.5, y - 4, 10) if mark else "")
            parts.append(text(left + _INDENT, y, row, SMALLEST, INK))
    return "".join(parts)


def _name_rows(name: str, room: float, most: int) -> list[str]:
    words = [_SYLLABLES.get(word, word) if width(word, SMALLEST) > room else word for word in name.split()]
    rows = broken(" ".join(words), room, SMALLEST)
    return rows if len(rows) <= most else [*rows[: most - 1], shortened(rows[most - 1] + "…", room, SMALLEST)]


def _planted(cards: Cards, species_id: str, symbol_name: str | None, shape: Shape, points: str) -> str:
    species, (w, h) = cards.species[species_id], shape
    parts = [rect(Box(0, 0, w, h), _drawing_and_tint(species)[1], 6, stroke=EDGE)]
    if w >= _FLAT:
        parts += [_drawing(species, 20, h / 2, 34), _cost(species.cost, 47, h - 11)]
        parts.append(symbol(cards, symbol_name, 65, h - 11, _BADGE) if symbol_name else "")
        rows = _name_rows(species.name, w - 43, 2)
        parts += [text(40, 13.5 + 12.5 * n, row, SMALLEST, INK) for n, row in enumerate(rows)]
    else:
        parts += [_drawing(species, w / 2, 19, min(32, w - 28)), _cost(species.cost, 9, 10.5)]
        parts.append(symbol(cards, symbol_name, w - 9.5, 10, 15) if symbol_name else "")
        rows = _name_rows(species.name, w - 2, 3)
        parts += [
            text(w / 2, 45 + 12.5 * n, row, SMALLEST, INK, anchor="middle") for n, row in enumerate(rows)
        ]
    x = w - 4
    if points:
        parts.append(text(x, h - 5.5, points, 13, INK, True, "end"))
        x -= width(points, 13, True) + 1
    for line in reversed(lines(species)):
        if line.mark != "place":
            parts.append(glyph(f"mark-{line.mark}", x - 5, h - 10, 10))
            x -= 10.5
    return "".join(parts)


def _about(cards: Cards, species_id: str, symbol_name: str | None) -> str:
    species = cards.species[species_id]
    facts = [*map(spoken, species.tags)]
    facts += [] if species.cost is None else [f"cost {species.cost}"]
    facts += [f"{spoken(symbol_name)} symbol"] if symbol_name else []
    return " ".join([f"{species.name} ({', '.join(facts)}).", *(line.full for line in lines(species))])


@lru_cache(maxsize=16)
def _remembered(make: Callable[..., T], cards: Cards) -> Callable[..., T]:
    """One cache for each card file, so that only a few custom files stay in memory."""
    return lru_cache(maxsize=2048)(partial(make, cards))


def face(cards: Cards, species: str, symbol_name: str, box: Box) -> str:
    return moved(box.x, box.y, _remembered(_face, cards)(species, symbol_name, Shape(box.w, box.h)))


def planted(cards: Cards, species: str, symbol_name: str | None, box: Box, points: str) -> str:
    shape = Shape(box.w, box.h)
    return moved(box.x, box.y, _remembered(_planted, cards)(species, symbol_name, shape, points))


def about(cards: Cards, species: str, symbol_name: str | None) -> str:
    """Everything on the face, in whole sentences."""
    return str(_remembered(_about, cards)(species, symbol_name))
