"""Shamazantha as numbers. docs/learning.md has the layout."""

from functools import cache, lru_cache
from typing import get_args

from domain.encoding import Actions, Encoding, from_each_seat, one_hot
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


@lru_cache(maxsize=256)
def _disc(disc: Parcels) -> bytes:
    return b"".join([_VARIETY[parcel] for parcel in disc])


@lru_cache(maxsize=4096)
def _counts(parcels: Parcels) -> bytes:
    return sum(map(_ONE_MORE.__getitem__, parcels)).to_bytes(len(NAME), "little")


@lru_cache(maxsize=4096)
def _disintegrations(kept: Parcels) -> int:
    return sum([1 << _DISINTEGRATE + _VARIETIES.index(variety) for variety in set(kept)])


@cache
def _marks(start: int, length: int) -> int:
    """A byte for each position that the portion covers, then a byte for the one where it starts."""
    covered = sum(1 << 8 * ((start + step) % DISC_SIZE) for step in range(length))
    return covered | 1 << 8 * (DISC_SIZE + start)


@cache
def _takes(start: int, kinds: tuple[int, ...]) -> int:
    """Of equal parcels, the first are the ones to keep, so that each command has one action."""
    keeps: dict[tuple[int, ...], int] = {(): 0}
    for step, kind in enumerate(kinds):
        for kept, bits in list(keeps.items()):
            keeps.setdefault(tuple(sorted((*kept, kind))), bits | 1 << (start + step) % DISC_SIZE)
    return sum(1 << _TAKE + bits for bits in keeps.values() if bits)


def _holding(portions: tuple[Portion, ...], position: int) -> Portion:
    for portion in portions:
        if (position - portion.start) % DISC_SIZE < len(portion.parcels):
            break
    return portion


class ShamazanthaEncoding(Encoding[State]):
    actions = _END_TURN + 1

    def __init__(self, players: int) -> None:
        self.size = DISC_SIZE * (len(NAME) + 2) + len(_PHASE) + 1 + players * (2 + 2 * len(NAME))
        self._order, self._seat = from_each_seat(players), one_hot(players)
        most = most_portions(players)
        self._cuts = sum(1 << bits for bits in range(_SETS) if 2 <= bits.bit_count() <= most)

    def observe(self, state: State, seat: Seat, begun: Actions) -> bytes:
        marks, players = 0, state.players
        for portion in state.portions:
            marks |= _marks(portion.start, len(portion.parcels))
        parts = [
            _disc(state.disc),
            marks.to_bytes(2 * DISC_SIZE, "little"),
            _PHASE[state.phase],
            state.round.to_bytes(),
            self._seat[-1 if state.phase == "over" else (state.seat - seat) % players],
            self._seat[(state.round - 1 - seat) % players],
        ]
        for each in self._order[seat]:
            parts += _counts(state.kept[each]), _counts(state.disintegrated[each])
        return b"".join(parts)

    def mask(self, state: State, seat: Seat, begun: Actions) -> int:
        if state.phase == "cut":
            return self._cuts
        mask = _disintegrations(state.kept[seat])
        if state.phase != "choose":
            return mask | 1 << _END_TURN
        for portion in state.portions:
            parcels = portion.parcels
            mask |= _takes(portion.start, tuple(map(parcels.index, parcels)))
        return mask

    def command(self, state: State, seat: Seat, chosen: Actions) -> Command:
        [action] = chosen
        if action < _TAKE:
            return Cut(_POSITIONS[action])
        if action < _DISINTEGRATE:
            positions = _POSITIONS[action - _TAKE]
            keep = tuple(sorted(map(state.disc.__getitem__, positions)))
            return TakePortion(_holding(state.portions, positions[0]).start, keep)
        return Disintegrate(_VARIETIES[action - _DISINTEGRATE]) if action < _END_TURN else EndTurn()
