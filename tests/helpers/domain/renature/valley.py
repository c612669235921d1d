"""A game of Renature whose stacks begin with the dominoes that a test needs."""

from domain.messages import EVERYTHING
from domain.renature.components import DOMINOES, SETUP, domino_name
from domain.renature.messages import DiscardDomino, EndTurn, PlaceDomino, PlacePlant, SkipPlant
from domain.renature.ruleset import Renature
from domain.ruleset import with_item
from tests.helpers.domain.playing import Playing

# Area A gets a back of 1, E one of 2 and I one of 3.
TOKENS = [0, 2, 1, *range(3, 10), 11, 10, *range(12, 21)]


def halves(domino):
    return tuple(domino.split("-"))


def lay(domino, first, second):
    return PlaceDomino(halves(domino), (first, second))


def plant(kind, space):
    return PlacePlant(kind.removeprefix("neutral "), space, kind.startswith("neutral "))


def board(*rows, **more):
    """A board with a token for each area: its size, half of that, and 1 on the back."""
    marks = "".join(rows)
    sizes = [marks.count(letter) for letter in sorted(set(marks) - {".", "*"})]
    tokens = [{"large": size, "small": size // 2, "back": 1} for size in sizes]
    return {"rows": list(rows), "tokens": tokens, **more}


class Valley(Playing):
    def __init__(self, *stacks, players=2, board=None):
        wanted = [[domino_name(halves(domino)) for domino in stack.split()] for stack in stacks]
        wanted += [[]] * (players - len(wanted))
        rest = [name for name in DOMINOES if not any(name in stack for stack in wanted)]
        order = []
        for stack in wanted:
            order += stack + [rest.pop() for _ in range(SETUP[players].dominoes - len(stack))]
        fixed = {"dominoes": order + rest} | ({} if board else {"tokens": TOKENS})
        super().__init__(Renature().configured({"board": board}), players, fixed)

    def turn(self, domino, first, second, kind=None, space=None):
        return self.play(lay(domino, first, second), plant(kind, space) if kind else SkipPlant(), EndTurn())

    def discard(self):
        return self.play(DiscardDomino(self.state.hands[self.seat][0]))

    def pass_turn(self):
        return self.discard() + self.play(EndTurn())

    def discard_to_the_end(self):
        events = []
        while self.seat is not None:
            events += self.pass_turn()
        return events

    def with_clouds(self, clouds):
        return self.arrange(clouds=with_item(self.state.clouds, self.seat, clouds))

    @property
    def points(self):
        return [player.points for player in self.view().players]

    @property
    def clouds(self):
        return [player.clouds for player in self.view().players]

    def area(self, letter, viewer=EVERYTHING):
        return next(area for area in self.view(viewer).areas if area.letter == letter)
