"""A forest: each host with its dwellers tucked round it, in rows."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from app.games.dartmoor.faces import Shape, about, face
from app.web.pictures.svg import DIM, Box, element, piece, rect, text
from domain.dartmoor.cards import Cards
from domain.dartmoor.components import HALF_FOR, MOOR_SLOTS, Slot
from domain.dartmoor.forest import slots_of
from domain.dartmoor.score import host_piece
from domain.dartmoor.state import Host

PLOT = 180
"""The width of a host with a card on each side."""
_TREE, _SIDE, _END = Shape(62, 96, 32, 9, True), Shape(59, 84, 22, 9, True), Shape(140, 42, 23, 9.5, True)
_MOOR, _MOOR_END = Shape(PLOT, 44, 26, 10, True), Shape(88, 68, 20, 9, True, upright=True)


class _Plot(NamedTuple):
    """Where a host and its cards lie, round the middle of the host."""

    host: Box
    cards: list[tuple[Box, Shape]]
    slots: dict[Slot, Box]
    """Where the next card of each slot would go."""

    @property
    def boxes(self) -> list[Box]:
        return [self.host, *(box for box, _ in self.cards)]


def _plot(cards: Cards, host: Host) -> _Plot:
    slots = slots_of(cards, host)
    middle = _MOOR if slots is MOOR_SLOTS else _TREE
    depth = dict.fromkeys(slots, 0)

    def next_at(slot: Slot) -> tuple[Box, Shape]:
        half = HALF_FOR[slot]
        if half in ("left", "right"):
            x = middle.w / 2 + depth[slot] * _SIDE.w
            return Box(x if half == "right" else -x - _SIDE.w, -_SIDE.h / 2, _SIDE.w, _SIDE.h), _SIDE
        shape = _MOOR_END if middle is _MOOR else _END
        x = {"1": -shape.w - 1, "2": 1.0}.get(slot[-1], -shape.w / 2)
        y = middle.h / 2 + depth[slot] * shape.h
        return Box(x, y if half == "bottom" else -y - shape.h, shape.w, shape.h), shape

    placed = []
    for dweller in host.dwellers:
        placed.append(next_at(dweller.slot))
        depth[dweller.slot] += 1
    boxes = {}
    for slot in slots:
        # A card that shares a slot is pointed at on the last card there.
        depth[slot] = max(0, depth[slot] - 1)
        boxes[slot] = next_at(slot)[0]
    return _Plot(Box(-middle.w / 2, -middle.h / 2, middle.w, middle.h), placed, boxes)


def _shifted(box: Box, x: float, y: float) -> Box:
    return Box(box.x + x, box.y + y, box.w, box.h)


class Forest:
    def __init__(self, cards: Cards, seat: int, lit: Container[str], own: bool) -> None:
        """The viewer's `own` forest keeps room for every slot, and for one more host."""
        self.cards, self.seat, self.lit, self.own = cards, seat, lit, own

    def _extent(self, plot: _Plot) -> tuple[float, float, float, float]:
        boxes = plot.boxes + (list(plot.slots.values()) if self.own else [])
        left, right = min(box.x for box in boxes), max(box.x + box.w for box in boxes)
        return left, right, min(box.y for box in boxes), max(box.y + box.h for box in boxes)

    def _host(self, index: int, host: Host, plot: _Plot, x: float, y: float) -> Iterator[str]:
        cards = self.cards
        if self.own:
            left, right, top, bottom = self._extent(plot)
            yield rect(Box(x + left, y + top, right - left, bottom - top), "#000", 8, fill_opacity=".2")
        for slot, box in plot.slots.items() if self.own else ():
            box, empty = _shifted(box, x, y), all(dweller.slot != slot for dweller in host.dwellers)
            outline = (
                rect(box.grown(-3), "none", 6, stroke="#59634f", stroke_dasharray="3 4") if empty else ""
            )
            yield element("g", outline, data_slot=f"{self.seat}:{index}:{slot}", data_box=box)
        pieces = []
        for dweller, (box, shape) in zip(host.dwellers, plot.cards, strict=True):
            box = _shifted(box, x, y)
            title = f"{dweller.slot}: {about(cards, dweller.species, dweller.symbol)}"
            drawn = face(cards, dweller.species, dweller.symbol, shape, box.x, box.y)
            pieces.append((f"card:{dweller.card}", box, title, drawn))
        box = _shifted(plot.host, x, y)
        title = f"Host {index}: {about(cards, host.species, host.symbol)}"
        if host.face_down_from and host.card:
            title += f" Face down: {cards.name(host.card)}."
        drawn = face(cards, host.species, host.symbol, _TREE if box.w < PLOT else _MOOR, box.x, box.y)
        drawn += text(
            box.x + box.w - 3, box.y + (29 if box.w < PLOT else 11), index, 8, "#4d473b", anchor="end"
        )
        pieces.append((host_piece(self.seat, index, host), box, title, drawn))
        for id, box, title, drawn in sorted(pieces, key=lambda each: each[0] in self.lit):
            yield piece(id, self.lit, box, title, drawn)

    def draw(self, hosts: tuple[Host, ...], room: Box) -> tuple[str, float]:
        """The forest from the top of the room down, and its height."""
        plots = [_plot(self.cards, host) for host in hosts]
        if self.own:
            plots.append(_Plot(Box(-_TREE.w / 2, -_TREE.h / 2, _TREE.w, _TREE.h), [], {}))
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
            top += above + below + 10
        return "".join(parts), top - room.y

    def _new_host(self, box: Box) -> str:
        outline = rect(box, "none", 6, stroke=DIM, stroke_dasharray="3 5", stroke_opacity=".6")
        words = [
            text(box.x + box.w / 2, box.y + 38 + 13 * n, word, 10.5, DIM, anchor="middle")
            for n, word in enumerate(("New tree,", "shrub", "or moor"))
        ]
        return element("g", outline + "".join(words), data_slot=f"{self.seat}:new", data_box=box)
