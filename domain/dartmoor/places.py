"""Where each event takes the cards and caves."""

from collections.abc import Iterator, Sequence

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Cards
from domain.dartmoor.components import WINTER
from domain.dartmoor.evolve import CHANGES
from domain.dartmoor.nouns import SLOT_NAMES, host_name
from domain.dartmoor.state import State
from domain.messages import Event, Shuffled
from domain.phrases import named, phrase
from domain.pieces import Place


def moved(cards: Cards, state: State, event: Event, names: Sequence[str]) -> Iterator[Place]:
    for piece, text in _moves(cards, state, event, names[getattr(event, "seat", 0)]):
        if piece in cards.caves and isinstance(event, Shuffled | m.CavesLaidOut | m.CavePicked):
            yield Place(f"cave:{piece}", named(cards.caves[piece].name), text)
        else:
            yield Place(f"card:{piece}", cards.title(piece), text)


def _moves(cards: Cards, state: State, event: Event, player: str) -> list[tuple[str, str]]:
    match event:
        # The deck has its order only once the winter cards are in it.
        case Shuffled("winter"):
            deck = CHANGES[Shuffled](cards, state, event).deck
            return [
                *(
                    (card, phrase("It is card {n} of the deck.", n=n))
                    for n, card in enumerate(deck, 1)
                    if card != WINTER
                ),
                *((card, phrase("It is set aside unseen, out of the game.")) for card in state.removed),
            ]
        case Shuffled("caves", order):
            return [
                (str(cave), phrase("It is cave {n} of the pile.", n=n)) for n, cave in enumerate(order, 1)
            ]
        case m.CavesLaidOut(caves):
            return [(cave, phrase("It is on offer.")) for cave in caves]
        case m.CavePicked(_, cave):
            return [(cave, phrase("It is {name}'s cave.", name=player))]
        case m.HandDealt(cards=hand):
            return [(card, phrase("It is in {name}'s hand.", name=player)) for card in hand or ()]
        case m.CardDrawn(card=str(card)) | m.CardTaken(card=card):
            return [(card, phrase("It is in {name}'s hand.", name=player))]
        case m.CardTurnedUp(card):
            return [(card, phrase("It is in the clearing."))]
        case m.CardsPaid(cards=some) | m.CardsDiscarded(cards=some, to="clearing"):
            return [(card, phrase("It is in the clearing.")) for card in some]
        case m.ClearingWiped(cards=some) | m.CardsDiscarded(cards=some):
            return [(card, phrase("It is on the discard pile.")) for card in some]
        case m.CardPutInCave(card=card):
            return [(card, phrase("It is in {name}'s cave.", name=player))]
        case m.MoorLaid(card=str(card)):
            return [(card, phrase("It lies face down in {name}'s forest.", name=player))]
        case m.CardPlaced(seat, card, _, index, slot) if slot:
            side, host = SLOT_NAMES[slot], host_name(cards, state.forests[seat].hosts, index)
            return [
                (
                    card,
                    phrase("It is in the {slot} slot of {name}'s {host}.", slot=side, name=player, host=host),
                )
            ]
        case m.CardPlaced(card=card):
            return [(card, phrase("It is in {name}'s forest.", name=player))]
    return []
