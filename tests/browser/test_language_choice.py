"""Which language the page opens in, how it changes, and that its longer words fit."""

import pytest
from playwright.sync_api import expect

from rig.servers import wait_until
from tests.helpers.browser.measures import SMALL_PHONE
from tests.helpers.client import together

CATALOGUES = """() => performance.getEntriesByType("resource")
  .flatMap(({ name }) => name.match(/languages\\/(\\w+)\\.json/)?.[1] ?? [])"""
KEPT = """async () => {
  const address = `${document.querySelector("[name=languages]").dataset.folder}it.json`;
  return Boolean(navigator.serviceWorker.controller && (await caches.match(address, { ignoreVary: true })));
}"""
CUT_WORDS = """(root) => {
  const [cut, texts] = [[], document.createTreeWalker(root, NodeFilter.SHOW_TEXT)];
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/[\\p{L}↓]+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      const [first, second] = range.getClientRects();
      if (second || first?.right > root.getBoundingClientRect().right) cut.push(word);
    }
  }
  return cut;
}"""


def speaks(page, code, settings):
    expect(page.locator(".colophon select")).to_have_value(code)
    expect(page.locator("html")).to_have_attribute("lang", code)
    expect(page.locator(".colophon").get_by_role("link", name=settings)).to_be_visible()


def test_the_browser_chooses_and_only_its_catalogue_is_loaded(visit):
    for locale, code, settings, loaded in [
        ("fr-CA", "fr", "Réglages", ["fr"]),
        ("tlh", "en", "Settings", []),
    ]:
        page = visit(locale=locale)
        speaks(page, code, settings)
        assert page.evaluate(CATALOGUES) == loaded


def test_a_mails_link_chooses_for_its_tab(visit):
    page = visit(path="/lobby?language=it")
    speaks(page, "it", "Impostazioni")
    assert page.url.endswith("#/lobby")
    page.reload()
    speaks(page, "it", "Impostazioni")


def test_the_setting_wins_on_a_second_device_and_loses_nothing_typed(visit, ada):
    first, typing = visit(ada), visit(ada, "/players")
    typing.locator("main input").fill("Bo")
    first.select_option(".colophon select", "ru")
    speaks(first, "ru", "Настройки")
    speaks(visit(ada, locale="fr"), "ru", "Настройки")
    typing.evaluate("import('/static/api/api.js').then(({ get }) => get('/v1/me'))")
    expect(typing.locator("#other-language")).to_be_visible()
    expect(typing.locator("main input")).to_have_value("Bo")
    typing.click(".brand")
    speaks(typing, "ru", "Настройки")


def test_without_its_catalogue_the_page_opens_in_english(visit, ada):
    page = visit(ada, expected="ERR_FAILED")
    page.route("**/languages/*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "languages/" in request.url):
        page.select_option(".colophon select", "fr")
    speaks(page, "en", "Settings")


def test_the_catalogue_is_kept_for_offline(visit):
    page = visit(locale="it", service_workers="allow", expected="ERR_|Failed to fetch")
    wait_until(lambda: page.evaluate(KEPT), "the catalogue to be kept")
    page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(True)
    page.reload()
    speaks(page, "it", "Impostazioni")


@pytest.mark.parametrize("code", ["it", "fr", "ru"])
def test_a_crowded_dock_cuts_no_word(ada, bo, sit, code):
    game, _ = (together([ada, bo], hints=True) for _ in range(2))
    page = sit(ada, game, locale=code, **SMALL_PHONE)
    bo.post(f"/v1/games/{game['id']}/chat", {"text": "Hello"}, expect=201)
    expect(page.locator("#unread")).to_be_visible()
    expect(page.locator("#next")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", code)
    assert page.locator(".headline").evaluate(CUT_WORDS) == []
