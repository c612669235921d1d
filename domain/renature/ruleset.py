"""Renature behind the ruleset interface."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

import msgspec

from domain.messages import Command, Event, Item, Seat
from domain.phrases import phrase, phrase_in
from domain.renature import decide, drawing, evolve, legal, moments, places, reasons, score, story, working
from domain.renature.board import STANDARD_LAYOUT, Board, Layout
from domain.renature.board_check import board_among, checked_layout
from domain.renature.bots.expert import RenatureExpert
from domain.renature.bots.tactics import RenatureTactics
from domain.renature.components import ANIMALS, DOMINO, DOMINOES, KINDS, PIECES, domino_name
from domain.renature.encoding import RenatureEncoding
from domain.renature.messages import (
    ADDED_COMMANDS,
    ADDED_EVENTS,
    COMMANDS,
    EVENTS,
    DiscardDomino,
    DominoDrawn,
    PlaceDomino,
    TokensTurnedOver,
    TokenTaken,
    TurnBought,
    TurnEnded,
)
from domain.renature.notation import RenatureNotation
from domain.renature.state import State, empty
from domain.renature.view import View, guess, redact, view
from domain.ruleset import Ruleset
from domain.shuffle import Dealer, Shuffle


class Renature(Ruleset[State, View]):
    """Rules version 1."""

    name = "renature"
    title = "Renature"
    rules_version = 1
    min_players = 2
    max_players = 4
    piles = ("dominoes", "tokens")
    pile_labels = (phrase_in("pile", "dominoes"), phrase_in("pile", "tokens"))
    option_names = ("board",)
    commands: ClassVar[tuple[type[Command], ...]] = COMMANDS
    events: ClassVar[tuple[type[Event], ...]] = EVENTS
    view_type = View
    tiebreak_rule = phrase("most area tokens")

    decide = staticmethod(decide.decide)
    evolve = staticmethod(evolve.evolve)
    legal = staticmethod(legal.legal)
    totals = staticmethod(score.totals)
    placed = staticmethod(score.placed)
    score = staticmethod(score.score)
    worked_score = staticmethod(working.worked_score)
    piece_names = staticmethod(working.piece_names)
    moved = staticmethod(places.moved)
    view = staticmethod(view)
    redact = staticmethod(redact)
    tell = staticmethod(story.tell)
    tell_together = staticmethod(story.tell_together)
    describe = staticmethod(story.describe)
    reasons = staticmethod(reasons.reasons)
    draw = staticmethod(drawing.draw)
    draw_in = staticmethod(drawing.draw)

    def __init__(self, layout: Layout = STANDARD_LAYOUT) -> None:
        self.layout = layout
        self.board = Board(layout)

    def configured(self, options: Mapping[str, Any]) -> Self:
        written = options.get("board")
        if written is None:
            return self
        return type(self)(checked_layout(board_among(written, self.components())))

    def components(self) -> Mapping[str, Any]:
        board = msgspec.structs.replace(self.layout, tokens=self.board.tokens)
        parts = {"board": board, "animals": ANIMALS, "dominoes": DOMINOES, **msgspec.structs.asdict(PIECES)}
        return dict(msgspec.json.decode(msgspec.json.encode(parts)))

    def empty(self, players: int) -> State:
        return empty(self.board, players)

    def deal(self, players: int, dealer: Dealer) -> list[Event]:
        return decide.deal(self.board, players, dealer)

    def to_act(self, state: State) -> Seat | None:
        return None if state.phase == "over" else state.seat

    def pile_names(self, pile: str, piece: Item) -> Iterable[str]:
        return ("-".join(reversed(DOMINOES[str(piece)])),) if pile == "dominoes" else ()

    def ends_turn(self, events: Sequence[Event]) -> bool:
        return any(isinstance(event, TurnEnded | TurnBought) for event in events)

    def track(self, state: State) -> Sequence[int]:
        return state.points

    def tiebreak(self, state: State, seat: Seat) -> int:
        return state.taken_by.count(seat)

    def source_name(self, source: str) -> str:
        return working.SOURCE_NAMES[source]

    def reveals(self, event: Any) -> bool:
        # Playing a domino is not here: its owner learns nothing by it.
        return isinstance(event, DominoDrawn | TokenTaken | TokensTurnedOver)

    def foreseen(self, state: State, seat: Seat, command: Any) -> bool:
        names_a_domino = isinstance(command, PlaceDomino | DiscardDomino)
        return not names_a_domino or DOMINO[command.animals] in state.hands[seat]

    def guess(self, view: View, shuffle: Shuffle) -> State:
        return guess(self.board, view, shuffle)

    def notation(self, view: View, seat: Seat) -> RenatureNotation:
        return RenatureNotation(self.commands, view, seat)

    def tactics(self, origin: State) -> RenatureTactics:
        return RenatureTactics(self, origin)

    def expert_tactics(self, origin: State) -> RenatureExpert:
        return RenatureExpert(self, origin)

    def encoding(self, players: int) -> RenatureEncoding:
        return RenatureEncoding(self.board, players, self.legal)

    def census(self, state: State) -> Counter[str]:
        piles = (*state.hands, *state.stacks, state.discarded, state.spare_dominoes)
        found = Counter(domino_name(domino) for pile in piles for domino in pile)
        found.update(domino_name(laid.animals) for laid in state.laid)
        found.update(f"token {t.large}/{t.small}/{t.back}" for t in (*state.tokens, *state.spare_tokens))
        found.update(_plant(each.plant, each.seat) for plants in state.plants for each in plants)
        for seat, supply in enumerate(state.supplies):
            for (plant, neutral), count in zip(KINDS, supply, strict=True):
                found[_plant(plant, None if neutral else seat)] += count
        on_board = sum(state.board.clouds[space] for space in state.cloud_spaces)
        waiting = state.held.clouds if state.held else 0
        found["cloud"] = sum(state.clouds) + on_board + waiting + state.spent_clouds
        return found

    def features(self, state: State, seat: Seat) -> Iterable[str]:
        return [f"cloud:{action}" for action in sorted(state.cloud_actions[seat])]


class RenatureV2(Renature):
    """Rules version 2, which follows the printed rulebook. It allows every game of version 1."""

    rules_version = 2
    commands = COMMANDS + ADDED_COMMANDS
    events = EVENTS + ADDED_EVENTS

    decide = staticmethod(moments.decide)
    legal = staticmethod(moments.legal)


def _plant(plant: str, seat: Seat | None) -> str:
    return f"neutral {plant}" if seat is None else f"{plant} of seat {seat}"
