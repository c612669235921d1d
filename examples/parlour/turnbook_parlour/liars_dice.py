"""Liar's Dice: bid on the dice under all the cups, having seen only your own, or call the last bid a lie."""

from collections.abc import Sequence
from typing import Annotated

from turnbook import game
from turnbook.game import EVERYTHING, Command, Event, Meta, Seat, Value, Viewer, counted, replace, with_item

FACES = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


class Variant(Value, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=5, description="How many dice each player starts with.")] = 5
    wild_ones: Annotated[bool, Meta(description="A one counts as any face.")] = False


class Bid(Command, frozen=True):
    """Claim that at least `count` dice show `face`: more dice than the last bid, or a higher face."""

    count: int
    face: int


class Challenge(Command, frozen=True):
    """Call the last bid a lie. Whoever is wrong loses a die."""


class CupShaken(Event, frozen=True):
    """Only the seat sees the dice."""

    seat: Seat
    dice: tuple[int, ...] = ()


class BidMade(Event, frozen=True):
    seat: Seat
    count: int
    face: int


class CupsLifted(Event, frozen=True):
    seat: Seat
    cups: tuple[tuple[int, ...], ...]
    found: int
    loser: Seat


class Table(Value, frozen=True):
    """The state, and with the other cups emptied, a view."""

    dice: tuple[int, ...]
    cups: tuple[tuple[int, ...], ...]
    seat: Seat = 0
    bid: BidMade | None = None
    lifted: tuple[CupsLifted, ...] = ()


def said(count: int, face: int) -> str:
    return counted(count, FACES[face], "sixes" if face == 6 else None)


def next_with_dice(dice: Sequence[int], first: Seat) -> Seat:
    return next(seat % len(dice) for seat in range(first, first + len(dice)) if dice[seat % len(dice)])


class LiarsDice(game.Ruleset[Table, Table]):
    name = "liars_dice"
    title = "Liar's Dice"
    max_players = 6
    variant_type = Variant
    commands = (Bid, Challenge)
    events = (CupShaken, BidMade, CupsLifted)
    view_type = Table

    def empty(self, players: int) -> Table:
        return Table(dice=(self.variant.dice,) * players, cups=((),) * players)

    def to_act(self, state: Table) -> Seat | None:
        return state.seat if sum(map(bool, state.dice)) > 1 else None

    def chance(self, state: Table, dealer: game.Dealer) -> list[Event]:
        for seat, count in enumerate(state.dice):
            if count and not state.cups[seat] and self.to_act(state) is not None:
                roll = dealer.roll(f"cup{seat}", sides=6, count=count)
                return [roll, CupShaken(seat, tuple(sorted(roll.values)))]
        return []

    def legal(self, state: Table, seat: Seat) -> list[Command]:
        last = (state.bid.count, state.bid.face) if state.bid else (0, 0)
        bids = [Bid(n, face) for n in range(1, sum(state.dice) + 1) for face in FACES if (n, face) > last]
        return [Challenge(), *bids] if state.bid else [*bids]

    def decide(self, state: Table, seat: Seat, command: Bid | Challenge) -> list[Event]:
        if isinstance(command, Bid):
            if command not in self.legal(state, seat):
                most = counted(sum(state.dice), "die", "dice")
                raise game.RuleBroken(
                    "bad_bid", f"Bid higher than before, on at most {most} and a face to 6."
                )
            return [BidMade(seat, command.count, command.face)]
        if not (bid := state.bid):
            raise game.RuleBroken("no_bid", "There is no bid to challenge yet.")
        counting = (bid.face, 1) if self.variant.wild_ones else (bid.face,)
        found = sum(die in counting for cup in state.cups for die in cup)
        return [CupsLifted(seat, state.cups, found, loser=seat if found >= bid.count else bid.seat)]

    def evolve(self, state: Table, event: Event) -> Table:
        match event:
            case CupShaken(seat, rolled):
                return replace(state, cups=with_item(state.cups, seat, rolled))
            case BidMade(seat):
                return replace(state, bid=event, seat=next_with_dice(state.dice, seat + 1))
            case CupsLifted(loser=loser):
                dice = with_item(state.dice, loser, state.dice[loser] - 1)
                return Table(
                    dice, ((),) * len(dice), next_with_dice(dice, loser), None, (*state.lifted, event)
                )
        return state

    def score(self, state: Table, viewer: Viewer) -> game.Scores:
        rule = "A point for each die that you still have."
        return [[game.ScoreLine(n, "dice", f"{counted(n, 'die', 'dice')} left", rule)] for n in state.dice]

    def tiebreak(self, state: Table, seat: Seat) -> int:
        """Of those without dice, whoever lasted longer is placed higher."""
        return sum(bool(lifted.cups[seat]) for lifted in state.lifted)

    def winners(self, state: Table) -> list[Seat]:
        return [seat for seat, count in enumerate(state.dice) if count]

    def view(self, state: Table, viewer: Viewer) -> Table:
        cups = (cup if viewer in (seat, EVERYTHING) else () for seat, cup in enumerate(state.cups))
        return replace(state, cups=tuple(cups))

    def redact(self, event: Event, viewer: Viewer) -> Event:
        return CupShaken(event.seat) if isinstance(event, CupShaken) and viewer != event.seat else event

    def reveals(self, event: Event) -> bool:
        return not isinstance(event, BidMade)

    def guess(self, view: Table, shuffle: game.Shuffle) -> Table:
        rolled = [tuple(sorted(shuffle.below(6) + 1 for _ in range(count))) for count in view.dice]
        return replace(view, cups=tuple(cup or rolled[seat] for seat, cup in enumerate(view.cups)))

    def tell(self, event: CupShaken | BidMade | CupsLifted, names: Sequence[str]) -> str:
        if isinstance(event, CupShaken):
            return f"{names[event.seat]} rolls {game.listed(event.dice) if event.dice else 'in secret'}."
        if isinstance(event, BidMade):
            return f"{names[event.seat]} bids {said(event.count, event.face)}."
        cups = "; ".join(
            f"{names[seat]} has {game.listed(cup)}" for seat, cup in enumerate(event.cups) if cup
        )
        return f"{names[event.seat]} calls it a lie: {cups}. {names[event.loser]} loses a die."

    def describe(self, view: Table, command: Bid | Challenge) -> str:
        return f"Bid {said(command.count, command.face)}" if isinstance(command, Bid) else "Call it a lie"

    def draw(self, view: Table, names: Sequence[str]) -> str:
        cups = [
            " ".join(map(str, cup or "?" * view.dice[seat])) or "out" for seat, cup in enumerate(view.cups)
        ]
        bid = self.tell(view.bid, names) if view.bid else "Nobody has bid yet."
        return "\n".join([*(f"{name}: {cup}" for name, cup in zip(names, cups, strict=True)), bid])
