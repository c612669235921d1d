"""The lead that each way of playing one turn adds, by the fitted judge. `turn.py` does so for `strong`."""

from collections.abc import Iterator

from domain.messages import Command, Seat
from domain.net import POINT, Net, output
from domain.renature.bots.judge import (
    SUPPLY_FIELDS,
    Brook,
    Shape,
    Stand,
    area_estimate,
    stand,
    stands_after_planting,
    supply_described,
    supply_worth,
    surroundings,
    time_counts,
)
from domain.renature.bots.prospects import changed as with_more
from domain.renature.bots.prospects import growth
from domain.renature.bots.turn import turns_left
from domain.renature.components import KIND, KINDS, MOST_CLOUDS, VALUE, Space, Supply
from domain.renature.legal import has_room_for
from domain.renature.messages import BuyBack, PlacePlant, SkipPlant
from domain.renature.state import Planted, State

Option = tuple[int, Command]
Part = tuple[float, tuple[int, tuple[int, ...]]]
"""A factor, then the first of the network's fields and the counts from there on."""


class Plan:
    """A position as one seat sees it, when `wait` others move before it does.

    With `laying`, the seat has yet to lay this turn's domino, which no longer counts as a turn to come.
    """

    def __init__(self, net: Net, state: State, seat: Seat, wait: int, laying: bool = False) -> None:
        self.net, self.state, self.seat, self.wait, self.board = net, state, seat, wait, state.board
        self.turns = [turns_left(state, each) - (laying and each == seat) for each in range(state.players)]
        self.all_turns = sum(self.turns)
        self.time = time_counts(state.players, wait, self.all_turns)
        self.brook = Brook(state.board, state.free)
        self.open = [
            (area, bank) for area, bank in enumerate(state.board.banks) if state.awards[area] is None
        ]
        self._areas: dict[int, tuple[int, Stand, int]] = {}
        self._best: dict[tuple[int, Shape], int] = {}
        self._prices: list[tuple[int, int, Space | None]] | None = None

    # The position as it is

    def _stand(self, area: int, plants: tuple[Planted, ...]) -> tuple[int, Stand]:
        grown, token = growth(plants, self.state.players, self.board.stride), self.state.tokens[area]
        return grown.spaces, stand(self.net, grown.values, grown.points, token.large, token.small, self.seat)

    def _area(self, area: int) -> tuple[int, Stand, int]:
        """Its planted spaces, how it stands, and its value."""
        found = self._areas.get(area)
        if found is None:
            planted, plants = self._stand(area, self.state.plants[area])
            value = self._value(area, plants, self.brook.shape(area, planted))
            found = self._areas[area] = planted, plants, value
        return found

    def _is_open_question(self, plants: Stand, shape: Shape) -> bool:
        """False for an area that pays now, or that is empty and out of the next turn's reach."""
        return bool(shape[0] and self.all_turns and (shape[2] or shape[3] or plants.counts[-1]))

    def _value(self, area: int, plants: Stand, shape: Shape) -> int:
        if not self._is_open_question(plants, shape):
            return plants.won if shape[0] else plants.won + POINT * self.state.tokens[area].back
        firm, inputs = surroundings(self.net, shape, self.time)
        return area_estimate(plants, firm) + output(plants.inputs + inputs)

    def _supply(self, supply: Supply, clouds: int) -> int:
        turns, players = self.turns[self.seat], self.state.players
        return supply_worth(self.net, supply, clouds, turns, self.all_turns, players, self.wait)

    def spending(self, clouds: int) -> int:
        """What it adds to have so many clouds fewer."""
        supply, held = self.state.supplies[self.seat], self.state.clouds[self.seat]
        return self._supply(supply, min(MOST_CLOUDS, held - clouds)) - self._supply(supply, held)

    def described(self) -> tuple[float, list[Part]]:
        """The seat's lead in points by the rough estimates, and what the network is to add to that."""
        state, lead, parts = self.state, 0.0, list[Part]()
        factors = [1.0 if each == self.seat else -1 / (state.players - 1) for each in range(state.players)]
        for each, factor in enumerate(factors):
            wait = (self.wait + each - self.seat) % state.players
            estimate, counts = supply_described(
                state.supplies[each],
                state.clouds[each],
                self.turns[each],
                self.all_turns,
                state.players,
                wait,
            )
            lead += factor * (estimate + POINT * state.points[each])
            parts += [(factor, (SUPPLY_FIELDS, counts))] if counts else []
        for token, holder in zip(state.tokens, state.taken_by, strict=True):
            if holder is not None:
                lead += factors[holder] * POINT * token.back
        for area, bank in self.open:
            if state.plants[area] or bank & self.brook.near or not bank & self.brook.room:
                planted, plants = self._stand(area, state.plants[area])
                shape = self.brook.shape(area, planted)
                if self._is_open_question(plants, shape):
                    lead += area_estimate(plants, surroundings(self.net, shape, self.time)[0])
                    parts.append((1.0, (0, plants.counts + shape + self.time)))
                else:
                    lead += self._value(area, plants, shape)
        return lead / POINT, parts

    def lead(self) -> float:
        """In points, over the mean of the other seats."""
        lead, parts = self.described()
        for factor, (first, counts) in parts:
            lead += factor * output(self.net.inputs(counts, first)) / POINT
        return lead

    # What moves add to it

    def _buyable(self) -> Iterator[tuple[int, Planted]]:
        state, seat = self.state, self.seat
        clouds = state.clouds[seat]
        for area, plants in enumerate(state.plants if clouds else ()):
            for planted in plants:
                mine = planted.seat in (seat, None)
                if mine and VALUE[planted.plant] <= clouds and has_room_for(state, seat, planted):
                    yield area, planted

    def _kinds(self) -> list[tuple[int, int, Space | None]]:
        """Each kind that can be planted, what using it adds, and where to buy it back if none is left."""
        if self._prices is None:
            supply, clouds = self.state.supplies[self.seat], self.state.clouds[self.seat]
            whole = self._supply(supply, clouds)
            self._prices = [
                (kind, self._supply(with_more(supply, kind, -1), clouds) - whole, None)
                for kind, count in enumerate(supply)
                if count
            ]
            sources = {
                KIND[planted.plant, planted.seat is None]: planted.space
                for area, planted in (self._buyable() if 0 in supply else ())
                if self.state.awards[area] is not None
            }
            for kind, space in sources.items():
                if not supply[kind]:
                    self._prices.append((kind, self.spending(VALUE[KINDS[kind][0]]), space))
        return self._prices

    def _planting(self, area: int, shape: Shape) -> list[int]:
        """For each of `_kinds`: the area's value once it is planted, with its points and its price."""
        grown = growth(self.state.plants[area], self.state.players, self.board.stride)
        token = self.state.tokens[area]
        after = stands_after_planting(
            self.net, grown.values, grown.points, token.large, token.small, self.seat
        )
        if not shape[0] or not self.all_turns:
            return [
                after[k][0] + price + self._value(area, after[k][1], shape) for k, price, _ in self._kinds()
            ]
        firm, inputs = surroundings(self.net, shape, self.time)
        values = []
        for kind, price, _ in self._kinds():
            points, plants = after[kind]
            values.append(points + price + area_estimate(plants, firm) + output(plants.inputs + inputs))
        return values

    def _clouds_on(self, space: Space) -> int:
        return self.spending(-self.board.clouds[space]) if space in self.state.cloud_spaces else 0

    def laying(self, spaces: tuple[Space, Space]) -> int:
        """What a domino on these spaces adds, with the best plant beside it."""
        board, before, (one, other) = self.board, self.brook, spaces
        brook = Brook(board, self.state.free ^ board.bit[one] ^ board.bit[other])
        changed = brook.room ^ before.room | brook.soon ^ before.soon
        gain, planting, shapes = 0, 0, {}
        for area, bank in self.open:
            if bank & changed:
                planted, plants, now = self._area(area)
                shape = brook.shape(area, planted)
                value = self._value(area, plants, shape)
                shapes[area] = planted, shape, value
                gain += value - now
        for space in board.land_next_to[one] + board.land_next_to[other] if self._kinds() else ():
            area, bit = board.area_at[space], board.bit[space]
            planted, (bank, room, soon, closable), value = shapes[area]
            if not planted & bit:
                key = area, (bank, room - bool(bit & brook.reach), soon - bool(bit & brook.near), closable)
                if key not in self._best:
                    self._best[key] = max(self._planting(*key))
                planting = max(planting, self._best[key] - value + self._clouds_on(space))
        return gain + planting

    def plantings(self) -> list[Option]:
        """After the domino: each plant on each space next to it, or the buy-back that it needs; and none."""
        board, (one, other) = self.board, self.state.laid[-1].spaces
        options: list[Option] = [(0, SkipPlant())]
        alike = set()
        for space in board.land_next_to[one] + board.land_next_to[other]:
            area, bit = board.area_at[space], board.bit[space]
            planted, _, now = self._area(area)
            shape, clouds = self.brook.shape(area, planted | bit), self._clouds_on(space)
            if not planted & bit and (area, shape, clouds) not in alike:
                alike.add((area, shape, clouds))
                for (kind, _, source), value in zip(self._kinds(), self._planting(area, shape), strict=True):
                    plant, neutral = KINDS[kind]
                    move = BuyBack(source) if source else PlacePlant(plant, space, neutral)
                    options.append((value - now + clouds, move))
        return options

    def buy_backs(self) -> list[Option]:
        """The buy-backs to consider once the plant is placed."""
        state, options = self.state, list[Option]()
        supply, clouds = state.supplies[self.seat], state.clouds[self.seat]
        waiting = state.held.clouds if state.held else 0
        for area, planted in self._buyable():
            grown = with_more(supply, KIND[planted.plant, planted.seat is None], 1)
            left = clouds - max(0, VALUE[planted.plant] - waiting)
            gain = self._supply(grown, left) - self._supply(supply, clouds)
            if state.awards[area] is None:
                spaces, plants = self._stand(area, tuple([p for p in state.plants[area] if p is not planted]))
                gain += self._value(area, plants, self.brook.shape(area, spaces)) - self._area(area)[2]
            options.append((gain, BuyBack(planted.space)))
        return options
