"""How the bots play Dartmoor. A search tries the ways to finish the turn, and judges forest and hand."""

from collections.abc import Sequence

from domain.dartmoor import components as c
from domain.dartmoor import messages as m
from domain.dartmoor.bots.holding import TURN, UNSEEN, Holding
from domain.dartmoor.bots.profiles import CAVE, deck_of, tally
from domain.dartmoor.bots.prospects import Prospects, Style
from domain.dartmoor.cards import Card, Cards
from domain.dartmoor.state import State
from domain.messages import Command, Seat
from domain.ruleset import AnyRuleset
from domain.tactics import Tactics, lead_of

PLAIN = Style(card=2.0, slot=1.5)
"""Counts the points as they stand."""
FARSIGHTED = Style(card=2.8, slot=2.0, plays=0.5, scorers=0.5, focus=0.3, synergy=0.4, denial=0.15)
CARDS_A_TURN = 1.0
"""From the deck, on average."""
WIDTH = 8


def turns_left(cards: Cards, state: State) -> float:
    """For each seat. Only the first winter card's place is known; the others may be anywhere below it."""
    rest, winters = state.deck[state.top :], cards.winter_cards - state.winters
    certain = 0
    if not state.winters:
        certain, winters = rest.index(c.WINTER) + 1, winters - 1
    return (
        (certain + (len(rest) - certain - winters) * winters / (winters + 1))
        / CARDS_A_TURN
        / len(state.hands)
    )


