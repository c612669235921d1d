"""Going from screen to screen, and knowing that none was left out."""

import re

from rig.servers import ROOT

_GO = """(path) => new Promise((shown) => {
  addEventListener("screenshown", () => shown(), { once: true });
  if (location.hash === `#${path}`) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = path;
})"""


def go(page, path, sign="h1"):
    page.evaluate(_GO, path)
    page.wait_for_selector(sign, state="attached")


def club_screens(organiser, other, title="Cup"):
    """The path of each screen that is not a game's, the operator's or the API's. It founds a league."""
    players = [organiser.id, other.id]
    wish = {"title": title, "ruleset": "shamazantha", "players": players, "table_size": 2, "rounds": 1}
    league = organiser.post("/v1/leagues", wish, expect=201)
    return (
        *("/", "/new", "/games", "/lobby", "/disputes", "/import", "/me", "/me/notices", "/sign-in"),
        *("/me/arrive", "/rules", "/rules/shamazantha?manual=1", "/leagues", "/leagues/new"),
        *(f"/leagues/{league['id']}", "/leaderboards", "/statistics", "/players", f"/players/{other.id}"),
    )


def left_out(paths):
    """The patterns of the screens that none of the paths leads to."""
    screens = re.findall(r"^  \[/(\^.*\$)/, ", (ROOT / "app/web/static/main.js").read_text(), re.MULTILINE)
    assert len(screens) > 20
    return [each for each in screens if not any(re.match(each, path.partition("?")[0]) for path in paths)]
