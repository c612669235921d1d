"""A game in review."""

from functools import cache
from itertools import pairwise

import msgspec
import pytest

from domain import registry
from domain.messages import EVERYTHING, RuleBroken
from domain.shuffle import Shuffle
from domain.table import messages as m
from domain.table.setup import Setup
from languages import ENGLISH
from replays.analysis.decisions import Decision, costliest
from replays.analysis.reproduce import reproduce
from replays.analysis.review import Analysis, analyse
from replays.arena.selfplay import selfplay
from replays.log.log import Log
from replays.log.reader import read_log
from tests.helpers.domain.table.forking import fork_of
from tests.helpers.domain.table.sitting import Sitting, clock
from tests.helpers.replays.logs import GAMES, Match, finished
from tests.helpers.tiny.game import Tiny


@cache
def lopsided(game):
    log, table = selfplay(registry.find(game), ["greedy", "random"], 0)
    return log, table, analyse(log)


def review(game):
    return analyse(Log(game.chain.header, game.records, None))


def named(analysis):
    return [decision.version for seat in analysis.seats for decision in seat.costliest_decisions]


@pytest.mark.parametrize("game", GAMES)
def test_there_is_a_score_and_a_chance_after_every_turn(game):
    log, table, analysis = lopsided(game)
    tables = list(log.tables())
    handovers = [1] + [after.version for before, after in pairwise(tables) if before.seat != after.seat]
    assert [turn.version for turn in analysis.turns] == handovers
    for turn in analysis.turns:
        assert list(turn.scores) == table.rules.totals(tables[turn.version - 1].game, EVERYTHING)
        assert turn.seat == log.records[turn.version - 1].actor.seat
        assert sum(turn.estimated_chances) == pytest.approx(1, abs=0.003)
    first, *_, nearly, last = analysis.turns
    assert 0.15 < first.estimated_chances[0] < 0.85
    assert 0.9 < nearly.estimated_chances[0] < 1
    assert (last.scores, last.estimated_chances) == (table.result.scores, (1, 0))
    assert "estimates" in analysis.note


@pytest.mark.parametrize("game", GAMES)
def test_costly_decisions_name_the_played_move_and_a_better_legal_one(game):
    log, table, analysis = lopsided(game)
    greedy, random = [seat.costliest_decisions for seat in analysis.seats]
    assert len(random) == 3
    assert sum(each.cost for each in random) > sum(each.cost for each in greedy)
    assert [each.cost for each in random] == sorted((each.cost for each in random), reverse=True)
    for decision in random:
        record, before = log.records[decision.version - 1], log.table(decision.version - 1)
        legal = msgspec.json.decode(msgspec.json.encode(list(table.rules.legal(before.game, 1))))
        assert record.actor.seat == 1
        assert decision.played.command == msgspec.json.decode(msgspec.json.encode(record.command))
        assert decision.played.text == table.rules.describe(table.rules.view(before.game, 1), record.command)
        assert decision.better.command in legal
        assert decision.better != decision.played


@pytest.mark.parametrize("game", GAMES)
def test_a_decision_is_judged_alike_whatever_was_hidden_from_its_player(game):
    log, table, analysis = lopsided(game)
    rules, decision = table.rules, analysis.seats[1].costliest_decisions[0]
    twin = rules.guess(rules.view(log.table(decision.version - 1).game, 1), Shuffle("twin"))
    command = log.records[decision.version - 1].command
    assert costliest(rules, [Decision(decision.version, 1, twin, command)]) == (decision,)


def test_the_turning_point_is_the_winners_largest_rise():
    *_, analysis = lopsided("shamazantha")
    chances = [turn.estimated_chances[0] for turn in analysis.turns]
    rises = {turn.version: chances[n + 1] - chances[n] for n, turn in enumerate(analysis.turns[1:])}
    point = analysis.turning_point
    assert point.version == max(rises, key=rises.get)
    assert point.chance_after - point.chance_before == pytest.approx(rises[point.version])


