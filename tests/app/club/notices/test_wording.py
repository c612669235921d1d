"""What is owed and how it reads, for games that are quicker to set up without a running service."""

import pytest

from app.club.notices import causes, wording
from app.club.notices.store.channels import NOTICES, Channel
from domain import registry
from domain.table import messages as m
from domain.table.setup import Clock
from rig.servers import RedisServer
from tests.helpers.club import Club
from tests.helpers.parlour import Goofspiel

OWN = Channel("c1", "webhook", "", NOTICES, "active", 0)


@pytest.fixture
def club():
    with RedisServer() as server:
        yield Club(server.url)


def owed(club, game):
    """Each standing notice, worded, by its reader's name and its kind."""
    found = {}
    for task in causes.standing(club.service.games.load(game)):
        player, kind, mark = task.args
        notice = wording.current(club.service, game, player, kind, int(mark), OWN)
        found[notice.names[notice.seat], kind] = notice
    return found


def test_seats_that_decide_at_once_are_each_told_until_they_have_moved(club, monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [*registry.versions(), Goofspiel()])
    game = club.start(*club.register("Ada", "Bo"), ruleset="goofspiel", clock=Clock(3600, 600, "bot_turn", 0))
    assert set(owed(club, game)) == {
        (name, kind) for name in ("Ada", "Bo") for kind in ("your_turn", "deadline_near")
    }
    club.act(game, 0, Goofspiel.commands[0](7))
    assert set(owed(club, game)) == {("Bo", "your_turn"), ("Bo", "deadline_near")}
    assert owed(club, game)["Bo", "deadline_near"].story[-1] == "Ada bids a card face down."
    club.act(game, 1, Goofspiel.commands[0](3))
    assert set(owed(club, game)) == {("Ada", "your_turn"), ("Ada", "deadline_near"), ("Bo", "deadline_near")}


def test_a_win_on_a_tie_break_says_why(club):
    ada, bo = club.register("Ada", "Bo")
    for _ in range(50):
        table = club.table(game := club.play(ada, bo))
        own, other = table.result.scores
        if own != other and table.rules.tiebreak(table.game, 0) != table.rules.tiebreak(table.game, 1):
            break
    club.act(game, m.REFEREE, m.AdjustScore(0, other - own, "Level."))
    notice = wording.current(club.service, game, ada.id, "game_over", club.table(game).version, OWN)
    assert f"is broken by {table.rules.tiebreak_rule}" in notice.story[-1]
