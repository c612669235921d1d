"""Whose games are rated, who is provisional, and games that do not end in one winner."""

import json

import pytest

from app.club.ratings import careers, charts, entries, exclusions, ratings, recording, results, rulesets
from app.club.ratings.plotting import THEMES, Sheet
from app.games.commands import tables
from app.platform.store.outbox import Task
from domain import registry
from domain.table import messages as m
from replays.log.record import canonical
from tests.helpers.parlour import Goofspiel

NAME = "shamazantha"


class Patience(Goofspiel):
    name = "patience"
    min_players = 1


@pytest.fixture
def plug_ins(monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [*registry.versions(), Goofspiel(), Patience()])


def board(club, name=NAME):
    return rulesets.leaderboard(club.service, name, 0, 50).players


def career(club, player, name=NAME):
    return careers.statistics(club.service, player.id, [name]).rulesets[0]


def summary(club, game):
    return results.game_result(club.service, club.service.games.load(game))


def chart(club, name):
    return charts.ruleset(
        rulesets.statistics(club.service, registry.find(name)), Sheet(THEMES["light"], False)
    )


def bid_out(club, people, bids, ruleset="goofspiel", **variant):
    """`bids` has, by seat, the order in which it plays its three cards."""
    game = club.start(*people, ruleset=ruleset, variant={"cards": 3, **variant})
    for cards in zip(*bids, strict=True):
        for seat, card in enumerate(cards):
            club.act(game, seat, Goofspiel.commands[0](card))
    return game


def test_beating_the_same_few_accounts_leaves_a_player_provisional_and_last(club):
    farmer, ada, *others = club.register("Farmer", "Ada", *"BCDEF")
    for _ in range(10):
        club.beat(farmer, others[0])
    for other in others:
        club.beat(farmer, other, rated=False)
    lost = [club.beat(other, ada) for other in others]
    club.work()
    first, second, *_ = board(club)
    assert [(each.name, each.provisional) for each in (first, second)] == [("Ada", False), ("Farmer", True)]
    assert first.rating < second.rating
    assert (career(club, farmer).rating.rank, career(club, farmer).rating.provisional) == (2, True)
    club.rule(lost[0], m.VoidGame("Never played."))
    club.work()
    assert board(club)[0].name == "Farmer" and all(each.provisional for each in board(club))
    club.assert_a_rebuild_changes_nothing()


def test_a_bot_account_is_marked_on_the_leaderboard(club):
    ada, robot = club.register("Ada", "Robot")
    club.service.store.players.mark(robot.id, "bot", True)
    club.beat(ada, robot)
    club.work()
    assert [(each.name, each.bot) for each in board(club)] == [("Ada", False), ("Robot", True)]


def test_a_players_games_leave_the_ratings_and_can_come_back(club):
    ada, bo, cheat = club.register("Ada", "Bo", "Cheat")
    robbed = club.beat(cheat, ada)
    club.beat(ada, bo)
    club.work()
    before = club.snapshot()
    exclusions.set_excluded(club.service, cheat.id, True)
    club.work()
    assert [(each.name, each.rating) for each in board(club)] == [("Ada", 3.438), ("Bo", -1.833)]
    assert (summary(club, robbed).rated, career(club, cheat).won) == (False, 1)
    club.assert_a_rebuild_changes_nothing()
    exclusions.set_excluded(club.service, cheat.id, False)
    club.work()
    assert club.snapshot() == before
    exclusions.set_excluded(club.service, cheat.id, True)
    club.beat(cheat, bo)
    club.work()
    assert [each.games for each in board(club)] == [1, 1]


def test_a_substitutes_loss_falls_on_the_player_whose_seat_it_was(club):
    ada, bo, helper = club.register("Ada", "Bo", "Helper")
    game = club.start(ada, bo)
    club.act(game, m.REFEREE, m.OpenSeat(0, "Ada has vanished."))
    tables.join(club.service, game, helper, club.service.games.load(game).private.invite, "")
    club.move(game)
    club.act(game, 0, m.Resign())
    club.work()
    assert [(each.name, each.rating) for each in board(club)] == [("Bo", 3.438), ("Ada", -1.833)]
    assert careers.statistics(club.service, helper.id, [NAME]).games == 0
    lost = summary(club, game).seats[0]
    assert (lost.name, lost.player, lost.moves) == ("Ada", ada.id, 0)


