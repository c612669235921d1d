"""How `expert` plays Dartmoor: it takes the move that adds most to the forest that it expects to end with."""

from collections.abc import Sequence

from domain.dartmoor import messages as m
from domain.dartmoor.bots.appraisal import Appraisal, Grower
from domain.dartmoor.bots.harvest import Harvest, catalogue_of
from domain.dartmoor.bots.tactics import DartmoorTactics, turns_left
from domain.dartmoor.bots.weights import Weights
from domain.dartmoor.cards import Cards
from domain.dartmoor.components import WINTER
from domain.dartmoor.state import State
from domain.data import packaged
from domain.messages import Command, Seat
from domain.ruleset import AnyRuleset

WEIGHTS = packaged("domain.dartmoor.bots", "expert.json", dict[str, Weights])
"""For `two` players and for `more`."""


def grower(cards: Cards, state: State, viewer: Seat, seat: Seat, weights: Weights) -> Grower:
    """The seat's prospects, by the cards that the viewer has seen: those that others took in the open too."""
    catalogue, deck = catalogue_of(cards), state.deck[state.top :]
    unseen = [card for card in deck + state.removed if card != WINTER]
    for other, (hand, forest) in enumerate(zip(state.hands, state.forests, strict=True)):
        unseen += [card for card in hand.cards if other != viewer and card not in hand.known]
        hidden = ("deck",) if other == viewer else ("deck", "hand")
        unseen += [host.card for host in forest.hosts if host.card and host.face_down_from in hidden]
    # With only winter cards left, there is still this turn.
    turns = max(0.1, turns_left(cards, state) / weights.cards_a_turn)
    share = turns * weights.cards_a_turn * len(state.hands) / (len(unseen) + 1)
    # Cards in the clearing may yet come the seat's way, and so may those that another seat pays with.
    passing = [*state.clearing, *[c for s, hand in enumerate(state.hands) if s != seat for c in hand.known]]
    supply = [
        share * own + 0.5 * more
        for own, more in zip(catalogue.copies(unseen), catalogue.copies(passing), strict=True)
    ]
    rivals = [
        catalogue.tally(forest, len(state.cave_cards[other]))[0]
        for other, forest in enumerate(state.forests)
        if other != seat
    ]
    forest, cave_cards = state.forests[seat], len(state.cave_cards[seat])
    return Grower(cards, Harvest(catalogue, weights, forest, cave_cards, turns, supply, rivals), forest)


def best_move(appraisal: Appraisal, legal: Sequence[Command]) -> Command:
    moves = [move for move in legal if type(move) is not m.PlayCard or appraisal.is_best_place(move)]
    return max(moves, key=appraisal.worth)


class DartmoorExpert(DartmoorTactics):
    def __init__(self, rules: AnyRuleset, origin: State, cards: Cards) -> None:
        super().__init__(rules, origin, cards)
        self.weights = WEIGHTS["two" if len(origin.hands) == 2 else "more"]

    def appraisal(self, state: State, seat: Seat) -> Appraisal:
        seats = seat, (seat + 1) % len(state.hands)
        own, rival = (grower(self.cards, state, seat, each, self.weights) for each in seats)
        return Appraisal(self.cards, state, seat, own, rival)

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        return [best_move(self.appraisal(state, seat), self.rules.legal(state, seat))]

    def gain(self, state: State, seat: Seat, move: Command, instead_of: Command) -> float:
        appraisal = self.appraisal(state, seat)
        return appraisal.worth(move) - appraisal.worth(instead_of)
