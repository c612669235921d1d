"""Renature: the valley, the joker, who leads each area, and each seat's hand and supply."""

from collections.abc import Container, Iterator, Sequence

from app.looks.renature import explanations, pieces
from app.looks.renature.valley import CELL, valley
from app.web.pictures import lettering, seats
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
from domain.phrases import Say, chained, in_english, phrase, phrase_in, plural
from domain.renature.components import ANIMALS, KINDS, VALUE, domino_name, kind_name
from domain.renature.score import colour_values, ranking
from domain.renature.state import Dominoes
from domain.renature.view import Area, Player, View
from domain.renature.words import ANIMAL, PAIR, PLANT, n_clouds, n_points
from domain.ruleset import AnyRuleset

GLYPHS = drawings("seats", "animals") | own_drawings(__package__) | pieces.tiles()
GROUND = "#213a30"
_RULER = 20
"""Room for the row and column numbers."""
_TARGET = 44
_OVER = phrase_in("renature", "Game over")


class _Column:
    """The panels beside or below the valley, from the top down."""

    def __init__(self, view: View, lit: Container[str], x: float, y: float, width: float, say: Say) -> None:
        self.view, self.lit, self.say = view, lit, say
        self.x, self.y, self.width = x, y, width
        self.parts: list[str] = []

    def _flowing(self, count: int, w: float, h: float, indent: float) -> Iterator[Box]:
        per_row = int((self.width - indent - 6) // (w + 3))
        top = self.y
        self.y += -(-count // per_row) * (h + 3) + 3
        for index in range(count):
            yield Box(self.x + indent + index % per_row * (w + 3), top + index // per_row * (h + 3), w, h)

    def _labelled(self, label: str, line: float, indent: float) -> float:
        """Writes the label of a row of pieces, and gives the indent that clears it."""
        self.parts.append(text(self.x + 10, self.y + line, label, 12, DIM))
        return max(indent, round(lettering.width(label, 12)) + 16)

    def joker(self) -> None:
        self.parts += [
            glyph("star", self.x + 10, self.y + 8, 15),
            text(self.x + 22, self.y + 13, self.say(_joker(self.view)), 13, bold=True),
            text(self.x + self.width - 2, self.y + 13, self.say(self._stage()), 13, DIM, anchor="end"),
        ]
        size = min(40, self.width / len(ANIMALS))
        for index, animal in enumerate(ANIMALS):
            box = Box(self.x + index * size, self.y + 19, size, size)
            chosen = animal == self.view.joker
            face = rect(box, GOLD, 7) if chosen else ""
            face += pieces.half(animal, box.x + size / 2, box.y + size / 2, size, self.view.joker)
            title = self.say(
                phrase("{animal}, the joker", animal=ANIMAL[animal]) if chosen else ANIMAL[animal]
            )
            self.parts.append(
                titled(
                    title,
                    face,
                    data_animal=animal,
                    data_box=box,
                    data_about=self.say(explanations.JOKER),
                    data_seen=f"joker:{animal}" if chosen else "",
                    opacity=None if chosen else ".7",
                )
            )
        self.y += size + 28

    def _stage(self) -> str:
        return _OVER if self.view.to_act is None else phrase_in("renature", "Turn {n}", n=self.view.turn)

    def pile(self, label: str, dominoes: Dominoes | None) -> None:
        if dominoes:
            indent = self._labelled(self.say(label), 15, 72)
            for box, animals in zip(self._flowing(len(dominoes), 44, 22, indent), dominoes, strict=True):
                title = self.say(phrase("{pile}: {domino}", pile=label, domino=PAIR[animals]))
                self.parts.append(titled(title, pieces.domino(animals, box)))

    def _hand(self, seat: int, hand: Dominoes) -> None:
        size = min(52.0, (self.width - 20) / 6)
        for index, animals in enumerate(hand):
            box = Box(self.x + 6 + index * (2 * size + 4), self.y, 2 * size, size)
            name, face = domino_name(animals), pieces.domino(animals, box, self.view.joker)
            self.parts.append(
                titled(
                    self.say(phrase("In hand: {domino}", domino=PAIR[animals])),
                    face,
                    data_hand=f"{seat}:{name}",
                    data_box=box,
                    data_about=self.say(explanations.DOMINO),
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
            title = phrase(
                "{plant}, value {n_value}: {n} left",
                plant=PLANT[plant, neutral],
                n_value=VALUE[plant],
                n=count,
            )
            self.parts.append(
                titled(
                    self.say(title),
                    face + text(middle, box.y + size + 14, f"×{count}", SMALLEST, anchor="middle"),
                    data_supply=f"{seat}:{kind_name(plant, neutral)}",
                    data_box=box,
                    data_about=self.say(explanations.SUPPLY),
                    data_seen="",
                    opacity=None if count else ".3",
                )
            )
        self.y += len(KINDS) // per_row * (size + 18) + 3

    def _tokens(self, seat: int) -> None:
        taken = [area for area in self.view.areas if area.taken_by == seat]
        if taken:
            indent = self._labelled(self.say(phrase_in("renature", "Tokens")), 14, 56)
            for box, area in zip(self._flowing(len(taken), 36, 19, indent), taken, strict=True):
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
                        self.say(pieces.about_token(area)),
                        face,
                        data_about=self.say(explanations.TOKEN),
                    )
                )

    def player(self, seat: int, name: str) -> None:
        player, top, right, behind = self.view.players[seat], self.y, self.x + self.width, len(self.parts)
        back = Box(right - 92, top + 12, 20, 11)
        lead, aside = map(self.say, _standing(player, self.view.to_act is None))
        held = plural(
            "{n} domino in hand, {n_stack} in the stack",
            "{n} dominoes in hand, {n_stack} in the stack",
            player.hand_size,
            n_stack=player.stack_size,
        )
        self.parts += [
            titled(
                self.say(held),
                rect(back, "#d9d2bd", 2.5)
                + rect(back._replace(x=back.x + 9.5, w=1), GROUND)
                + text(right - 68, top + 22, player.hand_size + player.stack_size, 13),
                data_about=self.say(explanations.STACK),
                data_seen="",
            ),
            titled(
                self.say(n_clouds(player.clouds)),
                glyph("cloud", right - 32, top + 17, 22) + text(right - 18, top + 22, player.clouds, 13),
                data_about=self.say(explanations.CLOUDS),
                data_seen=f"clouds:{seat}:{player.clouds}",
            ),
            titled(
                f"{lead} · {aside}",
                text(self.x + 10, top + 43, lead, 14, bold=True)
                + text(right - 8, top + 43, aside, SMALLEST, DIM, anchor="end"),
                data_about=self.say(explanations.POINTS),
                data_seen="",
            ),
        ]
        self.y += 51
        self._hand(seat, player.hand or ())
        self._supply(seat)
        self._tokens(seat)
        self.pile(phrase_in("renature", "Stack"), player.stack)
        box = Box(self.x, top, self.width, self.y - top + 1)
        self.parts.insert(behind, seats.panel(box, seat, name, seat == self.view.to_act, self.width - 134))
        self.y += 9

    def areas(self, names: Sequence[str]) -> None:
        """The open areas that have plants: what each pays, its totals by colour, and who leads."""
        contested = [area for area in self.view.areas if area.plants and area.points is None]
        if not contested:
            return
        self.parts.append(
            text(self.x + 4, self.y + 13, self.say(phrase_in("renature", "Open areas")), 13, bold=True)
        )
        self.y += 20
        per_row = max(1, int(self.width // 290))
        for index, area in enumerate(contested):
            row, column = divmod(index, per_row)
            w = self.width / per_row
            self.parts.append(
                _area_row(area, names, Box(self.x + column * w, self.y + row * 31, w - 2, 28), self.say)
            )
        self.y += -(-len(contested) // per_row) * 31 + 6


def _joker(view: View) -> str:
    return phrase("Joker: {animal}", animal=ANIMAL[view.joker])


def _standing(player: Player, over: bool) -> tuple[str, str]:
    """The words at the left of a seat's panel, and at the right."""
    scored = n_points(player.points)
    if over:
        final = phrase_in("renature", "Final score: {n}", n=player.score)
        return final, phrase_in("renature", "{points} on the track", points=scored)
    return scored, phrase_in("renature", "{n} if the game ended now", n=player.score)


def _leader(ranked: Sequence[int], names: Sequence[str]) -> str:
    if not ranked:
        return phrase_in("renature", "Tied")
    if ranked[0] == len(names):
        return phrase("Neutral leads")
    return phrase_in("renature", "{name} leads", name=names[ranked[0]])


def _area_row(area: Area, names: Sequence[str], box: Box, say: Say) -> str:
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
    leader = say(_leader(ranked, names))
    row += confined(x, line, leader, box.x + box.w - x - 4, SMALLEST)
    about = say(chained([explanations.outlook(area, names), explanations.AREA]))
    title = phrase(
        "Area {area} pays {n_large} for first and {n_small} for second",
        area=area.letter,
        n_large=area.large,
        n_small=area.small,
    )
    return titled(say(title), row, data_about=about, data_standing=area.letter, data_seen="")


def draw(
    rules: AnyRuleset,
    view: View,
    names: Sequence[str],
    lit: Container[str],
    width: int,
    say: Say = in_english,
) -> str:
    across, down, beside = len(view.rows[0]) * CELL, len(view.rows) * CELL, width >= 860
    room = min(width * 0.66, width - 292) if beside else width - 4
    scale = int(1000 * min((room - _RULER) / across, 1.5, 760 / down if beside else 1.2)) / 1000
    left, top = (room + _RULER - across * scale) / 2, _RULER + 2
    bottom = top + down * scale + 12
    # On a very large board the letters stay inside their spaces, and it takes zooming to read them.
    letters = min(max(13, (SMALLEST + 0.2) / scale), 24)
    board = moved(left, top, element("g", valley(view, names, lit, letters, say), data_valley=CELL), scale)
    margin, under = (18, room - 18) if beside else (4, width - 8)
    below = _Column(view, lit, margin, bottom, under, say)
    column = _Column(view, lit, room + 10, 12, width - room - 16, say) if beside else below
    column.joker()
    # Whoever's hand is on show sits nearest the valley.
    first, *others = sorted(range(len(view.players)), key=lambda seat: view.players[seat].hand is None)
    column.player(first, names[first])
    (below if len(others) > 1 else column).areas(names)
    for seat in others:
        column.player(seat, names[seat])
    below.pile(phrase_in("renature", "Discarded"), view.discarded)
    below.pile(phrase_in("renature", "Spare"), view.spare_dominoes)
    parts = [board, *column.parts, *(below.parts if beside else [])]
    return picture(
        "Renature",
        width,
        round(max(column.y, below.y)) + 2,
        GROUND,
        parts,
        GLYPHS,
        data_status=say(_joker(view)),
        data_space=f"{CELL * scale:.2f}",
    )
