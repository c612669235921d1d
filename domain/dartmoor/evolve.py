"""What each event does to the state."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards
from domain.dartmoor.components import UNIVERSAL_MOOR, WINTER
from domain.dartmoor.forest import with_dweller, with_host
from domain.dartmoor.state import Dweller, Hand, Host, State, Trace
from domain.messages import Seat, Shuffled
from domain.ruleset import with_item


def without(pile: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    index = pile.index(card)
    return pile[:index] + pile[index + 1 :]


def _giving_up(state: State, seat: Seat, shown: tuple[Card, ...]) -> tuple[Hand, ...]:
    """The hands, after these cards left the seat's for all to see."""
    hand = state.hands[seat]
    held, known, traces = list(hand.cards), hand.known, hand.traces
    for card in shown:
        held.remove(card)
        if card in known:
            known = without(known, card)
        elif traces:
            traces = tuple([trace for trace in traces if trace.card != card])
    return with_item(state.hands, seat, Hand(tuple(held), known, traces))


def _shuffled(cards: Cards, state: State, event: Shuffled) -> State:
    order = tuple(map(str, event.order))
    if event.pile == "cards":
        used = len(order) - cards.removed[len(state.hands)]
        return replace(state, deck=order[:used], removed=order[used:])
    if event.pile == "winter":
        above = len(state.deck) - len(state.deck) // 3
        below = iter(state.deck[above:])
        bottom = [WINTER if place == WINTER else next(below) for place in order]
        return replace(state, deck=(*state.deck[:above], WINTER, *bottom))
    return replace(state, caves_unused=order)


def _hand_dealt(cards: Cards, state: State, event: m.HandDealt) -> State:
    hands = with_item(state.hands, event.seat, Hand(event.cards or ()))
    return replace(state, hands=hands, top=state.top + event.count)


def _caves_laid_out(cards: Cards, state: State, event: m.CavesLaidOut) -> State:
    unused = tuple(sorted(cave for cave in state.caves_unused if cave not in event.caves))
    return replace(state, caves_on_offer=event.caves, caves_unused=unused)


def _cave_picked(cards: Cards, state: State, event: m.CavePicked) -> State:
    caves = with_item(state.caves, event.seat, event.cave)
    return replace(state, caves=caves, caves_on_offer=without(state.caves_on_offer, event.cave))


def _turn_began(cards: Cards, state: State, event: m.TurnBegan) -> State:
    return replace(state, seat=event.seat, turn=state.turn + 1, steps=(), extra_turn=False)


def _card_drawn(cards: Cards, state: State, event: m.CardDrawn) -> State:
    hand = state.hands[event.seat]
    hand = Hand((*hand.cards, state.deck[state.top]), hand.known, hand.traces)
    return replace(state, hands=with_item(state.hands, event.seat, hand), top=state.top + 1)


def _card_taken(cards: Cards, state: State, event: m.CardTaken) -> State:
    hand, card = state.hands[event.seat], event.card
    hands = with_item(state.hands, event.seat, Hand((*hand.cards, card), (*hand.known, card), hand.traces))
    return replace(state, hands=hands, clearing=without(state.clearing, card))


def _showing(state: State, seat: Seat, shown: tuple[Card, ...]) -> tuple[Hand, ...]:
    hand = state.hands[seat]
    known = hand.known + tuple([card for card in shown if card not in hand.known])
    traces = hand.traces and tuple([trace for trace in hand.traces if trace.card not in shown])
    return with_item(state.hands, seat, Hand(hand.cards, known, traces))


def _play_announced(cards: Cards, state: State, event: m.PlayAnnounced) -> State:
    return replace(state, hands=_showing(state, event.seat, (event.card,)), announced=event, steps=(m.PAY,))


def _hand_shown(cards: Cards, state: State, event: m.HandShown) -> State:
    return replace(state, hands=_showing(state, event.seat, event.cards))


def _cards_paid(cards: Cards, state: State, event: m.CardsPaid) -> State:
    hands = _giving_up(state, event.seat, event.cards)
    return replace(state, hands=hands, clearing=state.clearing + event.cards, announced=None)


