"""The lead that each way of playing one turn adds, for the bots."""

from domain.messages import Command, Seat
from domain.renature.bots.prospects import (
    Growth,
    changed,
    cloud_worth,
    growth,
    plantings,
    prices,
    reserve,
    room_in,
    stake,
)
from domain.renature.components import KIND, KINDS, MOST_CLOUDS, VALUE, Space
from domain.renature.messages import BuyBack, PlacePlant, SkipPlant
from domain.renature.state import State

Option = tuple[float, Command]


def turns_left(state: State, seat: Seat) -> int:
    return len(state.hands[seat]) + len(state.stacks[seat])


def best_first(options: list[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option[0])


class Turn:
    """One seat's turn, before its domino or just after it."""

    def __init__(self, state: State, seat: Seat) -> None:
        self.state = state
        self.seat = seat
        board = self.board = state.board
        self.later = turns_left(state, seat) - (state.phase != "plant")
        self.turns = sum(map(len, state.hands)) + sum(map(len, state.stacks))
        self.prices = prices(state.supplies[seat], self.later)
        self.cloud = cloud_worth(self.later)
        self.reach = board.next_to(board.unisolated(state.free))
        self.open = [(area, bank) for area, bank in enumerate(board.banks) if state.awards[area] is None]
        self._areas: dict[int, tuple[Growth, int, float]] = {}
        self._best: dict[tuple[int, bool], float] = {}

    def _area(self, area: int) -> tuple[Growth, int, float]:
        """Its plants, its room, and the seat's stake in it."""
        if area not in self._areas:
            state, token = self.state, self.state.tokens[area]
            grown = growth(state.plants[area], state.players, self.board.stride)
            room = room_in(self.board, area, grown.spaces, self.reach, self.turns)
            self._areas[area] = grown, room, stake(grown.values, token.large, token.small, room, self.seat)
        return self._areas[area]

    def _stake(self, area: int, values: tuple[int, ...], room: int) -> float:
        token = self.state.tokens[area]
        return stake(values, token.large, token.small, room, self.seat)

    def _gains(self, area: int, enclosed: bool) -> list[float]:
        """For each of `prices`: what planting it in the area adds."""
        (grown, room, now), token = self._area(area), self.state.tokens[area]
        if enclosed:
            room, now = 0, self._stake(area, grown.values, 0)
        after = plantings(
            grown, token.large, token.small, max(0, room - (self.state.phase != "plant")), self.seat
        )
        return [after[kind] - now - price for kind, price in self.prices]

    def _clouds(self, space: Space) -> float:
        if space not in self.state.cloud_spaces:
            return 0.0
        return self.cloud * min(self.board.clouds[space], MOST_CLOUDS - self.state.clouds[self.seat])

    def laying(self, spaces: tuple[Space, Space]) -> float:
        """What a domino on these spaces adds, with the areas that it encloses and its best plant."""
        board, (one, other) = self.board, spaces
        room = board.unisolated(self.state.free ^ board.bit[one] ^ board.bit[other])
        enclosing, planting = 0.0, 0.0
        for area, bank in self.open:
            if not bank & room:
                grown, _, now = self._area(area)
                enclosing += self.state.tokens[area].back + self._stake(area, grown.values, 0) - now
        if not self.prices:
            return enclosing
        for space in board.land_next_to[one] + board.land_next_to[other]:
            area = board.area_at[space]
            if not self._area(area)[0].spaces & board.bit[space]:
                key = area, not board.banks[area] & room
                if key not in self._best:
                    self._best[key] = max(self._gains(*key))
                planting = max(planting, self._best[key] + self._clouds(space))
        return enclosing + planting

    def plantings(self) -> list[Option]:
        """After the domino: each plant in each area next to it, and none."""
        board, (one, other) = self.board, self.state.laid[-1].spaces
        spots: dict[int, tuple[float, Space]] = {}
        for space in board.land_next_to[one] + board.land_next_to[other]:
            area = board.area_at[space]
            if not self._area(area)[0].spaces & board.bit[space]:
                # Between equals, the space that others could still reach.
                bonus = self._clouds(space) + (0.01 if board.bit[space] & self.reach else 0.0)
                spots[area] = max(spots.get(area, (-1.0, space)), (bonus, space))
        options: list[Option] = [(0.0, SkipPlant())]
        room = board.unisolated(self.state.free)
        for area, (bonus, space) in spots.items():
            gains = self._gains(area, not board.banks[area] & room)
            for (kind, _), gain in zip(self.prices, gains, strict=True):
                plant, neutral = KINDS[kind]
                options.append((gain + bonus, PlacePlant(plant, space, neutral)))
        return best_first(options)

    def buying_back(self, command: BuyBack) -> float:
        state, seat, area = self.state, self.seat, self.board.area_at[command.space]
        planted = state.plant_on(command.space)
        assert planted
        supply, turns, value = state.supplies[seat], self.later + 1, VALUE[planted.plant]
        grown = changed(supply, KIND[planted.plant, planted.seat is None], 1)
        gain = reserve(grown, turns) - reserve(supply, turns) - value * self.cloud
        if state.awards[area] is None:
            before, room, now = self._area(area)
            values = changed(before.values, state.players if planted.seat is None else seat, -value)
            gain += self._stake(area, values, room) - now
        return gain
