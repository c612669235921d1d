"""Which moves end a turn, and so give the next one its full time."""

from domain.shamazantha.messages import Cut, Disintegrate, EndTurn, TakePortion
from domain.shamazantha.ruleset import Shamazantha
from tests.helpers.domain.playing import Playing


def test_only_disintegrating_leaves_the_turn_open_and_a_new_round_is_a_new_turn():
    game = Playing(Shamazantha(), 2)

    def ends(command):
        return game.rules.ends_turn(game.play(command))

    assert ends(Cut((0, 2, 4, 6)))
    assert ends(game.legal(TakePortion)[0])
    assert ends(game.legal(TakePortion)[0])
    assert not ends(game.legal(Disintegrate)[0])
    assert ends(EndTurn())
    assert ends(game.legal(TakePortion)[0])
    assert game.seat == 1
    assert ends(game.legal(TakePortion)[0])
    assert (game.seat, game.state.round) == (1, 2)
