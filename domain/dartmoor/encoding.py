"""Dartmoor as numbers. docs/learning.md has the layout.

An action names a card, and what happens to it depends on the decision that is due. A split card's place, and
each further card of a payment, is an action of its own. That keeps the actions few and their meaning steady.
"""

from collections.abc import Iterable
from itertools import zip_longest
from typing import get_args

from domain.dartmoor import messages as m
from domain.dartmoor.breadth import most_hosts
from domain.dartmoor.cards import Card, Cards
from domain.dartmoor.components import WINTER, PlayFree, Slot
from domain.dartmoor.effects import discards
from domain.dartmoor.legal import REDRAWN, is_stuck
from domain.dartmoor.state import Host, State
from domain.encoding import Actions, Encoding, from_each_seat, joined, one_hot
from domain.messages import Command, Seat

_SLOTS: tuple[Slot, ...] = get_args(Slot)
_SLOT = {slot: number for number, slot in enumerate(_SLOTS)}
_DECISIONS = (
    "turn",
    "second_card",
    "pay",
    "pick_cave",
    "take_from_clearing",
    "universal_moor_from_hand",
    "clearing_to_cave",
    "play_free",
    "draw_and_keep",
    "draw_then_discard",
)
_DECISION = dict(zip((*_DECISIONS, None), one_hot(len(_DECISIONS)), strict=True))
_DRAW, _DECLINE = "(draw)", "(decline)"
_NO_CARD: dict[str, Command] = {_DRAW: m.DrawCard(), _DECLINE: m.Decline()}
_PLANES = 4
"""Of cards: the hand, the clearing, the card being paid for, and those named so far."""
_COUNTS = 5
_HOST = 1 + len(_SLOTS)


