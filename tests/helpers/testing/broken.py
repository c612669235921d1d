"""Games that are broken on purpose, each in one way. `caught` is what Conformance must say about it."""

import itertools
from collections import Counter
from typing import ClassVar

from tests.helpers.parlour import Goofspiel, LiarsDice, goofspiel, liars_dice
from tests.helpers.tiny import game as tiny
from tests.helpers.tiny.game import Tiny
from tests.helpers.tiny.nim import Heap, Nim, Take, Taken
from tests.helpers.tiny.twelve import Stop, Throw, Twelve
from turnbook.game import (
    EVERYTHING,
    Command,
    Encoding,
    Event,
    RuleBroken,
    Ruleset,
    ScoreLine,
    Term,
    Value,
    phrase,
    replace,
)


class Hide(Command, frozen=True):
    cup: int


class Lift(Command, frozen=True):
    cup: int


class Hidden(Event, frozen=True):
    cup: int | None = None


class Lifted(Event, frozen=True):
    cup: int
    found: bool


class Cups(Value, frozen=True):
    hidden: bool = False
    pea: int | None = None
    lifted: Lifted | None = None


class Shells(Ruleset[Cups, Cups]):
    """Sound. Seat 0 hides a pea under one of three cups, which is a secret move, and seat 1 lifts one."""

    name = "shells"
    commands = (Hide, Lift)
    events = (Hidden, Lifted)
    view_type = Cups

    def empty(self, players):
        return Cups()

    def to_act(self, state):
        return None if state.lifted else int(state.hidden)

    def legal(self, state, seat):
        return [(Hide, Lift)[seat](cup) for cup in (1, 2, 3)]

    def decide(self, state, seat, command):
        if command not in Shells.legal(self, state, seat):
            raise RuleBroken("no_such_move", "That is not your move.")
        return [Lifted(command.cup, command.cup == state.pea) if seat else Hidden(command.cup)]

    def evolve(self, state, event):
        return Cups(True, event.cup) if isinstance(event, Hidden) else replace(state, lifted=event)

    def score(self, state, viewer):
        winner = state.lifted and int(state.lifted.found)
        return [[ScoreLine(int(seat == winner), "pea", "The pea", "Find it or keep it.")] for seat in (0, 1)]

    def view(self, state, viewer):
        return state if viewer in (0, EVERYTHING) else replace(state, pea=None)

    def redact(self, event, viewer):
        return Hidden() if isinstance(event, Hidden) and viewer != 0 else event

    def guess(self, view, shuffle):
        return replace(view, pea=view.pea or shuffle.below(3) + 1) if view.hidden else view


class Peeked(Event, frozen=True):
    seat: int
    cup: int | None = None


class ShellsWithAPeek(Shells):
    """Sound. Seat 1 gets a look at the pea, which its view does not keep."""

    events = (Hidden, Peeked, Lifted)
    private_events: ClassVar = {Peeked: lambda state, event: [event.seat]}

    def decide(self, state, seat, command):
        return super().decide(state, seat, command) + [Peeked(1, command.cup)] * (seat == 0)

    def evolve(self, state, event):
        return state if isinstance(event, Peeked) else super().evolve(state, event)

    def redact(self, event, viewer):
        return Peeked(1) if isinstance(event, Peeked) and viewer != 1 else super().redact(event, viewer)


# Leaks by view


class ViewShowsTheMove(Shells):
    caught = (
        r"`view` leaks a secret to seat 1.*whether seat 0 sent Hide.*pea: \d -> \d.*Leave it out of the view"
    )

    def view(self, state, viewer):
        return state


class ViewShowsTheMoveToSpectators(Shells):
    caught = "`view` leaks a secret to a spectator"

    def view(self, state, viewer):
        return replace(state, pea=None) if viewer == 1 else state


class ViewShowsTheDeck(Tiny):
    caught = r"`view` leaks a secret.*lie in 'cards'.*deck\.\d"

    def view(self, state, viewer):
        return replace(super().view(state, viewer), deck=state.deck)


class ViewShowsLaterRolls(LiarsDice):
    caught = r"`view` leaks a secret.*one die of the roll 'cup\d'"

    def view(self, state, viewer):
        return state if state.lifted else super().view(state, viewer)


class BidMissesFromTheHand(Goofspiel):
    caught = r"`view` leaks a secret.*sent Bid.*hands\.\d"

    def view(self, state, viewer):
        held = zip(state.table.hands, state.table.bids, strict=True)
        hands = tuple(tuple(card for card in hand if card != bid) for hand, bid in held)
        return replace(super().view(state, viewer), hands=hands)


