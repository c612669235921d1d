"""Renature as numbers. docs/learning.md has the layout."""

from collections.abc import Callable, Sequence
from typing import get_args

from domain.encoding import Actions, Encoding, from_each_seat, joined, one_hot
from domain.messages import Command, Seat
from domain.renature import messages as m
from domain.renature.board import Board
from domain.renature.components import ANIMALS, DOMINO, DOMINOES, HAND_SIZE, KINDS, NUMBER, VALUE, Space
from domain.renature.legal import cloud_actions, fitting
from domain.renature.score import sees_backs
from domain.renature.state import Dominoes, Laid, Phase, Plants, State

_WAYS = 4 * HAND_SIZE
_ANIMAL = dict(zip(ANIMALS, one_hot(len(ANIMALS)), strict=False))
_HALVES = {(one, other): _ANIMAL[one] + _ANIMAL[other] for one, other in DOMINO}
_NO_DOMINO = bytes(2 * len(ANIMALS))
_PLACE = {halves: list(DOMINOES.values()).index(domino) for halves, domino in DOMINO.items()}
_PHASE = dict(zip(get_args(Phase), one_hot(len(get_args(Phase))), strict=False))
_LAST, _FREE = len(ANIMALS), len(ANIMALS) + 1


class _Picture:
    """The board as planes of one byte a cell. It is painted over from move to move, which is far quicker."""

    def __init__(self, board: Board, players: int) -> None:
        self._board, self.cells = board, board.stride * len(board.rows)
        self._cell = {space: bit.bit_length() - 1 for space, bit in board.bit.items()}
        self._bare = bytearray((_FREE + 1) * self.cells + len(DOMINOES))
        for space in board.spaces(board.brook):
            self._bare[_FREE * self.cells + self._cell[space]] = 1
        self.brook = self._bare.copy()
        """A plane for each animal, the last domino and the free brook, then a flag for each domino gone."""
        self.land = [bytearray(self.cells) for _ in range(players + 2)]
        """A plane for each seat's plants, the neutral ones and the clouds."""
        self._laid: tuple[Laid, ...] = ()
        self._discarded: Dominoes = ()
        self._plants: tuple[Plants, ...] = ((),) * len(board.areas)
        self._clouds: tuple[Space, ...] = ()

    def show(self, state: State) -> None:
        if self._laid is not state.laid or self._discarded is not state.discarded:
            self._show_dominoes(state.laid, state.discarded)
        if self._plants is not state.plants:
            for old, new in zip(self._plants, state.plants, strict=True):
                if old is not new:
                    self._paint(old, 0)
                    self._paint(new, 1)
            self._plants = state.plants
        if self._clouds is not state.cloud_spaces:
            for space, clouds in self._board.clouds.items():
                self.land[-1][self._cell[space]] = clouds * (space in state.cloud_spaces)
            self._clouds = state.cloud_spaces

    def _show_dominoes(self, laid: tuple[Laid, ...], discarded: Dominoes) -> None:
        if laid[: len(self._laid)] != self._laid or discarded[: len(self._discarded)] != self._discarded:
            self.brook, self._laid, self._discarded = self._bare.copy(), (), ()
        brook, cells, gone = self.brook, self.cells, (_FREE + 1) * self.cells
        for domino in laid[len(self._laid) :]:
            brook[_LAST * cells : _FREE * cells] = bytes(cells)
            brook[gone + _PLACE[domino.animals]] = 1
            for half in (0, 1):
                cell = self._cell[domino.spaces[half]]
                brook[NUMBER[domino.animals[half]] * cells + cell] = brook[_LAST * cells + cell] = 1
                brook[_FREE * cells + cell] = 0
        for animals in discarded[len(self._discarded) :]:
            brook[gone + _PLACE[animals]] = 1
        self._laid, self._discarded = laid, discarded

    def _paint(self, plants: Plants, times: int) -> None:
        for each in plants:
            self.land[-2 if each.seat is None else each.seat][self._cell[each.space]] = (
                times * VALUE[each.plant]
            )


