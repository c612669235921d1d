"""Forest Shuffle: Dartmoor: the deck and the clearing, then each seat's hand, forest and cave."""

from collections.abc import Container, Iterator, Sequence

from app.looks.dartmoor import fittings
from app.looks.dartmoor.faces import about, face, height_needed, in_brief, planted
from app.looks.dartmoor.forest import LARGE, SMALL, Forest
from app.looks.dartmoor.wording import points_text
from app.looks.dartmoor.worth import Worth
from app.web.pictures import seats
from app.web.pictures.art import drawings, own_drawings
from app.web.pictures.lettering import shortened, width
from app.web.pictures.svg import (
    DIM,
    SMALLEST,
    Box,
    element,
    glyph,
    picture,
    piece,
    rect,
    text,
    titled,
)
from domain.dartmoor.cards import Cards, ShownCard
from domain.dartmoor.drawing import known_cards
from domain.dartmoor.ruleset import Dartmoor
from domain.dartmoor.score import cave_holding
from domain.dartmoor.view import Player, View
from domain.dartmoor.wording import cave_text, effect_text, labelled
from domain.phrases import Say, in_english, named, phrase, phrase_in, plural

GLYPHS = drawings("seats", "animals") | own_drawings(__package__)
GROUND = "#2b3526"
_LEAST_WIDTH, _GAP = 168, 8
_SMALL_TABLE = 500
"""A table narrower than this has small cards, and is cut into panes for the page."""
_WINTER = phrase_in("dartmoor", "winter")
_SMALL_WIDTH, _SMALL_HEIGHT, _SMALL_GAP = 110, 92, 5


def shown_card(cards: Cards, card: ShownCard, box: Box, say: Say, small: bool = False) -> str:
    """Draws a card with each half in its own SVG group, so that the page can highlight it."""
    halves = [rect(box.grown(1 if small else 2), "#fff", 7)]
    needed = {each.half: height_needed(cards, each.species, box.w, say) for each in card.faces}
    upper = box.h / 2 if small else (box.h + needed.get("top", 0) - needed.get("bottom", 0)) / 2
    for each in card.faces:
        part = {
            "whole": box,
            "top": box._replace(h=upper),
            "bottom": box._replace(y=box.y + upper, h=box.h - upper),
            "left": box._replace(w=box.w / 2),
            "right": box._replace(x=box.x + box.w / 2, w=box.w / 2),
        }[each.half]
        if small:
            drawn = planted(cards, each.species, each.symbol, part, "", say)
        else:
            drawn = face(cards, each.species, each.symbol, part, say)
        brief = in_brief(cards, each.species, say) if small else None
        halves.append(element("g", drawn, data_half=each.half, data_box=part, data_brief=brief))
    return "".join(halves)


def card_height(cards: Cards, card: ShownCard, w: float, say: Say) -> float:
    if card.faces[0].half == "left":
        return max(height_needed(cards, each.species, w / 2, say) for each in card.faces)
    return max(80, sum(height_needed(cards, each.species, w, say) for each in card.faces))


