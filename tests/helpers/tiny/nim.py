from turnbook.game import Command, Event, RuleBroken, Ruleset, ScoreLine, Value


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
