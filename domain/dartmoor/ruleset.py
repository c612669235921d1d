"""Forest Shuffle: Dartmoor behind the ruleset interface."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import msgspec

from domain.dartmoor import menu, score, story, working
from domain.dartmoor import messages as m
from domain.dartmoor.bots.expert import DartmoorExpert
from domain.dartmoor.bots.tactics import DartmoorTactics
from domain.dartmoor.cards import STANDARD, Cards
from domain.dartmoor.checking import checked
from domain.dartmoor.components import WINTER
from domain.dartmoor.decide import deal, decide
from domain.dartmoor.drawing import draw
from domain.dartmoor.encoding import DartmoorEncoding
from domain.dartmoor.evolve import CHANGES
from domain.dartmoor.foresight import foreseen, reveals, sure_total
from domain.dartmoor.forest import residents
from domain.dartmoor.legal import legal
from domain.dartmoor.notation import DartmoorNotation
from domain.dartmoor.places import moved
from domain.dartmoor.reasons import reasons
from domain.dartmoor.state import Forest, Hand, State
from domain.dartmoor.view import View, guess, redact, view, worded
from domain.messages import Command, Event, Item, Seat, Viewer
from domain.phrases import Say, in_english, phrase_in
from domain.pieces import Place, Places
from domain.ruleset import Ruleset, Scores
from domain.shuffle import Dealer, Shuffle


class Dartmoor(Ruleset[State, View]):
    name = "dartmoor"
    title = "Forest Shuffle: Dartmoor"
    rules_version = 1
    min_players = 2
    max_players = 5
    piles = ("cards", "winter", "caves")
    pile_labels = (phrase_in("pile", "cards"), phrase_in("pile", "winter"), phrase_in("pile", "caves"))
    option_names = ("cards",)
    commands = m.COMMANDS
    events = m.EVENTS
    view_type = View

    redact = staticmethod(redact)
    reveals = staticmethod(reveals)
    placed = staticmethod(score.placed)

    def __init__(self, cards: Cards = STANDARD) -> None:
        self.cards = cards

    def configured(self, options: Mapping[str, Any]) -> Self:
        own = options.get("cards")
        return self if own is None else type(self)(Cards(checked(own)))

    def components(self) -> Mapping[str, Any]:
        return dict(msgspec.json.decode(msgspec.json.encode(self.cards.file)))

    def empty(self, players: int) -> State:
        return State((Hand(),) * players, (Forest(),) * players, (None,) * players, ((),) * players)

    def deal(self, players: int, dealer: Dealer) -> list[Event]:
        return deal(self.cards, players, dealer)

    def to_act(self, state: State) -> Seat | None:
        return state.seat

    def ends_turn(self, events: Sequence[Event]) -> bool:
        # Picking a cave is a turn of its own, which ends when the next seat is offered the caves.
        return any(
            type(event) is m.TurnBegan or (type(event) is m.ChoiceOffered and event.steps == (m.PICK_CAVE,))
            for event in events
        )

    def decide(self, state: State, seat: Seat, command: Any) -> list[Event]:
        return decide(self.cards, state, seat, command)

    def evolve(self, state: State, event: Any) -> State:
        return CHANGES[type(event)](self.cards, state, event)

    def fold(self, state: State, events: Iterable[Event]) -> State:
        cards = self.cards
        for event in events:
            state = CHANGES[type(event)](cards, state, event)
        return state

    def legal(self, state: State, seat: Seat) -> Sequence[Command]:
        return legal(self.cards, state, seat)

    def score(self, state: State, viewer: Viewer) -> Scores:
        return score.score(self.cards, score.holdings(state))

    def worked_score(self, state: State, viewer: Viewer, names: Sequence[str]) -> Scores:
        return working.worked_score(self.cards, score.holdings(state))

    def piece_names(self, state: State) -> Mapping[str, str]:
        return working.piece_names(self.cards, score.holdings(state))

    def source_name(self, source: str) -> str:
        return working.source_name(self.cards, source)

    def moved(self, state: State, event: Any, places: Places, names: Sequence[str]) -> Iterable[Place]:
        return moved(self.cards, state, event, names)

    def totals(self, state: State, viewer: Viewer) -> list[int]:
        return score.totals(self.cards, state)

    def view(self, state: State, viewer: Viewer) -> View:
        return view(self.cards, state, viewer)

    def worded(self, view: View) -> View:
        return worded(self.cards, view)

    def foreseen(self, state: State, seat: Seat, command: Any) -> bool:
        return foreseen(self.cards, state, seat, command)

    def sure_total(self, state: State, seat: Seat, command: Any) -> int:
        return sure_total(self.cards, state, seat, command)

    def guess(self, view: View, shuffle: Shuffle) -> State:
        return guess(self.cards, view, shuffle)

    def tell(self, event: Any, names: Sequence[str]) -> str:
        return story.tell(self.cards, event, names)

    def tidied(self, events: Sequence[Any]) -> Sequence[Any]:
        return story.tidied(events)

    def tell_together(self, events: Sequence[Any], names: Sequence[str]) -> str | None:
        return story.tell_together(self.cards, events, names)

    def pile_names(self, pile: str, piece: Item) -> Iterable[str]:
        if pile == "cards":
            halves = [face.name for face in self.cards.shown[str(piece)].faces]
            return *halves, " / ".join(halves), " / ".join(reversed(halves))
        return (self.cards.caves[str(piece)].name,) if pile == "caves" else ()

    def describe(self, view: View, command: Any) -> str:
        return menu.describe(self.cards, view, command)

    def reasons(self, view: View, seat: Seat, command: Any) -> Iterable[str]:
        return reasons(self.cards, view, seat, command)

    def draw(self, view: View, names: Sequence[str]) -> str:
        return self.draw_in(view, names, in_english)

    def draw_in(self, view: View, names: Sequence[str], say: Say) -> str:
        return draw(self.cards, self.worded(view), names, say)

    def notation(self, view: View, seat: Seat) -> DartmoorNotation:
        return DartmoorNotation(self.cards, view, seat)

    def tactics(self, origin: State) -> DartmoorTactics:
        return DartmoorTactics(self, origin, self.cards)

    def expert_tactics(self, origin: State) -> DartmoorExpert:
        return DartmoorExpert(self, origin, self.cards)

    def encoding(self, players: int) -> DartmoorEncoding:
        return DartmoorEncoding(self.cards, players)

    def census(self, state: State) -> Counter[str]:
        piles: list[Iterable[str | None]] = [
            state.deck[state.top :],
            state.removed,
            state.clearing,
            state.discard_pile,
            [WINTER] * state.winters,
            state.caves + state.caves_on_offer + state.caves_unused,
            *state.cave_cards,
            *(hand.cards for hand in state.hands),
            *([face.card for face in residents(forest.hosts)] for forest in state.forests),
        ]
        return Counter(piece for pile in piles for piece in pile if piece)

    def features(self, state: State, seat: Seat) -> Iterable[str]:
        species = sorted({f"species:{face.species}" for face in residents(state.forests[seat].hosts)})
        return [*species, f"cave:{state.caves[seat]}"] if state.caves[seat] else species
