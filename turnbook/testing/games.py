"""Random games with no table round them, which can be branched at any move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

from msgspec.structs import replace

from domain.messages import (
    CHANCE,
    SPECTATOR,
    Command,
    Event,
    Item,
    Rolled,
    RuleBroken,
    Seat,
    Shuffled,
    Viewer,
)
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, Shuffle
from domain.words import counted

MOST_MOVES = 3000


def seen(rules: AnyRuleset, events: Iterable[Event], viewer: Viewer) -> list[Event]:
    """The events as a seat or a spectator gets them."""
    shown = (rules.redact(event, viewer) for event in events if not isinstance(event, CHANCE))
    return [event for event in shown if event is not None]


def names_for(players: int) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(players)]


class _Cheat(Dealer):
    """Deals as the honest dealer does, but for one result."""

    def __init__(self, key: str, instead: Shuffled | Rolled | None) -> None:
        super().__init__(key)
        self._instead = instead

    def shuffle(self, pile: str, items: Iterable[Item]) -> Shuffled:
        fair, other = super().shuffle(pile, items), self._instead
        if isinstance(other, Shuffled) and replace(fair, order=other.order) == other:
            return other if sorted(fair.order) == sorted(other.order) else fair
        return fair

    def roll(self, name: str, sides: int = 6, count: int = 1) -> Rolled:
        fair, other = super().roll(name, sides, count), self._instead
        return other if isinstance(other, Rolled) and replace(fair, values=other.values) == other else fair


@dataclass(frozen=True)
class Snapshot:
    rules: AnyRuleset
    players: int
    seed: object
    state: Any
    events: list[Event]
    """Those that led here from the position before."""
    history: tuple[Event, ...]
    moves: int = 0

    @classmethod
    def opening(
        cls, rules: AnyRuleset, players: int, seed: object, instead: Shuffled | Rolled | None = None
    ) -> "Snapshot":
        events, state = rules.opening(players, _Cheat(str(seed), instead))
        return cls(rules, players, seed, state, events, tuple(events))

    def after(self, seat: Seat, command: Command, instead: Shuffled | Rolled | None = None) -> "Snapshot":
        dealer = _Cheat(str(self.seed), instead)
        dealer.play_on(lambda: reversed(self.history))
        events, state = self.rules.step(self.state, seat, command, dealer)
        history = (*self.history, *events)
        return Snapshot(self.rules, self.players, self.seed, state, events, history, self.moves + 1)

    @property
    def acting(self) -> tuple[Seat, ...]:
        return tuple(self.rules.acting(self.state))

    @property
    def viewers(self) -> list[Viewer]:
        return [*range(self.players), SPECTATOR]

    def legal(self, seat: Seat) -> list[Command]:
        return list(self.rules.legal(self.state, seat))

    def refusal(self, seat: Seat, command: Command) -> RuleBroken | None:
        try:
            self.rules.decide(self.state, seat, command)
        except RuleBroken as refusal:
            return refusal
        except Exception as crash:
            self.fail(f"`decide` raised {crash!r} for {command}. Refuse a bad command with `RuleBroken`.")
        return None

    def fail(self, advice: str) -> NoReturn:
        __tracebackhide__ = True
        where = f"random_game(rules, players={self.players}, seed={self.seed!r})"
        raise AssertionError(f"{advice}\nFound {counted(self.moves, 'move')} into {where}.")


class Move(NamedTuple):
    before: Snapshot
    seat: Seat
    command: Command
    after: Snapshot


def random_moves(position: Snapshot) -> Iterator[Move]:
    rules, chance = position.rules, Shuffle(f"play:{position.seed}")
    while acting := position.acting:
        if position.moves == MOST_MOVES:
            position.fail(f"Random play has not ended after {MOST_MOVES} moves. Every game must end.")
        seat = acting[0] if len(acting) == 1 else chance.choice(acting)
        if not (legal := rules.legal(position.state, seat)):
            position.fail(
                f"`legal` is empty for seat {seat}, which is to act. Offer a pass, or skip the seat."
            )
        command = chance.choice(legal)
        try:
            after = position.after(seat, command)
        except RuleBroken as refusal:
            position.fail(f"`legal` lists {command}, but `decide` refuses it: {refusal}")
        yield Move(position, seat, command, after)
        position = after


def random_game(
    rules: AnyRuleset, players: int, seed: object
) -> Iterator[tuple[Any, Seat, Command, list[Event], Any]]:
    """Each move of a random game, as (state, seat, command, events, next state)."""
    for move in random_moves(Snapshot.opening(rules, players, seed)):
        yield move.before.state, move.seat, move.command, move.after.events, move.after.state