class DartmoorEncoding(Encoding[State]):
    def __init__(self, cards: Cards, players: int) -> None:
        self._cards, self._hosts = cards, most_hosts(cards.file)
        self._names = (*cards.faces, *cards.caves, _DRAW, _DECLINE)
        self._number = {name: number for number, name in enumerate(self._names)}
        self._species = {species: number for number, species in enumerate(cards.species)}
        self._cave = dict(zip((*cards.caves, None), one_hot(len(cards.caves)), strict=True))
        self._slot_of_spot = [_SLOT[slot] for _, slot in cards.spots]
        self._order, self._seat = from_each_seat(players), one_hot(players)
        self._deck = len(cards.faces)
        self._first_place = len(self._names)
        self.actions = self._first_place + self._hosts * len(_SLOTS)
        each = self._deck + len(cards.caves) + 2 + len(cards.species) + self._hosts * _HOST
        self.size = (_PLANES + 1) * self._deck + len(_DECISIONS) + _COUNTS + players * (1 + each)
        # Most moves leave most piles as they were, so the last bytes of each are kept with what they show.
        self._shown: list[tuple[Host, ...]] = [()] * players
        self._forests = [bytearray(len(cards.species) + self._hosts * _HOST) for _ in range(players)]
        self._piles: list[tuple[tuple[Card, ...] | None, bytes]] = [(None, b"")] * (players + 1)
        self._first_winter: tuple[tuple[Card, ...], int] = ((), 0)

    # Observing

    def observe(self, state: State, seat: Seat, begun: Actions) -> bytearray:
        number, deck, steps = self._number, self._deck, state.steps
        planes = bytearray(_PLANES * deck)
        for card in state.hands[seat].cards:
            planes[number[card]] = 1
        for card in state.clearing:
            planes[deck + number[card]] = 1
        if state.announced:
            planes[2 * deck + number[state.announced.card]] = 1
        for action in begun:
            planes[3 * deck + action] = 1
        over, (shown, discarded) = state.seat is None, self._piles[-1]
        counts = (
            len(state.deck) - state.top,
            0 if state.winters else self._before_winter(state),
            state.winters,
            state.extra_turn,
            steps[0].picked if steps and not over else 0,
        )
        parts: list[bytes | bytearray] = [
            planes,
            discarded if shown is state.discard_pile else self._pile(-1, state.discard_pile),
            _DECISION[None if over else steps[0].kind if steps else "turn"],
            bytes(counts),
            self._seat[-1 if state.seat is None else (state.seat - seat) % len(state.hands)],
        ]
        for each in self._order[seat]:
            hand, hosts = state.hands[each], state.forests[each].hosts
            if self._shown[each] is not hosts:
                self._show_forest(each, hosts)
            shown, known = self._piles[each]
            parts += (
                known if shown is hand.known else self._pile(each, hand.known),
                self._cave[state.caves[each]],
                bytes((len(hand.cards), len(state.cave_cards[each]))),
                self._forests[each],
            )
        return joined(parts)

    def _pile(self, which: int, pile: tuple[Card, ...]) -> bytes:
        flags, number = bytearray(self._deck), self._number
        for card in pile:
            flags[number[card]] = 1
        self._piles[which] = pile, (picture := bytes(flags))
        return picture

    def _paint(self, picture: bytearray, place: int, host: Host, times: int) -> None:
        """Adds a host and its dwellers to a forest's picture, or with -1 takes them off."""
        species = self._species
        at = len(species) + place * _HOST
        picture[number := species[host.species]] += times
        picture[at] = number + 1 if times > 0 else 0
        for dweller in host.dwellers:
            picture[number := species[dweller.species]] += times
            picture[at + 1 + _SLOT[dweller.slot]] = number + 1 if times > 0 else 0

    def _show_forest(self, seat: Seat, hosts: tuple[Host, ...]) -> None:
        picture = self._forests[seat]
        for place, (old, new) in enumerate(zip_longest(self._shown[seat], hosts)):
            if old is not new:
                if old:
                    self._paint(picture, place, old, -1)
                if new:
                    self._paint(picture, place, new, 1)
        self._shown[seat] = hosts

    def _before_winter(self, state: State) -> int:
        if self._first_winter[0] is not state.deck:
            self._first_winter = state.deck, state.deck.index(WINTER)
        return self._first_winter[1] - state.top

    # Acting

    def mask(self, state: State, seat: Seat, begun: Actions) -> bytearray:
        mask, number = bytearray(self.actions), self._number
        if begun and (places := self._places(state, seat, self._names[begun[0]])):
            slots = self._slot_of_spot
            while places:
                top = places.bit_length()
                host, spot = divmod(top - 2, len(slots))
                mask[self._first_place + host * len(_SLOTS) + slots[spot]] = 1
                places ^= 1 << top - 1
            return mask
        for name in self._open(state, seat):
            mask[number[name]] = 1
        for action in begun:
            mask[action] = 0
        return mask

    def _places(self, state: State, seat: Seat, card: Card) -> int:
        """Where a card that was named may go, as bits of the forest's room. 0 if it is not being played."""
        cards, room = self._cards, state.forests[seat].room
        if not state.steps:
            return room & cards.affordable[len(state.hands[seat].cards)][card]
        effect = None if state.announced else cards.effect(state.steps[0])
        return room & cards.tagged(card, effect.tags) if isinstance(effect, PlayFree) else 0

    def _open(self, state: State, seat: Seat) -> Iterable[str]:
        cards, hand, room = self._cards, state.hands[seat].cards, state.forests[seat].room
        if not state.steps:
            affordable = cards.affordable[len(hand)]
            plays = [card for card in hand if room & affordable[card]]
            return (_DRAW, *plays, *state.clearing) if len(hand) < cards.hand_limit else plays or hand
        if state.announced:
            return filter(state.announced.card.__ne__, hand)
        match (step := state.steps[0]).kind:
            case "second_card":
                return _DRAW, *state.clearing
            case "take_from_clearing" | "clearing_to_cave":
                return _DECLINE, *state.clearing
            case "universal_moor_from_hand":
                return _DECLINE, *hand
            case "pick_cave":
                return state.caves_on_offer
        effect = cards.effect(step)
        if not isinstance(effect, PlayFree):
            return discards(effect, hand)[1]
        pile = hand if effect.source == "hand" else state.clearing
        return _DECLINE, *[card for card in pile if room & cards.tagged(card, effect.tags)]

    def command(self, state: State, seat: Seat, chosen: Actions) -> Command | None:
        cards, last = self._cards, chosen[-1]
        if last >= self._first_place:
            host, slot = divmod(last - self._first_place, len(_SLOTS))
            return m.PlayCard(self._names[chosen[0]], host, _SLOTS[slot])
        if (name := self._names[last]) in _NO_CARD:
            return _NO_CARD[name]
        if not state.steps:
            if name in state.clearing:
                return m.TakeCard(name)
            return (
                self._several(m.Redraw, chosen, REDRAWN) if is_stuck(cards, state, seat) else self._play(name)
            )
        if play := state.announced:
            return self._several(m.Pay, chosen, cards.face(play.card, play.slot).cost)
        match (step := state.steps[0]).kind:
            case "second_card" | "take_from_clearing":
                return m.TakeCard(name)
            case "clearing_to_cave":
                return m.PutInCave(name)
            case "universal_moor_from_hand":
                return m.LayMoor(name)
            case "pick_cave":
                return m.PickCave(name)
            case "play_free":
                return self._play(name)
        return self._several(m.Discard, chosen, discards(cards.effect(step), ())[0])

    def _play(self, card: Card) -> Command | None:
        """A tree, shrub or moor needs no place."""
        return m.PlayCard(card) if "whole" in self._cards.faces[card] else None

    def _several(
        self, kind: type[m.Pay | m.Discard | m.Redraw], chosen: Actions, count: int
    ) -> Command | None:
        return kind(tuple(sorted(map(self._names.__getitem__, chosen)))) if len(chosen) == count else None
