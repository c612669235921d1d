"""Shamazantha as numbers. docs/learning.md has the layout."""

from functools import cache
from typing import get_args

from domain.encoding import Actions, Encoding, from_each_seat, joined, one_hot
from domain.messages import Command, Seat
from domain.shamazantha.components import DISC_SIZE, NAME, most_portions
from domain.shamazantha.messages import Cut, Disintegrate, EndTurn, TakePortion
from domain.shamazantha.state import Parcels, Phase, Portion, State

# A cut and a take are each a set of the disc's positions, written as bits.
_SETS = 1 << DISC_SIZE
_TAKE, _DISINTEGRATE = _SETS, 2 * _SETS
_END_TURN = _DISINTEGRATE + len(NAME)
_POSITIONS = [tuple(at for at in range(DISC_SIZE) if bits >> at & 1) for bits in range(_SETS)]
_VARIETIES = tuple(NAME)
_VARIETY = dict(zip(_VARIETIES, one_hot(len(NAME)), strict=False))
_ONE_MORE = {variety: 1 << 8 * place for place, variety in enumerate(_VARIETIES)}
_PHASE = dict(zip(get_args(Phase), one_hot(len(get_args(Phase))), strict=False))
_DISINTEGRATING = {variety: action for action, variety in enumerate(_VARIETIES, _DISINTEGRATE)}
_ONLY_END_TURN = bytearray(_END_TURN) + b"\1"
_FIXED: dict[int, Command] = {
    **{bits: Cut(positions) for bits, positions in enumerate(_POSITIONS)},
    **{action: Disintegrate(variety) for variety, action in _DISINTEGRATING.items()},
    _END_TURN: EndTurn(),
}


def _counts(parcels: Parcels) -> bytes:
    packed = 0
    for parcel in parcels:
        packed += _ONE_MORE[parcel]
    return packed.to_bytes(len(NAME), "little")


@cache
def _portion(start: int, kinds: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """The positions that a portion covers, and the actions that take it.

    Of equal parcels, one is kept only with the one before it, so that each command has one action.
    """
    covered = [(start + step) % DISC_SIZE for step in range(len(kinds))]
    actions, before = [_TAKE], dict[int, int]()
    for position, kind in zip(covered, kinds, strict=True):
        bit, needed = 1 << position, before.get(kind, _TAKE)
        actions += [action | bit for action in actions if action & needed]
        before[kind] = bit
    return covered, actions[1:]


class ShamazanthaEncoding(Encoding[State]):
    """A move changes little, so each part of the numbers is kept until what it shows has changed."""

    actions = _END_TURN + 1

    def __init__(self, players: int) -> None:
        self.size = DISC_SIZE * (len(NAME) + 2) + len(_PHASE) + 1 + players * (2 + 2 * len(NAME))
        self._order, self._seat = from_each_seat(players), one_hot(players)
        most = most_portions(players)
        self._cuts = bytearray(2 <= bits.bit_count() <= most for bits in range(_SETS)).ljust(
            self.actions, b"\0"
        )
        self._disc: Parcels = ()
        self._portions: tuple[Portion, ...] = ()
        self._varieties, self._marks, self._takes = b"", bytearray(2 * DISC_SIZE), bytearray(self.actions)
        self._kept: list[Parcels] = [()] * players
        self._gone = self._kept.copy()
        self._kept_counts = [_counts(())] * players
        self._gone_counts = self._kept_counts.copy()
        self._turns: dict[tuple[str, int, Seat, Seat], bytes] = {}

    def _show_portions(self, portions: tuple[Portion, ...]) -> None:
        before, self._portions = self._portions, portions
        for flag, these, those in ((0, before, portions), (1, portions, before)):
            for portion in these:
                if portion not in those:
                    parcels, marks, takes = portion.parcels, self._marks, self._takes
                    covered, actions = _portion(portion.start, tuple(map(parcels.index, parcels)))
                    marks[DISC_SIZE + portion.start] = flag
                    for position in covered:
                        marks[position] = flag
                    for action in actions:
                        takes[action] = flag

    def _turn(self, phase: str, number: int, mover: Seat, seat: Seat) -> bytes:
        players = len(self._order)
        to_act, cutter = -1 if phase == "over" else (mover - seat) % players, (number - 1 - seat) % players
        turn = _PHASE[phase] + bytes([number]) + self._seat[to_act] + self._seat[cutter]
        return self._turns.setdefault((phase, number, mover, seat), turn)

    def observe(self, state: State, seat: Seat, begun: Actions) -> bytearray:
        if self._disc is not state.disc:
            self._disc, self._varieties = state.disc, b"".join(map(_VARIETY.__getitem__, state.disc))
        if self._portions is not state.portions:
            self._show_portions(state.portions)
        turn = state.phase, state.round, state.seat, seat
        parts: list[bytes | bytearray] = [
            self._varieties,
            self._marks,
            self._turns.get(turn) or self._turn(*turn),
        ]
        for each in self._order[seat]:
            if (parcels := state.kept[each]) is not self._kept[each]:
                self._kept[each], self._kept_counts[each] = parcels, _counts(parcels)
            if (parcels := state.disintegrated[each]) is not self._gone[each]:
                self._gone[each], self._gone_counts[each] = parcels, _counts(parcels)
            parts += self._kept_counts[each], self._gone_counts[each]
        return joined(parts)

    def mask(self, state: State, seat: Seat, begun: Actions) -> bytearray:
        if state.phase == "cut":
            return self._cuts.copy()
        if state.phase == "choose":
            if self._portions is not state.portions:
                self._show_portions(state.portions)
            mask = self._takes.copy()
        else:
            mask = _ONLY_END_TURN.copy()
        for parcel in state.kept[seat]:
            mask[_DISINTEGRATING[parcel]] = 1
        return mask

    def command(self, state: State, seat: Seat, chosen: Actions) -> Command:
        [action] = chosen
        if not _TAKE <= action < _DISINTEGRATE:
            return _FIXED[action]
        positions = _POSITIONS[action - _TAKE]
        for portion in state.portions:
            if (positions[0] - portion.start) % DISC_SIZE < len(portion.parcels):
                break
        return TakePortion(portion.start, tuple(sorted(map(state.disc.__getitem__, positions))))
