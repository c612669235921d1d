"""An opponent's move that arrives between a press and its release."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser.gestures import click, shows
from tests.helpers.client import together


@pytest.fixture
def game(ada, bo):
    return together([ada, bo])


@pytest.fixture
def page(sit, bo, game):
    """Bo's page, whose timers stand still, so that a press is short however slow the machine is."""
    page = sit(bo, game, lag_ms=0)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page


def press_during_a_move(page, selector, mover, game):
    page.hover(selector)
    page.mouse.down()
    with page.expect_request_finished(lambda request: "/board.svg" in request.url):
        moved = mover.move(game)
    page.evaluate("() => fetch('/healthz')")
    return str(moved["version"])


def test_a_tap_is_not_lost(page, ada, game):
    version = press_during_a_move(page, ".player[aria-current=true]", ada, game)
    page.mouse.up()
    page.clock.run_for(1)
    expect(page.locator("#game")).to_have_attribute("data-version", version)
    expect(page.locator("#scores .lines")).to_be_visible()


def test_a_press_that_never_ends_holds_the_move_back_for_only_a_second(page, ada, game):
    version = press_during_a_move(page, ".player[aria-current=true]", ada, game)
    expect(page.locator("#game")).to_have_attribute("data-version", str(game["version"]))
    page.clock.run_for(1010)
    expect(page.locator("#game")).to_have_attribute("data-version", version)


def test_any_redraw_waits_for_the_tap_and_the_latest_is_drawn(page):
    page.evaluate("""async () => {
      const { h, redraw } = await import("./static/ui/dom.js");
      (await import("./static/ui/taps.js")).startTaps();
      const place = h("div#place");
      document.querySelector("main").prepend(place);
      window.draw = (words) => redraw(place, h("button", { onclick: () => (window.tapped = words) }, words));
      draw("first");
    }""")
    page.hover("#place button")
    page.mouse.down()
    page.evaluate("() => ['second', 'third'].forEach(draw)")
    page.mouse.up()
    page.clock.run_for(1)
    assert page.evaluate("window.tapped") == "first"
    expect(page.locator("#place")).to_have_text("third")


def test_a_second_tap_on_confirm_hits_nothing(sit, ada, game):
    page = sit(ada, game, lag_ms=0)
    for start in (0, 4):
        click(page, f"cut:{start}")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    box = page.locator("#confirm").bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*place)
    page.evaluate("() => document.addEventListener('click', () => (window.hit = true))")
    page.clock.run_for(1)
    shows(page, game["version"] + 1)
    page.mouse.click(*place)
    assert not page.evaluate("window.hit")
    page.clock.run_for(2000)
    page.mouse.click(*place)
    assert page.evaluate("window.hit")
