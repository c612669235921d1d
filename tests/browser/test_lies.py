"""A few of the lies of tests/system/test_every_lie.py, told to the whole page in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser.proving import join_on_the_page
from tests.helpers.client import Client, Keyed
from tests.helpers.search.changes import DROPPED, altered
from tests.helpers.search.proxy import Lie, Message, Proxy


@pytest.fixture(scope="module")
def server(server):
    """The page, too, comes through the proxy."""
    with Proxy(server.url) as proxy:
        proxy.output = server.output
        yield proxy


@pytest.mark.parametrize(
    ("side", "path", "value"),
    [
        ("reply", ("rated",), altered),
        ("reply", ("seats", 0, "commitment"), altered),
        ("reply", ("receipt", "signature"), altered),
        ("request", ("signature",), DROPPED),
    ],
)
def test_a_lie_about_a_join_is_an_alarm(server, visit, side, path, value):
    ada, bo = (Client(server.upstream).register(name) for name in ("Ada", "Bo"))
    game, page = Keyed(ada).create(seats=["me", "open"], sealed_deal=True), visit(bo, honest=False)
    server.begin(Lie(Message(1, "POST /join", 1, side), path, "", value))
    with page.expect_response(lambda reply: "/join?" in reply.url):
        join_on_the_page(page, game)
    expect(page.locator("#alerts")).to_contain_text("Download your evidence")
    assert server.told
    # After a false reply the page reads the game again, and may reveal on the true one.
    if side == "request":
        assert server.posts == 1
