"""Renature as numbers. docs/learning.md has the layout."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import get_args

from domain.encoding import Actions, Encoding, from_each_seat, one_hot
from domain.messages import Command, Seat
from domain.renature import messages as m
from domain.renature.board import Board
from domain.renature.components import ANIMALS, DOMINO, DOMINOES, HAND_SIZE, KINDS, VALUE
from domain.renature.legal import cloud_actions, fitting
from domain.renature.score import sees_backs
from domain.renature.state import Phase, State

_WAYS = 4 * HAND_SIZE
_ANIMAL = dict(zip(ANIMALS, one_hot(len(ANIMALS)), strict=False))
_HALVES = {(one, other): _ANIMAL[one] + _ANIMAL[other] for one, other in DOMINO}
_PLACE = {halves: list(DOMINOES.values()).index(domino) for halves, domino in DOMINO.items()}
_PHASE = dict(zip(get_args(Phase), one_hot(len(get_args(Phase))), strict=False))
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


@lru_cache(maxsize=256)
def _plane(spaces: int, cells: int) -> bytes:
    return f"{spaces:0{cells}b}"[::-1].encode().translate(_FROM_DIGITS)


class RenatureEncoding(Encoding[State]):
    def __init__(self, board: Board, players: int, legal: Callable[[State, Seat], Sequence[Command]]) -> None:
        self._legal, self._stride, self._cells = legal, board.stride, board.stride * len(board.rows)
        self._order, self._seat = from_each_seat(players), one_hot(players)
        self._cell = {space: bit.bit_length() - 1 for space, bit in board.bit.items()}
        self._placements = _WAYS * self._cells
        self._others: list[Command] = [
            *map(m.DiscardDomino, DOMINOES.values()),
            *(
                m.PlacePlant(plant, space, neutral, hold)
                for space in board.area_at
                for hold in (False, True)
                for plant, neutral in KINDS
            ),
            *map(m.BuyBack, board.area_at),
            *map(m.ChangeJoker, ANIMALS),
            *(m.SkipPlant(), m.FinishPlanting(), m.DrawDomino(), m.EndTurn(), m.BuyTurn()),
        ]
        self._bit = {command: 1 << number for number, command in enumerate(self._others)}
        self._discard = {domino: self._bit[m.DiscardDomino(domino)] for domino in DOMINOES.values()}
        self.actions = self._placements + len(self._others)
        planes = (len(ANIMALS) + 3 + players + 1) * self._cells
        pieces = len(DOMINOES) + len(board.areas) * (3 + players) + (2 * HAND_SIZE + 1) * len(ANIMALS)
        self.size = planes + pieces + len(_PHASE) + 3 + players * (1 + len(KINDS) + 4)
        # Most moves change one part of the board at most, so each part's bytes are kept with what they show.
        self._brook: tuple[object, bytes] = None, b""
        self._gone: tuple[object, object, bytes] = None, None, b""
        self._plants: tuple[object, list[bytes]] = None, []
        self._areas: list[tuple[object, object, bool, bytes]] = [(None, None, False, b"")] * players

    def observe(self, state: State, seat: Seat, begun: Actions) -> bytes:
        order, hand, held, over = self._order[seat], state.hands[seat], state.held, state.phase == "over"
        if self._brook[0] is not state.laid:
            self._brook = state.laid, self._draw_brook(state)
        if self._gone[0] is not state.laid or self._gone[1] is not state.discarded:
            self._gone = state.laid, state.discarded, self._draw_gone(state)
        if self._plants[0] is not state.plants:
            self._plants = state.plants, self._draw_plants(state)
        tokens, taken_by, was_over, areas = self._areas[seat]
        if tokens is not state.tokens or taken_by is not state.taken_by or was_over != over:
            self._areas[seat] = state.tokens, state.taken_by, over, (areas := self._draw_areas(state, seat))
        plants = self._plants[1]
        parts = [
            self._brook[1],
            plants[-1],
            plants[-2],
            *map(plants.__getitem__, order),
            self._gone[2],
            areas,
            *map(_HALVES.__getitem__, hand),
            bytes(2 * len(ANIMALS) * (HAND_SIZE - len(hand))),
            _ANIMAL[state.joker],
            _PHASE[state.phase],
            self._seat[-1 if over else (state.seat - seat) % state.players],
        ]
        counts = [state.drawn, held is not None, held.clouds if held else 0]
        for each in order:
            counts += state.supplies[each]
            counts += state.clouds[each], len(state.hands[each]), len(state.stacks[each]), state.points[each]
        parts.append(bytes(counts) if max(state.points) < 256 else bytes([min(n, 255) for n in counts]))
        return b"".join(parts)

    def _draw_brook(self, state: State) -> bytes:
        last = state.board.mask(state.laid[-1].spaces) if state.laid else 0
        return b"".join([_plane(spaces, self._cells) for spaces in (*state.showing, state.free, last)])

    def _draw_gone(self, state: State) -> bytes:
        gone = bytearray(len(DOMINOES))
        for laid in state.laid:
            gone[_PLACE[laid.animals]] = 1
        for domino in state.discarded:
            gone[_PLACE[domino]] = 1
        return bytes(gone)

    def _draw_plants(self, state: State) -> list[bytes]:
        """A plane for each seat, then the neutral plants, then the clouds that planting has left."""
        planes, cell = [bytearray(self._cells) for _ in range(state.players + 2)], self._cell
        for plants in state.plants:
            for planted in plants:
                planes[-2 if planted.seat is None else planted.seat][cell[planted.space]] = VALUE[
                    planted.plant
                ]
        for space in state.cloud_spaces:
            planes[-1][cell[space]] = state.board.clouds[space]
        return list(map(bytes, planes))

    def _draw_areas(self, state: State, seat: Seat) -> bytes:
        parts: list[bytes] = []
        for token, holder in zip(state.tokens, state.taken_by, strict=True):
            back = token.back if holder is not None and sees_backs(state, seat, holder) else 0
            held_by = self._seat[-1 if holder is None else (holder - seat) % state.players]
            parts += bytes([min(number, 255) for number in (token.large, token.small, back)]), held_by
        return b"".join(parts)

    def mask(self, state: State, seat: Seat, begun: Actions) -> int:
        bit = self._bit.__getitem__
        if state.phase != "domino":
            return sum(map(bit, self._legal(state, seat))) << self._placements
        mask = sum(map(self._discard.__getitem__, state.hands[seat]))
        if state.clouds[seat]:
            mask += sum(map(bit, cloud_actions(state, seat)))
        mask <<= self._placements
        for way, (_, _, fits) in enumerate(fitting(state, seat)):
            if fits:
                mask |= fits << way * self._cells
        return mask

    def command(self, state: State, seat: Seat, chosen: Actions) -> Command:
        [action] = chosen
        if action >= self._placements:
            return self._others[action - self._placements]
        way, cell = divmod(action, self._cells)
        one, other = state.hands[seat][way // 4]
        spaces = divmod(cell, self._stride), divmod(cell + (self._stride if way & 1 else 1), self._stride)
        return m.PlaceDomino((other, one) if way & 2 else (one, other), spaces)
