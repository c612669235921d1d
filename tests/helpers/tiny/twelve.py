"""A game for one, with a die."""

from turnbook.game import Command, Event, Rolled, Ruleset, ScoreLine, Value, replace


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