class DartmoorTactics(Tactics[State]):
    budget = 16
    doubts = ((5.6, 3.2), (5.6, 0.9))

    def __init__(self, rules: AnyRuleset, origin: State, cards: Cards) -> None:
        super().__init__(rules, origin)
        self.cards = cards
        self.deck = deck_of(cards)
        self.turns = turns_left(cards, origin)
        self._tallies = [
            tally(self.deck, forest, len(cave))[0]
            for forest, cave in zip(origin.forests, origin.cave_cards, strict=True)
        ]
        self._prospects: dict[object, Prospects] = {}
        self._points: dict[Prospects, float] = {}
        self._holdings: dict[object, Holding] = {}

    def prospects(self, state: State, seat: Seat, style: Style) -> Prospects:
        forest, cave_cards = state.forests[seat], len(state.cave_cards[seat])
        shape = tuple([(host.species, host.symbol, host.dwellers) for host in forest.hosts])
        key = seat, shape, cave_cards, style
        if key not in self._prospects:
            rivals = self._tallies[:seat] + self._tallies[seat + 1 :]
            self._prospects[key] = Prospects(self.deck, style, self.turns, forest, cave_cards, rivals)
        return self._prospects[key]

    def holding(self, prospects: Prospects, hand: Sequence[Card]) -> Holding:
        key = prospects, *hand
        if key not in self._holdings:
            self._holdings[key] = Holding(self.cards, prospects, hand)
        return self._holdings[key]

    def _worth(self, state: State, seat: Seat, known: Sequence[Card]) -> float:
        prospects, cave = self.prospects(state, seat, FARSIGHTED), state.caves[seat]
        if prospects not in self._points:
            self._points[prospects] = prospects.points()
        points = self._points[prospects] + (self.cards.caves[cave].end_points if cave else 0)
        return points + self.holding(prospects, known).points(len(state.hands[seat].cards) - len(known))

    def outlook(self, state: State) -> list[float]:
        players = len(state.hands)
        points = [self._worth(state, seat, hand.cards) for seat, hand in enumerate(state.hands)]
        if state.seat is not None:
            turn = TURN * self.prospects(state, state.seat, FARSIGHTED).card
            for wait in range(players):
                points[(state.seat + wait) % players] -= turn * wait / players
        return points

    def lead(self, state: State, seat: Seat) -> float:
        """Cards that came from the guessed deck count as average ones, which takes the luck out of a line."""
        if state.seat is None:
            return super().lead(state, seat)
        drawn = state.deck[self.origin.top : state.top]
        points = [
            self._worth(
                state, each, [card for card in hand.cards if card not in drawn] if each == seat else ()
            )
            for each, hand in enumerate(state.hands)
        ]
        next_up = self.holding(self.prospects(state, state.seat, FARSIGHTED), ())
        offered = sorted([next_up.surplus(card) for card in state.clearing if card not in drawn])
        for surplus in offered[-2:]:
            points[state.seat] += FARSIGHTED.denial * surplus
        if state.seat == seat and state.turn > 1:
            points[seat] += TURN * next_up.prospects.card
        return lead_of(points, seat)

    def time_left(self, state: State) -> float:
        return turns_left(self.cards, state)

    def greedy(self, state: State, seat: Seat) -> Command:
        return self._options(state, seat, PLAIN)[0]

    def shortlist(self, state: State, seat: Seat) -> Sequence[Command]:
        return self._options(state, seat, FARSIGHTED)[:WIDTH]

    def replies(self, state: State, seat: Seat) -> Sequence[Command]:
        return self._options(state, seat, FARSIGHTED)[: 2 if state.announced else 1]

    def far_enough(self, state: State, turns: int) -> bool:
        return turns > 0 or state.turn > self.origin.turn

    def _options(self, state: State, seat: Seat, style: Style) -> list[Command]:
        """The legal moves, best first, with only the best place for each face."""
        holding = self.holding(self.prospects(state, seat, style), state.hands[seat].cards)
        surpluses: dict[Card, float] = {}

        def kept(cards: Sequence[Card]) -> float:
            points = 0.0
            for card in cards:
                if card not in surpluses:
                    surpluses[card] = style.holding * holding.surplus(card)
                points += surpluses[card]
            return points

        prospects, best = holding.prospects, dict[object, tuple[float, Command]]()
        step = state.steps[0] if state.steps else None
        for command in self.rules.legal(state, seat):
            alike: object = command
            match command:
                case m.PlayCard(card, host, slot):
                    face = self.cards.face(card, slot)
                    profile, alike = self.deck.profiles[face.species.id, face.symbol], (card, face.half)
                    gain = prospects.placing(profile, host, slot) - kept([card])
                    if step:
                        gain += prospects.gain(profile) - prospects.card * (card in holding.hand)
                    else:
                        gain += holding.playing(card, face, profile) + self._crowding(holding)
                case m.Pay(paid):
                    gain = self._bonus(state, holding, paid) - kept(paid)
                case m.Discard(cards) | m.Redraw(cards):
                    gain = -kept(cards)
                case m.TakeCard(card):
                    gain = kept([card]) + (prospects.card if step and step.source else 0.0)
                case m.DrawCard():
                    gain = style.holding * UNSEEN
                case m.LayMoor(card):
                    gain = holding.effect(c.MoorFromHand(), card) - kept([card])
                case m.PutInCave(card):
                    gain = 1 + prospects.worth(CAVE) - kept([card]) / 100
                case m.PickCave(cave):
                    gain = self.cards.caves[cave].end_points + holding.effect(
                        self.cards.caves[cave].effect, ""
                    )
                case _:
                    gain = 0.01
            if alike not in best or gain > best[alike][0]:
                best[alike] = gain, command
        return [command for _, command in sorted(best.values(), key=lambda option: -option[0])]

    def _crowding(self, holding: Holding) -> float:
        """What a drawing turn would waste, with the hand nearly full."""
        return holding.prospects.card * (len(holding.hand) + 1 >= self.cards.hand_limit)

    def _bonus(self, state: State, holding: Holding, paid: tuple[Card, ...]) -> float:
        assert state.announced
        card = state.announced.card
        face = self.cards.face(card, state.announced.slot)
        if not self.cards.earns_bonus(face, paid):
            return 0.0
        return holding.effect(face.species.bonus, card, self.deck.profiles[face.species.id, face.symbol])
