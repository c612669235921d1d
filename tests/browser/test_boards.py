"""The boards on a small phone: planning, zooming, explaining, what changed, and learning a game."""

from random import Random

import pytest
from playwright.sync_api import expect

from domain import registry
from tests.helpers.browser.gestures import plan_turn, shows, tap
from tests.helpers.browser.measures import SMALL_PHONE, assert_suits_a_phone
from tests.helpers.client import together
from tests.helpers.games import BUILT_IN

_SMALLEST_TARGET = """() => Math.min(...[...document.querySelectorAll(".board-target")].flatMap((node) => {
  const { width, height } = node.getBoundingClientRect();
  return [width, height];
}))"""
_CLEAR_OF_THE_DOCK = """(selector) => {
  const { top, bottom, left, right } = document.querySelector(selector).getBoundingClientRect();
  return top >= 0 && left >= 0 && right <= innerWidth && bottom <= dock.getBoundingClientRect().top;
}"""


def dealt(pile, first):
    """A pile of Dartmoor that begins with these pieces."""
    rules = registry.find("dartmoor")
    pieces = rules.cards.faces if pile == "cards" else rules.cards.caves
    return [*first, *(piece for piece in pieces if piece not in first)]


def test_a_renature_turn_is_planned_with_undo_zoomed_and_in_sight_and_confirmed_once(ada, bo, sit):
    game = together([ada, bo], "renature")
    page = sit(ada, game, **SMALL_PHONE)
    page.locator('[data-action^="hand:"]').first.tap()
    tap(page, "space:0,2")
    page.wait_for_function(_CLEAR_OF_THE_DOCK, arg=".board-domino")
    assert page.evaluate(_SMALLEST_TARGET) >= 44
    page.tap('[data-action="plant:oak"]')
    expect(page.locator("#board")).to_have_attribute("data-steps", "1")
    tap(page, "undo")
    expect(page.locator(".board-domino")).to_be_visible()
    page.tap('[data-action="plant:bush"]')
    tap(page, "land:0,1")
    expect(page.locator("#proposal")).to_contain_text(
        "Plant a bush on (0,1) in area A for 1 point. End the turn."
    )
    page.wait_for_function(_CLEAR_OF_THE_DOCK, arg='[data-target="land:0,1"]')
    assert_suits_a_phone(page)
    assert ada.game(game)["version"] == game["version"]

    tap(page, "confirm")
    shows(page, game["version"] + 3)
    expect(page.locator('[data-standing="A"]')).to_contain_text("Ada leads")
    page.tap('[data-piece^="plant:0:1"]')
    expect(page.locator(".board-explanation")).to_contain_text("Scored now, it would pay Ada 3.")


def test_renature_offers_clouds_before_an_area_is_scored_and_a_look_at_the_draw(ada, bo, sit):
    board = {
        "rows": ["AA*.....", "*.......", "....BB.*"],
        "tokens": [{"large": 2, "small": 1, "back": 1}] * 2,
    }
    game = together([ada, bo], "renature", board=board)
    below, beside = [[1, 0], [1, 1]], [[0, 2], [0, 3]]
    lay = next(move for move in ada.legal(game)["commands"] if move.get("spaces") == below)
    ada.send(game, [lay, {"type": "skip_plant"}, {"type": "end_turn"}])
    bo.send(game, next(move for move in bo.legal(game)["commands"] if move.get("spaces") == beside))
    page = sit(bo, game, **SMALL_PHONE)
    version = bo.game(game)["version"]
    for name in ("plant:turf", "land:0,1"):
        tap(page, name)
    expect(page.locator(".board-note")).to_contain_text("Area A is enclosed (Bo: 1): Bo scores 3.")
    for name in ("clouds", "joker:owl"):
        tap(page, name)
    expect(page.locator("#board")).to_have_attribute("data-steps", "2")
    expect(page.locator('[data-action="clouds"]')).to_have_text("Don't end turn")
    for name in ("clouds", "confirm"):
        tap(page, name)
    shows(page, version + 3)
    for name in ("draw_domino", "confirm"):
        tap(page, name)
    shows(page, version + 4)
    for name in ("buy_turn", "confirm"):
        tap(page, name)
    shows(page, version + 5)
    view = bo.game(game)["view"]
    assert (view["joker"], view["to_act"], view["phase"], view["areas"][0]["taken_by"]) == (
        "owl",
        1,
        "domino",
        1,
    )