def _cards_discarded(cards: Cards, state: State, event: m.CardsDiscarded) -> State:
    hands = _giving_up(state, event.seat, event.cards)
    if event.to == "clearing":
        return replace(state, hands=hands, clearing=state.clearing + event.cards)
    return replace(state, hands=hands, discard_pile=state.discard_pile + event.cards)


def _card_placed(cards: Cards, state: State, event: m.CardPlaced) -> State:
    seat, card, slot = event.seat, event.card, event.slot
    symbol = cards.face(card, slot).symbol
    if slot:
        forest = with_dweller(
            cards, state.forests[seat], event.host, Dweller(card, event.species, symbol, slot)
        )
    else:
        forest = with_host(cards, state.forests[seat], Host(card, event.species, symbol))
    forests = with_item(state.forests, seat, forest)
    if event.free_from == "clearing":
        return replace(state, forests=forests, clearing=without(state.clearing, card))
    return replace(state, forests=forests, hands=_giving_up(state, seat, (card,)))


def _moor_laid(cards: Cards, state: State, event: m.MoorLaid) -> State:
    seat = event.seat
    moor = Host(event.card, UNIVERSAL_MOOR, None, (), event.source)
    forests = with_item(state.forests, seat, with_host(cards, state.forests[seat], moor))
    if event.source == "deck":
        return replace(state, forests=forests, top=state.top + 1)
    # Any of the known cards may be the one that went, so none of them is certain any more.
    hand = state.hands[seat]
    traces = hand.traces + tuple([Trace(card, event.host) for card in hand.known])
    hand = Hand(tuple([card for card in hand.cards if card != event.card]), (), traces)
    return replace(state, forests=forests, hands=with_item(state.hands, seat, hand))


def _card_turned_up(cards: Cards, state: State, event: m.CardTurnedUp) -> State:
    return replace(state, clearing=(*state.clearing, event.card), top=state.top + 1)


def _card_put_in_cave(cards: Cards, state: State, event: m.CardPutInCave) -> State:
    cave_cards = with_item(state.cave_cards, event.seat, (*state.cave_cards[event.seat], event.card))
    if event.source == "deck":
        return replace(state, cave_cards=cave_cards, top=state.top + 1)
    return replace(state, cave_cards=cave_cards, clearing=without(state.clearing, event.card))


def _choice_offered(cards: Cards, state: State, event: m.ChoiceOffered) -> State:
    return replace(state, seat=event.seat, steps=event.steps)


def _extra_turn_earned(cards: Cards, state: State, event: m.ExtraTurnEarned) -> State:
    return replace(state, extra_turn=True)


def _clearing_wiped(cards: Cards, state: State, event: m.ClearingWiped) -> State:
    return replace(state, clearing=(), discard_pile=state.discard_pile + event.cards)


def _winter_revealed(cards: Cards, state: State, event: m.WinterRevealed) -> State:
    state = replace(state, winters=event.number, top=state.top + 1)
    return replace(state, seat=None, steps=(), extra_turn=False) if event.last else state


def _only_told(cards: Cards, state: State, event: object) -> State:
    return state


CHANGES: dict[type, Callable[[Cards, State, Any], State]] = {
    Shuffled: _shuffled,
    m.HandDealt: _hand_dealt,
    m.CavesLaidOut: _caves_laid_out,
    m.CavePicked: _cave_picked,
    m.TurnBegan: _turn_began,
    m.CardDrawn: _card_drawn,
    m.CardTaken: _card_taken,
    m.PlayAnnounced: _play_announced,
    m.CardsPaid: _cards_paid,
    m.CardPlaced: _card_placed,
    m.MoorLaid: _moor_laid,
    m.CardTurnedUp: _card_turned_up,
    m.EffectTriggered: _only_told,
    m.ChoiceOffered: _choice_offered,
    m.ChoiceDeclined: _only_told,
    m.CardPutInCave: _card_put_in_cave,
    m.CardsDiscarded: _cards_discarded,
    m.HandShown: _hand_shown,
    m.ExtraTurnEarned: _extra_turn_earned,
    m.ClearingWiped: _clearing_wiped,
    m.WinterRevealed: _winter_revealed,
}
