"""One face of a card, with its rules in a hand or the clearing, and with its points in a forest."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from app.looks.dartmoor.wording import lines
from app.web.pictures.lettering import broken, is_measured, shortened, width, wrapped
from app.web.pictures.svg import INK, PAPER, SMALLEST, Box, element, glyph, moved, rect, text
from domain.dartmoor import nouns
from domain.dartmoor.cards import Cards
from domain.dartmoor.components import Species
from domain.dartmoor.drawing import cost_text
from domain.dartmoor.wording import labelled_sentence
from domain.phrases import Say, chained, in_english, named, phrase

_SYMBOL_COLOUR = {
    "ash": "#1f6fb8",
    "black_alder": "#453a63",
    "crab_apple": "#cb2f36",
    "goat_willow": "#0f8a7a",
    "moor_birch": "#b98300",
    "sessile_oak": "#7b4a1e",
}
_OTHER_COLOURS = tuple(_SYMBOL_COLOUR.values())
_USUAL_COAT = {"tree": "#6fae55", "shrub": "#5d9a45", "moor": "#9a6f9e", "bird": "#3f78b5"}
_USUAL_COAT |= {"dragonfly": "#0f7f93", "plant": "#cf4f9b", "mouse": "#9a8a7c", "wader": "#8b98a6"}
_USUAL_COAT |= {"lizard": "#62a03c"}
"""The drawings that leave their main colour open, and what it is for a species without a coat."""
_COATS = {
    species: colour
    for colour, ids in {
        "#3f7f52": "black_alder elderberry wet_woodland",
        "#e79aa6": "crab_apple",
        "#9cc6a0": "goat_willow rhos_pasture",
        "#d3cf55": "moor_birch greater_butterfly_orchid",
        "#c98b3c": "sessile_oak warrens black_tailed_godwit wood_mouse",
        "#5a4632": "blanket_bog shrew capercaillie",
        "#7cc4e8": "fountainhead keeled_skimmer",
        "#2f5fc4": "rivulet southern_damselfly",
        "#d0559c": "lowland_heath",
        "#9aa0a6": "tor cuckoo",
        "#8a8a3a": "valley_mire meadow_pipit",
        "#2e3138": "common_moorhen warty_newt",
        "#e8dcc0": "wheatear meadowsweet",
        "#c4452b": "common_pheasant small_red_damselfly",
        "#9b7448": "treecreeper curlew",
        "#2fa44f": "emerald_damselfly",
        "#5b3a9e": "beautiful_demoiselle",
    }.items()
    for species in ids.split()
}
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
_SOFT = "\N{SOFT HYPHEN}"
_SYLLABLES = {"Capercaillie": "Caper-caillie", "Daubenton's": "Dauben-ton's", "Treecreeper": "Tree-creeper"}
"""Where to break the English names that are too long for a card beside a tree.

