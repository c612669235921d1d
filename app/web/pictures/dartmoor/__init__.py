"""Forest Shuffle: Dartmoor: the deck and the clearing, then each seat's hand, forest and cave."""

from collections.abc import Container, Iterator, Sequence

from app.web.pictures import seats
from app.web.pictures.art import drawings
from app.web.pictures.dartmoor.faces import EDGE, Shape, about, face, symbol
from app.web.pictures.dartmoor.forest import Forest
from app.web.pictures.dartmoor.wording import MARKS
from app.web.pictures.lettering import shortened, width, wrapped
from app.web.pictures.svg import (
    CHALK,
    DIM,
    INK,
    NARROW,
    PAPER,
    WIDE,
    Box,
    confined,
    element,
    glyph,
    picture,
    piece,
    rect,
    text,
    titled,
)
from domain.dartmoor.cards import Cards, ShownCard
from domain.dartmoor.view import Player, View
from domain.dartmoor.wording import cave_text, effect_text, spoken
from domain.words import counted

_GLYPHS = drawings("seats", "animals", "moor")
_GROUND = "#2b3526"
_W, _H = 180, 122
_WHOLE = Shape(_W, _H, 58, 12.5, False)
_END, _SIDE = Shape(_W, _H / 2, 34, 11, False), Shape(_W / 2, _H, 32, 11, False)
_HALVES = {
    "whole": (_WHOLE, 0.0, 0.0),
    "top": (_END, 0.0, 0.0),
    "bottom": (_END, 0.0, _H / 2),
    "left": (_SIDE, 0.0, 0.0),
    "right": (_SIDE, _W / 2, 0.0),
}


