"""Forest Shuffle: Dartmoor: the deck and the clearing, then each seat's hand, forest and cave."""

from collections.abc import Container, Iterator, Sequence

from app.games.dartmoor import fittings
from app.games.dartmoor.faces import Shape, about, face
from app.games.dartmoor.forest import Forest
from app.web.pictures import seats
from app.web.pictures.art import drawings, own_drawings
from app.web.pictures.lettering import shortened, width
from app.web.pictures.svg import (
    DIM,
    NARROW,
    WIDE,
    Box,
    element,
    glyph,
    picture,
    piece,
    rect,
    text,
)
from domain.dartmoor.cards import Cards, ShownCard
from domain.dartmoor.ruleset import Dartmoor
from domain.dartmoor.view import Player, View
from domain.dartmoor.wording import cave_text, effect_text
from domain.words import counted

_GLYPHS = drawings("seats", "animals") | own_drawings(__package__)
_GROUND = "#2b3526"
_W, _H = 176, 124
_WHOLE = Shape(_W, _H, 54, 12, False)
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
        self.x, self.width, self.gap = (8.0, NARROW - 16.0, 10) if narrow else (18.0, WIDE - 36.0, 10)
        self.y = 74.0
        self.parts = [fittings.deck(cards, view, self.x, 12)]

    def _grid(self, count: int, height: float) -> Iterator[Box]:
        per_row, top = int((self.width + self.gap) // (_W + self.gap)), self.y
        self.y += -(-count // per_row) * (height + self.gap)
        for index in range(count):
            row, column = divmod(index, per_row)
            yield Box(self.x + 1 + column * (_W + self.gap), top + row * (height + self.gap), _W, height)

    def _heading(self, words: str, note: str = "") -> None:
        self.parts.append(text(self.x + 2, self.y + 13, words, 13, bold=True))
        self.parts.append(text(self.x + 10 + width(words, 13, True), self.y + 13, note, 12, DIM))
        self.y += 23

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
        halves = [rect(box.grown(2), "#fff", 7)]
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

    def caves(self) -> None:
        if not self.view.caves_on_offer:
            return
        self._heading("Caves on offer")
        for box, id in zip(
            self._grid(len(self.view.caves_on_offer), 92), self.view.caves_on_offer, strict=True
        ):
            self.parts.append(fittings.cave(self.cards.caves[id], box, self.lit))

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
        self.y += 38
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
        panel = Box(self.x / 3, top, self.width + self.x * 4 / 3, self.y - top)
        self.parts.insert(behind, seats.panel(panel, seat, name, seat == self.view.to_act, self.width - 160))
        self.y += 10

    def hidden(self) -> None:
        self._chips("Deck, from the top", self.view.deck or ())
        self._chips("Removed", self.view.removed or ())


def draw(rules: Dartmoor, view: View, names: Sequence[str], lit: Container[str], narrow: bool) -> str:
    cards = rules.cards
    table = _Table(cards, view, lit, narrow)
    table.caves()
    table.clearing()
    shown = [seat for seat, player in enumerate(view.players) if player.hand is not None]
    viewer = shown[0] if len(shown) == 1 else None
    for step in range(len(view.players)):
        seat = ((viewer or 0) + step) % len(view.players)
        table.player(seat, names[seat], own=seat == viewer and view.to_act is not None)
    table.hidden()
    key, key_height = fittings.key(cards, table.x, table.y, table.width)
    return picture(
        "Forest Shuffle: Dartmoor",
        NARROW if narrow else WIDE,
        table.y + key_height + 10,
        _GROUND,
        [*table.parts, key],
        _GLYPHS,
    )
