"""No English bypasses the catalogue: in a language of Greek letters, no Latin word is on show."""

import random
import re
import subprocess
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import pytest

from app.club.accounts.store.players import Players
from app.platform.store.connection import connect
from domain import registry
from rig.servers import ROOT, Service, wait_until
from tests.helpers.browser import screens
from tests.helpers.browser.gestures import choose, shows
from tests.helpers.client import play_out, together
from tests.helpers.pseudo_language import CODE, install, pseudo

GAMES = ("dartmoor", "renature", "shamazantha")
WORDS = pseudo("Some words")
_WATCH = Path(screens.__file__).with_name("latin.js").read_text()
# Beside these, latin.js passes over code, and whatever is marked as being in another language.
_STAYS_LATIN = re.compile(
    "|".join(
        [
            *(registry.find(game).title for game in GAMES),
            r"\b(Turnbook|Discord|Slack|API|CSV|JSON|SVG)\b",
            r"\b(Ada|Bo)\b",  # The players in samples and figures.
            r"\b([A-R]|[Rv]\d+)\b",  # Renature's areas, and the numbers of rules and versions.
            r"(?<= )v(?= )|(?<=\d:)n",  # On boards as text: an arrow down, and a neutral plant.
            r"https?://\S+",
            r"\b[0-9a-f]{6,}\b",  # Ids and hashes.
            r"\bUTC\b|^[A-Z][a-z]+/[A-Za-z/ -]+$",  # Time zones.
        ]
    )
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    path = install(tmp_path_factory.mktemp("pseudo"))
    with Service("--api-processes", 1, environment={"PYTHONPATH": path}) as service:
        yield service


@pytest.fixture
def people(server, nobody):
    """Two players and a referee."""
    found = [nobody.register(pseudo(name)) for name in ("Ada", "Bo", "Ref")]
    for player in found:
        player.call("PATCH", "/v1/me", {"language": CODE})
    with connect(server.redis_url) as redis:
        Players(redis).set_referee(found[-1].id, True)
    return found


class Reader:
    """Reads all that a page shows, and keeps what is English."""

    def __init__(self, page, client):
        self.page, self.client, self.english, self.paths, self.pictures = page, client, {}, [], set()
        self.watch()

    def watch(self):
        """Once for each document."""
        self.page.wait_for_selector("h1:not(:empty)")
        self.page.evaluate(f"() => {{ {_WATCH} }}")

    def note(self, text, where):
        for line in text.splitlines():
            if re.search("[A-Za-z]", _STAYS_LATIN.sub("", line)):
                self.english.setdefault(line, where)

    def read(self):
        found, where = self.page.evaluate("latin.take()"), self.page.url.partition("#")[2]
        assert found["language"] == CODE
        for text, place in found["texts"]:
            self.note(text, f"{where} {place}")
        for address in set(found["pictures"]) - self.pictures:
            self.pictures.add(address)
            self._read_picture(address)

    def _read_picture(self, address):
        if address.startswith("data:"):
            picture = b64decode(address.partition(",")[2])
        else:
            picture = self.client.get(address.removeprefix(self.client.url))
        for node in ElementTree.fromstring(picture).iter():
            own = None if node.tag.endswith("}style") else node.text
            for text in filter(None, [own, node.tail, node.get("aria-label")]):
                self.note(text, address[:80])

    def go(self, path, sign="h1"):
        screens.go(self.page, path, sign)
        self.paths.append(path)
        self.read()

    def sit(self, game):
        self.go(f"/games/{game['id']}", "#game[data-version]")

    def press(self, label, within=""):
        self.page.locator(f"{within} button:text-is('{pseudo(label)}')").first.click()
        self.read()

    def press_each(self, selector, *spared):
        """Gives the number of dialogs that opened."""
        spared = list(map(pseudo, spared))
        dialogs = self.page.evaluate("(given) => latin.pressEach(...given)", [selector, spared])
        self.read()
        return dialogs

    def open_tabs(self):
        self.press_each("[role=tab]")


@pytest.fixture
def reader(visit, nobody):
    """`reader(ada)` gives a Reader. The test fails if any of them has met English."""
    readers = []

    def reader(player, **options):
        page = visit(player, "/nowhere", locale=CODE, expected="status of 4", **options)
        readers.append(Reader(page, player or nobody))
        return readers[-1]

    yield reader
    for each in readers:
        each.read()
    english = {text: where for each in readers for text, where in each.english.items()}
    assert not english, "\n".join(f"{where}: {text}" for text, where in english.items())


def test_planted_english_is_found(reader):
    anyone = reader(None)
    anyone.page.evaluate("""async () => {
      const { h, svg } = await import("/static/ui/dom.js");
      const planted = h("p", { title: "Tip" }, "Text", svg("svg", svg("text", "Board")), h("code", "spared"));
      document.body.append(planted, h("img", { src: "samples/shamazantha.svg?language=en", alt: "Alt" }));
      planted.remove();
      document.title = "Title";
      document.styleSheets[0].insertRule('q::after { content: "Styled" }');
    }""")
    anyone.read()
    drawn = {text for text, where in anyone.english.items() if "samples/" in where}
    assert drawn and set(anyone.english) - drawn == {"Tip", "Text", "Board", "Alt", "Title", '"Styled"'}
    anyone.english.clear()


def test_every_screen(reader, people):
    ada, bo, referee = people
    clock = {"turn_seconds": 3600, "vacation_days": 3}
    rated = play_out(together([ada, bo]), [ada, bo])
    bo.post(f"/v1/games/{together([ada, bo])['id']}/resign")
    running = together([ada, bo], clock=clock)
    waiting = ada.create(seats=["me", "open", "open", "bot:greedy"], visibility="public", clock=clock)
    private = bo.create(seats=["me", "open"], visibility="private")
    bo.join(waiting)
    bo.create(seats=["me", "open"], visibility="public")
    bo.send(running, {"type": "open_dispute", "version": 2, "reason": WORDS})
    cancelled = ada.create(seats=["me", "open"])
    ada.post(f"/v1/games/{cancelled['id']}/cancel")
    challenge = bo.create("renature", ["me", f"player:{ada.id}"])
    paths = screens.club_screens(ada, bo, WORDS)
    wait_until(lambda: not ada.game(rated, "/summary")["ratings_pending"], "the ratings")

    player, dialogs = reader(ada), 0
    for path in paths:
        player.go(path)
        if re.match("/(games|me|me/notices|leagues/.+|players/.+)$", path):
            dialogs += player.press_each("main button[type=button]", "Notify me on this device")
    player.sit(waiting)
    dialogs += player.press_each("#dock button")
    assert dialogs > 8
    for game in (cancelled, challenge, rated):
        player.sit(game)
    player.page.click("#slider")
    player.press("Fork from here")
    player.press("Play on from here")
    player.page.wait_for_selector("#story .inherited", state="attached")
    player.go("/import")
    player.page.fill("main textarea", ada.game(rated, "/export").decode())
    player.press("Open what I pasted")
    player.press("Send and open")
    player.page.wait_for_selector("#ending .ranking")
    for path in (
        *(f"/statistics/{game}" for game in GAMES),
        *(f"/new?ruleset={game}" for game in GAMES),
        *("/leaderboards/shamazantha", f"/players/{ada.id}", "/players/bot:greedy"),
        *(f"/games/{private['id']}?invite={private['invite']}", "/games/none", "/leagues/0"),
    ):
        player.go(path)
    assert screens.left_out(player.paths) == [r"^\/operator$", r"^\/api$"]

    reader(referee).go("/disputes")
    stranger = reader(None)
    for path in ("/", "/disputes", "/me", "/me/notices", "/games", f"/games/{private['id']}"):
        stranger.go(path)
    stranger.sit(waiting)
    stranger.press("Join the game")


def test_what_happens_at_a_table(reader, people):
    ada, bo, referee = people
    game = together([ada, bo], seed=1, clock={"turn_seconds": 3600, "vacation_days": 3})
    play_out(game, [ada, bo], until=lambda game: game["version"] > 8 and game["to_act"] == [1])
    player, judge = reader(ada, phone=True), reader(referee)
    player.sit(game)

    def send(sender, kind, **fields):
        shows(player.page, sender.send(game, {"type": kind, **fields})["version"])
        player.read()

    bo.post(f"/v1/games/{game['id']}/chat", {"text": WORDS}, expect=201)
    player.page.click("#tab-chat")
    player.page.click(".message-menu")
    ada.send(game, {"type": "cut", "starts": [0, 4]}, expect=422)
    assert player.press_each("#actions button, .about button", "Pause", "Look back") >= 5
    for kind, fields in [("pause", {}), ("resume", {}), ("call_off", {}), ("offer_seat", {"seat": 1})]:
        send(bo, kind, **fields)
    send(bo, "take_back", to=bo.game(game, "/legal?describe=true")["takebacks"][0]["to"])
    player.press("Agree", "#dock")
    send(bo, "take_vacation", days=1)

    player.press("Dispute")
    player.page.fill("[name=reason]", WORDS)
    player.press("Call a referee")
    judge.sit(game)
    judge.open_tabs()
    judge.press("Give a ruling")
    judge.page.select_option("[name=type]", "adjust_score")
    judge.page.fill("[name=reason]", WORDS)
    judge.page.fill("[name=points]", "1000000")
    judge.press("Rule")
    judge.page.wait_for_selector(".objection:not(:empty)")
    judge.page.fill("[name=points]", "-3")
    judge.press("Rule")
    player.page.wait_for_selector("#announcements")
    player.open_tabs()

    player.press("Resign")
    player.press("Resign", "dialog")
    player.page.wait_for_selector("#ending .ranking")
    player.page.click("#tab-proof")
    player.page.wait_for_selector("#proof .verdict")
    player.press("Other settings…")


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_whole_game(server, reader, people, tmp_path, ruleset):
    ada, bo, _ = people
    player, chance = reader(ada), random.Random(1)
    page = player.page
    player.go(f"/rules/{ruleset}")
    player.press("Play a guided game")
    page.wait_for_selector(".board-coach")
    player.go("/nowhere")

    game = together([ada, bo], ruleset, seed=1, hints=True)
    page.evaluate("(game) => import('/static/games/coach.js').then(({ guide }) => guide(game))", game)
    met, proposals = set(), 0
    while game["status"] != "finished":
        mover = people[game["to_act"][0]]
        legal = mover.game(game, "/legal?describe=true")
        for description in legal["descriptions"]:
            player.note(description, "a move")
        # The page is looked at whenever it has a new kind of choice to offer.
        kinds = {command["type"] for command in legal["commands"]}
        if mover is ada and kinds - met:
            player.sit(game)
            proposals += page.evaluate("(places) => latin.point(places)", [chance.random() for _ in range(5)])
            if not met:
                player.press_each(".board-tools button, #hint")
            met |= kinds
            player.go("/nowhere")
        game = mover.send(game, legal["commands"][choose(chance, legal["commands"])], legal["version"])
    assert proposals

    player.sit(game)
    page.wait_for_selector("#ending .breakdown", state="attached")
    player.press_each(".about button")
    page.locator("#board [role=img]").first.dispatch_event("click")
    for seat in range(2):
        page.locator("#scores .player").nth(seat).click()
        player.read()
        page.evaluate("""() => {
          const lines = () => document.querySelectorAll("#scores .line");
          for (let at = 0; at < lines().length; at++) lines()[at].click();
        }""")
    player.open_tabs()
    page.wait_for_selector("#proof .verdict", state="attached")
    page.wait_for_selector("#review svg", state="attached")
    page.click("#tab-why")
    page.focus("#why input")
    page.fill("#why input", page.locator("#pieces option").first.get_attribute("value"))
    player.press("Follow")
    page.wait_for_selector("#ways details")
    page.fill("#slider", str(halfway := game["version"] // 2))
    shows(page, halfway)
    player.read()

    (log := tmp_path / "1.jsonl").write_bytes(ada.get(f"/v1/games/{game['id']}/export"))
    command = [*server.command, "report", str(log), "--language", CODE, "--out", "-"]
    report = subprocess.run(command, env=server.environment, cwd=ROOT, stdout=subprocess.PIPE, check=True)
    page.route("**/report.html", lambda route: route.fulfill(body=report.stdout, content_type="text/html"))
    page.goto("/report.html")
    player.watch()


def test_the_offline_verifier(reader, people):
    ada, bo, _ = people
    game = together([ada, bo])
    bo.post(f"/v1/games/{game['id']}/resign")
    log = ada.get(f"/v1/games/{game['id']}/export").decode()
    anyone = reader(None)
    anyone.page.goto("/verifier.html")
    anyone.watch()
    anyone.page.click("summary")
    for text, verdict in [
        (log, "passed"),
        (log.replace('"time":', '"time":1', 1), "failed"),
        ("{", "unreadable"),
    ]:
        anyone.page.fill("#pasted", text)
        anyone.page.wait_for_selector(f".headline.{verdict}")
