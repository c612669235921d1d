"""Sets up a position from a few words, and plays on from it through the ruleset interface.

A card is its id, a species, or `species@symbol`. A forest is hosts with their dwellers in brackets, each in
the first slot that takes it: `moor_birch(barn_owl gnat) tor`. Seat 0 is to act.
"""

import re

import pytest
from msgspec.structs import replace

from domain.dartmoor import messages as m
from domain.dartmoor.components import HALF_FOR
from domain.dartmoor.forest import grown, obstacle, residents
from domain.dartmoor.ruleset import Dartmoor
from domain.dartmoor.state import Dweller, Hand, Host
from domain.messages import EVERYTHING, RuleBroken
from domain.ruleset import with_item

RULES = Dartmoor()
CARDS = RULES.cards


def faces_of(card, word):
    species, _, symbol = word.partition("@")
    return [
        face
        for face in CARDS.faces[card].values()
        if word == card or (face.species.id == species and symbol in ("", face.symbol))
    ]


class Position:
    def __init__(
        self, forest="", hand="", clearing="", deck="", rivals=("",), winters=0, cave=None, in_cave=0
    ):
        self.unused = list(CARDS.faces)
        self.named = {}
        self.reserved = re.findall(r"D\d{3}", " ".join([forest, hand, clearing, deck]))
        held, lying, on_top = self._cards(hand), self._cards(clearing), self._cards(deck)
        forests = tuple(grown(CARDS, tuple(self._hosts(words))) for words in (forest, *rivals))
        state = RULES.empty(len(forests))
        self.state = replace(
            state,
            hands=with_item(state.hands, 0, Hand(held)),
            forests=forests,
            caves=with_item(state.caves, 0, cave),
            cave_cards=with_item(state.cave_cards, 0, self._cards("spare " * in_cave)),
            clearing=lying,
            deck=(*on_top, *self._cards("spare " * 12), *["winter"] * (3 - winters - on_top.count("winter"))),
            winters=winters,
            turn=1,
        )
        self.events = []

    def _cards(self, words):
        return tuple(word if word == "winter" else self._card(word) for word in words.split())

    def _card(self, word):
        """A `spare` is a moor or, when few are left, a tree: a card that no free play asks for."""
        if word == "spare":
            whole = [
                card for card in self.unused if "whole" in CARDS.faces[card] and card not in self.reserved
            ]
            moors = [card for card in whole if card >= "D146"]
            card = moors[-1] if len(moors) > 24 else whole[0]
        else:
            card = next(card for card in self.unused if faces_of(card, word))
        self.unused.remove(card)
        self.named[card] = word
        return card

    def _hosts(self, words):
        for word, dwellers in re.findall(r"([\w@]+)(?:\((.*?)\))?", words):
            if word == "universal_moor":
                host = Host(self._card("spare"), word, None, (), "deck")
            else:
                face = CARDS.face(card := self._card(word), None)
                host = Host(card, face.species.id, face.symbol)
            for dweller in dwellers.split():
                card, face, slot = next(
                    (card, face, slot)
                    for slot in HALF_FOR
                    for card in self.unused
                    for face in faces_of(card, dweller)
                    if face.half == HALF_FOR[slot] and not obstacle(CARDS, host, face.species, slot)
                )
                self.unused.remove(card)
                host = replace(
                    host, dwellers=(*host.dwellers, Dweller(card, face.species.id, face.symbol, slot))
                )
            yield host

    # Looking

    @property
    def hand(self):
        return self.state.hands[0].cards

    @property
    def cave(self):
        return self.state.cave_cards[0]

    @property
    def species(self):
        return [face.species for face in residents(self.state.forests[0].hosts)]

    @property
    def to_act(self):
        return RULES.to_act(self.state)

    @property
    def pending(self):
        return self.view(0).pending.kind

    @property
    def legal(self):
        return list(RULES.legal(self.state, self.to_act))

    def view(self, viewer):
        return RULES.view(self.state, viewer)

    def happened(self, kind):
        return [event for event in self.events if type(event) is kind]

    def points(self, seat=0):
        lines = RULES.score(self.state, EVERYTHING)[seat]
        assert sum(line.points for line in lines) == RULES.totals(self.state, EVERYTHING)[seat]
        return {line.source: line.points for line in lines}

    def card(self, word):
        """The card in the hand or the clearing that was set up with this word."""
        return next(card for card in self.hand + self.state.clearing if self.named.get(card) == word)

    def plays(self, word):
        """The legal plays of the half that the word names."""
        card = self.card(word)
        return [
            play
            for play in self.legal
            if type(play) is m.PlayCard
            and play.card == card
            and CARDS.face(card, play.slot) in faces_of(card, word)
        ]

    def places(self, word):
        return {(play.host, play.slot) for play in self.plays(word)}

    # Acting

    def do(self, *commands):
        for command in commands:
            assert command in self.legal
            events = RULES.decide(self.state, self.to_act, command)
            self.state = RULES.fold(self.state, events)
            self.events += events
        return self

    def refuses(self, command, code, ruling):
        assert command not in self.legal
        with pytest.raises(RuleBroken) as refusal:
            RULES.decide(self.state, self.to_act, command)
        assert (refusal.value.code, refusal.value.ruling) == (code, ruling)
        return refusal.value.sentence

    def play_free(self, word):
        assert self.pending == "play_free"
        return self.do(self.plays(word)[0])

    def play(self, word, bonus=False):
        """Plays a card of the hand, paid with shrubs and moors that are added to the hand for it."""
        face = faces_of(self.card(word), word)[0]
        payers = [
            card
            for card in self.unused
            if "whole" in CARDS.faces[card]
            and card > "D036"
            and (face.symbol in CARDS.symbols[card]) == bonus
        ]
        self.paid = tuple(payers[: face.cost])
        self.unused = [card for card in self.unused if card not in self.paid]
        hand = replace(self.state.hands[0], cards=self.hand + self.paid)
        self.state = replace(self.state, hands=with_item(self.state.hands, 0, hand))
        self.do(self.plays(word)[0])
        return self.do(m.Pay(self.paid)) if face.cost else self


def spares(count):
    return " spare" * count
