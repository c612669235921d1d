"""Shamazantha behind the ruleset interface."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from domain.messages import Event, Item, Seat, Viewer
from domain.phrases import phrase, phrase_in
from domain.ruleset import Ruleset, Scores
from domain.shamazantha import decide, drawing, evolve, legal, places, reasons, score, story, working
from domain.shamazantha.bots.expert import ShamazanthaExpert
from domain.shamazantha.bots.tactics import ShamazanthaTactics
from domain.shamazantha.components import COMPONENTS, NAME
from domain.shamazantha.encoding import ShamazanthaEncoding
from domain.shamazantha.messages import COMMANDS, EVENTS, DiscLaidOut, ParcelDisintegrated, TakePortion
from domain.shamazantha.notation import ShamazanthaNotation
from domain.shamazantha.state import State
from domain.shamazantha.view import View, face_up, guess, view
from domain.shuffle import Dealer


class Shamazantha(Ruleset[State, View]):
    name = "shamazantha"
    title = "Shamazantha"
    rules_version = 1
    min_players = 2
    max_players = 5
    piles = ("parcels",)
    pile_labels = (phrase_in("pile", "parcels"),)
    commands = COMMANDS
    events = EVENTS
    view_type = View
    tiebreak_rule = phrase("most parcels disintegrated")

    decide = staticmethod(decide.decide)
    evolve = staticmethod(evolve.evolve)
    legal = staticmethod(legal.legal)
    view = staticmethod(view)
    guess = staticmethod(guess)
    placed = staticmethod(score.placed)
    piece_names = staticmethod(working.piece_names)
    moved = staticmethod(places.moved)
    tell = staticmethod(story.tell)
    tell_together = staticmethod(story.tell_together)
    describe = staticmethod(story.describe)
    reasons = staticmethod(reasons.reasons)
    draw = staticmethod(drawing.draw)
    draw_in = staticmethod(drawing.draw)

    def components(self) -> Mapping[str, Any]:
        return dict(msgspec.to_builtins(COMPONENTS))

    def empty(self, players: int) -> State:
        return State(players, kept=((),) * players, disintegrated=((),) * players)

    def deal(self, players: int, dealer: Dealer) -> list[Event]:
        return decide.deal(dealer)

    def to_act(self, state: State) -> Seat | None:
        return None if state.phase == "over" else state.seat

    def pile_names(self, pile: str, piece: Item) -> Iterable[str]:
        return (NAME[int(piece)],)

    def ends_turn(self, events: Sequence[Event]) -> bool:
        return not any(type(event) is ParcelDisintegrated for event in events)

    def score(self, state: State, viewer: Viewer) -> Scores:
        return score.score(state)

    def worked_score(self, state: State, viewer: Viewer, names: Sequence[str]) -> Scores:
        return working.worked_score(state, names)

    def source_name(self, source: str) -> str:
        return working.SOURCE_NAMES[source]

    def totals(self, state: State, viewer: Viewer) -> list[int]:
        return score.totals(state)

    def tiebreak(self, state: State, seat: Seat) -> int:
        return len(state.disintegrated[seat])

    def redact(self, event: Event, viewer: Viewer) -> Event | None:
        return event if isinstance(event, EVENTS) else None

    def reveals(self, event: Any) -> bool:
        return type(event) is DiscLaidOut

    def foreseen(self, state: State, seat: Seat, command: Any) -> bool:
        # Only a take names parcels of a disc that may still be face down.
        return not isinstance(command, TakePortion)

    def notation(self, view: View, seat: Seat) -> ShamazanthaNotation:
        return ShamazanthaNotation(self.commands, view, seat)

    def tactics(self, origin: State) -> ShamazanthaTactics:
        return ShamazanthaTactics(self, origin)

    def expert_tactics(self, origin: State) -> ShamazanthaExpert:
        return ShamazanthaExpert(self, origin)

    def encoding(self, players: int) -> ShamazanthaEncoding:
        return ShamazanthaEncoding(players)

    def census(self, state: State) -> Counter[str]:
        return Counter(NAME[parcel] for parcel in (*face_up(state).elements(), *state.face_down))

    def features(self, state: State, seat: Seat) -> Iterable[str]:
        kept = [f"variety:{NAME[variety]}" for variety in dict.fromkeys(state.kept[seat])]
        won = [f"majority:{NAME[most.variety]}" for most in score.majorities(state) if seat in most.seats]
        return kept + won
