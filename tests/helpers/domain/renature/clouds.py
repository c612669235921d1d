"""Small positions with clouds."""

from domain.renature.messages import (
    PlacePlant,
)
from domain.renature.ruleset import RenatureV2
from tests.helpers.domain.renature.valley import Valley, board

CLOUDY = board("*.......", "AABBBBBB", cloud_spaces=[{"row": 1, "col": 0, "clouds": 3}])


def valley(*stacks, **more):
    game = Valley(*stacks, **more)
    game.rules = RenatureV2(game.rules.layout)
    return game


def holding(kind, space):
    return PlacePlant(kind, space, hold=True)
