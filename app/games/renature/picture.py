"""Renature: the valley, the joker, and each seat's hand and supply."""

from collections.abc import Container, Iterator, Sequence

from app.games.renature import pieces
from app.games.renature.valley import CELL, valley
from app.web.pictures import seats
from app.web.pictures.art import drawings, own_drawings
from app.web.pictures.svg import (
    DIM,
    GOLD,
    NARROW,
    WIDE,
    Box,
    element,
    glyph,
    moved,
    picture,
    piece,
    rect,
    text,
    titled,
)
from domain.renature.components import ANIMALS, KINDS, VALUE, domino_name, kind_name
from domain.renature.state import Dominoes
from domain.renature.view import View
from domain.ruleset import AnyRuleset
from domain.words import counted

_GLYPHS = drawings("seats", "animals") | own_drawings(__package__) | pieces.tiles()
_GROUND = "#213a30"
_RULER = 24
"""Room for the row and column numbers, in the board's units."""


class _Column:
    """The panels beside or below the valley, from the top down."""

    def __init__(self, view: View, lit: Container[str], x: float, y: float, width: float) -> None:
        self.view, self.lit = view, lit
        self.x, self.y, self.width = x, y, width
        self.parts: list[str] = []

    def _flowing(self, count: int, w: float, h: float, indent: float) -> Iterator[Box]:
        per_row = int((self.width - indent - 6) // (w + 3))
        top = self.y
        self.y += -(-count // per_row) * (h + 3) + 3
        for index in range(count):
            yield Box(self.x + indent + index % per_row * (w + 3), top + index // per_row * (h + 3), w, h)

    def joker(self) -> None:
        self.parts += [
            glyph("star", self.x + 10, self.y + 8, 15),
            text(self.x + 22, self.y + 13, f"Joker: {self.view.joker}", 13, bold=True),
            text(self.x + self.width - 2, self.y + 13, self._stage(), 13, DIM, anchor="end"),
        ]
        size = self.width / len(ANIMALS)
        for index, animal in enumerate(ANIMALS):
            box = Box(self.x + index * size, self.y + 19, size, size)
            chosen = animal == self.view.joker
            face = rect(box, GOLD, 7) if chosen else ""
            face += pieces.half(animal, box.x + size / 2, box.y + size / 2, size, self.view.joker)
            title = f"{animal}, the joker" if chosen else animal
            self.parts.append(
                titled(title, face, data_animal=animal, data_box=box, opacity=None if chosen else ".7")
            )
        self.y += size + 28

    def _stage(self) -> str:
        return "Game over" if self.view.to_act is None else f"Turn {self.view.turn}"

    def pile(self, label: str, dominoes: Dominoes | None) -> None:
        if dominoes:
            self.parts.append(text(self.x + 10, self.y + 15, label, 12, DIM))
            for box, animals in zip(self._flowing(len(dominoes), 44, 22, 72), dominoes, strict=True):
                self.parts.append(titled(f"{label}: {domino_name(animals)}", pieces.domino(animals, box)))

    def _hand(self, seat: int, hand: Dominoes) -> None:
        size = min(52.0, (self.width - 32) / 6)
        for index, animals in enumerate(hand):
            box = Box(self.x + 10 + index * (2 * size + 6), self.y, 2 * size, size)
            name, face = domino_name(animals), pieces.domino(animals, box, self.view.joker)
            self.parts.append(titled(f"In hand: {name}", face, data_hand=f"{seat}:{name}", data_box=box))
        self.y += size + 6 if hand else 0

    def _supply(self, seat: int) -> None:
        player = self.view.players[seat]
        pitch = (self.width - 12) / len(KINDS)
        size = 32 if player.hand is not None else 27
        for index, (plant, neutral) in enumerate(KINDS):
            count = (player.neutral_plants if neutral else player.own_plants)[plant]
            box = Box(self.x + 8 + index * pitch, self.y, pitch - 4, size + 16)
            middle = box.x + box.w / 2
            face = pieces.plant(plant, None if neutral else seat, 0, 0, CELL)
            face = moved(middle, box.y + size / 2 + 1, face, size / CELL)
            self.parts.append(
                titled(
                    f"{kind_name(plant, neutral)}, value {VALUE[plant]}: {count} left",
                    face + text(middle, box.y + size + 13, f"×{count}", 12, anchor="middle"),
                    data_supply=f"{seat}:{kind_name(plant, neutral)}",
                    data_box=box,
                    opacity=None if count else ".3",
                )
            )
        self.y += size + 20

    def _tokens(self, seat: int) -> None:
        taken = [area for area in self.view.areas if area.taken_by == seat]
        if taken:
            self.parts.append(text(self.x + 10, self.y + 14, "Tokens", 12, DIM))
            for box, area in zip(self._flowing(len(taken), 36, 19, 56), taken, strict=True):
                label = f"{area.letter} {'?' if area.back is None else area.back}"
                size = min(12, 56 / len(label))
                face = rect(box, pieces.WOOD, 5) + text(
                    box.x + 18, box.y + 14, label, size, "#fff", True, "middle"
                )
                self.parts.append(
                    piece(f"token:{area.letter}", self.lit, box, pieces.about_token(area), face)
                )

    def player(self, seat: int, name: str) -> None:
        player, top, right, behind = self.view.players[seat], self.y, self.x + self.width, len(self.parts)
        held = player.hand_size + player.stack_size
        back = Box(right - 146, top + 12, 20, 11)
        self.parts += [
            titled(
                f"{player.hand_size} dominoes in hand, {player.stack_size} in the stack",
                rect(back, "#d9d2bd", 2.5)
                + rect(back._replace(x=back.x + 9.5, w=1), _GROUND)
                + text(right - 122, top + 22, held, 13),
            ),
            titled(
                counted(player.clouds, "cloud"),
                glyph("cloud", right - 88, top + 17, 22) + text(right - 74, top + 22, player.clouds, 13),
            ),
            titled(
                f"{counted(player.points, 'point')} so far; {player.score} with final scoring",
                text(right - 10, top + 23, f"{self._points(seat)} pt", 15, bold=True, anchor="end"),
            ),
        ]
        self.y += 34
        self._hand(seat, player.hand or ())
        self._supply(seat)
        self._tokens(seat)
        self.pile("Stack", player.stack)
        box = Box(self.x, top, self.width, self.y - top + 1)
        self.parts.insert(behind, seats.panel(box, seat, name, seat == self.view.to_act, self.width - 188))
        self.y += 9

    def _points(self, seat: int) -> int:
        player = self.view.players[seat]
        return player.score if self.view.to_act is None else player.points


def draw(rules: AnyRuleset, view: View, names: Sequence[str], lit: Container[str], narrow: bool) -> str:
    across, down = len(view.rows[0]) * CELL + _RULER, len(view.rows) * CELL + _RULER
    room = NARROW - 6 if narrow else 624
    scale = round(min(room / across, 1.5, 1.5 if narrow else 760 / down), 2) - (0.005 if narrow else 0)
    left, top = (room - across * scale) / 2 + _RULER * scale + (0 if narrow else 4), _RULER * scale + 4
    bottom = top + (down - _RULER) * scale + 12
    board = moved(left, top, element("g", valley(view, names, lit), data_valley=CELL), scale)
    column = _Column(view, lit, 8, bottom, NARROW - 16) if narrow else _Column(view, lit, 642, 12, WIDE - 652)
    # Whoever's hand is on show sits nearest the valley.
    order = sorted(range(len(view.players)), key=lambda seat: view.players[seat].hand is None)
    if not narrow:
        column.joker()
    for seat in order:
        column.player(seat, names[seat])
        if narrow and seat == order[0]:
            column.joker()
    piles = column if narrow else _Column(view, lit, 18, bottom, 616)
    piles.pile("Discarded", view.discarded)
    piles.pile("Spare", view.spare_dominoes)
    parts = [board, *column.parts, *([] if narrow else piles.parts)]
    height = max(column.y, piles.y) + 2
    return picture("Renature", NARROW if narrow else WIDE, height, _GROUND, parts, _GLYPHS)