def test_a_dartmoor_play_shows_its_points_and_bonus_and_paying_can_be_left(ada, bo, sit):
    alder, other_alders, ash = "D013", ["D014", "D015"], "D007"
    hand = [alder, *other_alders, ash, "D099", "D102"]
    deal = {"cards": dealt("cards", hand), "caves": dealt("caves", ["cave_4", "cave_5"])}
    game = together([ada, bo], "dartmoor", deal=deal)
    bo.send(game, {"type": "pick_cave", "cave": "cave_5"})
    version = ada.send(game, {"type": "pick_cave", "cave": "cave_4"})["version"]
    page = sit(ada, game, **SMALL_PHONE)
    assert page.evaluate(_SMALLEST_TARGET) >= 44

    tap(page, f"hand:{ash}:whole")
    expect(page.locator(".board-prompt")).to_have_text("Pay 2 cards for the Ash.")
    tap(page, "undo")
    for name in (f"hand:{alder}:whole", f"hand:{ash}", f"hand:{other_alders[0]}"):
        tap(page, name)
    expect(page.locator(".board-note")).to_contain_text("It scores 5 points now. No bonus this way.")
    tap(page, f"hand:{other_alders[1]}")
    expect(page.locator(".board-note")).to_contain_text("This payment earns the bonus: take an extra turn.")
    tap(page, "read")
    expect(page.locator(".board-explanation")).to_contain_text("Placing it now would add 5 points.")
    assert_suits_a_phone(page)
    page.click(".board-explanation button")
    assert ada.game(game)["version"] == version
    tap(page, "confirm")
    shows(page, version + 2)

    page.tap(f'[data-piece="card:{alder}"]')
    expect(page.locator(".board-explanation")).to_contain_text(
        "Black Alder (tree, cost 2, black alder symbol)."
    )
    expect(page.locator(".board-explanation")).to_contain_text("It scores 5 points now.")
    page.click(".board-explanation button")
    page.tap('[data-tool="explain"]')
    page.tap('[data-piece="card:D099"]')
    expect(page.locator(".board-explanation")).to_contain_text("Or: Moor Frog")
    expect(page.locator("#confirm")).to_be_hidden()


def test_coming_back_rings_what_changed_and_can_show_the_board_as_it_was(ada, bo, sit):
    game = together([ada, bo])
    ada.send(game, {"type": "cut", "starts": [0, 3]})
    bo.send(game, next(move for move in bo.legal(game)["commands"] if move["start"] == 0))
    page = sit(ada, game, **SMALL_PHONE)
    expect(page.locator("[data-disc] .board-changed")).to_have_count(3)
    expect(page.locator("[data-position]:visible")).to_have_count(5)
    page.tap('[data-tool="before"]')
    expect(page.locator("[data-position]:visible")).to_have_count(8)


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_guide_leads_to_a_guided_game_and_to_the_manual(ada, visit, name):
    page = visit(ada, f"/rules/{name}", **SMALL_PHONE)
    page.wait_for_selector(".guide img")
    page.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
    assert_suits_a_phone(page)
    page.click("text=Every rule and ruling")
    page.click(".contents >> text=Rulings")
    expect(page.locator("h2:text-is('Rulings')")).to_be_in_viewport()
    page.go_back()
    page.click("text=Play a guided game")
    page.wait_for_selector(".board-prompt")
    assert page.evaluate(_SMALLEST_TARGET) >= 44
    opening = page.text_content(".board-coach p")
    game = {"id": page.url.rpartition("/")[2]}
    plan_turn(page, ada, game, tap, Random(1))
    assert name == "dartmoor" or page.text_content(".board-coach p") != opening
    assert "other player" not in opening
    page.tap('[aria-label="End the guide"]')
    page.reload()
    page.wait_for_selector(".board-prompt")
    expect(page.locator(".board-coach")).to_have_count(0)


def test_a_shared_link_opens_the_position(ada, bo, visit):
    game = together([ada, bo], visibility="public")
    ada.move(game)
    page = visit()
    page.goto(f"/g/{game['id']}?at={game['version']}")
    shows(page, game["version"])
