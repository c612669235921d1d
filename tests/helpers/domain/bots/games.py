"""Two small games with what the built-in ones lack: dice, teams, solo play, and seats that choose at once."""

from msgspec.structs import replace

from domain.messages import Command, Event, Rolled, Value
from domain.ruleset import Ruleset, ScoreLine, with_item


class Stake(Command, frozen=True):
    """1 is a sure point, 2 a die's pips, and 3 a point for the seat on the left."""

    kind: int


class Staked(Event, frozen=True):
    seat: int
    kind: int


class Pot(Value, frozen=True):
    points: tuple[int, ...]
    turn: int = 0
    rolling: int | None = None


class Dice(Ruleset):
    """Three turns each. The die is the best stake on average, though a single roll may say otherwise."""

    name, min_players, max_players = "dice", 1, 4
    commands, events, view_type = (Stake,), (Staked,), Pot

    def empty(self, players):
        return Pot((0,) * players)

    def to_act(self, state):
        return state.turn % len(state.points) if state.turn < 3 * len(state.points) else None

    def legal(self, state, seat):
        return [Stake(3), Stake(1), Stake(2)]

    def decide(self, state, seat, command):
        return [Staked(seat, command.kind)]

    def chance(self, state, dealer):
        return [] if state.rolling is None else [dealer.roll("die")]

    def evolve(self, state, event):
        if isinstance(event, Rolled):
            seat, points = state.rolling, event.values[0]
        elif event.kind == 2:
            return replace(state, rolling=event.seat)
        else:
            seat, points = (event.seat + (event.kind == 3)) % len(state.points), 1
        return Pot(with_item(state.points, seat, state.points[seat] + points), state.turn + 1)

    def score(self, state, viewer):
        return [[ScoreLine(points, "points", "Points", "Points count.")] for points in state.points]

    def view(self, state, viewer):
        return state


class Gifts(Dice):
    """Neighbours are a team, and the stake for the seat on the left is worth 9."""

    name, min_players = "gifts", 4

    def teams(self, players):
        return (0, 0, 1, 1)

    def evolve(self, state, event):
        after = super().evolve(state, event)
        if isinstance(event, Staked) and event.kind == 3:
            left = (event.seat + 1) % 4
            return replace(after, points=with_item(after.points, left, after.points[left] + 8))
        return after


class Exact(Dice):
    """All win together with exactly 3 points each, and otherwise everybody loses."""

    name, max_players = "exact", 1

    def winners(self, state):
        return (0,) if state.points == (3,) else ()


class Blind(Dice):
    """Its view is not its state, and it has no `guess`."""

    name, view_type = "blind", Stake

    def view(self, state, viewer):
        return Stake(state.turn)


class Hands(Value, frozen=True):
    points: tuple[int, ...] = (0, 0)
    turn: int = 0
    chosen: tuple[int | None, ...] = (None, None)
    """0 stands for a choice that the viewer may not see."""


class Outbid(Dice):
    """Both choose at once. A stake of 1 pays 1; one of 2 pays 5, unless the other staked 3, which pays 0."""

    name, min_players, max_players, view_type = "outbid", 2, 2, Hands
    to_act, chance = Ruleset.to_act, Ruleset.chance

    def empty(self, players):
        return Hands()

    def acting(self, state):
        return tuple(seat for seat in (0, 1) if state.chosen[seat] is None and state.turn < 3)

    def evolve(self, state, event):
        chosen = with_item(state.chosen, event.seat, event.kind)
        if None in chosen:
            return replace(state, chosen=chosen)
        gains = [{1: 1, 2: 5 * (other != 3), 3: 0}[own] for own, other in (chosen, chosen[::-1])]
        return Hands((state.points[0] + gains[0], state.points[1] + gains[1]), state.turn + 1)

    def view(self, state, viewer):
        return replace(state, chosen=tuple(c if s == viewer else c and 0 for s, c in enumerate(state.chosen)))

    def guess(self, view, shuffle):
        return replace(view, chosen=tuple(1 + shuffle.below(3) if c == 0 else c for c in view.chosen))
