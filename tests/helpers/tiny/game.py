"""Tiny, which uses most of the contract: play a card, and score its number if it beats the card before."""

from collections import Counter

from turnbook.game import (
    EVERYTHING,
    Command,
    Event,
    RuleBroken,
    Ruleset,
    ScoreLine,
    Shuffled,
    Value,
    replace,
    with_item,
)

CARDS = range(1, 13)
HAND_SIZE = 2


class PlayCard(Command, frozen=True):
    """Play a card from your hand, then draw one if the deck has any."""

    card: int


class CardPlayed(Event, frozen=True):
    seat: int
    card: int
    points: int


class CardDrawn(Event, frozen=True):
    """Only the seat sees the card."""

    seat: int
    card: int | None = None


class State(Value, frozen=True):
    hands: tuple[tuple[int, ...], ...]
    deck: tuple[int, ...] = ()
    played: tuple[CardPlayed, ...] = ()


class View(Value, frozen=True):
    played: tuple[CardPlayed, ...]
    hand_sizes: tuple[int, ...]
    hands: tuple[tuple[int, ...] | None, ...]
    deck: tuple[int, ...] | None


class Tiny(Ruleset[State, View]):
    name = "tiny"
    title = "Tiny"
    rules_version = 1
    min_players = 2
    max_players = 3
    piles = ("cards",)
    commands = (PlayCard,)
    events = (CardPlayed, CardDrawn)
    view_type = View

    def points(self, card, previous):
        return card if card > previous else 0

    # Setting up

    def components(self):
        return {"cards": list(CARDS)}

    def empty(self, players):
        return State(hands=((),) * players)

    def deal(self, players, dealer):
        deck = dealer.shuffle("cards", CARDS)
        return [deck, *(CardDrawn(n // HAND_SIZE, deck.order[n]) for n in range(players * HAND_SIZE))]

    # Playing

    def to_act(self, state):
        return len(state.played) % len(state.hands) if any(state.hands) else None

    def legal(self, state, seat):
        return [PlayCard(card) for card in state.hands[seat]]

    def decide(self, state, seat, command):
        if command.card not in state.hands[seat]:
            raise RuleBroken("not_in_hand", f"You do not hold the {command.card}.", "T1")
        previous = state.played[-1].card if state.played else 0
        played = CardPlayed(seat, command.card, self.points(command.card, previous))
        return [played, CardDrawn(seat, state.deck[0])] if state.deck else [played]

    def evolve(self, state, event):
        match event:
            case Shuffled(_, order):
                return replace(state, deck=order)
            case CardDrawn(seat, card):
                hand = (*state.hands[seat], card)
                return replace(state, hands=with_item(state.hands, seat, hand), deck=state.deck[1:])
            case CardPlayed(seat, card):
                hand = tuple(held for held in state.hands[seat] if held != card)
                return replace(state, hands=with_item(state.hands, seat, hand), played=(*state.played, event))

    def score(self, state, viewer):
        lines = [[] for _ in state.hands]
        for play in state.played:
            rule = "A card scores by how it compares with the card before (T2)."
            line = ScoreLine(play.points, "card", f"Played the {play.card}", rule, (f"card:{play.card}",))
            lines[play.seat].append(line)
        return lines

    # Who knows what

    def view(self, state, viewer):
        hands = tuple(hand if viewer in (seat, EVERYTHING) else None for seat, hand in enumerate(state.hands))
        deck = state.deck if viewer == EVERYTHING else None
        return View(state.played, tuple(map(len, state.hands)), hands, deck)

    def redact(self, event, viewer):
        if isinstance(event, CardDrawn):
            return event if viewer in (event.seat, EVERYTHING) else CardDrawn(event.seat)
        return event if isinstance(event, CardPlayed) else None

    def reveals(self, event):
        return isinstance(event, CardDrawn)

    def foreseen(self, state, seat, command):
        return command.card in state.hands[seat]

    def guess(self, view, shuffle):
        known = [play.card for play in view.played] + [card for hand in view.hands for card in hand or ()]
        unseen = shuffle.shuffled(card for card in CARDS if card not in known)
        seats = zip(view.hands, view.hand_sizes, strict=True)
        hands = tuple(hand or tuple(unseen.pop() for _ in range(size)) for hand, size in seats)
        return State(hands, tuple(unseen), view.played)

    # Telling

    def tell(self, event, names):
        if isinstance(event, CardPlayed):
            return f"{names[event.seat]} plays the {event.card} and scores {event.points}."
        return f"{names[event.seat]} draws {f'the {event.card}' if event.card else 'a card'}."

    def describe(self, view, command):
        return f"Play the {command.card}"

    def draw(self, view, names):
        hands = [hand or "?" * size for hand, size in zip(view.hands, view.hand_sizes, strict=True)]
        rows = [("Played", [play.card for play in view.played]), *zip(names, hands, strict=True)]
        return "\n".join(f"{label}: {' '.join(map(str, cards))}" for label, cards in rows)

    def placed(self, state, event):
        return [f"card:{event.card}"] if isinstance(event, CardPlayed) else []

    def census(self, state):
        piles = (*state.hands, state.deck, [play.card for play in state.played])
        return Counter(str(card) for pile in piles for card in pile)


class TinyV2(Tiny):
    """A card that does not beat the one before now scores 1."""

    rules_version = 2

    def points(self, card, previous):
        return card if card > previous else 1
