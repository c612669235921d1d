"""One walk over every screen: axe-core finds no fault, and no word of the API's is on show."""

from axe_playwright_python.sync_playwright import Axe

from app.club.accounts.store.players import Players
from app.platform.store.connection import connect
from tests.helpers.browser.measures import SMALL_PHONE
from tests.helpers.browser.screens import club_screens, go, left_out
from tests.helpers.client import play_out, together
from tests.helpers.words import api_words

# Code and manuals quote the API on purpose.
_PROSE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const told = [...document.querySelectorAll("[aria-label]")].map((node) => node.ariaLabel);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!parentElement.closest("code, pre, style, script, noscript, .manual")) told.push(data);
  }
  return told;
}"""


class Walk:
    def __init__(self, page):
        self.page, self.axe, self.paths, self.faults = page, Axe(axe_script="null"), [], {}

    def check(self, where, part=None, prose=True):
        for violation in self.axe.run(self.page, part).response["violations"]:
            for node in violation["nodes"][:3]:
                self.faults.setdefault(
                    f"{node['html'][:120]} {node['failureSummary']}", f"{where} {violation['id']}"
                )
        for text in self.page.evaluate(_PROSE) if prose else ():
            if api_words(text):
                self.faults.setdefault(text, where)

    def go(self, path, sign="h1"):
        go(self.page, path, sign)
        self.paths.append(path)
        self.check(path)

    def assert_no_faults(self):
        assert not self.faults, "\n".join(f"{where}: {fault}" for fault, where in self.faults.items())


def start(visit, player, **options):
    page = visit(player, "/nowhere", **options)
    # Loaded once for each document, and not for each check.
    page.add_init_script(Axe().axe_script)
    page.evaluate(Axe().axe_script)
    page.wait_for_selector("h1")
    return Walk(page)


def test_every_screen(server, visit, referee, bo):
    with connect(server.redis_url) as redis:
        Players(redis).mark(referee.id, "operator", True)
    running = [together([referee, bo], ruleset) for ruleset in ("dartmoor", "renature", "shamazantha")]
    over, waiting = together([referee, bo]), referee.create(seats=["me", "open"], visibility="public")
    play_out(over, [referee, bo], until=lambda game: game["version"] > 8)
    bo.post(f"/v1/games/{over['id']}/chat", {"text": "Well played"}, expect=201)
    bo.post(f"/v1/games/{over['id']}/resign")
    screens = club_screens(referee, bo)

    walk = start(visit, referee, **SMALL_PHONE)
    page = walk.page
    for path in (*screens, "/operator"):
        walk.go(path)
    walk.go(f"/games/{waiting['id']}", "#invite")
    for game in running:
        walk.go(f"/games/{game['id']}", "#board svg")
    page.click("button:text-is('Dispute')")
    page.wait_for_selector("dialog")
    walk.check("a dialog", "dialog")
    walk.go(f"/games/{over['id']}", "#ending .ranking")
    for tab in page.get_by_role("tab").all():
        tab.click()
        walk.check(tab.text_content(), "[role=tabpanel]")
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1360, "height": 900})
    walk.check("a game, dark and wide")
    walk.go("/games")

    page.goto("/#/api")
    page.wait_for_selector(".opblock-tag")
    walk.paths.append("/api")
    # What Swagger UI draws is not ours to mend.
    walk.check("/docs", {"exclude": ["#reference"]}, prose=False)
    page.goto("/verifier.html")
    walk.check("/verifier.html", prose=False)
    walk.assert_no_faults()
    assert left_out(walk.paths) == []


def test_a_stranger_is_asked_to_sign_in_in_plain_words(visit):
    walk = start(visit, None, expected="status of 401")
    for path in ("/disputes", "/operator", "/me", "/me/notices", "/games"):
        walk.go(path)
    walk.assert_no_faults()