def test_an_analysis_is_the_same_from_the_export_and_survives_json():
    log, _, analysis = lopsided("shamazantha")
    assert analyse(read_log(log.export())) == analysis
    assert msgspec.json.decode(ENGLISH.encode(analysis), type=Analysis) == analysis


def test_steps_that_were_taken_back_or_rewound_are_left_out():
    game = Match().play(6).take_back().play(6).rule(m.Rewind(5, "Again.")).play(8).send(0, m.Resign())
    standing = {step.version for step in game.table.line()}
    analysis = review(game)
    assert len(standing) == 12
    assert named(analysis)
    assert {*named(analysis), *(turn.version for turn in analysis.turns[:-1])} <= standing


def test_a_resignation_ends_the_chances_but_is_no_turning_point():
    game = Match().play(9).send(1, m.Resign())
    analysis = review(game)
    last = analysis.turns[-1]
    assert (analysis.ending, last.version, last.seat) == ("resigned", game.table.version, None)
    assert last.estimated_chances == (1, 0)
    assert analysis.turning_point.version < last.version


def test_a_seat_that_gave_up_has_no_chance_and_is_not_blamed_for_its_stand_in():
    game = Sitting("me open open", registry.find("shamazantha"), clock=clock())
    game.send(2, m.Resign())
    game.finish()
    analysis = review(game)
    assert {turn.estimated_chances[2] for turn in analysis.turns[1:]} == {0}
    assert analysis.seats[2].costliest_decisions == ()


def test_a_ruling_after_the_end_changes_the_last_score_and_the_winner():
    loser = 1 - finished().table.result.winners[0]
    game = Match().play().rule(m.AdjustScore(loser, 500, "Fair."))
    analysis = review(game)
    assert analysis.winners == (loser,)
    assert analysis.turns[-1].scores == game.table.result.scores
    assert [turn.estimated_chances[loser] for turn in analysis.turns[-2:]] == [0, 1]


def test_a_voided_game_has_turns_but_no_winner_and_no_turning_point():
    analysis = review(Match().play(9).rule(m.VoidGame("Off.")))
    assert (analysis.ending, analysis.winners, analysis.turning_point) == ("voided", (), None)
    assert len(analysis.turns) > 3


def test_a_cancelled_game_has_nothing_to_review():
    analysis = review(Match(join=False).send(m.HOST, m.Cancel()))
    assert (analysis.ending, analysis.turns, analysis.turning_point) == ("cancelled", (), None)
    assert not named(analysis)


@pytest.mark.parametrize("left", [0, 10])
def test_a_fork_is_reviewed_from_where_it_began(left):
    parent = finished()
    at = parent.table.version - left
    fork = Match(seed="f0" * 32, setup=Setup(fork=fork_of(parent, at))).play()
    analysis = review(fork)
    assert list(analysis.turns[0].scores) == parent.table.rules.totals(parent.table.game_at(at), EVERYTHING)
    assert analysis.turns[-1].scores == fork.table.result.scores


def test_a_game_without_tactics_is_reviewed_by_its_score(monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [Tiny()])
    logs = [selfplay(Tiny(), ["random", "random"], seed)[0] for seed in range(3)]
    analyses = list(map(analyse, logs))
    assert [len(analysis.turns) for analysis in analyses] == [len(log.records) for log in logs]
    assert any(map(named, analyses))


def test_every_move_of_every_bot_can_be_worked_out_again_from_the_export():
    log, table = selfplay(registry.find("shamazantha"), ["strong", "greedy", "random"], 0)
    found = list(reproduce(read_log(log.export())))
    assert [move.version for move in found if move.same] == list(range(2, table.version + 1))
    assert list(reproduce(log, 5)) == [found[3]]


def test_a_bots_move_cannot_be_reproduced_before_the_seed_is_out():
    log, *_ = lopsided("shamazantha")
    with pytest.raises(RuleBroken, match="only a finished game"):
        list(reproduce(Log(log.header, log.records[:5], None)))