A translation gives a name the form `small` for this, with soft hyphens, and may shorten it there.
"""
_PITCH, _BADGE, _INDENT = 13.5, 17, 11
_FLAT = 130
"""A face this wide has its drawing beside its words, and a narrower one above them."""
_LOW = 60
"""A face this low has no room for a name under its drawing."""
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


def initials(cards: Cards, say: Say) -> dict[str, str]:
    """Letters that tell apart the species of one drawing. A tree has its own crown and symbol instead."""
    sharing = defaultdict(list)
    for species in cards.species.values():
        sharing[_drawing_and_tint(species)[0]].append(species)
    found = {}
    for alike in (alike for alike in sharing.values() if len(alike) > 1):
        taken: set[str] = set()
        for number, species in enumerate(alike, 1):
            if species.id not in _SYMBOL_COLOUR:
                first, *rest = say(named(species.name)).replace("’", " ").split() or [""]
                seconds = [rest[-1][0].upper() if rest else first[1:2], *filter(str.isalpha, first[1:])]
                tries = [first[:1] + second for second in seconds]
                found[species.id] = next((each for each in tries if each not in taken), str(number))
                taken.add(found[species.id])
    return found


def _drawing(
    cards: Cards, say: Say, species: Species, x: float, y: float, size: float, foot: float = 0
) -> str:
    """The initials go in the corner of a face that is `foot` high, or else on the drawing."""
    drawing, _ = _drawing_and_tint(species)
    coat = _COATS.get(species.id, _USUAL_COAT[drawing]) if drawing in _USUAL_COAT else None
    drawn = glyph(drawing, x, y, size, coat)
    if letters := _remembered(initials, cards)(say).get(species.id):
        w = width(letters, SMALLEST) + 3
        plate = Box(2, foot - 14, w, 12) if foot else Box(x - size / 2 - 1, y + size / 2 - 9, w, 12)
        drawn += rect(plate, PAPER, 3, stroke=EDGE, stroke_width=0.6)
        drawn += text(plate.x + 1.5, plate.y + 10.3, letters, SMALLEST, INK)
    return drawn


def _cost(cost: int | None, x: float, y: float) -> str:
    if cost is None:
        return ""
    plate = rect(Box(x - 7, y - _BADGE / 2, 14, _BADGE), INK, 3)
    return plate + text(x, y + 4.6, cost, 13, "#fff", True, "middle")


def _words_begin(w: float) -> tuple[float, float]:
    return (44, 4) if w >= _FLAT else (3.5, 36)


def _rows(cards: Cards, species_id: str, w: float, say: Say) -> list[tuple[str, str]]:
    """The lines of a face this wide, each with its mark, or "name" or "types"."""
    species, room = cards.species[species_id], w - _words_begin(w)[0] - 2.5
    name = say(named(species.name))
    if any(width(row, SMALLEST, True) > room for row in wrapped(name, room, SMALLEST, True)):
        name = say(named(species.name), "small").replace(_SOFT, "")
    rows = [("name", row) for row in broken(name, room, SMALLEST, bold=True)]
    for line in lines(species):
        first, *rest = broken(say(line.brief), room - _INDENT, SMALLEST) or [""]
        rows += [(line.mark, first), *(("", row) for row in rest)]
    types = ", ".join(say(nouns.tag_words(tag).label) for tag in species.tags)
    return rows + [("types", row) for row in broken(types, room, SMALLEST)]


def height_needed(cards: Cards, species: str, w: float, say: Say) -> float:
    return max(58, _words_begin(w)[1] + _PITCH * len(_remembered(_rows, cards)(species, w, say)) + 4)


def _face(cards: Cards, species_id: str, symbol_name: str, shape: Shape, say: Say) -> str:
    species, (w, h), (left, top) = cards.species[species_id], shape, _words_begin(shape.w)
    flat, spare = w >= _FLAT, min(72, h - height_needed(cards, species_id, w, say) + 8)
    if not flat:
        art = _drawing(cards, say, species, w / 2, 17, 30)
    elif spare > 44:
        art = _drawing(cards, say, species, 6 + spare / 2, h - 5 - spare / 2, spare)
    else:
        art = _drawing(cards, say, species, 22, (h + 17) / 2, 34)
    parts = [
        rect(Box(0, 0, w, h).grown(-0.7), _drawing_and_tint(species)[1], 5),
        art,
        _cost(species.cost, 11, 12),
        symbol(cards, symbol_name, 30 if flat else w - 12, 12, _BADGE),
    ]
    rows = _remembered(_rows, cards)(species_id, w, say)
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


def _hyphenated(word: str, room: float) -> str:
    """A word that is too wide shows its soft hyphens, so that it is broken there."""
    whole = word.replace(_SOFT, "")
    return _SYLLABLES.get(word, word).replace(_SOFT, "-") if width(whole, SMALLEST) > room else whole


def _name_rows(name: str, room: float, most: int) -> list[str]:
    # Only measured letters are held to their width, so others need slack for a wider font.
    room *= 1 if is_measured(name.replace(_SOFT, "")) else 0.8
    rows = broken(" ".join(_hyphenated(word, room) for word in name.split()), room, SMALLEST)
    return rows if len(rows) <= most else [*rows[: most - 1], shortened(rows[most - 1] + "…", room, SMALLEST)]


def _token(
    cards: Cards, species: Species, symbol_name: str | None, shape: Shape, points: str, say: Say
) -> str:
    """A card in a small forest, with room for only its drawing, its symbol and its points."""
    w, h = shape
    if w < 40:
        drawn = _drawing(cards, say, species, w / 2, 13, w - 2)
        drawn += symbol(cards, symbol_name, w / 2, 34, 13) if symbol_name else ""
        return drawn + text(w / 2, h - 3, points, SMALLEST, INK, True, "middle")
    drawn = _drawing(cards, say, species, 19, h / 2 - 6, 30, h)
    drawn += symbol(cards, symbol_name, w - 8.5, 8.5, 14) if symbol_name else ""
    return drawn + text(w - 3, h - 3, points, SMALLEST, INK, True, "end")


def _planted(
    cards: Cards, species_id: str, symbol_name: str | None, shape: Shape, points: str, say: Say
) -> str:
    species, (w, h) = cards.species[species_id], shape
    parts = [rect(Box(0, 0, w, h), _drawing_and_tint(species)[1], 6, stroke=EDGE)]
    if h < _LOW and w < _LOW:
        return parts[0] + _token(cards, species, symbol_name, shape, points, say)
    name = say(named(species.name), "small")
    if h < _LOW:
        art: float = 34 if w >= _FLAT else 24
        rows = _name_rows(name, w - art - 7, 2) or [""]
        if rows[-1].endswith("…"):
            rows = _name_rows(name.split(maxsplit=1)[-1], w - art - 7, 2)
        left, middle = art + 6, h / 2 - 6
        parts += [
            _drawing(cards, say, species, art / 2 + 3, middle, art, h),
            _cost(species.cost, art + 13, h - 10),
        ]
        parts.append(symbol(cards, symbol_name, art + 29, h - 10, 16) if symbol_name else "")
        parts += [text(left, 12 + 12 * n, row, SMALLEST, INK) for n, row in enumerate(rows)]
    else:
        art = min(32, w - 28)
        parts += [_drawing(cards, say, species, w / 2, 19, art, h), _cost(species.cost, 9, 10.5)]
        parts.append(symbol(cards, symbol_name, w - 9.5, 10, 15) if symbol_name else "")
        rows = _name_rows(name, w - 2, 3)
        parts += [
            text(w / 2, 45 + 12.5 * n, row, SMALLEST, INK, anchor="middle") for n, row in enumerate(rows)
        ]
        if species.position in _HOSTS and w > 100 and len(rows) == 1:
            # A whole card in a small hand has room to say how it scores.
            scoring = " ".join(
                say(line.brief) for line in lines(species) if line.mark in ("score", "lasting")
            )
            if len(rows := broken(scoring, w - 6, SMALLEST)) <= 2:
                for n, row in enumerate(rows):
                    parts.append(text(w / 2, 60 + 12.5 * n, row, SMALLEST, "#4a4438", anchor="middle"))
    x = w - 4
    if points:
        parts.append(text(x, h - 5.5, points, 13, INK, True, "end"))
        x -= width(points, 13, True) + 1
    for line in reversed(lines(species)):
        if line.mark != "place":
            parts.append(glyph(f"mark-{line.mark}", x - 5, h - 10, 10))
            x -= 10.5
    return "".join(parts)


def _about(cards: Cards, species_id: str, symbol_name: str | None, say: Say) -> str:
    species = cards.species[species_id]
    facts = [nouns.tag_words(tag).label for tag in species.tags]
    facts += [] if species.cost is None else [cost_text(species.cost)]
    facts += [phrase("{symbol} symbol", symbol=nouns.symbol_name(symbol_name))] if symbol_name else []
    heading = f"{say(named(species.name))} ({', '.join(map(say, facts))})."
    return " ".join([heading, *(say(line.full) for line in lines(species))])


def _in_brief(cards: Cards, species_id: str, say: Say) -> str:
    species = cards.species[species_id]
    said = (
        phrase("Bonus: {effect}", effect=it.brief) if it.mark == "bonus" else it.brief
        for it in lines(species)
    )
    return say(labelled_sentence(named(species.name), chained(said, " · ")))


@lru_cache(maxsize=16)
def _remembered(make: Callable[..., T], cards: Cards) -> Callable[..., T]:
    """One cache for each card file, so that only a few custom files stay in memory."""
    return lru_cache(maxsize=2048)(partial(make, cards))


def face(cards: Cards, species: str, symbol_name: str, box: Box, say: Say) -> str:
    return moved(box.x, box.y, _remembered(_face, cards)(species, symbol_name, Shape(box.w, box.h), say))


def planted(
    cards: Cards, species: str, symbol_name: str | None, box: Box, points: str, say: Say = in_english
) -> str:
    shape = Shape(box.w, box.h)
    return moved(box.x, box.y, _remembered(_planted, cards)(species, symbol_name, shape, points, say))


def in_brief(cards: Cards, species: str, say: Say) -> str:
    """The lines that a large face has room for, and a small one leaves out."""
    return str(_remembered(_in_brief, cards)(species, say))


def about(cards: Cards, species: str, symbol_name: str | None, say: Say) -> str:
    """Everything on the face, in whole sentences."""
    return str(_remembered(_about, cards)(species, symbol_name, say))
