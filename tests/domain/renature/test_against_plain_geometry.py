"""The engine works on bit masks. Here the same rules are worked out space by space, from the view."""

import pytest

from domain.messages import EVERYTHING
from domain.renature.messages import PlaceDomino
from domain.renature.ruleset import Renature
from tests.helpers.domain.conformance import random_game

RULES = Renature()


def beside(space):
    row, col = space
    return {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}


def survey(view):
    marks = {(r, c): mark for r, row in enumerate(view.rows) for c, mark in enumerate(row)}
    animals = {laid.spaces[half]: laid.animals[half] for laid in view.dominoes for half in (0, 1)}
    return marks, animals, {space for space, mark in marks.items() if mark in ".*"} - set(animals)


def placements(view):
    marks, animals, free = survey(view)

    def fits(animal, space):
        touched = [animals[side] for side in beside(space) if side in animals]
        return all(other == animal or view.joker in (other, animal) for other in touched)

    return {
        PlaceDomino(way, (one, other))
        for one in free
        for other in beside(one) & free
        if one < other
        if "*" in (marks[one], marks[other]) or (beside(one) | beside(other)) & set(animals)
        for domino in view.players[view.to_act].hand
        for way in (domino, domino[::-1])
        if fits(way[0], one) and fits(way[1], other)
    }


def enclosed(view):
    marks, _, free = survey(view)
    still_open = {marks.get(side) for space in free if beside(space) & free for side in beside(space)}
    return {area.letter for area in view.areas} - still_open


@pytest.mark.parametrize("seed", range(9))
def test_placements_and_enclosures_agree_throughout_a_random_game(seed):
    for state, seat, *_ in random_game(RULES, 2 + seed % 3, seed):
        view = RULES.view(state, EVERYTHING)
        if view.phase == "domino":
            listed = {wish for wish in RULES.legal(state, seat) if isinstance(wish, PlaceDomino)}
            assert listed == placements(view)
        if view.phase != "plant":
            assert {area.letter for area in view.areas if area.taken_by is not None} == enclosed(view)