class _Table:
    """Draws from the top down."""

    def __init__(self, cards: Cards, view: View, lit: Container[str], narrow: bool) -> None:
        self.cards, self.view, self.lit = cards, view, lit
        self.x, self.width, self.gap = (8.0, NARROW - 16.0, 4) if narrow else (18.0, WIDE - 36.0, 6)
        self.y = 12.0
        self.parts: list[str] = []

    def _grid(self, count: int, height: float) -> Iterator[Box]:
        per_row, top = int((self.width + self.gap) // (_W + self.gap)), self.y
        self.y += -(-count // per_row) * (height + self.gap) + 4
        for index in range(count):
            row, column = divmod(index, per_row)
            yield Box(self.x + column * (_W + self.gap), top + row * (height + self.gap), _W, height)

    def _heading(self, words: str, note: str = "") -> None:
        self.parts.append(text(self.x + 2, self.y + 13, words, 13, bold=True))
        self.parts.append(text(self.x + 10 + width(words, 13, True), self.y + 13, note, 12, DIM))
        self.y += 20

    def _chips(self, label: str, ids: Sequence[str], pieces: bool = False) -> None:
        """Cards by name alone, where nothing else about them counts."""
        if not ids:
            return
        self.parts.append(text(self.x + 2, self.y + 13, label, 11.5, DIM))
        x = self.x + 10 + width(label, 11.5)
        for id in ids:
            faces = self.cards.shown[id].faces if id in self.cards.shown else ()
            name = shortened(" / ".join(each.name for each in faces) or id, self.width - 12, 10.5)
            if x + (w := width(name, 10.5) + 10) > self.x + self.width:
                x, self.y = self.x, self.y + 21
            box = Box(x, self.y, w, 18)
            chip = rect(box, "#161c13", 5) + text(x + 5, self.y + 12.5, name, 10.5)
            self.parts.append(
                piece(f"card:{id}", self.lit, box, f"{label}: {name}", chip) if pieces else chip
            )
            x += w + 3
        self.y += 25

    def _card(self, card: ShownCard, box: Box, zone: str) -> str:
        halves = []
        for each in card.faces:
            shape, across, down = _HALVES[each.half]
            part = Box(box.x + across, box.y + down, shape.w, shape.h)
            drawn = face(self.cards, each.species, each.symbol, shape, part.x, part.y)
            halves.append(element("g", drawn, data_half=each.half, data_box=part))
        title = f"{card.id}: " + " Or: ".join(about(self.cards, f.species, f.symbol) for f in card.faces)
        return piece(
            f"card:{card.id}",
            self.lit,
            box,
            title,
            "".join(halves),
            data_zone=zone,
            data_box=box,
            data_earns=self._earns(card.id) if zone == f"hand:{self.view.to_act}" else None,
        )

    def _earns(self, card: str) -> str | None:
        """The bonus of the play being paid for, if paying with this card helps to earn it."""
        pending = self.view.pending
        if not pending or pending.card in (None, card):
            return None
        played = self.cards.face(pending.card or "", pending.slot)
        return effect_text(played.species.bonus) if self.cards.earns_bonus(played, (card,)) else None

    def _cards(self, cards: Sequence[ShownCard], zone: str) -> None:
        for box, card in zip(self._grid(len(cards), _H), cards, strict=True):
            self.parts.append(self._card(card, box, zone))

    def deck(self) -> None:
        view, winters = self.view, self.cards.winter_cards
        box = Box(self.x, self.y, 118, 50)
        back = "".join(
            rect(box._replace(x=box.x + n, y=box.y + n), "#6c4a72", 6, stroke=EDGE) for n in (3, 0)
        )
        back += glyph("moor", box.x + 28, box.y + 24, 40) + text(box.x + 56, box.y + 20, "Deck", 12)
        back += text(box.x + 56, box.y + 40, view.deck_size, 19, bold=True)
        self.parts.append(
            titled(f"Deck: {counted(view.deck_size, 'card')}", back, data_deck="", data_box=box)
        )
        pitch = min(34, 102 / winters)
        flakes = []
        for number in range(winters):
            card = Box(self.x + 130 + number * pitch, self.y + 2, 30, 46)
            if number < view.winters:
                flakes += [
                    rect(card, "#4f8fc4", 5, stroke=CHALK),
                    glyph("winter", card.x + 15, card.y + 23, 24),
                ]
            else:
                flakes.append(rect(card, _GROUND, 5, stroke=DIM, stroke_dasharray="3 4", stroke_opacity=".6"))
        self.parts.append(titled(f"Winter cards: {view.winters} of {winters}", "".join(flakes)))
        stage = "Game over" if view.to_act is None else f"Turn {view.turn}" if view.turn else "Picking caves"
        before = view.cards_before_winter
        winter = f"Winter {view.winters} of {winters}" if before is None else f"Winter after {before} more"
        x = self.x + 244 + (18 if winters > 3 else 0)
        self.parts += [
            text(x, self.y + 14, stage, 14, bold=True),
            text(x, self.y + 31, winter, 11.5, DIM),
            text(x, self.y + 46, f"{len(view.discard_pile)} discarded", 11.5, DIM),
        ]
        self.y += 62

    def caves(self) -> None:
        if not self.view.caves_on_offer:
            return
        self._heading("Caves on offer")
        for box, id in zip(
            self._grid(len(self.view.caves_on_offer), 92), self.view.caves_on_offer, strict=True
        ):
            cave = self.cards.caves[id]
            said = cave_text(cave)
            rows = wrapped(said[0].upper() + said[1:], _W - 16, 11.5)[:4]
            front = rect(box, "#e2dfd6", 6, stroke=EDGE) + glyph("cave", box.x + 22, box.y + 18, 30)
            front += confined(box.x + 44, box.y + 24, cave.name, _W - 50, 14, INK, bold=True)
            for n, row in enumerate(rows):
                front += text(box.x + 8, box.y + 47 + 13 * n, shortened(row, _W - 16, 11.5), 11.5, INK)
            self.parts.append(piece(f"cave:{id}", self.lit, box, f"{cave.name}: {said}", front, data_box=box))

    def clearing(self) -> None:
        count = len(self.view.clearing)
        self._heading("Clearing", f"{counted(count, 'card')}; wiped at {self.cards.clearing_limit}")
        self._cards(self.view.clearing, "clearing")
        self.y += 4

    def _cave(self, player: Player, right: float, top: float) -> str:
        if not player.cave:
            return ""
        cave, box = self.cards.caves[player.cave], Box(right - 50, top + 5, 48, 26)
        front = glyph("cave", box.x + 13, box.y + 13, 22) + text(
            box.x + 27, box.y + 18, len(player.cave_cards), 13
        )
        title = f"{cave.name}, holding {counted(len(player.cave_cards), 'card')}: {cave_text(cave)}"
        return piece(f"cave:{cave.id}", self.lit, box, title, front, data_box=box)

    def player(self, seat: int, name: str, own: bool) -> None:
        player, top, right, behind = self.view.players[seat], self.y, self.x + self.width, len(self.parts)
        self.parts += [
            text(right - 60, top + 23, f"{player.hand_size} in hand", 12, DIM, anchor="end"),
            self._cave(player, right, top),
        ]
        self.y += 36
        if player.hand is None:
            self._chips("Known in hand", player.known)
            self._chips("In hand or face down", [trace.card for trace in player.traces])
        elif player.hand:
            self._cards(player.hand, f"hand:{seat}")
            if player.forest or own:
                self._heading("Forest")
        forest, height = Forest(self.cards, seat, self.lit, own).draw(
            player.forest, Box(self.x, self.y, self.width, 0)
        )
        self.parts.append(forest)
        self.y += height
        if player.cave and (player.cave_cards or self.cards.caves[player.cave].end_points):
            cave = self.cards.caves[player.cave]
            label = shortened(cave.name, 150, 11.5) + (
                f" ({cave.end_points} points)" if cave.end_points else ""
            )
            self._chips(label, player.cave_cards, pieces=True)
        panel = Box(self.x - self.gap - 1, top, self.width + 2 * self.gap + 2, self.y - top)
        self.parts.insert(behind, seats.panel(panel, seat, name, seat == self.view.to_act, self.width - 160))
        self.y += 10

    def hidden(self) -> None:
        self._chips("Deck, from the top", self.view.deck or ())
        self._chips("Removed", self.view.removed or ())

    def key(self) -> None:
        entries = [(name, spoken(name), True) for name in self.cards.file.symbols]
        entries += [(mark, words, False) for mark, words in MARKS.items()]
        top, x, drawn = self.y, self.x + 6, []
        for name, words, is_symbol in entries:
            words = shortened(words, 200, 11)
            if x + (w := width(words, 11) + 28) > self.x + self.width + 8:
                x, self.y = self.x + 6, self.y + 19
            y = self.y + 13
            mark = (
                symbol(self.cards, name, x + 7, y, 14) if is_symbol else glyph(f"mark-{name}", x + 8, y, 11)
            )
            drawn += [mark, text(x + 17, y + 4, words, 11, INK)]
            x += w
        self.y += 26
        self.parts.append(
            titled("Key", rect(Box(self.x, top, self.width, self.y - top), PAPER, 8) + "".join(drawn))
        )


def draw(cards: Cards, view: View, names: Sequence[str], lit: Container[str], narrow: bool) -> str:
    table = _Table(cards, view, lit, narrow)
    table.deck()
    table.caves()
    table.clearing()
    shown = [seat for seat, player in enumerate(view.players) if player.hand is not None]
    viewer = shown[0] if len(shown) == 1 else None
    for step in range(len(view.players)):
        seat = ((viewer or 0) + step) % len(view.players)
        table.player(seat, names[seat], own=seat == viewer and view.to_act is not None)
    table.hidden()
    table.key()
    return picture(
        "Forest Shuffle: Dartmoor", NARROW if narrow else WIDE, table.y + 10, _GROUND, table.parts, _GLYPHS
    )
