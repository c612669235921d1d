"""What uncovers the deck, and what a seat can plan without seeing it."""

from typing import Any

from msgspec.structs import replace

from domain.dartmoor import components as c
from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards
from domain.dartmoor.decide import decide
from domain.dartmoor.evolve import CHANGES
from domain.dartmoor.legal import is_stuck
from domain.dartmoor.score import totals
from domain.dartmoor.state import State
from domain.messages import Seat

_ALWAYS_NEWS = (m.HandDealt, m.CavesLaidOut, m.CardDrawn, m.CardTurnedUp, m.WinterRevealed, m.HandShown)


def reveals(event: Any) -> bool:
    # A moor from the deck shows that the card was no winter card.
    if isinstance(event, m.CardPutInCave | m.MoorLaid):
        return event.source == "deck"
    return isinstance(event, _ALWAYS_NEWS)


def foreseen(cards: Cards, state: State, seat: Seat, command: Any) -> bool:
    hand = state.hands[seat].cards
    visible = hand + state.clearing
    match command:
        case m.Redraw():
            # Whether a later hand is stuck depends on the cards drawn meanwhile.
            return not state.steps and is_stuck(cards, state, seat)
        case m.PlayCard(card):
            return card in visible and not _may_probe_the_clearing(cards, card, hand)
        case m.TakeCard(card) | m.LayMoor(card) | m.PutInCave(card):
            return card in visible
        case m.Pay(named) | m.Discard(named):
            return all(card in visible for card in named)
    return True


def sure_total(cards: Cards, state: State, seat: Seat, command: Any) -> int:
    """Cards that go from the deck to the cave score alike whichever they are, unless the game ends first."""
    winters_last = sorted(state.deck[state.top :], key=lambda card: card == c.WINTER)
    state = after = replace(state, deck=(*state.deck[: state.top], *winters_last))
    turned_up = set()
    for event in decide(cards, state, seat, command):
        if isinstance(event, m.CardTurnedUp):
            turned_up.add(event.card)
        # An effect that takes the clearing's trees takes a card just turned up only if that is one.
        if not (isinstance(event, m.CardPutInCave) and event.card in turned_up):
            after = CHANGES[type(event)](cards, after, event)
    return totals(cards, after)[seat]


def _may_probe_the_clearing(cards: Cards, card: Card, hand: tuple[Card, ...]) -> bool:
    """A free play from the clearing is skipped if nothing fits, which tells of a card just turned up.

    That takes a tree after which the seat plays on, such as a Black Alder with its extra turn.
    """
    return any(isinstance(e, c.PlayFree) and e.source == "clearing" for e in _effects(cards, card)) and any(
        isinstance(effect, c.ExtraTurn | c.ExtraTurnIf | c.PlayFree)
        if cards.is_tree(other)
        else isinstance(effect, c.PlayFree) and not cards.tree_tags.isdisjoint(effect.tags)
        for other in hand
        for effect in _effects(cards, other)
    )


def _effects(cards: Cards, card: Card) -> list[c.Effect | None]:
    return [e for face in cards.faces[card].values() for e in (face.species.effect, face.species.bonus)]
