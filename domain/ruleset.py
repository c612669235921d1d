"""The one interface that every game implements."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from domain.messages import Command, Event, Seat, Value, Viewer
from domain.shuffle import Dealer, Shuffle
from domain.tactics import Tactics

State = TypeVar("State")
View = TypeVar("View", bound=Value)
T = TypeVar("T")


class ScoreLine(Value, frozen=True):
    """Some of a seat's points, with where they came from."""

    points: int
    source: str
    """A stable id for what scored, such as `majority`."""
    text: str
    rule: str
    pieces: tuple[str, ...] = ()
    """Ids as `Ruleset.placed` gives them."""


Scores: TypeAlias = Sequence[Sequence[ScoreLine]]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class Ruleset(ABC, Generic[State, View]):
    """One version of one game, with the components that it is played with."""

    name: ClassVar[str]
    title: ClassVar[str]
    rules_version: ClassVar[int]
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    piles: ClassVar[tuple[str, ...]]
    """What `deal` shuffles. `options.deal` names these, and a bare list means the first."""
    option_names: ClassVar[tuple[str, ...]] = ()
    """The options through which a game brings its own components."""
    commands: ClassVar[tuple[type[Command], ...]]
    events: ClassVar[tuple[type[Event], ...]]
    """Every type that `decide`, `deal` or `redact` returns, except `Shuffled`."""
    view_type: ClassVar[type[Value]]

    # Setting up

    def configured(self, options: Mapping[str, Any]) -> Self:
        """These rules with the options' components, or `RuleBroken` naming the fault in them."""
        return self

    @abstractmethod
    def components(self) -> Mapping[str, Any]:
        """The components as JSON data, for clients."""

    @abstractmethod
    def empty(self, players: int) -> State:
        """The state that the deal's events are folded onto."""

    @abstractmethod
    def deal(self, players: int, dealer: Dealer) -> list[Event]:
        """The opening events. All of the game's chance is in their `Shuffled` events."""

    # Playing

    @abstractmethod
    def to_act(self, state: State) -> Seat | None:
        """Who decides next, or None once the game is over."""

    @abstractmethod
    def decide(self, state: State, seat: Seat, command: Any) -> list[Event]:
        """The events that follow, or `RuleBroken`. `seat` is always the one to act."""

    @abstractmethod
    def evolve(self, state: State, event: Any) -> State:
        """The next state. Never validates and never changes its input."""

    @abstractmethod
    def legal(self, state: State, seat: Seat) -> Sequence[Command]:
        """Every command that `decide` accepts from the seat to act, up to the order of a set."""

    def fold(self, state: State, events: Iterable[Event]) -> State:
        evolve = self.evolve
        for event in events:
            state = evolve(state, event)
        return state

    @abstractmethod
    def score(self, state: State, viewer: Viewer) -> Scores:
        """Each seat's points if the game ended now, as far as the viewer may know them."""

    def totals(self, state: State, viewer: Viewer) -> list[int]:
        return [sum(line.points for line in lines) for lines in self.score(state, viewer)]

    def tiebreak(self, state: State, seat: Seat) -> int:
        """Among equal totals, the highest of these wins."""
        return 0

    # Who knows what

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """What the viewer may know, built from what is allowed."""

    @abstractmethod
    def redact(self, event: Any, viewer: Viewer) -> Event | None:
        """The event as a seat or a spectator saw it, or None if they saw nothing."""

    @abstractmethod
    def reveals(self, event: Any) -> bool:
        """Whether the event showed anyone something that chance had hidden. That ends free takebacks."""

    @abstractmethod
    def foreseen(self, state: State, seat: Seat, command: Any) -> bool:
        """Whether the seat could plan the command in this state, whatever its next steps reveal.

        A list of commands is all or nothing. Without this check, a refused list would be a free look
        at the next card.
        """

    @abstractmethod
    def guess(self, view: View, shuffle: Shuffle) -> State:
        """A whole state that agrees with a seat's view."""

    def tactics(self, origin: State) -> Tactics[State]:
        """How bots and analysis judge the play from this state on."""
        return Tactics(self, origin)

    # Telling

    @abstractmethod
    def tell(self, event: Any, names: Sequence[str]) -> str:
        """A whole or redacted event as a sentence."""

    @abstractmethod
    def describe(self, view: View, command: Any) -> str:
        """A legal command as a line of a menu, in the imperative."""

    @abstractmethod
    def draw(self, view: View, names: Sequence[str]) -> str:
        """The view as text for a terminal."""

    @abstractmethod
    def placed(self, state: State, event: Any) -> Iterable[str]:
        """Ids of the pieces that the event, about to happen in this state, puts in place."""

    @abstractmethod
    def census(self, state: State) -> Counter[str]:
        """Every component, wherever it is. The same from the deal to the end."""

    def features(self, state: State, seat: Seat) -> Iterable[str]:
        """What the seat used in a finished game, as `kind:name`, for statistics on components' worth."""
        return ()


AnyRuleset: TypeAlias = Ruleset[Any, Any]
