"""What uncovers the deck, and what a seat can plan without seeing it."""

from typing import Any

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Cards
from domain.dartmoor.state import State
from domain.messages import Seat

_ALWAYS_NEWS = (m.HandDealt, m.CavesLaidOut, m.CardDrawn, m.CardTurnedUp, m.WinterRevealed, m.HandShown)


def reveals(event: Any) -> bool:
    # A moor from the deck shows that the card was no winter card.
    if isinstance(event, m.CardPutInCave | m.MoorLaid):
        return event.source == "deck"
    return isinstance(event, _ALWAYS_NEWS)


def foreseen(cards: Cards, state: State, seat: Seat, command: Any) -> bool:
    visible = state.hands[seat].cards + state.clearing
    match command:
        case m.Redraw():
            return not state.steps and len(state.hands[seat].cards) == cards.hand_limit
        case m.PlayCard(card) | m.TakeCard(card) | m.LayMoor(card) | m.PutInCave(card):
            return card in visible
        case m.Pay(named) | m.Discard(named):
            return all(card in visible for card in named)
    return True
