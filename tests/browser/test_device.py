"""The page as an app on a phone: offline, upgraded under its feet, and woken by a push."""

import json

from playwright.sync_api import expect

from rig.servers import wait_until
from tests.helpers.client import together

KEYS = {"p256dh": "point", "auth": "secret"}
OFFLINE = "ERR_INTERNET_DISCONNECTED|ERR_FAILED"
KEPT = "async () => (await caches.keys()).filter((name) => name.startsWith('positions'))"
SIGN_OUT = "import('/static/browser/identity.js').then(({ become }) => become(null))"
# Chromium's push service is on the internet, so the subscription is a stand-in.
SUBSCRIBE = """(keys) => {
  let held = null;
  Notification.requestPermission = async () => "granted";
  PushManager.prototype.getSubscription = async () => held;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    window.subscribedWith = applicationServerKey;
    const toJSON = () => ({ endpoint: "https://push.invalid/1", keys });
    return (held = { toJSON, unsubscribe: async () => (window.subscribedWith = held = null) });
  };
}"""


def installed(page):
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"), "the service worker")


def test_it_opens_offline_with_the_last_positions_until_their_player_signs_out(sit, ada, bo):
    game = together([ada, bo], "renature")
    page = sit(ada, game, service_workers="allow", expected=OFFLINE)
    installed(page)
    assert page.evaluate(KEPT) == [f"positions {ada.id}"] and page.evaluate(
        "localStorage['turnbook.persist-asked']"
    )
    page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(True)
    page.goto("about:blank")
    page.goto("/#/")
    page.locator("#offline").get_by_role("link", name="Renature").click()
    expect(page.locator("#offline .saved-board > svg")).to_be_visible()
    page.context.unroute("**/*")
    page.context.set_offline(False)
    page.wait_for_selector("#game[data-version]")
    page.evaluate(SIGN_OUT)
    wait_until(lambda: not page.evaluate(KEPT), "the positions to go")


def test_an_upgrade_reaches_an_open_page_between_two_screens(visit):
    page = visit(expected="status of 404")
    page.wait_for_selector("main h1")
    page.evaluate("window.before = true")
    page.route("**/static-*/icon.svg", lambda route: route.fulfill(status=404))
    page.evaluate("dispatchEvent(new Event('reconnected'))")
    expect(page.locator("#upgraded")).to_contain_text("has been updated")
    assert page.evaluate("window.before")
    page.unroute("**/static-*/icon.svg")
    with page.expect_event("load"):
        page.get_by_role("link", name="Lobby").first.click()
    assert page.url.endswith("#/lobby") and not page.evaluate("window.before")


def test_a_return_asks_for_the_game_and_its_board_at_once_and_for_no_page(sit, ada, bo):
    game = together([ada, bo], "dartmoor")
    page = sit(ada, game, service_workers="allow")
    installed(page)
    page.goto("about:blank")
    held = []
    page.route("**/v1/games/*?links=*", lambda route: held.append(route))
    with page.expect_response("**/board.svg?news=*"):
        page.goto(f"/#/games/{game['id']}")
    wait_until(lambda: page.evaluate("true") and held, "the request for the game")
    held[0].continue_()
    page.wait_for_selector("#board svg")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    for part in ("/board.svg", "/score", "/legal", "/story"):
        assert len([name for name in loaded if part in name]) == 1, part
    assert page.evaluate("performance.getEntriesByType('navigation')[0].transferSize") == 0


def test_a_kept_page_that_is_outdated_gives_way_to_the_servers(visit):
    page = visit(service_workers="allow", expected="status of 404")
    installed(page)
    page.goto("about:blank")
    page.route("**/static-*/icon.svg", lambda route: route.fulfill(status=404))
    page.goto("/#/", wait_until="commit")
    # The server goes on saying that it is outdated, so the page reloads once and then only offers to.
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0]?.type === 'reload'")
    expect(page.locator("#upgraded")).to_be_visible()
    assert not [name for name in page.evaluate("caches.keys()") if name.startswith("shell")]


def test_a_game_opens_with_four_scripts_and_plug_ins_share_the_pages_modules(sit, ada, bo):
    page = sit(ada, together([ada, bo], "dartmoor"))
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert len([name for name in loaded if name.endswith(".js")]) == 4
    assert page.evaluate("import('/static/games/pointing.js').then((all) => Object.keys(all).length)")
    page.evaluate(SIGN_OUT)
    expect(page.locator("#who")).to_have_text("Settings")


def test_push_is_turned_on_for_one_player_and_a_tap_leads_to_the_game(visit, ada, bo):
    game = together([ada, bo])
    page = visit(ada, "/me/notices", service_workers="allow")
    page.evaluate(SUBSCRIBE, KEYS)
    sent = []

    def keep_from_the_server(route):
        if route.request.method != "POST":
            return route.continue_()
        sent.append(route.request.post_data_json)
        return route.fulfill(json={"id": "1"})

    page.route("**/v1/me/channels", keep_from_the_server)
    page.get_by_role("button", name="Notify me on this device").click()
    wait_until(lambda: page.evaluate("localStorage['turnbook.push']"), "the subscription")
    assert sent == [{"kind": "push", "address": "https://push.invalid/1", "keys": KEYS}]
    assert page.evaluate("subscribedWith") == ada.get("/v1/me/channels")["push_key"]
    installed(page)
    message = {"title": "Your turn", "body": "For Ada.", "path": f"/games/{game['id']}", "tag": game["id"]}
    shown = page.context.service_workers[0].evaluate(
        """async (data) => {
          const shown = new Promise((resolve) => {
            registration.showNotification = async (title, options) => resolve({ title, ...options });
          });
          ExtendableEvent.prototype.waitUntil = () => {};
          WindowClient.prototype.focus = () => {};
          dispatchEvent(new PushEvent("push", { data }));
          const notification = { ...(await shown), close() {} };
          dispatchEvent(Object.assign(new ExtendableEvent("notificationclick"), { notification }));
          return shown;
        }""",
        json.dumps(message),
    )
    assert (shown["title"], shown["body"]) == ("Your turn", "For Ada.")
    page.wait_for_selector("#game[data-version]")
    page.evaluate(SIGN_OUT)
    wait_until(lambda: page.evaluate("subscribedWith") is None, "the subscription to end")
