"""Games that began under release 1.0.0 keep the table that they began with."""

import pytest

from domain.messages import RuleBroken
from domain.renature.ruleset import Renature
from domain.table import messages as m
from tests.helpers.domain.table.sitting import DAY, OPENING, Sitting


def test_a_takeback_that_a_bot_agrees_to_unrates_the_game():
    game = Sitting("me bot:random", table=1)
    game.turn()
    game.send(0, m.TakeBack())
    assert not game.table.rated


def test_a_table_that_nobody_joins_waits_for_ever():
    game = Sitting(join=False, table=1)
    game.now = OPENING + 999 * DAY
    assert game.refuses(m.CLOCK, m.TimeOut()) == "not_due"


@pytest.mark.parametrize(
    "sender, command",
    [
        (0, m.CallOff()),
        (0, m.OfferSeat(0)),
        (0, m.ReplaceKey("ab" * 32)),
        (m.SERVER, m.RemovePlayer(0)),
        (m.REFEREE, m.OpenSeat(0, "Gone.")),
    ],
)
def test_later_commands_are_refused(sender, command):
    assert Sitting(table=1).refuses(sender, command) == "old_table"


@pytest.mark.parametrize("option", ["signed_moves", "sealed_deal"])
def test_later_options_are_refused(option):
    with pytest.raises(RuleBroken, match="began under release"):
        Sitting("open open", Renature(), table=1, **{option: True})
