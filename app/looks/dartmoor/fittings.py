"""What lies round the cards: the deck, the caves on offer, and the key."""

from collections.abc import Container

from app.looks.dartmoor.faces import EDGE, symbol
from app.looks.dartmoor.wording import MARKS
from app.web.pictures.lettering import shortened, width, wrapped
from app.web.pictures.svg import (
    CHALK,
    DIM,
    INK,
    PAPER,
    SMALLEST,
    Box,
    confined,
    element,
    glyph,
    piece,
    rect,
    text,
    titled,
)
from domain.dartmoor.cards import Cards
from domain.dartmoor.components import Cave
from domain.dartmoor.drawing import stage
from domain.dartmoor.nouns import symbol_name
from domain.dartmoor.view import View
from domain.dartmoor.wording import cave_text, labelled
from domain.phrases import Say, capital, named, phrase, phrase_in, plural

_DECK = phrase(
    "Drawing takes two cards, each from here or from the clearing. The winter cards lie in its last third."
)
_WINTER = phrase("The game ends the moment that the last winter card comes off the deck.")
CAVE = phrase("Each card in a cave scores 1 point.")
_KEY = phrase(
    "Each card has a cost in its corner and a tree symbol. An effect comes with playing the card. "
    "A bonus comes only if every card that you pay with shows the same symbol. "
    "In a forest, the number by the star is what the card scores now."
)


def winters_text(cards: Cards, view: View) -> str:
    return phrase("Winter {n} of {n_all}", n=view.winters, n_all=cards.winter_cards)


def deck(cards: Cards, view: View, left: float, top: float, say: Say) -> str:
    """The deck, the winter cards and the turn, in a strip 50 high."""
    winters, parts = cards.winter_cards, []
    box = Box(left, top, 114, 50)
    back = "".join(rect(box._replace(x=box.x + n, y=box.y + n), "#54385c", 6, stroke=EDGE) for n in (3, 0))
    back += glyph("moor", box.x + 28, box.y + 24, 40, "#9a6f9e")
    back += text(box.x + 56, box.y + 20, say(phrase_in("dartmoor", "Deck")), 12)
    back += text(box.x + 56, box.y + 40, view.deck_size, 19, bold=True)
    parts.append(
        titled(
            say(plural("Deck: {n} card", "Deck: {n} cards", view.deck_size)),
            back,
            data_deck="",
            data_box=box,
            data_about=say(_DECK),
            data_seen="deck",
        )
    )
    pitch = min(34, 102 / winters)
    flakes = []
    for number in range(winters):
        card = Box(left + 130 + number * pitch, top + 2, 30, 46)
        if number < view.winters:
            flakes += [
                rect(card, "#4f8fc4", 5, stroke=CHALK),
                glyph("winter", card.x + 15, card.y + 23, 24),
            ]
        else:
            flakes.append(rect(card, "none", 5, stroke=DIM, stroke_dasharray="3 4", stroke_opacity=".6"))
            flakes.append(element("g", glyph("winter", card.x + 15, card.y + 23, 20), opacity=".2"))
    title = phrase("Winter cards: {n} of {n_all}", n=view.winters, n_all=winters)
    parts.append(titled(say(title), "".join(flakes), data_about=say(_WINTER)))
    heading = phrase_in("dartmoor", "Game over") if view.to_act is None else stage(view)
    winter = winters_text(cards, view)
    if (before := view.cards_before_winter) is not None:
        winter = plural("{n} card to winter", "{n} cards to winter", before)
    x = left + 244 + (18 if winters > 3 else 0)
    parts += [
        text(x, top + 14, say(heading), 14, bold=True),
        text(x, top + 31, say(winter), SMALLEST, DIM),
        text(x, top + 46, say(phrase("{n} discarded", n=len(view.discard_pile))), SMALLEST, DIM),
    ]
    return "".join(parts)


def cave(cave: Cave, box: Box, lit: Container[str], say: Say) -> str:
    name, said = named(cave.name), cave_text(cave)
    rows = wrapped(say(capital(said)), box.w - 16, SMALLEST)[:4]
    front = rect(box, "#e2dfd6", 6, stroke=EDGE) + glyph("cave", box.x + 22, box.y + 18, 30)
    front += confined(box.x + 44, box.y + 24, say(name), box.w - 50, 14, INK, bold=True)
    for n, row in enumerate(rows):
        front += text(box.x + 8, box.y + 47 + 13 * n, shortened(row, box.w - 16, SMALLEST), SMALLEST, INK)
    return piece(
        f"cave:{cave.id}",
        lit,
        box,
        say(labelled(name, said)),
        front,
        data_box=box,
        data_about=say(CAVE),
        data_large="",
    )


def key(cards: Cards, left: float, top: float, room: float, say: Say) -> tuple[str, float]:
    """What the symbols and marks mean, and the height that it takes."""
    entries = [(name, symbol_name(name), True) for name in cards.file.symbols]
    entries += [(mark, words, False) for mark, words in MARKS.items()]
    x, y, drawn = left + 6, top + 13, []
    for name, words, is_symbol in entries:
        words = shortened(say(words), 200, SMALLEST)
        if x + (w := width(words, SMALLEST) + 28) > left + room + 8:
            x, y = left + 6, y + 19
        mark = symbol(cards, name, x + 7, y, 16) if is_symbol else glyph(f"mark-{name}", x + 8, y, 11)
        drawn += [mark, text(x + 18, y + 4, words, SMALLEST, INK)]
        x += w
    box = Box(left, top, room, y + 13 - top)
    return titled(
        say(phrase_in("dartmoor", "Key")), rect(box, PAPER, 8) + "".join(drawn), data_about=say(_KEY)
    ), box.h
