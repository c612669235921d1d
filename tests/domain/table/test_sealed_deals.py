import pytest

from domain.messages import RuleBroken
from domain.shuffle import digest
from domain.table import messages as m
from domain.table.keys import may_build_on
from domain.table.seating import deal_key
from domain.table.setup import Setup
from tests.helpers.domain.table.sitting import DAY, HOUR, Sitting, clock


def sealed(seats="open open", joined=None, **settings):
    """Chair N's share is `sN`."""
    game = Sitting(seats, join=False, sealed_deal=True, **settings)
    for chair, seat in enumerate(seats.split()[:joined]):
        if seat == "open":
            game.send(chair, m.Join(commitment=digest("share", f"s{chair}")))
    return game


def test_the_deal_waits_for_every_persons_share_and_follows_from_them_all():
    game = sealed("open bot:random open", random_seating=True)
    assert (game.table.status, game.table.awaiting_shares) == ("waiting", (0, 2))
    assert game.send(2, m.RevealShare("s2")) == [m.ShareRevealed(2, "s2")]
    assert game.refuses(2, m.RevealShare("s2")) == "already_revealed"
    assert game.refuses(0, m.RevealShare("s2")) == "wrong_share"
    game.send(0, m.RevealShare("s0"))
    assert game.table.status == "playing"
    assert deal_key(game.table, "secret") == digest(
        "sealed", "secret", digest("s0"), digest(""), digest("s2")
    )


def test_a_share_stays_secret_until_every_commitment_is_made():
    game = sealed(joined=1)
    assert game.refuses(0, m.RevealShare("s0")) == "seats_open"
    assert game.refuses(1, m.Join(commitment="5")) == "commitment_needed"


def test_seats_are_frozen_from_the_first_reveal():
    game = sealed()
    game.send(1, m.Leave())
    assert game.table.turn_deadline is None
    game.send(1, m.Join(commitment=digest("share", "other")))
    game.send(0, m.RevealShare("s0"))
    assert game.refuses(1, m.Leave()) == game.refuses(m.HOST, m.Unseat(1)) == "seats_frozen"


@pytest.mark.parametrize(
    "end",
    [
        Sitting.time_out,
        lambda game: game.send(m.HOST, m.Cancel()),
        lambda game: game.send(m.SERVER, m.RemovePlayer(1)),
    ],
    ids=["time out", "cancelled", "account deleted"],
)
def test_a_game_is_never_dealt_with_a_share_missing(end):
    game = sealed()
    game.send(0, m.RevealShare("s0"))
    assert end(game) == [m.SharesWithheld((1,)), m.GameEnded("cancelled", (), ())]
    assert game.table.game is None


def test_shares_are_due_within_a_turn_or_a_week_and_downtime_is_not_charged():
    timed, untimed = sealed(clock=clock()), sealed()
    assert (timed.table.due, untimed.table.due) == (timed.now + DAY, untimed.now + 7 * DAY)
    timed.send(m.CLOCK, m.CreditDowntime(HOUR))
    assert timed.table.deadline_of(0) == timed.now + DAY + HOUR


def test_a_reveal_holds_after_another_reveal_but_not_after_a_change_of_seats():
    game = sealed("open open open")
    seen = game.table.version
    game.send(2, m.Leave())
    game.send(2, m.Join(commitment=digest("share", "other")))
    assert not may_build_on(game.table, 0, m.RevealShare("s0"), seen)
    seen = game.table.version
    game.send(1, m.RevealShare("s1"))
    assert may_build_on(game.table, 0, m.RevealShare("s0"), seen)
    assert not may_build_on(game.table, 0, m.Leave(), seen)


def test_a_fixed_deal_cannot_be_sealed():
    with pytest.raises(RuleBroken, match="cannot be sealed"):
        Sitting("open open", setup=Setup(seed=1), sealed_deal=True)
