"""Renature: the valley, the joker, who leads each area, and each seat's hand and supply."""

from collections.abc import Container, Iterator, Sequence

from app.looks.renature import explanations, pieces
from app.looks.renature.valley import CELL, valley
from app.web.pictures import seats
from app.web.pictures.art import drawings, own_drawings
from app.web.pictures.svg import (
    DIM,
    GOLD,
    SMALLEST,
    Box,
    confined,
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
from domain.renature.score import colour_values, ranking
from domain.renature.state import Dominoes
from domain.renature.view import Area, View
from domain.ruleset import AnyRuleset
from domain.words import counted

GLYPHS = drawings("seats", "animals") | own_drawings(__package__) | pieces.tiles()
GROUND = "#213a30"
_RULER = 20
"""Room for the row and column numbers."""
_TARGET = 44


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
        size = min(40, self.width / len(ANIMALS))
        for index, animal in enumerate(ANIMALS):
            box = Box(self.x + index * size, self.y + 19, size, size)
            chosen = animal == self.view.joker
            face = rect(box, GOLD, 7) if chosen else ""
            face += pieces.half(animal, box.x + size / 2, box.y + size / 2, size, self.view.joker)
            title = f"{animal}, the joker" if chosen else animal
            self.parts.append(
                titled(
                    title,
                    face,
                    data_animal=animal,
                    data_box=box,
                    data_about=explanations.JOKER,
                    data_seen=title if chosen else "",
                    opacity=None if chosen else ".7",
                )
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
        size = min(52.0, (self.width - 20) / 6)
        for index, animals in enumerate(hand):
            box = Box(self.x + 6 + index * (2 * size + 4), self.y, 2 * size, size)
            name, face = domino_name(animals), pieces.domino(animals, box, self.view.joker)
            self.parts.append(
                titled(
                    f"In hand: {name}",
                    face,
                    data_hand=f"{seat}:{name}",
                    data_box=box,
                    data_about=explanations.DOMINO,
                )
            )
        self.y += size + 6 if hand else 0

    def _supply(self, seat: int) -> None:
        player = self.view.players[seat]
        # Only one's own plants are pointed at, so others' may lie closer together.
        per_row = len(KINDS) if player.hand is None or self.width >= len(KINDS) * _TARGET else len(KINDS) // 2
        pitch, size = self.width / per_row, 28 if player.hand is None else 34
        for index, (plant, neutral) in enumerate(KINDS):
            count = (player.neutral_plants if neutral else player.own_plants)[plant]
            row, column = divmod(index, per_row)
            box = Box(self.x + column * pitch, self.y + row * (size + 18), pitch, size + 16)
            middle = box.x + box.w / 2
            face = pieces.plant(plant, None if neutral else seat, 0, 0, size)
            face = moved(middle, box.y + size / 2 + 1, face)
            self.parts.append(
                titled(
                    f"{kind_name(plant, neutral)}, value {VALUE[plant]}: {count} left",
                    face + text(middle, box.y + size + 14, f"×{count}", SMALLEST, anchor="middle"),
                    data_supply=f"{seat}:{kind_name(plant, neutral)}",
                    data_box=box,
                    data_about=explanations.SUPPLY,
                    data_seen="",
                    opacity=None if count else ".3",
                )
            )
        self.y += len(KINDS) // per_row * (size + 18) + 3

    def _tokens(self, seat: int) -> None:
        taken = [area for area in self.view.areas if area.taken_by == seat]
        if taken:
            self.parts.append(text(self.x + 10, self.y + 14, "Tokens", 12, DIM))
            for box, area in zip(self._flowing(len(taken), 36, 19, 56), taken, strict=True):
                label = f"{area.letter} {'?' if area.back is None else area.back}"
                size = min(SMALLEST, 64 / len(label))
                face = rect(box, pieces.WOOD, 5) + text(
                    box.x + 18, box.y + 14, label, size, "#fff", True, "middle"
                )
                self.parts.append(
                    piece(
                        f"token:{area.letter}",
                        self.lit,
                        box,
                        pieces.about_token(area),
                        face,
                        data_about=explanations.TOKEN,
                    )
                )

    def player(self, seat: int, name: str) -> None:
        player, top, right, behind = self.view.players[seat], self.y, self.x + self.width, len(self.parts)
        back = Box(right - 92, top + 12, 20, 11)
        scored, over = counted(player.points, "point"), self.view.to_act is None
        lead = f"Final score: {player.score}" if over else scored
        aside = f"{scored} on the track" if over else f"{player.score} if the game ended now"
        self.parts += [
            titled(
                f"{player.hand_size} dominoes in hand, {player.stack_size} in the stack",
                rect(back, "#d9d2bd", 2.5)
                + rect(back._replace(x=back.x + 9.5, w=1), GROUND)
                + text(right - 68, top + 22, player.hand_size + player.stack_size, 13),
                data_about=explanations.STACK,
                data_seen="",
            ),
            titled(
                counted(player.clouds, "cloud"),
                glyph("cloud", right - 32, top + 17, 22) + text(right - 18, top + 22, player.clouds, 13),
                data_about=explanations.CLOUDS,
                data_seen=f"clouds:{seat}:{player.clouds}",
            ),
            titled(
                f"{lead} · {aside}",
                text(self.x + 10, top + 43, lead, 14, bold=True)
                + text(right - 8, top + 43, aside, SMALLEST, DIM, anchor="end"),
                data_about=explanations.POINTS,
                data_seen="",
            ),
        ]
        self.y += 51
        self._hand(seat, player.hand or ())
        self._supply(seat)
        self._tokens(seat)
        self.pile("Stack", player.stack)
        box = Box(self.x, top, self.width, self.y - top + 1)
        self.parts.insert(behind, seats.panel(box, seat, name, seat == self.view.to_act, self.width - 134))
        self.y += 9

    def areas(self, names: Sequence[str]) -> None:
        """The open areas that have plants: what each pays, its totals by colour, and who leads."""
        contested = [area for area in self.view.areas if area.plants and area.points is None]
        if not contested:
            return
        self.parts.append(text(self.x + 4, self.y + 13, "Open areas", 13, bold=True))
        self.y += 20
        per_row = max(1, int(self.width // 290))
        for index, area in enumerate(contested):
            row, column = divmod(index, per_row)
            w = self.width / per_row
            self.parts.append(_area_row(area, names, Box(self.x + column * w, self.y + row * 31, w - 2, 28)))
        self.y += -(-len(contested) // per_row) * 31 + 6


def _area_row(area: Area, names: Sequence[str], box: Box) -> str:
    values, line = colour_values(area.plants, len(names)), box.y + 18.5
    ranked = ranking(values)
    row = rect(box, "#fff", 7, fill_opacity=".08") + text(box.x + 8, line, area.letter, 14, bold=True)
    row += text(box.x + 25, line, f"{area.large}/{area.small}", SMALLEST, "#ffdfa8")
    x = box.x + 68
    for colour in sorted(
        (each for each, value in enumerate(values) if value), key=lambda each: -values[each]
    ):
        row += (
            glyph("neutral", x, box.y + 14, 15)
            if colour == len(names)
            else seats.badge(colour, x, box.y + 14, 14)
        )
        row += text(x + 9, line, values[colour], SMALLEST, GOLD if ranked[:1] == [colour] else DIM, True)
        x += 32
    leader = f"{[*names, 'Neutral'][ranked[0]]} leads" if ranked else "Tied"
    row += confined(x, line, leader, box.x + box.w - x - 4, SMALLEST)
    about = f"{explanations.outlook(area, names)} {explanations.AREA}"
    title = f"Area {area.letter} pays {area.large} for first and {area.small} for second"
    return titled(title, row, data_about=about, data_standing=area.letter, data_seen="")


def draw(rules: AnyRuleset, view: View, names: Sequence[str], lit: Container[str], width: int) -> str:
    across, down, beside = len(view.rows[0]) * CELL, len(view.rows) * CELL, width >= 860
    room = min(width * 0.66, width - 292) if beside else width - 4
    scale = int(1000 * min((room - _RULER) / across, 1.5, 760 / down if beside else 1.2)) / 1000
    left, top = (room + _RULER - across * scale) / 2, _RULER + 2
    bottom = top + down * scale + 12
    # On a very large board the letters stay inside their spaces, and it takes zooming to read them.
    letters = min(max(13, (SMALLEST + 0.2) / scale), 24)
    board = moved(left, top, element("g", valley(view, names, lit, letters), data_valley=CELL), scale)
    below = _Column(view, lit, 18, bottom, room - 18) if beside else _Column(view, lit, 4, bottom, width - 8)
    column = _Column(view, lit, room + 10, 12, width - room - 16) if beside else below
    column.joker()
    # Whoever's hand is on show sits nearest the valley.
    first, *others = sorted(range(len(view.players)), key=lambda seat: view.players[seat].hand is None)
    column.player(first, names[first])
    (below if len(others) > 1 else column).areas(names)
    for seat in others:
        column.player(seat, names[seat])
    below.pile("Discarded", view.discarded)
    below.pile("Spare", view.spare_dominoes)
    parts = [board, *column.parts, *(below.parts if beside else [])]
    return picture(
        "Renature",
        width,
        round(max(column.y, below.y)) + 2,
        GROUND,
        parts,
        GLYPHS,
        data_status=f"Joker: {view.joker}",
        data_space=f"{CELL * scale:.2f}",
    )
