"""The bots and the analysis in games that bring no tactics."""

from collections import Counter

import pytest

from domain import registry
from domain.bots import BOTS, choose
from domain.shuffle import Shuffle
from replays.analysis.reproduce import reproduce
from replays.analysis.review import analyse
from replays.arena.selfplay import selfplay
from replays.log.log import Log
from tests.helpers.domain.bots.games import Blind, Dice, Exact, Gifts, Hands, Outbid, Pot, Stake

thinkers = pytest.mark.parametrize("bot", BOTS[1:])
TABLES = [(Dice(), 1), (Dice(), 3), (Gifts(), 4), (Exact(), 1), (Blind(), 2), (Outbid(), 2)]


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [Dice(), Gifts(), Exact(), Blind(), Outbid()])


def stakes(bot, rules, state, seat=0):
    view, legal = rules.view(state, seat), rules.legal(state, seat)
    return Counter(choose(bot, rules, view, seat, legal, str(seed)).kind for seed in range(10))


@thinkers
@pytest.mark.parametrize("players", [1, 2])
def test_a_bot_rolls_the_die_that_pays_best_on_average(bot, players):
    assert stakes(bot, Dice(), Dice().empty(players))[2] >= 8


@thinkers
def test_a_bot_gives_to_its_partner_and_not_to_an_opponent(bot):
    assert stakes(bot, Gifts(), Pot((0,) * 4, turn=8)) == {3: 10}
    assert 3 not in stakes(bot, Gifts(), Pot((0,) * 4, turn=9), seat=1)


@thinkers
def test_a_bot_would_rather_win_than_score(bot):
    assert 2 not in stakes(bot, Exact(), Pot((2,), turn=2))


@thinkers
def test_where_seats_choose_at_once_a_bot_neither_peeks_nor_expects_to_be_peeked_at(bot):
    rules = Outbid()
    answers = [stakes(bot, rules, Hands(turn=2, chosen=(kind, None)), seat=1) for kind in (1, 2, 3)]
    assert answers[0] == answers[1] == answers[2]
    # An opponent who saw a stake of 2 would always spoil it.
    assert stakes(bot, rules, Hands(turn=2))[2] >= 7


@thinkers
def test_without_a_guess_a_bot_plays_at_random(bot):
    legal = Blind().legal(None, 0)
    assert choose(bot, Blind(), Stake(0), 0, legal, "seed") == Shuffle("seed").choice(legal)


@pytest.mark.parametrize(("rules", "players"), TABLES, ids=lambda value: getattr(value, "name", value))
def test_a_game_can_be_reproduced_and_analysed_at_any_point(rules, players):
    log, table = selfplay(rules, (["expert", "random", "greedy", "strong"])[:players], 1)
    assert all(move.same for move in reproduce(log))
    whole = analyse(log)
    assert whole.winners == table.result.winners
    assert len(whole.turns) > 3
    for turn in whole.turns:
        assert 0 <= sum(turn.estimated_chances) < 1.01
    begun = analyse(Log(log.header, log.records[:3], None))
    assert (begun.ending, begun.winners, begun.turning_point) == (None, (), None)
    assert begun.turns[:-1] == whole.turns[: len(begun.turns) - 1]


def test_partners_have_equal_chances():
    for turn in analyse(selfplay(Gifts(), ["random"] * 4, 0)[0]).turns:
        first, partner, other, its_partner = turn.estimated_chances
        assert (first, other) == (partner, its_partner)


def test_a_game_that_everybody_lost_ends_with_no_chance_for_anyone():
    log, _ = next(
        game for seed in range(9) if (game := selfplay(Exact(), ["random"], seed))[1].result.scores > (3,)
    )
    analysis = analyse(log)
    assert (analysis.winners, analysis.turns[-1].estimated_chances) == ((), (0.0,))
    assert analysis.turns[-2].estimated_chances[0] < 0.1
