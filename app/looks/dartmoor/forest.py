"""A forest: each host with its dwellers tucked round it, in rows."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from app.looks.dartmoor.faces import Shape, about, planted
from app.looks.dartmoor.worth import Worth
from app.web.pictures.svg import DIM, SMALLEST, Box, element, piece, rect, text
from domain.dartmoor.cards import Cards
from domain.dartmoor.components import HALF_FOR, MOOR_SLOTS, Slot
from domain.dartmoor.forest import slots_of
from domain.dartmoor.score import host_piece
from domain.dartmoor.state import Dweller, Host
from domain.phrases import Say, phrase

_NEW_HOST = Box(-34, -32, 68, 64)


class _Plot(NamedTuple):
    """Where a host and its cards lie, round the middle of the host."""

    host: Box
    cards: list[Box]
    slots: dict[Slot, Box]
    """Where the next card of each slot would go."""

    @property
    def boxes(self) -> list[Box]:
        return [self.host, *self.cards]


class Sizes(NamedTuple):
    tree: Shape
    beside: Shape
    over_tree: Shape
    moor: Shape
    over_moor: Shape


LARGE = Sizes(Shape(70, 96), Shape(68, 88), Shape(190, 48), Shape(206, 48), Shape(102, 88))
MEDIUM = Sizes(Shape(58, 96), Shape(56, 88), Shape(154, 48), Shape(170, 48), Shape(84, 88))
SMALL = Sizes(Shape(26, 54), Shape(44, 54), Shape(114, 44), Shape(114, 44), Shape(56, 44))
"""Three hosts fit across a phone, and every slot is still large enough for a finger."""


def _plot(cards: Cards, host: Host, sizes: Sizes) -> _Plot:
    slots, (side, tall) = slots_of(cards, host), sizes.beside
    middle, end = (sizes.moor, sizes.over_moor) if slots is MOOR_SLOTS else (sizes.tree, sizes.over_tree)

    def box_at(slot: Slot, depth: int, shape: Shape = end) -> Box:
        half = HALF_FOR[slot]
        if half in ("left", "right"):
            x = middle.w / 2 + depth * side
            return Box(x if half == "right" else -x - side, -tall / 2, side, tall)
        x = {"1": -shape.w - 1, "2": 1.0}.get(slot[-1], -shape.w / 2)
        y = middle.h / 2 + depth * shape.h
        return Box(x, y if half == "bottom" else -y - shape.h, shape.w, shape.h)

    boxes = {slot: box_at(slot, 0, end._replace(h=sizes.moor.h)) for slot in slots}
    depth, placed = dict.fromkeys(slots, 0), []
    for dweller in host.dwellers:
        # A card that shares a slot is pointed at on the last card there.
        boxes[dweller.slot] = box_at(dweller.slot, depth[dweller.slot])
        placed.append(boxes[dweller.slot])
        depth[dweller.slot] += 1
    return _Plot(Box(-middle.w / 2, -middle.h / 2, middle.w, middle.h), placed, boxes)


def _shifted(box: Box, x: float, y: float) -> Box:
    return Box(box.x + x, box.y + y, box.w, box.h)


class Forest:
    def __init__(
        self, cards: Cards, worth: Worth, seat: int, lit: Container[str], own: bool, say: Say
    ) -> None:
        """The viewer's `own` forest keeps room for every slot, and for one more host."""
        self.cards, self.worth, self.seat, self.lit, self.own = cards, worth, seat, lit, own
        self.say = say

    def _extent(self, plot: _Plot) -> tuple[float, float, float, float]:
        boxes = plot.boxes + (list(plot.slots.values()) if self.own else [])
        left, right = min(box.x for box in boxes), max(box.x + box.w for box in boxes)
        return left, right, min(box.y for box in boxes), max(box.y + box.h for box in boxes)

    def _host(self, index: int, host: Host, plot: _Plot, x: float, y: float) -> Iterator[str]:
        if self.own:
            left, right, top, bottom = self._extent(plot)
            yield rect(Box(x + left, y + top, right - left, bottom - top), "#000", 8, fill_opacity=".2")
        for slot, box in plot.slots.items() if self.own else ():
            box, empty = _shifted(box, x, y), all(dweller.slot != slot for dweller in host.dwellers)
            outline = (
                rect(box.grown(-3), "none", 6, stroke="#59634f", stroke_dasharray="3 4") if empty else ""
            )
            yield element("g", outline, data_slot=f"{self.seat}:{index}:{slot}", data_box=box)
        faces: list[tuple[str, Host | Dweller, Box]] = [
            (f"card:{dweller.card}", dweller, box)
            for dweller, box in zip(host.dwellers, plot.cards, strict=True)
        ]
        faces.append((host_piece(self.seat, index, host), host, plot.host))
        for id, face, box in sorted(faces, key=lambda each: each[0] in self.lit):
            yield self._piece(id, face, host, _shifted(box, x, y))

    def _piece(self, id: str, face: Host | Dweller, host: Host, box: Box) -> str:
        points, scoring = self.worth.in_forest(self.seat, face, host)
        say = self.say
        title = f"{about(self.cards, face.species, face.symbol, say)} {say(scoring)}"
        if face is host and host.face_down_from and host.card:
            title += " " + say(phrase("Face down: {card}.", card=self.cards.title(host.card)))
        drawn = planted(self.cards, face.species, face.symbol, box, say(points), say)
        return piece(id, self.lit, box, title, drawn, data_large="", data_seen=id)

    def draw(self, hosts: tuple[Host, ...], room: Box, sizes: Sizes) -> tuple[str, float]:
        """The forest from the top of the room down, and its height."""
        plots = [_plot(self.cards, host, sizes) for host in hosts]
        if self.own:
            plots.append(_Plot(_NEW_HOST, [], {}))
        extents = [self._extent(plot) for plot in plots]
        rows: list[list[int]] = []
        used = room.w
        for index, (left, right, _, _) in enumerate(extents):
            if used + right - left > room.w:
                rows.append([])
                used = 0
            rows[-1].append(index)
            used += right - left + 4
        parts, top = [], room.y
        for row in rows:
            above, below = -min(extents[i][2] for i in row), max(extents[i][3] for i in row)
            spare = room.w - sum(extents[i][1] - extents[i][0] for i in row)
            gap = min(14.0, spare / max(1, len(row) - 1))
            x = room.x
            for index in row:
                left, right, _, _ = extents[index]
                if index < len(hosts):
                    drawn = "".join(self._host(index, hosts[index], plots[index], x - left, top + above))
                else:
                    drawn = self._new_host(_shifted(plots[index].host, x - left, top + above))
                if spare < 0:
                    # So many cards share the sides that the host is wider than the table.
                    scale, y = room.w / (right - left), top + above
                    squeeze = (
                        f"matrix({scale:.3f} 0 0 {scale:.3f} {x * (1 - scale):.1f} {y * (1 - scale):.1f})"
                    )
                    drawn = element("g", drawn, transform=squeeze)
                parts.append(drawn)
                x += right - left + gap
            top += above + below + 6
        return "".join(parts), top - room.y

    def _new_host(self, box: Box) -> str:
        outline = rect(box, "none", 6, stroke=DIM, stroke_dasharray="3 5", stroke_opacity=".6")
        # Translators: three lines, each of about ten letters.
        rows = self.say(phrase("New tree,\nshrub\nor moor")).splitlines()
        words = [
            text(box.x + box.w / 2, box.y + 22 + 14 * n, word, SMALLEST, DIM, anchor="middle")
            for n, word in enumerate(rows)
        ]
        return element("g", outline + "".join(words), data_slot=f"{self.seat}:new", data_box=box)