class RenatureEncoding(Encoding[State]):
    def __init__(self, board: Board, players: int, legal: Callable[[State, Seat], Sequence[Command]]) -> None:
        self._picture = _Picture(board, players)
        self._legal, self._stride, self._cells = legal, board.stride, self._picture.cells
        self._order, self._seat = from_each_seat(players), one_hot(players)
        self._land = [[self._picture.land[plane] for plane in (-1, -2, *order)] for order in self._order]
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
        self._action = {command: number for number, command in enumerate(self._others, self._placements)}
        self.actions = self._placements + len(self._others)
        planes = (len(ANIMALS) + 4 + players) * self._cells
        pieces = len(DOMINOES) + len(board.areas) * (3 + players) + (2 * HAND_SIZE + 1) * len(ANIMALS)
        self.size = planes + pieces + len(_PHASE) + 3 + players * (1 + len(KINDS) + 4)
        self._fronts: tuple[object, bytes] = None, b""
        self._holders: list[tuple[object, object, bool, bytes]] = [(None, None, False, b"")] * players

    def observe(self, state: State, seat: Seat, begun: Actions) -> bytearray:
        hand, held, over = state.hands[seat], state.held, state.phase == "over"
        self._picture.show(state)
        if self._fronts[0] is not state.tokens:
            self._fronts = (
                state.tokens,
                _bytes([n for token in state.tokens for n in (token.large, token.small)]),
            )
        tokens, taken_by, was_over, holders = self._holders[seat]
        if tokens is not state.tokens or taken_by is not state.taken_by or was_over != over:
            self._holders[seat] = state.tokens, state.taken_by, over, (holders := _holders(state, seat))
        counts = [state.drawn, held is not None, held.clouds if held else 0]
        for each in self._order[seat]:
            counts += state.supplies[each]
            counts += state.clouds[each], len(state.hands[each]), len(state.stacks[each]), state.points[each]
        return joined(
            [
                *self._land[seat],
                self._picture.brook,
                self._fronts[1],
                holders,
                *map(_HALVES.__getitem__, hand),
                _NO_DOMINO * (HAND_SIZE - len(hand)),
                _ANIMAL[state.joker],
                _PHASE[state.phase],
                self._seat[-1 if over else (state.seat - seat) % state.players],
                _bytes(counts),
            ]
        )

    def mask(self, state: State, seat: Seat, begun: Actions) -> bytearray:
        mask, action = bytearray(self.actions), self._action
        if state.phase != "domino":
            for command in self._legal(state, seat):
                mask[action[command]] = 1
            return mask
        for domino in state.hands[seat]:
            mask[self._placements + _PLACE[domino]] = 1
        for command in cloud_actions(state, seat) if state.clouds[seat] else ():
            mask[action[command]] = 1
        first = 0
        for _, _, fits in fitting(state, seat):
            while fits:
                cell = fits.bit_length() - 1
                mask[first + cell] = 1
                fits ^= 1 << cell
            first += self._cells
        return mask

    def command(self, state: State, seat: Seat, chosen: Actions) -> Command:
        [action] = chosen
        if action >= self._placements:
            return self._others[action - self._placements]
        way, cell = divmod(action, self._cells)
        one, other = state.hands[seat][way // 4]
        spaces = divmod(cell, self._stride), divmod(cell + (self._stride if way & 1 else 1), self._stride)
        return m.PlaceDomino((other, one) if way & 2 else (one, other), spaces)


def _holders(state: State, seat: Seat) -> bytes:
    """For each area, a flag for each seat that could hold its token, and the back if it may be seen."""
    each = state.players + 1
    numbers = bytearray(each * len(state.tokens))
    for area, holder in enumerate(state.taken_by):
        if holder is not None:
            numbers[area * each + (holder - seat) % state.players] = 1
            if sees_backs(state, seat, holder):
                numbers[area * each + state.players] = min(state.tokens[area].back, 255)
    return bytes(numbers)


def _bytes(numbers: list[int]) -> bytes:
    try:
        return bytes(numbers)
    except ValueError:
        return bytes([min(number, 255) for number in numbers])
