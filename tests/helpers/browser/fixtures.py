"""Real browsers on the shared server.

A console error, a CSP violation or a foreign request fails a test. So does a page that accuses the honest
server. Each game that a page looked at, if it is over by then, goes through both verifiers with each
browser's evidence, and any warning fails the test too.
"""

import json
import os
import random
import re
import shutil
import time
from functools import partial

import pytest
from playwright.sync_api import Page, expect, sync_playwright

from tests.helpers.browser.exports import assert_finished_games_verify
from tests.helpers.client import Client

# The headless shell comes first: it has no windows to set up, which is most of what a short test costs.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_PATIENCE = 60_000
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_TELL_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => console.error(`CSP: ${event.violatedDirective}`));
"""
_LAG = """
const prompt = fetch;
const lag = (reply) => new Promise((done) => setTimeout(done, Math.random() * %d, reply));
window.fetch = (...request) => lag().then(() => prompt(...request)).then(lag);
"""
_LAG_MS = int(os.environ.get("BROWSER_LAG_MS", "0"))
"""Delays a page's requests and replies by up to this long, which shows up a test that forgets to wait."""
_LINGER_MS = int(os.environ.get("BROWSER_LINGER_MS", "0"))
"""Delays the test instead, which shows up one that counts on being quicker than its page."""
_ACCUSATIONS = """() => Object.entries(localStorage)
  .filter(([name]) => name.startsWith("turnbook.troubles.")).map(([, sentences]) => sentences)
  .concat([...document.querySelectorAll("#alerts .matter")].map((node) => node.textContent))"""
expect.set_options(timeout=_PATIENCE)


@pytest.fixture(scope="module")
def chromium():
    # Not for the session: while Playwright runs, its event loop is in the way of any other test's.
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        pytest.skip("The browser tests need Chromium on the PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser
        browser.close()


def _linger(monkeypatch):
    def delay(owner, name, share):
        step = getattr(owner, name)

        def late(*given, **named):
            time.sleep(share() * _LINGER_MS / 1000)
            return step(*given, **named)

        monkeypatch.setattr(owner, name, late)

    for name in ("reload", "goto", "close"):
        delay(Page, name, lambda: 1)
    # Mostly short, so that a test can still play a whole game.
    for owner, name in ((Page, "click"), (Client, "post")):
        delay(owner, name, lambda: random.random() ** 8)


@pytest.fixture
def visit(chromium, server, nobody, request):
    """`visit(ada, "/games/ID")` gives a page in a browser of its own, as that player or as a stranger.

    `phone=True` is 390 px wide with touch. `expected` is a pattern for console errors that the test means to
    cause, such as "status of 409". `honest=False` is for a test that tampers with the games that it opens.
    `lag_ms` slows its connection. Other options go to Playwright's `new_context`.
    """
    contexts, faults, browsers, trusting = [], [], [], []
    if _LINGER_MS:
        _linger(request.getfixturevalue("monkeypatch"))

    def visit(player=None, path="/", phone=False, dark=False, expected=None, honest=True, **options):
        kept, lag_ms = [], options.pop("lag_ms", _LAG_MS)
        if player and player.token:
            identity = {"id": player.id, "name": player.name, "token": player.token}
            kept = [{"name": "turnbook.player", "value": json.dumps(identity)}]
        usual = {
            "base_url": server.url,
            "viewport": {"width": 390, "height": 844} if phone else {"width": 1360, "height": 900},
            "has_touch": phone,
            "color_scheme": "dark" if dark else "light",
            "reduced_motion": "reduce",
            "service_workers": "block",
            "storage_state": {"cookies": [], "origins": [{"origin": server.url, "localStorage": kept}]},
        }
        context = chromium.new_context(**usual | options)
        contexts.append(context)
        opened = set()
        browsers.append((partial(_run_in, context, server), opened))

        def logged(message):
            if message.type == "error" and not (expected and re.search(expected, message.text)):
                faults.append(f"{message.text} ({message.location['url']})")

        def requested(request):
            if not request.url.removeprefix("blob:").startswith(server.url):
                faults.append(f"A request to {request.url}")
            elif honest and (game := re.search(r"/v1/games/(\w+)", request.url)):
                opened.add((game[1], request.headers.get("authorization", "").removeprefix("Bearer ")))

        context.set_default_timeout(_PATIENCE)
        context.add_init_script(_TELL_VIOLATIONS)
        if lag_ms:
            context.add_init_script(f"{{{_LAG % lag_ms}}}")
        context.on("console", logged)
        context.on("request", requested)
        context.on("weberror", lambda thrown: faults.append(f"{thrown.error}\n{thrown.error.stack}"))
        page = context.new_page()
        trusting.extend([page] * honest)
        page.goto(f"/#{path}")
        return page

    yield visit
    if _LINGER_MS:
        for page in [page for context in contexts for page in context.pages][:1]:
            page.wait_for_timeout(_LINGER_MS)
    seen = list(faults)
    for page in trusting:
        if not page.is_closed() and page.url.startswith(f"{server.url}/#"):
            seen += page.evaluate(_ACCUSATIONS)
    try:
        assert not seen
        assert_finished_games_verify(server, [(run, set(opened)) for run, opened in browsers])
    finally:
        for context in contexts:
            # Closing cuts off a route's handler that is still at work, whose error would fail the next test.
            for routed in (context, *context.pages):
                routed.unroute_all(behavior="ignoreErrors")
            context.close()


def _run_in(context, server, script, argument):
    """In a page of ours. The test may have closed them all, or gone elsewhere."""
    context.set_offline(False)
    page = next((each for each in context.pages if each.url.startswith(f"{server.url}/#")), None)
    if page is None:
        (page := context.new_page()).goto("/")
    return page.evaluate(script, argument)


@pytest.fixture
def sit(visit):
    """`sit(ada, game)` gives the game's screen, once `#game` has its `data-version` and `data-status`."""

    def sit(player, game, query="", **options):
        page = visit(player, f"/games/{game['id']}{query}", **options)
        page.wait_for_selector("#game[data-version]")
        return page

    return sit