class _Table:
    """Draws from the top down."""

    def __init__(self, cards: Cards, view: View, lit: Container[str], room: int, say: Say) -> None:
        self.say = say
        self.cards, self.view, self.lit, self.worth = cards, view, lit, Worth(cards, view)
        self.room, self.small = room, room < _SMALL_TABLE
        self.x = 5.0 if self.small else 18.0
        self.y, self.width = 62.0 if self.small else 74.0, room - 2 * self.x
        shown = [seat for seat, player in enumerate(view.players) if player.hand is not None]
        self.viewer = shown[0] if len(shown) == 1 else None
        self.parts = [fittings.deck(cards, view, self.x, 5 if self.small else 12, say)]
        self.panes: list[str] = []
        self.pane_top = 0.0

    def end_pane(self, name: str, **marks: object) -> None:
        """Groups all that was drawn since the last pane. On a small table the page shows it by itself."""
        drawn, box = "".join(self.parts), Box(0, self.pane_top, self.room, self.y - self.pane_top)
        self.panes.append(
            element("g", drawn, data_pane=self.say(name), data_box=box, **marks) if self.small else drawn
        )
        self.parts, self.pane_top = [], self.y

    def _large_width(self) -> float:
        per_row = (self.width + _GAP) // (_LEAST_WIDTH + _GAP)
        return ((self.width + _GAP) / per_row - _GAP) // 4 * 4

    def _grid(self, heights: Sequence[float], w: float, gap: float = _GAP) -> Iterator[Box]:
        per_row = int((self.width + gap) // (w + gap))
        for first in range(0, len(heights), per_row):
            row = heights[first : first + per_row]
            for column in range(len(row)):
                yield Box(self.x + column * (w + gap), self.y, w, max(row))
            self.y += max(row) + gap + 2

    def _heading(self, words: str, note: str = "") -> None:
        words, note = self.say(words), self.say(note)
        self.parts.append(text(self.x + 2, self.y + 13, words, 13, bold=True))
        self.parts.append(text(self.x + 10 + width(words, 13, True), self.y + 13, note, 12, DIM))
        self.y += 23

    def _chips(self, label: str, ids: Sequence[str], pieces: bool = False) -> None:
        """Draws only the cards' names, where nothing else about them matters."""
        if not ids:
            return
        label = self.say(label)
        self.parts.append(text(self.x + 2, self.y + 16, label, SMALLEST, DIM))
        x = self.x + 10 + width(label, SMALLEST)
        for id in ids:
            card = self.cards.shown.get(id)
            name = shortened(self.say(self.cards.title(id) if card else _WINTER), self.width - 12, SMALLEST)
            if x + (w := width(name, SMALLEST) + 12) > self.x + self.width:
                x, self.y = self.x, self.y + 27
            box, title = Box(x, self.y, w, 24), self.say(labelled(label, name))
            chip = rect(box, "#161c13", 5) + text(x + 6, self.y + 16, name, SMALLEST)
            if pieces:
                self.parts.append(
                    piece(f"card:{id}", self.lit, box, title, chip, data_about=self.say(fittings.CAVE))
                )
            else:
                self.parts.append(titled(title, chip, data_about=card and self._about(card, None)))
            x += w + 3
        self.y += 31

    def _about(self, card: ShownCard, seat: int | None) -> str:
        """With what each half would score for the seat, if there is one."""
        said = []
        for each in card.faces:
            said.append(about(self.cards, each.species, each.symbol, self.say))
            if seat is not None and self.view.to_act is not None:
                said[-1] += f" {self.say(self.worth.if_played(seat, each))}"
        # The page knows where the second half begins by this word.
        joiner = self.say(phrase_in("card", "Or:"))
        return f" {joiner} ".join(said)

    def _card(self, card: ShownCard, box: Box, zone: str, seat: int | None) -> str:
        return piece(
            f"card:{card.id}",
            self.lit,
            box,
            self._about(card, seat),
            shown_card(self.cards, card, box, self.say, self.small),
            data_held=self.say(self.cards.title(card.id)) if zone == f"hand:{self.viewer}" else None,
            data_zone=zone,
            data_box=box,
            data_large="",
            data_seen=f"{zone}:{card.id}",
            data_earns=self._earns(card.id) if zone == f"hand:{self.view.to_act}" else None,
        )

    def _earns(self, card: str) -> str | None:
        """The bonus of the play being paid for, if paying with this card helps to earn it."""
        pending = self.view.pending
        if not pending or pending.card in (None, card):
            return None
        played = self.cards.face(pending.card or "", pending.slot)
        earns = self.cards.earns_bonus(played, (card,))
        return self.say(effect_text(played.species.bonus)) if earns else None

    def _cards(self, cards: Sequence[ShownCard], zone: str, seat: int | None) -> None:
        if self.small:
            boxes = self._grid([_SMALL_HEIGHT] * len(cards), _SMALL_WIDTH, _SMALL_GAP)
        else:
            w = self._large_width()
            boxes = self._grid([card_height(self.cards, card, w, self.say) for card in cards], w)
        for box, card in zip(boxes, cards, strict=True):
            self.parts.append(self._card(card, box, zone, seat))

    def caves(self) -> None:
        if offer := self.view.caves_on_offer:
            self._heading(phrase("Caves on offer"))
            for box, id in zip(self._grid([92] * len(offer), self._large_width()), offer, strict=True):
                self.parts.append(fittings.cave(self.cards.caves[id], box, self.lit, self.say))

    def clearing(self) -> None:
        name, count, limit = phrase("Clearing"), len(self.view.clearing), self.cards.clearing_limit
        self._heading(
            name, plural("{n} card; wiped at {n_most}", "{n} cards; wiped at {n_most}", count, n_most=limit)
        )
        self._cards(self.view.clearing, "clearing", self.viewer)
        self.y += 4
        if self.small:
            self.footnotes()
        self.end_pane(phrase("Caves") if self.view.caves_on_offer else name)

    def hand(self, seat: int) -> None:
        """On a small table the viewer's hand is a pane, which the page keeps in sight."""
        if self.small and (hand := self.view.players[seat].hand):
            self.y += 4
            self._cards(hand, f"hand:{seat}", seat)
            self.end_pane(phrase_in("dartmoor", "Your hand"), data_pinned="")

    def _cave(self, player: Player, right: float, top: float) -> str:
        if not player.cave:
            return ""
        cave, box = self.cards.caves[player.cave], Box(right - 50, top + 5, 48, 26)
        front = glyph("cave", box.x + 13, box.y + 13, 22) + text(
            box.x + 27, box.y + 18, len(player.cave_cards), 13
        )
        title = self.say(labelled(cave_holding(cave.name, len(player.cave_cards)), cave_text(cave)))
        return piece(
            f"cave:{cave.id}", self.lit, box, title, front, data_box=box, data_about=self.say(fittings.CAVE)
        )

    def player(self, seat: int, name: str, own: bool) -> None:
        player, top, right, behind = self.view.players[seat], self.y, self.x + self.width, len(self.parts)
        held = self.say(phrase_in("dartmoor", "{n} in hand", n=player.hand_size))
        self.parts += [
            text(right - 60, top + 23, held, 12, DIM, anchor="end"),
            self._cave(player, right, top),
        ]
        self.y += 38
        if player.hand and not (self.small and seat == self.viewer):
            self._cards(player.hand, f"hand:{seat}", seat)
            if player.forest or own:
                self._heading(phrase("Forest"))
        forest, height = Forest(self.cards, self.worth, seat, self.lit, own, self.say).draw(
            player.forest, Box(self.x, self.y, self.width, 0), SMALL if self.small else LARGE
        )
        self.parts.append(forest)
        self.y += height
        if player.hand is None:
            for label, some in known_cards(player):
                self._chips(label, some)
        if player.cave and (player.cave_cards or self.cards.caves[player.cave].end_points):
            cave = self.cards.caves[player.cave]
            label = shortened(self.say(named(cave.name)), 150, SMALLEST)
            label += f" ({self.say(points_text(cave.end_points))})" if cave.end_points else ""
            self._chips(label, player.cave_cards, pieces=True)
        panel = Box(self.x / 3, top, self.width + self.x * 4 / 3, self.y - top)
        self.parts.insert(behind, seats.panel(panel, seat, name, seat == self.view.to_act, self.width - 160))
        self.y += 4 if self.small else 10

    def footnotes(self) -> None:
        self._chips(phrase("Deck, from the top"), self.view.deck or ())
        self._chips(phrase_in("dartmoor", "Removed"), self.view.removed or ())
        key, height = fittings.key(self.cards, self.x, self.y, self.width, self.say)
        self.parts.append(key)
        self.y += height + 10


def draw(
    rules: Dartmoor, view: View, names: Sequence[str], lit: Container[str], width: int, say: Say = in_english
) -> str:
    cards = rules.cards
    table = _Table(cards, view, lit, width, say)
    table.caves()
    table.clearing()
    if table.viewer is not None:
        table.hand(table.viewer)
    for step in range(len(view.players)):
        seat = ((table.viewer or 0) + step) % len(view.players)
        table.player(seat, say(names[seat]), own=seat == table.viewer and view.to_act is not None)
        table.end_pane("", data_seat=seat)
    if not table.small:
        table.footnotes()
    height, parts = table.y, [*table.panes, *table.parts]
    status = say(fittings.winters_text(cards, view))
    return picture(rules.title, width, height, GROUND, parts, GLYPHS, data_status=status, data_sprawling="")