def test_a_summary_has_each_rating_change_once_it_is_worked_out(club):
    ada, bo = club.register("Ada", "Bo")
    first, second = club.beat(ada, bo), club.beat(bo, ada)
    assert summary(club, first).ratings_pending and summary(club, first).seats[0].rating is None
    club.work()
    won, lost = summary(club, first).seats[0].rating, summary(club, second).seats[1].rating
    assert (won.before, won.after, lost.before) == (0, 3.438, 3.438)
    assert lost.after == career(club, ada).rating.rating and not summary(club, second).ratings_pending


def test_a_team_wins_whole_and_partners_are_not_opponents(club, plug_ins):
    people = ada, bo, cy, di = club.register("Ada", "Bo", "Cy", "Di")
    bid_out(club, people, [(3, 1, 2), (1, 2, 3), (1, 2, 3), (1, 2, 3)], partners=True)
    club.work()
    mu = {each.name: each.mu for each in board(club, "goofspiel")}
    assert mu["Ada"] == mu["Cy"] > 25 > mu["Bo"] == mu["Di"]
    partner = career(club, cy, "goofspiel")
    assert (partner.won, partner.tied, partner.win_share.value) == (1, 0, 1)
    assert {(met.player, met.won) for met in partner.head_to_head} == {(bo.id, 1), (di.id, 1)}
    [table] = rulesets.statistics(club.service, registry.find("goofspiel")).tables
    assert [seat.win_share.value for seat in table.seats] == [1, 0, 1, 0]
    assert "Seat 4" in chart(club, "goofspiel") and career(club, ada, "goofspiel").won == 1
    club.assert_a_rebuild_changes_nothing()


def test_a_game_that_everybody_loses_is_a_loss_for_all_and_moves_no_rating(club, plug_ins):
    people = club.register("Ada", "Bo")
    game = bid_out(club, people, [(1, 2, 3)] * 2)
    club.work()
    assert [
        (found.lost, found.win_share.value) for found in (career(club, p, "goofspiel") for p in people)
    ] == [(1, 0)] * 2
    assert (board(club, "goofspiel"), summary(club, game).counted, summary(club, game).rated) == (
        [],
        True,
        False,
    )


def test_a_solo_game_is_in_the_statistics_only(club, plug_ins):
    [ada] = club.register("Ada")
    bid_out(club, [ada], [(1, 2, 3)], "patience")
    club.act(club.start(ada, ruleset="patience"), 0, m.Resign())
    club.work()
    found = career(club, ada, "patience")
    assert (found.won, found.lost, found.score.value, found.rating, found.head_to_head) == (1, 1, 6, None, [])
    assert rulesets.statistics(club.service, registry.find("patience")).tables[0].margins is None
    assert "1 seat " in chart(club, "patience")


@pytest.mark.parametrize(("name", "most"), [("shamazantha", 400), ("renature", 400), ("dartmoor", 700)])
def test_a_games_entry_is_small(club, name, most):
    game = club.play(*club.register("Ada", "Bo"), ruleset=name)
    assert len(entries.entry_of(club.service, club.service.games.load(game))) < most


def test_the_figures_of_release_1_0_0_are_brought_up_to_date_without_a_rebuild(club):
    ada, *others = club.register(*"ABCDEF")
    games, live, old = [club.beat(other, ada) for other in others], club.service.store.projections.live(), {}
    club.service.store.outbox.finish(club.owed())
    for game in games:
        entry = json.loads(
            canonical(entries.stored_entry(entries.entry_of(club.service, club.service.games.load(game))))
        )
        del entry["league"], entry["summary"]["private"]
        for seat in entry["summary"]["seats"]:
            del seat["team"], seat["won"]
        old[game] = (b"", canonical(entry))
    assert recording.replace_entries(live, old)
    ratings.step(club.service, live, NAME)
    assert board(club)[-1].name == "A"
    club.service.store.outbox.add(Task("projections", "refigure", "statistics"), 0)
    club.work()
    assert board(club)[0].name == "A" and not any(map(entries.is_old, live.entries(games)))
    club.assert_a_rebuild_changes_nothing()


@pytest.mark.parametrize("dealt", [False, True])
@pytest.mark.parametrize("ending", ["called off", "voided"])
def test_a_game_that_ends_with_no_result_has_a_summary_and_counts_for_nothing(club, dealt, ending):
    ada, bo = club.register("Ada", "Bo")
    game = club.start(ada, bo if dealt else "open")
    if ending == "voided":
        club.act(game, m.REFEREE, m.VoidGame("Spam."))
    elif dealt:
        for seat in (0, 1):
            club.act(game, seat, m.CallOff())
    else:
        club.act(game, m.HOST, m.Cancel())
    club.work()
    assert list(club.snapshot()) == ["games"] and not summary(club, game).counted
    assert "Not rated" in charts.game(summary(club, game), Sheet(THEMES["light"], False))
