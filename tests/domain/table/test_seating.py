import pytest

from domain.messages import EVERYTHING, SPECTATOR, RuleBroken, Shuffled
from domain.renature.messages import EndTurn
from domain.shuffle import digest
from domain.table import guards
from domain.table import messages as m
from domain.table.decide import legal, table_commands
from domain.table.ending import places
from domain.table.setup import Settings, Setup
from domain.table.story import tell
from domain.table.view import redact, view
from domain.table.vocabulary import parse_command
from replays.log.chain import new_chain
from tests.helpers.domain.table.sitting import Sitting
from tests.helpers.tiny.game import Tiny


def test_a_game_waits_until_its_last_seat_is_taken_and_then_deals():
    game = Sitting("me open open", join=False)
    assert game.send(2, m.Join("luck")) == [m.PlayerJoined(2, "luck")]
    assert (game.table.status, view(game.table, 0), legal(game.table, 0)) == ("waiting", None, ())
    assert game.refuses(0, EndTurn()) == game.refuses(0, m.Resign()) == "not_started"
    assert game.send(1, m.Join())[:2] == [m.PlayerJoined(1, ""), m.GameStarted((0, 1, 2))]
    assert (game.table.status, game.table.to_act, game.table.started) == ("playing", 0, 3)


def test_a_game_against_bots_starts_in_its_first_record():
    table = Sitting("bot:random me").table
    assert (table.version, table.status, table.bot_to_act) == (1, "playing", "random")


@pytest.mark.parametrize(
    ("seats", "setup", "code"),
    [
        ("me", Setup(), "player_count"),
        ("me open open open open", Setup(), "player_count"),
        ("me me", Setup(), "one_seat_each"),
        ("me friend", Setup(), "unknown_seat"),
        ("me bot:", Setup(), "unknown_seat"),
        ("me open", Setup(components={"cards": []}), "unknown_option"),
        ("me open", Setup(components={"board": {"rows": []}}), "bad_board"),
        ("me open", Setup(deal={}), "bad_deal"),
        ("me open", Setup(deal={"parcels": (3,)}), "bad_deal"),
        ("me open", Setup(deal={"tokens": (0, 0)}), "bad_deal"),
    ],
)
def test_a_game_that_could_not_start_is_refused_when_it_is_created(seats, setup, code):
    with pytest.raises(RuleBroken) as refused:
        Sitting(seats, setup=setup, join=False)
    assert refused.value.code == code


def test_a_log_begins_with_one_creation():
    with pytest.raises(RuleBroken, match="begins with the game's creation"):
        new_chain("game", Tiny(), "secret", False).play(m.HOST, m.Cancel(), 0)
    assert Sitting().refuses(m.HOST, m.CreateGame(("me", "open"), Settings(), Setup())) == "already_created"


def test_only_an_open_seat_can_be_joined():
    game = Sitting("me open bot:random open", join=False)
    assert game.refuses(0, m.Join()) == game.refuses(2, m.Join()) == "seat_taken"
    assert game.refuses(4, m.Join()) == game.refuses(-1, m.Join()) == "not_seated"


def test_a_seat_can_be_left_and_taken_again_until_the_start():
    game = Sitting("me open open", join=False)
    game.send(1, m.Join())
    assert game.send(1, m.Leave()) == [m.PlayerLeft(1)]
    assert game.refuses(1, m.Leave()) == "not_seated"
    game.send(2, m.Join())
    game.send(1, m.Join())
    assert game.refuses(1, m.Leave()) == game.refuses(m.HOST, m.Cancel()) == "already_started"


def test_joining_and_leaving_cannot_grow_a_log_for_ever(monkeypatch):
    monkeypatch.setattr(guards, "LONGEST_LOG", 2)
    game = Sitting("me open open", join=False)
    game.send(1, m.Join())
    assert game.refuses(1, m.Leave()) == "log_too_long"
    game.send(2, m.Join())
    assert game.table.status == "playing"


def test_only_the_host_cancels_and_a_cancelled_game_counts_for_nothing():
    game = Sitting(join=False)
    assert game.refuses(0, m.Cancel()) == "not_allowed"
    assert game.send(m.HOST, m.Cancel()) == [m.GameEnded("cancelled", (), ())]
    assert not game.table.counts and not game.table.rated
    assert game.refuses(1, m.Join()) == "already_started"


def dealt(entropy="", **how):
    game = Sitting(join=False, **how)
    game.send(1, m.Join(entropy))
    return game.table.game


def test_the_deal_follows_from_the_committed_seed_and_every_players_entropy():
    assert Sitting().table.commitment == digest("commit", "secret")
    assert dealt() == dealt()
    assert dealt() != dealt(seed="another")
    assert dealt() != dealt("luck")


def test_a_fixed_seed_alone_decides_the_deal_is_announced_and_unrates_the_game():
    assert dealt(setup=Setup(seed=7)) == dealt("luck", seed="another", setup=Setup(seed=7))
    game = Sitting(setup=Setup(seed=7))
    assert (game.table.fixed, game.table.rated, Sitting().table.rated) == (("seed",), False, True)


