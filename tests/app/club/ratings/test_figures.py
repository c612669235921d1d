"""The served numbers, against ones that are worked out here from the games themselves."""

from statistics import mean, median

import pytest
from openskill.models import PlackettLuce

from app.club.accounts import personal_data
from app.club.ratings import careers, ratings, results, rulesets
from domain import registry
from domain.table import messages as m
from domain.table.ending import places
from tests.helpers.games import BUILT_IN

NAME = "shamazantha"


def board(club):
    return rulesets.leaderboard(club.service, NAME, 0, 50)


def career(club, player, **options):
    return careers.statistics(club.service, getattr(player, "id", player), [NAME], **options)


def tables(club, name=NAME):
    return rulesets.statistics(club.service, registry.find(name)).tables


def summary(club, game):
    return results.game_result(club.service, club.service.games.load(game))


def test_a_first_win_gives_the_ratings_of_weng_and_lins_formula(club):
    ada, bo = club.register("Ada", "Bo")
    club.beat(ada, bo)
    club.work()
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    gain = variance / (2 * variance + 2 * (25 / 6) ** 2) ** 0.5 / 2
    assert [(each.rank, each.name, each.mu, each.sigma, each.games) for each in board(club).players] == [
        (1, "Ada", round(25 + gain, 3), 8.066, 1),
        (2, "Bo", round(25 - gain, 3), 8.066, 1),
    ]
    assert board(club).players[0].rating == 3.438


def test_ratings_follow_the_order_in_which_games_ended(club):
    people, model = club.register(*"ABCDE"), PlackettLuce()
    seatings = [club.chance.sample(people, club.chance.randint(2, 4)) for _ in range(12)]
    games = [(club.start(*seats), seats) for seats in seatings]
    expected = {person.id: [model.rating()] for person in people}
    for game, seats in reversed(games):
        ranks = places(club.table(club.finish(game)))
        if len(set(ranks)) < len(ranks):
            club.rule(game, m.VoidGame("The library's own ties differ: test_skill.py has ours."))
            continue
        rated = model.rate([[expected[seat.id][-1]] for seat in seats], ranks=ranks)
        for seat, (after,) in zip(seats, rated, strict=True):
            expected[seat.id].append(after)
    club.work()
    for person, (_, *after) in expected.items():
        history = careers.history(club.service, person, None, [NAME], 0, 100).rulesets[0].history
        assert [at.rating for at in history] == pytest.approx([each.ordinal() for each in after], abs=0.001)
    best_first = sorted(expected, key=lambda person: -expected[person][-1].ordinal())
    assert [each.player for each in board(club).players] == best_first


def test_games_that_end_in_the_same_millisecond_are_rated_by_id(club):
    ada, bo = club.register("Ada", "Bo")
    games = [club.start(ada, bo) for _ in range(6)]
    for number, game in enumerate(games):
        club.act(game, number % 2, m.Resign(), after=0)
    club.work()
    history = careers.history(club.service, ada.id, ada.id, [NAME], 0, 100).rulesets[0].history
    assert [at.game for at in history] == sorted(games)


def test_a_bot_in_several_seats_is_one_competitor_with_their_mean(club):
    (ada,), model = club.register("Ada"), PlackettLuce()
    game = club.play(ada, "bot:random", "bot:random")
    for seat in (1, 2):
        club.rule(game, m.AdjustScore(seat, 100 * seat, "So that no two tie."))
    club.play("bot:greedy", "bot:greedy")
    club.work()
    _, (one,), (other,) = model.rate([[model.rating()] for _ in range(3)], ranks=places(club.table(game)))
    assert {each.player: (each.bot, each.games) for each in board(club).players} == {
        ada.id: (False, 1),
        "bot:random": (True, 1),
    }
    (bot,) = career(club, "bot:random").rulesets
    assert bot.rating.mu == pytest.approx((one.mu + other.mu) / 2, abs=0.001)
    assert (bot.games, bot.score.value) == (1, mean(club.table(game).result.scores[1:]))
    assert [(met.name, met.games) for met in bot.head_to_head] == [("Ada", 1)]
    assert career(club, "bot:greedy").games == 0
    assert [(table.company, table.players) for table in tables(club)] == [("mixed", 3), ("bots", 2)]


def test_a_rulesets_statistics_are_those_of_its_games(club):
    ada, bo, cy = club.register("Ada", "Bo", "Cy")
    ended = [club.table(club.play(ada, bo, cy)) for _ in range(12)]
    given_up = club.start(ada, bo, cy)
    club.act(given_up, 0, m.Resign())
    club.finish(given_up)
    club.work()
    (table,) = tables(club)
    assert (table.company, table.games, table.played_out) == ("people", 13, 12)
    for seat in range(3):
        wins = mean((seat in each.result.winners) / len(each.result.winners) for each in ended)
        assert table.seats[seat].win_share.value == round(wins, 4)
        assert table.seats[seat].score.value == round(mean(each.result.scores[seat] for each in ended), 2)
    assert table.scores.median == median(score for each in ended for score in each.result.scores)
    ranked = [sorted(each.result.scores) for each in ended]
    assert table.margins.most == max(scores[-1] - scores[-2] for scores in ranked)
    # The club takes a second for each move.
    assert table.moves.median == table.seconds.median == median(e.version - e.started for e in ended)
    assert len(table.components) > 8
    for worth in table.components:
        leads, shares, fair, used = [], [], [], 0
        for each in ended:
            having = {seat for seat in range(3) if worth.component in each.rules.features(each.game, seat)}
            used += len(having)
            if 0 < len(having) < 3:
                scores, winners = each.result.scores, each.result.winners
                leads.append(mean(scores[s] for s in having) - mean(scores[s] for s in {0, 1, 2} - having))
                shares.append(len(having & set(winners)) / len(winners))
                fair.append(len(having) / 3)
        assert (worth.used, worth.points.sample) == (used, len(leads))
        if leads:
            found = (worth.points.value, worth.win_share.value, worth.fair_share)
            assert found == pytest.approx((mean(leads), mean(shares), mean(fair)), abs=0.006)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_ruleset_has_components_to_weigh(club, name):
    club.play(*club.register("Ada", "Bo"), ruleset=name)
    club.work()
    assert tables(club, name)[0].components
    club.assert_a_rebuild_changes_nothing()


