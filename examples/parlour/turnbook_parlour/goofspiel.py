"""Goofspiel: everyone holds the same cards and bids them for prizes, all at once and in secret."""

from collections.abc import Sequence
from typing import Annotated, Literal

from turnbook import game
from turnbook.game import (
    EVERYTHING,
    Command,
    Event,
    Meta,
    ScoreLine,
    Seat,
    Value,
    Viewer,
    phrase,
    replace,
    with_item,
)

RULE = phrase("The highest bid alone takes the prize (G3).")


class Variant(Value, frozen=True):
    cards: Annotated[int, Meta(ge=3, le=13, description="How many cards each player holds.")] = 13
    ties: Annotated[Literal["discard", "carry"], Meta(description="What becomes of a tied prize.")] = (
        "discard"
    )
    partners: Annotated[bool, Meta(description="With four players, opposite seats are a team.")] = False


class Bid(Command, frozen=True):
    """Bid a card from your hand for the prize."""

    card: int


class PrizeTurned(Event, frozen=True):
    prize: int


class BidMade(Event, frozen=True):
    """Only the seat sees the card."""

    seat: Seat
    card: int | None = None


class BidsShown(Event, frozen=True):
    bids: tuple[int, ...]
    winner: Seat | None
    points: int


class View(Value, frozen=True):
    hands: tuple[tuple[int, ...], ...]
    """A card stays here until the bids are shown, or its absence would give the bid away."""
    bids: tuple[int | None, ...]
    """Null for a seat that has yet to bid, and 0 for a bid that lies face down."""
    prizes: tuple[int, ...] = ()
    """Those turned up so far. The last is the one to bid for."""
    at_stake: int = 0
    rounds: tuple[BidsShown, ...] = ()


class State(Value, frozen=True):
    table: View
    face_down: tuple[int, ...] = ()


class Goofspiel(game.Ruleset[State, View]):
    name = "goofspiel"
    max_players = 4
    piles = ("prizes",)
    variant_type = Variant
    commands = (Bid,)
    events = (PrizeTurned, BidMade, BidsShown)
    view_type = View

    def suit(self) -> tuple[int, ...]:
        return tuple(range(1, self.variant.cards + 1))

    def empty(self, players: int) -> State:
        return State(View(hands=(self.suit(),) * players, bids=(None,) * players))

    def deal(self, players: int, dealer: game.Dealer) -> list[Event]:
        prizes = dealer.shuffle("prizes", self.suit())
        return [prizes, PrizeTurned(int(prizes.order[0]))]

    def acting(self, state: State) -> tuple[Seat, ...]:
        return tuple(seat for seat, bid in enumerate(state.table.bids) if not bid and state.table.hands[seat])

    def legal(self, state: State, seat: Seat) -> list[Command]:
        return [Bid(card) for card in state.table.hands[seat]]

    def decide(self, state: State, seat: Seat, command: Bid) -> list[Event]:
        if command.card not in state.table.hands[seat]:
            raise game.RuleBroken("not_in_hand", phrase("You do not hold the {n}.", n=command.card), "G2")
        events: list[Event] = [BidMade(seat, command.card)]
        bids = tuple(bid or 0 for bid in with_item(state.table.bids, seat, command.card))
        if all(bids):
            winner = bids.index(max(bids)) if bids.count(max(bids)) == 1 else None
            events.append(BidsShown(bids, winner, state.table.at_stake))
            events += map(PrizeTurned, state.face_down[:1])
        return events

    def evolve(self, state: State, event: Event) -> State:
        table, face_down = state.table, state.face_down
        match event:
            case game.Shuffled(order=order):
                face_down = tuple(map(int, order))
            case PrizeTurned(prize):
                table = replace(table, prizes=(*table.prizes, prize), at_stake=table.at_stake + prize)
                face_down = face_down[1:]
            case BidMade(seat, card):
                table = replace(table, bids=with_item(table.bids, seat, card))
            case BidsShown(bids, winner, points):
                hands = tuple(
                    tuple(c for c in table.hands[seat] if c != bid) for seat, bid in enumerate(bids)
                )
                carried = points if winner is None and self.variant.ties == "carry" else 0
                table = View(hands, (None,) * len(bids), table.prizes, carried, (*table.rounds, event))
        return State(table, face_down)

    def score(self, state: State, viewer: Viewer) -> game.Scores:
        lines: list[list[ScoreLine]] = [[] for _ in state.table.hands]
        for shown in state.table.rounds:
            if shown.winner is not None:
                text = phrase("Won with the {n}", n=max(shown.bids))
                lines[shown.winner].append(ScoreLine(shown.points, "prize", text, RULE))
        return lines

    def teams(self, players: int) -> Sequence[int] | None:
        return (0, 1, 0, 1) if self.variant.partners and players == 4 else None

    def winners(self, state: State) -> tuple[Seat, ...] | None:
        return None if any(self.totals(state, EVERYTHING)) else ()

    def view(self, state: State, viewer: Viewer) -> View:
        bids = (
            bid if viewer in (seat, EVERYTHING) else bid and 0 for seat, bid in enumerate(state.table.bids)
        )
        return replace(state.table, bids=tuple(bids))

    def redact(self, event: Event, viewer: Viewer) -> Event:
        return BidMade(event.seat) if isinstance(event, BidMade) and viewer != event.seat else event

    def reveals(self, event: Event) -> bool:
        return not isinstance(event, BidMade)

    def guess(self, view: View, shuffle: game.Shuffle) -> State:
        bids = (shuffle.choice(view.hands[seat]) if bid == 0 else bid for seat, bid in enumerate(view.bids))
        face_down = shuffle.shuffled(prize for prize in self.suit() if prize not in view.prizes)
        return State(replace(view, bids=tuple(bids)), tuple(face_down))

    def tell(self, event: PrizeTurned | BidMade | BidsShown, names: Sequence[str]) -> str:
        if isinstance(event, PrizeTurned):
            return phrase("The prize {n} is turned up.", n=event.prize)
        if isinstance(event, BidMade):
            told = phrase("{name} bids the {n}.") if event.card else phrase("{name} bids a card face down.")
            return told.format(name=names[event.seat], n=event.card)
        if event.winner is None:
            taken = game.plural("Nobody takes {n} point.", "Nobody takes {n} points.", event.points)
        else:
            name = names[event.winner]
            taken = game.plural(
                "{name} takes {n} point.", "{name} takes {n} points.", event.points, name=name
            )
        return game.chained([phrase("The bids are {bids}.", bids=game.all_of(event.bids)), taken])

    def describe(self, view: View, command: Bid) -> str:
        return phrase("Bid the {n}", n=command.card)

    def source_name(self, source: str) -> str:
        return game.phrase_in("goofspiel", "Prize")

    def draw(self, view: View, names: Sequence[str]) -> str:
        prizes = game.all_of(view.prizes)
        lines = [phrase("At stake: {n}. Prizes so far: {prizes}.", n=view.at_stake, prizes=prizes)]
        for name, hand, bid in zip(names, view.hands, view.bids, strict=True):
            line = phrase("{name} holds {cards}") if hand else phrase("{name} holds nothing")
            if bid is not None:
                line = (
                    phrase("{name} holds {cards} and bids {n}")
                    if bid
                    else phrase("{name} holds {cards} and bids face down")
                )
            lines.append(line.format(name=name, cards=" ".join(map(str, hand)), n=bid))
        return game.chained(lines, "\n")