# Leaks by event


class EventShowsTheMove(Shells):
    caught = (
        r"`redact` leaks a secret to seat 1.*one shows Hidden\(cup=\d\).*Take the secret out of the event"
    )

    def redact(self, event, viewer):
        return event


class PeekIsShownToEveryone(ShellsWithAPeek):
    caught = r"`redact` shows seat 0 all of Peeked\(seat=1, cup=\d\).*`private_events`"

    def redact(self, event, viewer):
        return Shells.redact(self, event, viewer)


class PeekIsHintedToSpectators(ShellsWithAPeek):
    caught = "`redact` leaks a secret to a spectator.*one shows Peeked"

    def redact(self, event, viewer):
        hinted = isinstance(event, Peeked) and viewer < 0
        return Peeked(1, -event.cup) if hinted else super().redact(event, viewer)


class EventShowsTheDraw(Tiny):
    caught = r"`redact` leaks a secret.*one shows CardDrawn"

    def redact(self, event, viewer):
        return event


class EventShowsTheDice(LiarsDice):
    caught = r"`redact` leaks a secret.*one shows CupShaken"

    def redact(self, event, viewer):
        return event


class EverythingShowsTheBid(Goofspiel):
    caught = "`redact` leaks a secret move.*while other seats were still deciding.*`open_commands`"

    def view(self, state, viewer):
        return state.table

    def redact(self, event, viewer):
        return event


class EverythingShowsTheMove(ViewShowsTheMove, EventShowsTheMove):
    """This is a sound open game, until its test says that the move is a secret."""

    caught = "`redact` leaks a secret move to seat 1.*`secret_commands`"
    secret_commands = (Hide,)


# Leaks by the legal list, a refusal, a sentence, the turn and the numbers


class LegalShowsTheMove(Shells):
    caught = "`legal` leaks a secret to seat 1.*must follow from its view"

    def legal(self, state, seat):
        return sorted(super().legal(state, seat), key=lambda command: command.cup != state.pea)


class RefusalNamesTheHolder(Tiny):
    caught = r"`decide` leaks a secret.*That is the answer to PlayCard.*must follow from the view"

    def decide(self, state, seat, command):
        if command.card in state.deck:
            raise RuleBroken("not_in_hand", f"The {command.card} is still in the deck.")
        return super().decide(state, seat, command)


class RefusalShowsTheMove(Shells):
    caught = "`decide` leaks a secret to seat 1.*The pea is under cup"

    def decide(self, state, seat, command):
        if seat and command not in self.legal(state, seat):
            raise RuleBroken("no_such_move", f"The pea is under cup {state.pea}.")
        return super().decide(state, seat, command)


class SentenceShowsTheMove(Shells):
    caught = "`tell` leaks a secret to seat 1.*Make a sentence from its event alone"
    pea = None

    def decide(self, state, seat, command):
        self.pea = command.cup
        return super().decide(state, seat, command)

    def tell(self, event, names):
        return f"The pea goes under cup {self.pea}." if isinstance(event, Hidden) else "A cup is lifted."


class ScoreLineShowsTheMove(Shells):
    caught = "`score` leaks a secret to seat 1.*Cup.*only what the viewer may know"

    def score(self, state, viewer):
        return [[replace(line, text=f"Cup {state.pea}")] for [line] in super().score(state, viewer)]


class WorkingShowsTheMove(Shells):
    caught = "`worked_score` leaks a secret to seat 1"

    def worked_score(self, state, viewer, names):
        lines = self.score(state, viewer)
        return [[replace(line, terms=(Term((line.points,), f"Cup {state.pea}"),))] for [line] in lines]


class TermsDoNotAddUp(Shells):
    caught = "The terms of .* must add up to its points"

    def worked_score(self, state, viewer, names):
        return [[replace(line, terms=(Term((2, 3), "Six."),))] for [line] in self.score(state, viewer)]


class PointsShowTheHand(Tiny):
    caught = "`totals` leaks a secret"

    def score(self, state, viewer):
        return [[ScoreLine(sum(hand), "hand", "In hand", "Cards count.")] for hand in state.hands]


class TurnShowsTheMove(Shells):
    caught = "`to_act` leaks a secret to seat 1"

    def to_act(self, state):
        return None if state.pea == 3 else super().to_act(state)


class Peeking(Encoding):
    actions, size = 3, 1

    def observe(self, state, seat, begun):
        return bytearray([state.pea or 0])

    def mask(self, state, seat, begun):
        return bytearray([1, 1, 1])

    def command(self, state, seat, chosen):
        return (Hide, Lift)[seat](chosen[0] + 1)


