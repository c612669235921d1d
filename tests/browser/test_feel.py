"""What makes a table feel like a game: its score, its motion, and turns that outlast the connection."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser.gestures import shows, tap
from tests.helpers.browser.measures import SMALL_PHONE
from tests.helpers.client import together

_NOTE_MOTION = """() => {
  const animate = Element.prototype.animate;
  window.moved = [];
  Element.prototype.animate = function (frames, timing) {
    moved.push(timing.duration);
    return animate.call(this, frames, timing);
  };
}"""
DRAW = {"type": "draw_card"}


def test_a_renature_turn_is_planned_offline_and_taken_back_whole(ada, bo, sit):
    game = together([ada, bo], "renature")
    page = sit(ada, game, expected="ERR_INTERNET_DISCONNECTED", **SMALL_PHONE)
    expect(page.locator("#scores .total")).to_have_text(["4", "3"])
    page.tap("#scores .player")
    expect(page.locator("#projection")).to_have_text("4 points so far. If the game ended here: -34.")
    page.tap("#scores .player")
    page.context.set_offline(True)
    page.locator('[data-action^="hand:"]').first.tap()
    tap(page, "space:0,2")
    page.tap('[data-action="plant:bush"]')
    tap(page, "land:0,1")
    expect(page.locator(".board-domino")).to_be_visible()
    expect(page.locator(".board-note")).to_be_in_viewport()
    expect(page.locator(".board-note")).to_contain_text("You have 6 clouds to spend once online.")
    tap(page, "confirm")
    page.context.set_offline(False)
    shows(page, game["version"] + 3)
    expect(page.locator("#scores .total")).to_have_text(["5", "3"])
    page.locator("button:text-is('Take back…')").dispatch_event("click")
    expect(page.locator("dialog label:has(:checked)")).to_have_text("My whole last turn")


@pytest.mark.parametrize("ruleset", ["dartmoor", "renature", "shamazantha"])
def test_a_move_is_animated_briefly_unless_motion_is_reduced(ada, bo, sit, ruleset):
    game = together([ada, bo], ruleset)
    page = sit(ada, game, **SMALL_PHONE)
    page.evaluate(_NOTE_MOTION)

    def durations():
        for _ in range(3):
            shows(page, (ada, bo)[ada.game(game)["to_act"][0]].move(game)["version"])
        return page.evaluate("moved")

    assert durations() == []
    page.emulate_media(reduced_motion="no-preference")
    assert 0 < max(durations()) <= 400


def test_the_page_tells_two_draws_in_one_passage(ada, bo, sit):
    game = together([ada, bo], "dartmoor")
    while DRAW not in ada.legal(game)["commands"]:
        (ada, bo)[ada.game(game)["to_act"][0]].move(game)
    page = sit(bo, game)
    shows(page, ada.send(game, DRAW)["version"])
    passages = page.locator("#story > li").count()
    shows(page, ada.send(game, DRAW)["version"])
    expect(page.locator("#story > li").last).to_contain_text("Ada draws two cards from the deck.")
    expect(page.locator("#story > li")).to_have_count(passages)


def test_the_portion_that_a_proposal_names_is_numbered_on_the_board(ada, bo, sit):
    game = together([ada, bo])
    ada.send(game, {"type": "cut", "starts": [0, 3]})
    page = sit(bo, game, **SMALL_PHONE)
    tap(page, "parcel:4")
    expect(page.locator("#proposal")).to_contain_text("Take portion 2")
    expect(page.locator("[data-portion] text")).to_have_text(["1", "2"])
