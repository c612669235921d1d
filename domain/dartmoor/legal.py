"""Every command that the seat to act may give."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from domain.dartmoor import messages as m
from domain.dartmoor.cards import NEW_HOST, Card, Cards
from domain.dartmoor.components import PlayFree
from domain.dartmoor.effects import discards
from domain.dartmoor.state import State
from domain.messages import Command, Seat

REDRAWN = 2
_DRAW, _DECLINE = m.DrawCard(), m.Decline()


class Plays(Sequence[Command]):
    """Each card at each place in its mask, then the other commands. Plays are built only when asked for."""

    __slots__ = ("_cards", "_others", "_pile", "_places", "_plays")

    def __init__(self, cards: Cards, pile: Sequence[Card], places: list[int], others: list[Command]) -> None:
        self._cards = cards
        self._pile = pile
        self._places = places
        self._plays = sum(map(int.bit_count, places))
        self._others = others

    def __len__(self) -> int:
        return self._plays + len(self._others)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or index < 0:
            return list(self)[index]
        if index >= self._plays:
            return self._others[index - self._plays]
        for card, places in zip(self._pile, self._places, strict=True):
            if index < (count := places.bit_count()):
                for _ in range(index):
                    places &= places - 1
                return self._lowest(card, places)
            index -= count
        raise IndexError(index)

    def __iter__(self) -> Iterator[Command]:
        for card, places in zip(self._pile, self._places, strict=True):
            while places:
                yield self._lowest(card, places)
                places &= places - 1
        yield from self._others

    def _lowest(self, card: Card, places: int) -> m.PlayCard:
        if places == NEW_HOST:
            return m.PlayCard(card)
        spots = self._cards.spots
        host, spot = divmod((places & -places).bit_length() - 2, len(spots))
        return m.PlayCard(card, host, spots[spot][1])


def _places(cards: Cards, state: State, seat: Seat) -> list[int]:
    hand, room = state.hands[seat].cards, state.forests[seat].room
    affordable = cards.affordable[len(hand)]
    return [room & affordable[card] for card in hand]


def is_stuck(cards: Cards, state: State, seat: Seat) -> bool:
    return len(state.hands[seat].cards) == cards.hand_limit and not any(_places(cards, state, seat))


def legal(cards: Cards, state: State, seat: Seat) -> Sequence[Command]:
    hand = state.hands[seat].cards
    if not state.steps:
        places = _places(cards, state, seat)
        if len(hand) < cards.hand_limit:
            return Plays(cards, hand, places, [_DRAW, *map(m.TakeCard, state.clearing)])
        if any(places):
            return Plays(cards, hand, places, [])
        return list(map(m.Redraw, combinations(sorted(hand), REDRAWN)))
    if play := state.announced:
        others = sorted(hand)
        others.remove(play.card)
        return list(map(m.Pay, combinations(others, cards.face(play.card, play.slot).cost)))
    step = state.steps[0]
    match step.kind:
        case "second_card":
            return [_DRAW, *map(m.TakeCard, state.clearing)]
        case "take_from_clearing":
            return [*map(m.TakeCard, state.clearing), _DECLINE]
        case "universal_moor_from_hand":
            return [*map(m.LayMoor, hand), _DECLINE]
        case "clearing_to_cave":
            return [*map(m.PutInCave, state.clearing), _DECLINE]
        case "pick_cave":
            return list(map(m.PickCave, state.caves_on_offer))
    effect = cards.effect(step)
    if isinstance(effect, PlayFree):
        pile, room = hand if effect.source == "hand" else state.clearing, state.forests[seat].room
        return Plays(cards, pile, [room & cards.tagged(card, effect.tags) for card in pile], [_DECLINE])
    count, among = discards(effect, hand)
    return list(map(m.Discard, combinations(sorted(among), count)))