class ObservationShowsTheMove(Shells):
    caught = "`Encoding.observe` leaks a secret to seat 1"

    def encoding(self, players):
        return Peeking()


class DrawCanBeTakenBackFreely(Tiny):
    caught = "`reveals` is false for events that show seat . something hidden"

    def reveals(self, event):
        return False


# Impure methods


class Piles(Value, frozen=True):
    taken: list[int]


class EvolveChangesItsInput(Nim):
    caught = "`evolve` changed the state that it was given.*make a new one with `replace`"
    view_type = Piles

    def empty(self, players):
        return Piles([])

    def to_act(self, state):
        return len(state.taken) % 2 if sum(state.taken) < 11 else None

    def legal(self, state, seat):
        return [Take(1), Take(2)]

    def evolve(self, state, event):
        state.taken.append(event.matches)
        return state

    def score(self, state, viewer):
        return [[], []]


class EvolveHasAMemory(Nim):
    caught = "`evolve` gave two answers to the same question.*no `random`, clock or memory"
    calls = itertools.count()

    def evolve(self, state, event):
        return Heap(state.matches - event.matches, next(self.calls) % 2)


# Legal lists


class LegalMissesACommand(Nim):
    caught = r"`decide` accepts Take\(matches=3\), but `legal` misses it. List it, or refuse it"

    def legal(self, state, seat):
        return super().legal(state, seat)[:2]

    def decide(self, state, seat, command):
        return Nim().decide(state, seat, command)


class LegalMissesATypeOfCommand(Twelve):
    caught = r"`decide` accepts Stop\(\), but `legal` misses it"

    def legal(self, state, seat):
        return [Throw()]


class LegalListsTooMuch(LiarsDice):
    caught = r"`legal` lists Challenge\(\), but `decide` refuses it: There is no bid"

    def legal(self, state, seat):
        return list(dict.fromkeys([liars_dice.Challenge(), *super().legal(state, seat)]))


class DecideCrashes(Nim):
    caught = "`decide` raised IndexError.*Refuse a bad command with `RuleBroken`"

    def decide(self, state, seat, command):
        return super().decide(state, seat, [Take(n) for n in range(4)][command.matches])


class FirstBidTakesTheCard(Goofspiel):
    caught = "may no longer send Bid.*settle a clash after the last"

    def decide(self, state, seat, command):
        if command.card == max(state.table.hands[seat]) and any(state.table.bids) and self.spare(state, seat):
            raise RuleBroken("too_late", "Only the first to bid may use their highest card.")
        return super().decide(state, seat, command)

    def legal(self, state, seat):
        hand = state.table.hands[seat]
        return [*map(goofspiel.Bid, hand[:-1] if any(state.table.bids) and self.spare(state, seat) else hand)]

    def spare(self, state, seat):
        return len(state.table.hands[seat]) > 1


# Other faults


class NeverEnds(Twelve):
    caught = "has not ended after 3000 moves"

    def to_act(self, state):
        return 0

    def legal(self, state, seat):
        return [Stop()]


class LosesACard(Tiny):
    caught = r"By `census`, PlayCard\(card=\d+\) lost"

    def census(self, state):
        return Counter(str(card) for pile in (*state.hands, state.deck) for card in pile)


class EventIsNotListed(Tiny):
    caught = "CardDrawn is missing from the ruleset's `events`"
    events = (tiny.CardPlayed,)


class EventHoldsAFloat(Nim):
    caught = "Taken cannot be written to a log.*whole number"

    def decide(self, state, seat, command):
        return [Taken(seat, float(event.matches)) for event in super().decide(state, seat, command)]


class Said(Event, frozen=True):
    words: str


class EventHoldsAPhrase(Nim):
    caught = "Said holds the phrase 'Your turn.'.*make the phrase in `tell`"
    events = (Taken, Said)

    def decide(self, state, seat, command):
        return [*super().decide(state, seat, command), Said(phrase("Your turn."))]

    def evolve(self, state, event):
        return state if isinstance(event, Said) else super().evolve(state, event)


class GuessForgetsTheBid(LiarsDice):
    caught = "`guess` must agree with the view that it is given: bid"

    def guess(self, view, shuffle):
        return replace(super().guess(view, shuffle), bid=None)


class HalfATeamWins(Nim):
    caught = "part of a team"

    def teams(self, players):
        return (0, 0)

    def winners(self, state):
        return [0]


BROKEN = [game for game in list(globals().values()) if isinstance(game, type) and "caught" in vars(game)]
