"""Where each event takes the cards and caves."""

from collections.abc import Iterator, Sequence

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Cards
from domain.dartmoor.components import WINTER
from domain.dartmoor.evolve import CHANGES
from domain.dartmoor.state import State
from domain.dartmoor.wording import SLOT_NAMES, host_name
from domain.messages import Event, Shuffled
from domain.pieces import Place


def moved(cards: Cards, state: State, event: Event, names: Sequence[str]) -> Iterator[Place]:
    for piece, text in _moves(cards, state, event, names[getattr(event, "seat", 0)]):
        if piece in cards.caves and isinstance(event, Shuffled | m.CavesLaidOut | m.CavePicked):
            yield Place(f"cave:{piece}", cards.caves[piece].name, text)
        else:
            yield Place(f"card:{piece}", cards.title(piece), text)


def _moves(cards: Cards, state: State, event: Event, player: str) -> list[tuple[str, str]]:
    match event:
        # The deck has its order only once the winter cards are in it.
        case Shuffled("winter"):
            deck = CHANGES[Shuffled](cards, state, event).deck
            return [
                *((card, f"It is card {n} of the deck.") for n, card in enumerate(deck, 1) if card != WINTER),
                *((card, "It is set aside unseen, out of the game.") for card in state.removed),
            ]
        case Shuffled("caves", order):
            return [(str(cave), f"It is cave {n} of the pile.") for n, cave in enumerate(order, 1)]
        case m.CavesLaidOut(caves):
            return [(cave, "It is on offer.") for cave in caves]
        case m.CavePicked(_, cave):
            return [(cave, f"It is {player}'s cave.")]
        case m.HandDealt(cards=hand):
            return [(card, f"It is in {player}'s hand.") for card in hand or ()]
        case m.CardDrawn(card=str(card)) | m.CardTaken(card=card):
            return [(card, f"It is in {player}'s hand.")]
        case m.CardTurnedUp(card):
            return [(card, "It is in the clearing.")]
        case m.CardsPaid(cards=some) | m.CardsDiscarded(cards=some, to="clearing"):
            return [(card, "It is in the clearing.") for card in some]
        case m.ClearingWiped(cards=some) | m.CardsDiscarded(cards=some):
            return [(card, "It is on the discard pile.") for card in some]
        case m.CardPutInCave(card=card):
            return [(card, f"It is in {player}'s cave.")]
        case m.MoorLaid(card=str(card)):
            return [(card, f"It lies face down in {player}'s forest.")]
        case m.CardPlaced(seat, card, _, index, slot) if slot:
            side, host = SLOT_NAMES[slot], host_name(cards, state.forests[seat].hosts, index)
            return [(card, f"It is in the {side} slot of {player}'s {host}.")]
        case m.CardPlaced(card=card):
            return [(card, f"It is in {player}'s forest.")]
    return []
