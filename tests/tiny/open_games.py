"""Two games with the least that a game needs."""

from turnbook.game import Command, Event, Rolled, RuleBroken, Ruleset, ScoreLine, Value, replace


class Take(Command, frozen=True):
    """Take one, two or three matches."""

    matches: int


class Taken(Event, frozen=True):
    seat: int
    matches: int


class Heap(Value, frozen=True):
    matches: int = 11
    seat: int = 0


class Nim(Ruleset[Heap, Heap]):
    name = "nim"
    commands = (Take,)
    events = (Taken,)
    view_type = Heap

    def empty(self, players):
        return Heap()

    def to_act(self, state):
        return state.seat if state.matches else None

    def legal(self, state, seat):
        return [Take(matches) for matches in (1, 2, 3) if matches <= state.matches]

    def decide(self, state, seat, command):
        if command not in self.legal(state, seat):
            raise RuleBroken("too_many", "Take one to three of the matches that are left.")
        return [Taken(seat, command.matches)]

    def evolve(self, state, event):
        return Heap(state.matches - event.matches, 1 - event.seat)

    def score(self, state, viewer):
        won = [ScoreLine(1, "last", "Took the last match", "Whoever takes the last match wins.")]
        return [won if not state.matches and seat != state.seat else [] for seat in (0, 1)]

    def view(self, state, viewer):
        return state


class Throw(Command, frozen=True):
    pass


class Stop(Command, frozen=True):
    pass


class Thrown(Event, frozen=True):
    pass


class Landed(Event, frozen=True):
    pips: int


class Stopped(Event, frozen=True):
    pass


class Run(Value, frozen=True):
    pips: int = 0
    in_the_air: bool = False
    stopped: bool = False


class Twelve(Ruleset[Run, Run]):
    """For one: throw a die until you stop. You win with 10 to 12 pips."""

    name = "twelve"
    min_players = max_players = 1
    commands = (Throw, Stop)
    events = (Thrown, Landed, Stopped)
    view_type = Run

    def empty(self, players):
        return Run()

    def to_act(self, state):
        return None if state.stopped or state.pips > 12 else 0

    def legal(self, state, seat):
        return [Throw(), Stop()]

    def decide(self, state, seat, command):
        return [Thrown() if command == Throw() else Stopped()]

    def chance(self, state, dealer):
        return [roll := dealer.roll("die"), Landed(*roll.values)] if state.in_the_air else []

    def evolve(self, state, event):
        match event:
            case Rolled():
                return state
            case Landed(pips):
                return Run(state.pips + pips)
        return replace(state, in_the_air=event == Thrown(), stopped=event == Stopped())

    def score(self, state, viewer):
        return [[ScoreLine(state.pips, "pips", "Pips thrown", "Each pip is a point.")]]

    def winners(self, state):
        return [0] if 10 <= state.pips <= 12 else []

    def view(self, state, viewer):
        return state
