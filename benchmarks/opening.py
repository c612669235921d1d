"""How long a game takes to show its board on a slow mobile connection, beside release 1.1.0.

python -m benchmarks.opening [--old CHECKOUT] [--rounds N] [--moves N] [--trace]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from rig.client import Client
from rig.games import Game
from rig.servers import ROOT, Service

RELEASE = "a35fd38"
TARGETS = {"First visit": 1 / 3, "Return": 1 / 5}
_SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_NOTE_THE_BOARD = """
performance.setResourceTimingBufferSize(1000);
window.boardShown = new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector("#board svg")) return;
    watcher.disconnect();
    resolve(performance.now());
  });
  watcher.observe(document, { childList: true, subtree: true });
});
"""
_LOADS = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .map(({ name, startTime, responseEnd, transferSize }) => [name, startTime, responseEnd, transferSize])"""


class Visit(NamedTuple):
    seconds: float
    requests: int
    kilobytes: float


def old_checkout(folder: Path) -> Path:
    """Release 1.1.0 from git, installed by its own Makefile."""
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", str(ROOT), str(folder)], check=True)
    subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=folder, check=True)
    subprocess.run(["make", "install", f"PYTHON={sys.executable}"], cwd=folder, check=True)
    return folder


def game_in_play(url: str, moves: int) -> tuple[dict[str, str], Game]:
    """A Dartmoor game of two, and the player who is to move in it."""
    signing_up = [Client(url).insist("POST", "/v1/players", {"name": name}).json for name in ("Ada", "Bo")]
    game = Game([Client(url, each["token"]) for each in signing_up], "dartmoor", bots=0)
    for _ in range(moves):
        game.move()
    player = signing_up[game.wait_for_turn() or 0]
    return {name: player[name] for name in ("id", "name", "token")}, game


def visit(context: BrowserContext, address: str, trace: bool) -> Visit:
    """In a new tab, as when a notice's link is followed."""
    page = context.new_page()
    session = context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", _SLOW)

    def slow_down(worker: dict[str, Any]) -> None:
        # A service worker has a network of its own, which the tab's conditions do not reach.
        steps = ["Network.enable", "Network.emulateNetworkConditions", "Runtime.runIfWaitingForDebugger"]
        for number, method in enumerate(steps):
            message = json.dumps({"id": number, "method": method, "params": _SLOW if number == 1 else {}})
            session.send("Target.sendMessageToTarget", {"sessionId": worker["sessionId"], "message": message})

    session.on("Target.attachedToTarget", slow_down)
    session.send(
        "Target.setAutoAttach", {"autoAttach": True, "waitForDebuggerOnStart": False, "flatten": False}
    )
    if context.service_workers:
        # The worker is attached only to a tab of its own site, and must be slow before the visit starts.
        page.goto(address.partition("#")[0] + "healthz")
        page.wait_for_timeout(300)
    page.goto(address, wait_until="commit")
    shown = page.evaluate("window.boardShown")
    loads = [load for load in page.evaluate(_LOADS) if load[2] <= shown]
    if any(end - start < _SLOW["latency"] for name, start, end, _ in loads if "/v1/games/" in name):
        raise RuntimeError("The game came faster than the emulated connection allows.")
    for name, start, end, size in loads if trace else ():
        print(f"{start:6.0f} {end:6.0f} ms {size:7} bytes  {name[:110]}", file=sys.stderr)
    if trace:
        print(f"{shown:13.0f} ms: the board is shown", file=sys.stderr)
    # Time for what the page does afterwards, such as installing its worker.
    page.wait_for_timeout(3000)
    page.close()
    sizes = [load[3] for load in loads if load[3]]
    return Visit(shown / 1000, len(sizes), sum(sizes) / 1000)


def two_visits(browser: Browser, url: str, moves: int, trace: bool) -> list[Visit]:
    """The first in a browser that has only the player's token. The second is a round of turns later."""
    player, game = game_in_play(url, moves)
    kept = [{"name": "turnbook.player", "value": json.dumps(player)}]
    state: Any = {"cookies": [], "origins": [{"origin": url, "localStorage": kept}]}
    context = browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True, storage_state=state)
    context.add_init_script(_NOTE_THE_BOARD)
    first, seat = visit(context, f"{url}/#/games/{game.id}", trace), game.wait_for_turn()
    for theirs in (True, False):
        while game.to_act and (game.wait_for_turn() == seat) == theirs:
            game.move()
    again = visit(context, f"{url}/#/games/{game.id}", trace)
    context.close()
    return [first, again]


def table(old: Sequence[Sequence[Visit]], new: Sequence[Sequence[Visit]]) -> str:
    lines = ["| | 1.1.0 | This checkout | Ratio | Target |", "| --- | --- | --- | --- | --- |"]
    for at, (name, target) in enumerate(TARGETS.items()):
        sides = [Visit(*map(median, zip(*(each[at] for each in side), strict=True))) for side in (old, new)]
        cells = [
            f"{each.seconds:.2f} s, {each.requests:.0f} requests, {each.kilobytes:.0f} kB" for each in sides
        ]
        ratio = sides[1].seconds / sides[0].seconds
        verdict = f"{target:.2f}, {'met' if ratio <= target else 'missed'}"
        lines.append(f"| {name} | {' | '.join(cells)} | {ratio:.2f} | {verdict} |")
    return "\n".join(lines)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.opening", description=__doc__.split("\n")[0])
    parser.add_argument("--old", type=Path, help="a checkout of 1.1.0 with its .venv (default: one from git)")
    parser.add_argument("--rounds", type=int, default=5, help="to take the median of (default: 5)")
    parser.add_argument("--moves", type=int, default=40, help="played before the first visit (default: 40)")
    parser.add_argument("--trace", action="store_true", help="list this checkout's requests")
    args = parser.parse_args(argv)
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        parser.error("It needs Chromium on the PATH.")
    if args.old and not (args.old / ".venv/bin/turnbook").exists():
        parser.error(f"{args.old} has no .venv/bin/turnbook. Run `make install` there.")
    with ExitStack() as stack:
        checkout = args.old or old_checkout(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        before = stack.enter_context(Service(command=[str(checkout.resolve() / ".venv/bin/turnbook")]))
        now = stack.enter_context(Service())
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=program)
        old, new = [], []
        # The two take turns, so that a change in the machine's load touches both.
        for _ in range(args.rounds):
            old.append(two_visits(browser, before.url, args.moves, trace=False))
            new.append(two_visits(browser, now.url, args.moves, args.trace))
    print(table(old, new))


if __name__ == "__main__":
    main()
