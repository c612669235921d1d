"""Debian's Firefox, driven over WebDriver BiDi. Playwright can drive only its own build of Firefox."""

import json
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

from websockets.sync.client import connect

from rig.servers import wait_until

# With no name lookups, Firefox's own services cannot call home. The test server has a bare address.
_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "ui.prefersReducedMotion": 1}
_FIND = """(selector, text) => [...document.querySelectorAll(selector)].find(
  (node) => node.checkVisibility() && node.textContent.includes(text))"""
_AIM = f"""(selector, text) => {{
  const node = ({_FIND})(selector, text);
  if (!node) return null;
  node.scrollIntoView({{ block: "center" }});
  const {{ x, y, width, height }} = node.getBoundingClientRect();
  const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return node.contains(document.elementFromPoint(...middle)) ? middle : null;
}}"""
ENTER = "\ue007"


@contextmanager
def launch(program, profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def address():
        with suppress(OSError, ValueError):
            return json.loads((profile / "WebDriverBiDiServer.json").read_text())

    try:
        found = wait_until(address, "Firefox to listen")
        url = f"ws://{found['ws_host']}:{found['ws_port']}/session"
        with connect(url, proxy=None, max_size=None, open_timeout=60, ping_interval=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait(60)


class Firefox:
    """`errors` collects what pages throw or log as an error."""

    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(1), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])

    def ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(120))).get("id") != number:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", f"{method}: {message}"
        return message["result"]

    def open(self, url, width=360, height=740):
        """A window with a storage of its own, like another person's browser."""
        person = self.ask("browser.createUserContext")["userContext"]
        context = self.ask("browsingContext.create", type="window", userContext=person)["context"]
        self.ask("browsingContext.setViewport", context=context, viewport={"width": width, "height": height})
        window = Window(self, context, person)
        window.go(url)
        return window


class Window:
    """Things are found by a CSS selector and, if need be, some of their text."""

    def __init__(self, firefox, context, person):
        self._firefox, self._context, self._person = firefox, context, person

    def _ask(self, method, **params):
        return self._firefox.ask(method, context=self._context, **params)

    def go(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete")

    def close(self):
        self._firefox.ask("browser.removeUserContext", userContext=self._person)

    def evaluate(self, function, *arguments):
        expression = f"(async () => JSON.stringify(await ({function})(...{json.dumps(arguments)}) ?? null))()"
        target = {"context": self._context}
        reply = self._firefox.ask("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def has(self, selector, text=""):
        return self.evaluate(f"(...wanted) => Boolean(({_FIND})(...wanted))", selector, text)

    def sees(self, selector, text=""):
        wait_until(lambda: self.has(selector, text), f"{selector} {text}")

    def click(self, selector, text=""):
        aims = [None]

        def steady_aim():
            aims.append(self.evaluate(_AIM, selector, text))
            return aims[-1] == aims[-2] and aims[-1]

        x, y = wait_until(steady_aim, f"{selector} {text} to be within reach")
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def open_by_click(self, selector, shown):
        """Clicks again if nothing shows: a redraw after aiming can move the button away."""
        wait_until(lambda: self.has(shown) or self.click(selector), f"{selector} to open {shown}")

    def type(self, text):
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _perform(self, device, actions):
        self._ask("input.performActions", actions=[{"type": device, "id": device, "actions": actions}])
