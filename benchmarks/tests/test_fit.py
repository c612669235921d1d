"""The script that makes the weights of `expert`."""

import sys

import msgspec

from benchmarks.fit import __main__ as script
from benchmarks.fit import dartmoor, renature, shamazantha
from benchmarks.fit.learning import Plan, Sample, train
from domain.dartmoor.bots.weights import Weights
from domain.net import POINT, Net, output


def test_a_network_learns_what_no_sum_of_its_inputs_gives():
    fields, pairs = {"one": 2, "other": 2}, [(0, 0), (0, 1), (1, 0), (1, 1)]

    def play(number):
        return [
            [Sample(1.0, [(1.0, (0, pair))]), Sample(1.0 + 3 * (pair[0] != pair[1]), ())] for pair in pairs
        ]

    net = Net(fields, train("either", fields, Plan(8, 1, 1, 0.5, 0.02), lambda weights: play))
    assert [round(output(net.inputs(pair)) / POINT) for pair in pairs] == [0, 3, 3, 0]


def test_one_command_writes_weights_that_each_game_can_load(tmp_path, monkeypatch):
    for game in (renature, shamazantha):
        monkeypatch.setattr(game, "PLANS", {net: plan._replace(games=1) for net, plan in game.PLANS.items()})
    monkeypatch.setattr(sys, "argv", ["fit", "--share", "0.0001", "--out", str(tmp_path)])
    script.main()
    written = {game: (tmp_path / game / "bots/expert.json").read_bytes() for game in script.GAMES}
    for game, name in ((renature, "renature"), (shamazantha, "shamazantha")):
        for net in game.Judge(msgspec.json.decode(written[name])).nets:
            assert net.inputs([0] * len(game.FIELDS))
    tuned = msgspec.json.decode(written["dartmoor"], type=dict[str, Weights])
    assert list(tuned) == list(dartmoor.STAGES) and tuned["two"].hold != Weights().hold