def test_a_players_results_and_head_to_head(club):
    ada, bo, cy = club.register("Ada", "Bo", "Cy")
    for winner, loser in ((ada, bo), (ada, bo), (bo, ada)):
        club.beat(winner, loser)
    played = club.play(ada, cy)
    own, other = club.table(played).result.scores
    club.rule(played, m.AdjustScore(0, other - own + 100, "Wins by 100."))
    club.work()
    (found,) = career(club, ada).rulesets
    assert (found.games, found.won, found.tied, found.lost, found.resigned) == (4, 3, 0, 1, 1)
    assert (found.win_share.value, found.score.sample, found.score.value) == (0.75, 1, other + 100)
    assert [(met.name, met.won, met.lost) for met in found.head_to_head] == [("Bo", 2, 1), ("Cy", 1, 0)]
    assert [met.name for met in career(club, ada, opponent=cy.id).rulesets[0].head_to_head] == ["Cy"]


def test_a_shared_first_place_is_a_tie_and_half_a_win(club):
    ada, bo = club.register("Ada", "Bo")
    for _ in range(200):
        game = club.play(ada, bo)
        table = club.table(game)
        own, other = table.result.scores
        if own != other and table.rules.tiebreak(table.game, 0) == table.rules.tiebreak(table.game, 1):
            break
        club.rule(game, m.VoidGame("Cannot be tied."))
    club.rule(game, m.AdjustScore(0, other - own, "Level."))
    club.work()
    (found,) = career(club, ada).rulesets
    assert (found.won, found.tied, found.win_share.value, found.head_to_head[0].tied) == (0, 1, 0.5, 1)
    assert [each.mu for each in board(club).players] == [25, 25]


def test_time_a_move_leaves_out_pauses_disputes_and_a_stand_ins_moves(club):
    game = club.start(*club.register("Ada", "Bo", "Cy"))
    first = club.table(game).to_act
    club.act(game, 0, m.Pause(), after=2000)
    club.act(game, 1, m.Pause(), after=0)
    club.act(game, 2, m.Pause(), after=0)
    club.act(game, 1, m.Resume(), after=3_600_000)
    club.act(game, 1, m.OpenDispute(1, "Why?"), after=500)
    club.act(game, m.REFEREE, m.DismissDispute("No cause."), after=86_400_000)
    club.move(game, after=4000)
    club.act(game, first, m.Resign(), after=0)
    seats = summary(club, club.finish(game)).seats
    assert (seats[first].moves, seats[first].seconds_a_move, seats[first].place) == (1, 6.5, 3)
    assert [seat.seconds_a_move for seat in seats if seat.seat != first] == [1, 1]


@pytest.mark.parametrize("settings", [{"rated": False}, {"hints": True}])
def test_an_unrated_game_is_in_the_statistics_only(club, settings):
    ada, bo = club.register("Ada", "Bo")
    club.beat(ada, bo, **settings)
    club.work()
    assert (board(club).total, career(club, ada).won, tables(club)[0].games) == (0, 1, 1)


def test_a_forgotten_player_leaves_no_name_and_no_place(club):
    ada, bo = club.register("Adalberta", "Bo")
    game = club.beat(ada, bo)
    club.work()
    before = board(club).players[1]
    personal_data.forget(club.service, ada.id)
    (found,) = career(club, bo).rulesets
    assert (found.rating.rank, found.rating.rating) == (1, before.rating)
    assert [(met.player, met.name) for met in found.head_to_head] == [(None, "Forgotten player")]
    assert [(each.rank, each.name) for each in board(club).players] == [(1, "Bo")]
    assert "Adalberta" not in repr((club.snapshot(), summary(club, game)))
    club.assert_a_rebuild_changes_nothing()


def test_someone_forgotten_in_the_middle_of_a_job_is_not_shown_either(club, monkeypatch):
    ada, bo = club.register("Ada", "Bo")
    club.beat(ada, bo)
    looked_up = ratings.known_names

    def forget_after_the_look(service, ids):
        names = looked_up(service, ids)
        personal_data.forget(service, ada.id)
        return names

    monkeypatch.setattr(ratings, "known_names", forget_after_the_look)
    club.work()
    assert [(each.rank, each.name) for each in board(club).players] == [(1, "Bo")]
    assert board(club).total == 1
