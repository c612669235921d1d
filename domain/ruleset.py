"""The one interface that every game implements."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

import msgspec

from domain.encoding import Encoding
from domain.messages import (
    EVERYTHING,
    Command,
    Event,
    Item,
    Message,
    RuleBroken,
    Seat,
    Value,
    Viewer,
    type_name,
)
from domain.notation.base import Notation
from domain.phrases import Say, english, phrase
from domain.pieces import Place, Places, Term, mentioned
from domain.shuffle import Dealer, Shuffle
from domain.tactics import Tactics
from domain.words import in_words

State = TypeVar("State")
View = TypeVar("View", bound=Value)
T = TypeVar("T")
_MOST_CHANCE = 1000


class ScoreLine(Value, frozen=True):
    """Some of a seat's points, with where they came from."""

    points: int
    source: str
    """A stable id for what scored, such as `majority`."""
    text: str
    rule: str
    pieces: tuple[str, ...] = ()
    """Ids as `Ruleset.placed` gives them."""
    terms: tuple[Term, ...] = ()
    """The arithmetic behind the points, if the game gives it."""


Scores: TypeAlias = Sequence[Sequence[ScoreLine]]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class Ruleset(ABC, Generic[State, View]):
    """One version of one game, with the components that it is played with.

    A game needs `name`, `commands`, `events`, `view_type`, the abstract methods, and `to_act` or `acting`.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    rules_version: ClassVar[int] = 1
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 2
    piles: ClassVar[tuple[str, ...]] = ()
    """What `deal` shuffles. `options.deal` names these, and a bare list means the first."""
    pile_labels: ClassVar[tuple[str, ...]] = ()
    """A phrase for each pile, with its id as the English, by which the story calls it in other languages."""
    option_names: ClassVar[tuple[str, ...]] = ()
    """The options through which a game brings its own components."""
    variant_type: ClassVar[type[Value] | None] = None
    """The choices that a game's creator has, as fields with defaults. Every player sees them."""
    commands: ClassVar[tuple[type[Command], ...]]
    events: ClassVar[tuple[type[Event], ...]]
    """Every type that `decide`, `deal`, `chance` or `redact` returns, except `Shuffled` and `Rolled`."""
    view_type: ClassVar[type[Value]]
    tiebreak_rule: ClassVar[str] = ""
    """What `tiebreak` favours, such as `most cards left`."""

    simultaneous: ClassVar[bool] = False
    """Set by itself for a game that defines `acting`."""
    has_chance: ClassVar[bool] = False
    """Set by itself for a game that defines `chance`."""
    _variant: Any = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.simultaneous = cls.acting is not Ruleset.acting
        cls.has_chance = cls.chance is not Ruleset.chance
        if hasattr(cls, "name") and not hasattr(cls, "title"):
            cls.title = cls.name.replace("_", " ").title()

    # Setting up

    def configured(self, options: Mapping[str, Any]) -> Self:
        """These rules with the options' components, or `RuleBroken` naming the fault in them."""
        return self

    @property
    def variant(self) -> Any:
        """This game's `variant_type`, as its creator chose it."""
        return self.variant_type() if self._variant is None and self.variant_type else self._variant

    def with_variant(self, chosen: Mapping[str, Any] | None) -> Self:
        """These rules with a variant given as JSON data, or `RuleBroken` naming the fault in it."""
        if not chosen:
            return self
        if self.variant_type is None:
            raise RuleBroken("unknown_option", phrase("{game} has no variants.", game=self.title))
        rules = copy(self)
        try:
            rules._variant = msgspec.convert(chosen, self.variant_type)
        except msgspec.ValidationError as fault:
            raise RuleBroken(
                "bad_variant",
                phrase("That is no variant of {game}: {cause}.", game=self.title, cause=str(fault)),
            ) from None
        return rules

    def components(self) -> Mapping[str, Any]:
        """The components as JSON data, for clients."""
        return {}

    @abstractmethod
    def empty(self, players: int) -> State:
        """The state that the deal's events are folded onto."""

    def deal(self, players: int, dealer: Dealer) -> list[Event]:
        """The opening events, with the dealer's shuffles among them."""
        return []

    # Playing

    def to_act(self, state: State) -> Seat | None:
        """Who decides next, or None once the game is over."""
        if not self.simultaneous:
            raise NotImplementedError(f"{type(self).__name__} must define `to_act` or `acting`.")
        return next(iter(self.acting(state)), None)

    def acting(self, state: State) -> tuple[Seat, ...]:
        """For a game in which several seats decide at once: those that still have to, from the lowest."""
        seat = self.to_act(state)
        return () if seat is None else (seat,)

    @abstractmethod
    def decide(self, state: State, seat: Seat, command: Any) -> list[Event]:
        """The events that follow, or `RuleBroken`. `seat` is always one that is to act."""

    def chance(self, state: State, dealer: Dealer) -> list[Event]:
        """The rolls and shuffles that are due now. Asked after the deal and each move, until it has none."""
        return []

    @abstractmethod
    def evolve(self, state: State, event: Any) -> State:
        """The next state. Never validates and never changes its input."""

    @abstractmethod
    def legal(self, state: State, seat: Seat) -> Sequence[Command]:
        """Every command that `decide` accepts from a seat that is to act, up to the order of a set."""

    def ends_turn(self, events: Sequence[Event]) -> bool:
        """Whether a move with these events finishes a turn. The seat's next turn gets its full time."""
        return True

    def fold(self, state: State, events: Iterable[Event]) -> State:
        evolve = self.evolve
        for event in events:
            state = evolve(state, event)
        return state

    def opening(self, players: int, dealer: Dealer) -> tuple[list[Event], State]:
        """The deal and the chance that follows it, with the state after them. Keep the dealer for `step`."""
        dealt = self.deal(players, dealer)
        dealer.play_on(partial(reversed, dealt))  # unlike a lambda, it can be pickled
        return self._with_chance(self.empty(players), dealt, dealer)

    def step(self, state: State, seat: Seat, command: Any, dealer: Dealer) -> tuple[list[Event], State]:
        """A move's events and the chance that follows it, with the state after them."""
        return self._with_chance(state, self.decide(state, seat, command), dealer)

    def _with_chance(self, state: State, events: list[Event], dealer: Dealer) -> tuple[list[Event], State]:
        state = self.fold(state, events)
        for _ in range(_MOST_CHANCE):
            if not (due := self.chance(state, dealer)):
                return events, state
            events, state = [*events, *due], self.fold(state, due)
        raise RuntimeError(f"{type(self).__name__}.chance never stops: `evolve` must note that it happened.")

    # The outcome

    @abstractmethod
    def score(self, state: State, viewer: Viewer) -> Scores:
        """Each seat's points if the game ended now, as far as the viewer may know them."""

    def totals(self, state: State, viewer: Viewer) -> list[int]:
        return [sum(line.points for line in lines) for lines in self.score(state, viewer)]

    def track(self, state: State) -> Sequence[int] | None:
        """Each seat's points on the score track, if the game has one. Everyone may know them."""
        return None

    def worked_score(self, state: State, viewer: Viewer, names: Sequence[str]) -> Scores:
        """`score` with each line's `terms`, and perhaps lines of 0 for near misses. It may be slow."""
        return self.score(state, viewer)

    def tiebreak(self, state: State, seat: Seat) -> int:
        """Among equal totals, the highest of these wins."""
        return 0

    def teams(self, players: int) -> Sequence[int] | None:
        """A team's number for each seat. A team's points are added up, and its seats share a place."""
        return None

    def winners(self, state: State) -> Collection[Seat] | None:
        """Who has won a game that is over: None for the highest score, and empty if everybody loses."""
        return None

    def standing(self, state: State, totals: Sequence[int]) -> list[tuple[bool, int, int]]:
        """What ranks each seat, or its team: being named a winner, the points, and the tie-break."""
        seats = range(len(totals))
        named = (self.winners(state) if self.to_act(state) is None else None) or ()
        teams = self.teams(len(totals)) or seats
        sides = [[other for other in seats if teams[other] == teams[seat]] for seat in seats]
        return [
            (
                seat in named,
                sum(totals[each] for each in side),
                sum(self.tiebreak(state, each) for each in side),
            )
            for seat, side in enumerate(sides)
        ]

    def places(
        self, state: State, totals: Sequence[int] | None = None, out: Collection[Seat] = ()
    ) -> list[int]:
        """Each seat's place, from 1. Named winners share the first, and those `out` the last."""
        ranks = [
            (0,) if seat in out else (2,) if named else (1, *rest)
            for seat, (named, *rest) in enumerate(
                self.standing(state, totals or self.totals(state, EVERYTHING))
            )
        ]
        return [1 + sum(other > own for other in ranks) for own in ranks]

    # Who knows what

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """What the viewer may know, built from what is allowed."""

    def worded(self, view: View) -> View:
        """The same view, with phrases for any sentences in it. A view itself holds only plain text."""
        return view

    def redact(self, event: Any, viewer: Viewer) -> Event | None:
        """The event as a seat or a spectator saw it, or None if they saw nothing."""
        return event  # type: ignore[no-any-return]

    def reveals(self, event: Any) -> bool:
        """Whether the event showed anyone something that was hidden. That ends free takebacks."""
        return True

    def foreseen(self, state: State, seat: Seat, command: Any) -> bool:
        """Whether the seat could plan the command in this state, whatever its next steps reveal.

        A list of commands is all or nothing. Without this check, a refused list would be a free look
        at the next card.
        """
        return False

    def sure_total(self, state: State, seat: Seat, command: Any) -> int | None:
        """The seat's total after a command, counting only the points that it gives whatever it reveals.

        A preview asks this of a guessed state. With None, it counts up to the first event that `reveals`.
        """
        return None

    @property
    def can_guess(self) -> bool:
        """Whether bots can look ahead. If not, they play at random."""
        own = type(self).guess is not Ruleset.guess
        return own or isinstance(self.empty(self.min_players), self.view_type)

    def guess(self, view: View, shuffle: Shuffle) -> State:
        """A whole state that agrees with a seat's view. A game whose view is its state needs none."""
        if not self.can_guess:
            raise NotImplementedError(f"{type(self).__name__} defines no `guess`.")
        return view  # type: ignore[return-value]

    def tactics(self, origin: State) -> Tactics[State]:
        """How bots and analysis judge the play from this state on."""
        return Tactics(self, origin)

    def expert_tactics(self, origin: State) -> Tactics[State]:
        """The same for `expert`. Unless a game has better ones, they are `tactics` with a larger budget."""
        return self.tactics(origin).longer()

    def encoding(self, players: int) -> Encoding[State] | None:
        """The game as numbers, for `turnbook.bots.env`. A game without one has no environment."""
        return None

    # Telling

    def tell(self, event: Any, names: Sequence[str]) -> str:
        """A whole or redacted event as a sentence."""
        seat = getattr(event, "seat", None)
        return f"{_spelt(event)}." if seat is None else f"{names[seat]}: {_spelt(event, 'seat')}."

    def tidied(self, events: Sequence[Any]) -> Sequence[Any]:
        """The events of one or more moves of a turn, as a story takes them: alike ones side by side."""
        return events

    def tell_together(self, events: Sequence[Any], names: Sequence[str]) -> str | None:
        """One sentence for a run of events of one type and seat, or None to tell each by itself."""
        return None

    def pile_names(self, pile: str, piece: Item) -> Iterable[str]:
        """What else a fixed deal may call a piece of this pile."""
        return ()

    def describe(self, view: View, command: Any) -> str:
        """A legal command as a line of a menu, in the imperative."""
        return _spelt(command)

    def reasons(self, view: View, seat: Seat, command: Any) -> Iterable[str]:
        """Why a legal command is legal, in sentences.

        The view is a spectator's, and anyone may read the sentences once the move is played. So they must
        not tell a part of the command that `redact` hides.
        """
        return ()

    def notation(self, view: View, seat: Seat) -> Notation[View]:
        """How the seat's moves are written as short texts, and read again."""
        return Notation(self.commands, view, seat)

    def draw(self, view: View, names: Sequence[str]) -> str:
        """The view as text for a terminal."""
        fields = msgspec.to_builtins(view, enc_hook=english).items()
        return "\n".join(f"{key.replace('_', ' ').capitalize()}: {in_words(value)}" for key, value in fields)

    def draw_in(self, view: View, names: Sequence[str], say: Say) -> str:
        """`draw` in a reader's language. Define it if words must be translated before they are lined up."""
        return say(self.draw(view, names))

    def placed(self, state: State, event: Any) -> Iterable[str]:
        """Ids of the pieces that the event, about to happen in this state, puts in place."""
        return ()

    def piece_names(self, state: State) -> Mapping[str, str]:
        """What anyone may call the pieces in `worked_score`, by id. One that is missing goes by its id."""
        return {}

    def source_name(self, source: str) -> str:
        """The heading for a score line's `source`."""
        return source.replace("_", " ").capitalize()

    def moved(self, state: State, event: Any, places: Places, names: Sequence[str]) -> Iterable[Place]:
        """Where the event, about to happen in this state, takes pieces.

        The event may be redacted, and then must move no piece that it does not name.
        """
        return mentioned(event, places)

    def census(self, state: State) -> Counter[str]:
        """Every component, wherever it is. The same from the deal to the end."""
        return Counter()

    def features(self, state: State, seat: Seat) -> Iterable[str]:
        """What the seat used in a finished game, as `kind:name`, for statistics on components' worth."""
        return ()


def _spelt(message: Message, *but: str) -> str:
    """A command or an event as its type and its fields, such as `Bid (card 7)`."""
    fields = {name: getattr(message, name) for name in message.__struct_fields__ if name not in but}
    what = type_name(message).replace("_", " ").capitalize()
    return f"{what} ({in_words(msgspec.to_builtins(fields))})" if fields else what


AnyRuleset: TypeAlias = Ruleset[Any, Any]
