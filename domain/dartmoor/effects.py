"""Everything that follows from a decision by itself, up to the next decision."""

from domain.dartmoor import components as c
from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards
from domain.dartmoor.evolve import CHANGES
from domain.dartmoor.forest import count_tag
from domain.dartmoor.state import State
from domain.messages import Event, Seat

Steps = tuple[m.Step, ...]


def step_for(source: str, part: m.Part, effect: c.Effect | None) -> Steps:
    return (m.Step(effect.kind, source, part),) if effect else ()


def most_picks(effect: c.Effect | None) -> int | None:
    """How many picks the effect allows. None is any number."""
    if isinstance(effect, c.PlayFree):
        return effect.max
    return effect.n if isinstance(effect, c.ClearingToCave) else 1


def discards(effect: c.Effect | None, hand: tuple[Card, ...]) -> tuple[int, tuple[Card, ...]]:
    """How many cards a cave sends to the clearing, and out of which."""
    if isinstance(effect, c.DrawAndKeep):
        return effect.n - effect.keep, hand[-effect.n :]
    return (effect.n, hand) if isinstance(effect, c.DrawThenDiscard) else (0, ())


class LastWinter(Exception):
    """Cuts short whatever is going on (R31)."""


class Consequences:
    """Collects the events of one command.

    It follows the few quantities that most rules ask about, which is far cheaper than folding each event.
    """

    __slots__ = ("cards", "clearing", "events", "extra_turn", "held", "seat", "state", "top", "winters")

    def __init__(self, cards: Cards, state: State, seat: Seat) -> None:
        self.cards = cards
        self.state = state
        self.seat = seat
        self.events: list[Event] = []
        self.held = len(state.hands[seat].cards)
        self.clearing = len(state.clearing)
        self.top = state.top
        self.winters = state.winters
        self.extra_turn = state.extra_turn

    def now(self) -> State:
        state = self.state
        for event in self.events:
            state = CHANGES[type(event)](self.cards, state, event)
        return state

    def from_deck(self) -> Card:
        """The next card. A winter card is set aside and replaced (R32), and the last ends the game."""
        while True:
            card = self.state.deck[self.top]
            self.top += 1
            if card != c.WINTER:
                return card
            self.winters += 1
            last = self.winters == self.cards.winter_cards
            self.events.append(m.WinterRevealed(self.winters, last))
            if last:
                raise LastWinter

    def draw(self, count: int) -> None:
        """Draws beyond the hand limit are lost (R11)."""
        while count and self.held < self.cards.hand_limit:
            self.events.append(m.CardDrawn(self.seat, self.from_deck()))
            self.held += 1
            count -= 1

    def arrive(self, species: c.Species) -> None:
        """A tree turns up a card (R14); then the permanent effects that were already there fire (R21)."""
        if species.position == "tree":
            self.events.append(m.CardTurnedUp(self.from_deck()))
            self.clearing += 1
        for tag, source in self.state.forests[self.seat].permanents:
            if tag in species.tags:
                self.events.append(m.EffectTriggered(self.seat, source, "permanent", "draw_on_play"))
                self.draw(1)

    def carry_out(self, steps: Steps) -> None:
        """Runs the steps until one needs a decision. After the last, the play or the cave is done."""
        for index, step in enumerate(steps):
            effect = self.cards.effect(step)
            if not step.picked and step.source and step.part:
                self.events.append(m.EffectTriggered(self.seat, step.source, step.part, step.kind))
            if step.picked != most_picks(effect) and self._asks(effect):
                self.events.append(m.ChoiceOffered(self.seat, steps[index:]))
                return
        if not self.state.turn:
            self.events.append(
                m.ChoiceOffered(self.seat - 1, (m.PICK_CAVE,)) if self.seat else m.TurnBegan(0)
            )
            return
        if self.clearing >= self.cards.clearing_limit:
            self.events.append(m.ClearingWiped(self.now().clearing))
        self.end_turn()

    def end_turn(self) -> None:
        if self.extra_turn:
            self.events.append(m.TurnBegan(self.seat, True))
        else:
            self.events.append(m.TurnBegan((self.seat + 1) % len(self.state.hands)))

    def _asks(self, effect: c.Effect | None) -> bool:
        """Does what the effect does by itself, and says whether the player then has to decide."""
        match effect:
            case c.Draw():
                self.draw(effect.n)
            case c.PlayFree():
                return self._might_play_free(effect)
            case c.MoorFromHand():
                return self.held > 0
            case c.TakeFromClearing():
                return self.clearing > 0 and self.held < self.cards.hand_limit
            case c.ClearingToCave():
                return self.clearing > 0
            case c.DrawPer():
                self.draw(self._count(effect.tag))
            case c.ExtraTurn():
                self._earn_extra_turn()
            case c.ExtraTurnIf() if self._count(effect.tag):
                self._earn_extra_turn()
            case c.DeckToCave():
                self._deck_to_cave(effect.n)
            case c.DeckToCavePer():
                self._deck_to_cave(self._count(effect.tag))
            case c.ClearingAllToCave():
                self._clearing_to_cave(effect.tag)
            case c.DrawAndKeep() | c.DrawThenDiscard():
                self.draw(effect.n)
                return True
            case c.MoorsFromDeck():
                for host in range(effect.n):
                    self.events.append(m.MoorLaid(self.seat, host, "deck", self.from_deck()))
        return False

    def _might_play_free(self, effect: c.PlayFree) -> bool:
        """A pick is skipped only when all can see that there is none, lest it betray a hand (R16)."""
        now = self.now()
        room, hand = now.forests[self.seat].room, now.hands[self.seat]
        if effect.source == "hand" and len(hand.known) < len(hand.cards):
            return bool(room & self.cards.tagged_anywhere(effect.tags))
        pile = hand.known if effect.source == "hand" else now.clearing
        return any(room & self.cards.tagged(card, effect.tags) for card in pile)

    def _count(self, tag: str) -> int:
        return count_tag(self.cards, self.now().forests[self.seat], tag)

    def _earn_extra_turn(self) -> None:
        if self.state.turn and not self.extra_turn:
            self.extra_turn = True
            self.events.append(m.ExtraTurnEarned(self.seat))

    def _deck_to_cave(self, count: int) -> None:
        for _ in range(count):
            self.events.append(m.CardPutInCave(self.seat, self.from_deck(), "deck"))

    def _clearing_to_cave(self, tag: str) -> None:
        for card in self.now().clearing:
            whole = self.cards.faces[card].get("whole")
            if whole and tag in whole.species.tags:
                self.events.append(m.CardPutInCave(self.seat, card, "clearing"))
                self.clearing -= 1
