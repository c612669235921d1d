import msgspec
import pytest

from domain import registry
from domain.messages import RuleBroken
from domain.table import messages as m
from domain.table.setup import Move, Setup
from tests.helpers.domain.table.forking import fork_of
from tests.helpers.domain.table.sitting import Sitting


def finished(name="renature"):
    game = Sitting(rules=registry.find(name))
    game.finish()
    return game


def forked(game, fork, seats="me open", **how):
    return Sitting(seats, game.table.rules, Setup(fork=fork), seed="a new secret", **how)


@pytest.mark.parametrize("name", ["dartmoor", "renature", "shamazantha"])
def test_a_fork_begins_at_its_parents_position_unrated_and_plays_on(name):
    parent = finished(name)
    for version in (2, 9, parent.table.version - 1):
        fork = forked(parent, fork_of(parent, version), "bot:random me")
        assert fork.table.game == parent.table.game_at(version)
        assert (fork.table.parent.version, fork.table.rated) == (version, False)
        assert fork.finish() == parent.table.result


def test_a_forks_inherited_moves_cannot_be_taken_back():
    parent = finished()
    assert forked(parent, fork_of(parent, 4)).refuses(0, m.TakeBack()) == "nothing_to_take_back"


def test_a_fork_of_the_last_position_is_over_as_it_starts():
    parent = finished()
    fork = forked(parent, fork_of(parent, parent.table.version))
    assert (fork.table.status, fork.table.result) == ("finished", parent.table.result)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Move(1, {"type": "end_turn"}), "bad_fork"),
        (Move(0, {"type": "resign"}), "bad_fork"),
        (Move(0, {"type": "end_turn"}), "domino_first"),
        (Move(0, {"type": "fly"}), "wrong_shape"),
    ],
)
def test_a_fork_that_is_no_line_of_play_is_refused_before_anyone_joins(move, code):
    parent = finished()
    with pytest.raises(RuleBroken) as refused:
        forked(parent, msgspec.structs.replace(fork_of(parent, 2), moves=(move,)), join=False)
    assert refused.value.code == code
