"""The pictures are laid out for Arial, which a reader may not have."""

import pytest

from app.web.pictures import board_svg
from domain import registry
from domain.messages import EVERYTHING
from tests.helpers.games import BUILT_IN
from tests.helpers.positions import positions

_MISFITS = """(font) => {
  document.querySelector("svg").setAttribute("font-family", font);
  const texts = [...document.querySelectorAll("text")].map((node) => [node, node.getBoundingClientRect()]);
  const misfits = [];
  for (const [node, box] of texts) {
    const card = node.closest("[data-piece^='card:']") && node.parentNode.querySelector("rect");
    if (card && box.right > card.getBoundingClientRect().right + 1) {
      misfits.push(`${node.textContent} leaves its card`);
    }
    for (const [other, next] of texts) {
      const sameLine = Math.abs(box.bottom - next.bottom) < 2;
      if (sameLine && box.left < next.left && box.right > next.left + 1) {
        misfits.push(`${node.textContent} runs into ${other.textContent}`);
      }
    }
  }
  return [texts.length, misfits];
}"""


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("name", BUILT_IN)
def test_words_keep_to_their_place_in_a_wider_font(chromium, name, narrow):
    rules = registry.find(name)
    played = list(positions(rules, rules.max_players, seed=1))
    names = [f"Greedy bot {seat}" for seat in range(rules.max_players)]
    with chromium.new_page() as page:
        for position in (played[0], played[len(played) // 2], played[-1]):
            page.set_content(board_svg(rules, rules.view(position.state, EVERYTHING), names, narrow=narrow))
            count, misfits = page.evaluate(_MISFITS, "monospace")
            assert count > 20 and misfits == []


_SMALLEST = """() => Math.min(...[...document.querySelectorAll("text")].map(
  (node) => node.getAttribute("font-size") * node.getScreenCTM().a))"""


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_letters_are_under_12_px_at_any_width(chromium, name):
    rules = registry.find(name)
    played = list(positions(rules, rules.max_players, seed=1))
    view = rules.view(played[len(played) * 3 // 4].state, 0)
    with chromium.new_page() as page:
        for width in (360, 400, 700, 860, 1200):
            page.set_content(board_svg(rules, view, list("ABCDE")[: rules.max_players], width=width))
            assert page.evaluate(_SMALLEST) >= 12, width