def test_neither_the_set_up_nor_a_shuffle_is_shown_to_anyone():
    game = Sitting("me bot:random", Tiny(), Setup(deal={"cards": tuple(range(1, 13))}))
    events = game.records[0].events
    assert view(game.table, 0).hands == ((1, 2), None)
    for viewer in (0, 1, SPECTATOR):
        assert not {m.SetupRecorded, Shuffled} & set(map(type, redact(game.table, events, viewer)))
    assert redact(game.table, events, EVERYTHING) == list(events)


def test_random_seating_moves_each_chair_with_its_occupant():
    orders = set()
    for seed in range(40):
        table = Sitting("me bot:random bot:greedy", Tiny(), seed=str(seed), random_seating=True).table
        assert [chair.bot for chair in table.chairs] == [[None, "random", "greedy"][c] for c in table.seating]
        orders.add(table.seating)
    assert len(orders) == 6


def test_only_the_seat_to_act_can_move_and_only_through_its_own_occupant():
    game = Sitting("me open bot:random")
    move = game.first_move()
    assert game.refuses(1, move) == "not_your_turn"
    assert game.refuses(m.REFEREE, move) == game.refuses(7, move) == "not_seated"
    assert game.refuses(m.Actor("bot", 0, "random"), move) == "not_allowed"
    assert legal(game.table, 1) == ()
    game.turn()
    game.turn()
    assert game.refuses(2, game.first_move()) == "not_seated"


def test_the_last_move_ends_the_game_with_its_scores():
    game = Sitting(rules=Tiny(), setup=Setup(deal={"cards": tuple(range(1, 13))}))
    # The cards fall 1 3 2 4 5 6 ... 12, and only the 2 fails to beat the card before.
    assert game.finish() == m.GameEnded("played", (1 + 5 + 7 + 9 + 11, 3 + 4 + 6 + 8 + 10 + 12), (1,))
    assert game.records[-1].events[-1] == game.table.result
    assert game.refuses(0, m.Resign()) == game.refuses(1, m.TakeBack()) == "game_over"


@pytest.mark.parametrize(
    ("settings", "rated"), [({}, True), ({"rated": False}, False), ({"hints": True}, False)]
)
def test_a_game_played_to_its_end_is_rated_unless_its_settings_rule_that_out(settings, rated):
    game = Sitting(rules=Tiny(), **settings)
    game.finish()
    assert game.table.rated == rated


def test_the_creators_entropy_changes_the_deal_too():
    def created(entropy):
        wish = m.CreateGame(("me", "bot:random"), Settings(), Setup(), entropy)
        return new_chain("game", Tiny(), "secret", False).play(m.HOST, wish, 1234)[1].table

    assert created("luck").game != created("").game
    assert created("luck").created_at == 1234


def test_resigning_from_two_ends_the_game_whatever_the_points():
    game = Sitting()
    assert game.send(0, m.Resign()) == [m.PlayerResigned(0), m.GameEnded("resigned", (-34, -35), (1,))]
    assert game.table.counts


def test_with_three_a_bot_plays_on_for_whoever_resigns_and_they_come_last():
    game = Sitting("me open open")
    assert game.send(0, m.Resign()) == [m.PlayerResigned(0), m.SeatTakenOver(0, "greedy", "end")]
    assert game.table.bot_to_act == "greedy"
    for command in (game.first_move(), m.Resign(), m.ReturnToSeat(), m.Pause(), m.TakeBack()):
        assert game.refuses(0, command) == "resigned"
    game.turn()
    assert game.refuses(0, game.first_move()) == "resigned"
    assert game.finish().ending == "played"
    assert places(game.table)[0] == 3


def test_the_last_player_left_wins():
    game = Sitting("me open open")
    game.send(0, m.Resign())
    game.send(1, m.Resign())
    assert (game.table.result.winners, places(game.table)) == ((2,), [2, 2, 1])


def test_a_player_is_offered_only_the_table_commands_that_would_be_accepted():
    game = Sitting()
    assert list(map(type, table_commands(game.table, 0))) == [
        m.Pause,
        m.OpenDispute,
        m.Resign,
        m.CallOff,
        m.OfferSeat,
    ]
    game.step()
    assert m.TakeBack() in table_commands(game.table, 0)
    assert m.TakeBack() not in table_commands(game.table, 1)


@pytest.mark.parametrize(
    "raw", [None, {}, {"type": "fly"}, {"type": "play_card", "card": True}, {"type": "resign", "now": 1}]
)
def test_a_command_of_the_wrong_shape_is_refused(raw):
    with pytest.raises(RuleBroken, match="no Tiny command"):
        parse_command(Tiny(), raw)


def test_a_name_that_ends_in_a_number_is_kept_apart_from_its_score():
    told = tell(Sitting().table, m.GameEnded("played", (18, 64), (1,)), ["Ada", "Greedy bot 1"])
    assert told == "The game is over: Greedy bot 1 wins (Ada: 18, Greedy bot 1: 64)."
