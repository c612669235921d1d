"""Whole tables, typed in and scored, against their known points."""

import json
from pathlib import Path

import pytest

from domain.dartmoor.forest import slots_of
from domain.dartmoor.score import score
from domain.dartmoor.typed import read_table
from domain.messages import EVERYTHING
from tests.helpers.domain.conformance import random_game
from tests.helpers.domain.dartmoor.position import CARDS, RULES

EXAMPLES = json.loads((Path(__file__).parents[2] / "fixtures/scored_forests.json").read_text())


def scored(table):
    return score(CARDS, [forest.holding for forest in read_table(CARDS, table)])


@pytest.mark.parametrize("example", EXAMPLES, ids=[example["name"] for example in EXAMPLES])
def test_a_table_scores_its_known_points_species_by_species(example):
    points = [{line.source: line.points for line in lines} for lines in scored(example)]
    assert [{"points": each, "total": sum(each.values())} for each in points] == example["expected"]


def typed(player):
    def face(face):
        return {"species": face.species, "symbol": face.symbol}

    # Last played first, as the order of typing must not matter.
    hosts = [
        face(host)
        | {"slots": {s: [face(d) for d in host.dwellers[::-1] if d.slot == s] for s in slots_of(CARDS, host)}}
        for host in player.forest
    ]
    return {"cave": player.cave, "cave_cards": len(player.cave_cards), "hosts": hosts}


@pytest.mark.parametrize("seed", range(20))
def test_the_end_of_any_game_can_be_typed_in_and_scores_the_same(seed):
    *_, (*_, end) = random_game(RULES, 2 + seed % 4, seed)
    table = {"forests": [typed(player) for player in RULES.view(end, EVERYTHING).players]}
    assert [sum(line.points for line in lines) for lines in scored(table)] == RULES.totals(end, EVERYTHING)
