"""Giving a command as a player would: what to point at, three ways of pointing, and seeing it arrive."""

from collections import Counter

from playwright.sync_api import expect


def shows(page, version):
    expect(page.locator("#game")).to_have_attribute("data-version", str(version))


def _parcels_to_keep(view, start, keep):
    wanted = Counter(keep)
    for step, parcel in enumerate(next(p["parcels"] for p in view["portions"] if p["start"] == start)):
        if wanted[parcel]:
            wanted[parcel] -= 1
            yield f"parcel:{(start + step) % 8}"


def presses(view, command):
    """What a player would point at to give the command."""
    pile = "clearing" if command.get("card") in [card["id"] for card in view.get("clearing", ())] else "hand"
    domino = "hand:" + "-".join(sorted(command.get("animals", ())))
    clouds = [] if view.get("phase") == "close" else ["clouds"]
    match command:
        case {"type": "cut", "starts": starts}:
            return [f"cut:{start}" for start in starts]
        case {"type": "take_portion", "start": start, "keep": keep}:
            return list(_parcels_to_keep(view, start, keep))
        case {"type": "disintegrate", "parcel": parcel}:
            return [f"kept:{parcel}"]
        case {"type": "place_domino", "spaces": [[row, column], _]}:
            return [domino, f"space:{row},{column}"]
        case {"type": "discard_domino"}:
            return [domino, "discard_domino"]
        case {"type": "place_plant", "plant": plant, "space": [row, column]}:
            kind = "neutral " * command.get("neutral", False) + plant
            return [f"plant:{kind}", f"land:{row},{column}", *["clouds"] * command.get("hold", False)]
        case {"type": "change_joker", "animal": animal}:
            return [*clouds, f"joker:{animal}"]
        case {"type": "buy_back", "space": [row, column]}:
            return [*clouds, f"planted:{row},{column}"]
        case {"type": "play_card", "card": card, "host": host, "slot": slot}:
            return [f"{pile}:{card}:{slot.rstrip('12')}", f"slot:{host}:{slot}"]
        case {"type": "play_card", "card": card}:
            return [f"{pile}:{card}:whole"]
        case {"type": "draw_card"}:
            return ["deck:top"]
        case {"cave": cave}:
            return [f"cave:{cave}"]
        case {"card": card}:
            return [f"{pile}:{card}"]
        case {"cards": cards}:
            return [f"hand:{card}" for card in cards]
    return [command["type"]]


def _selector(name):
    """A name is a target on the board (`group:id`), a button beside it, or `confirm`."""
    if ":" in name and not name.startswith("joker:"):
        return f'[data-target="{name}"] .edge'
    return "#confirm" if name == "confirm" else f'[data-action="{name}"]'


def click(page, name):
    page.click(_selector(name))


def tap(page, name):
    page.tap(_selector(name))


_NEXT_KEY = """(selector) => {
  const goal = document.querySelector(selector).closest("button, [role=button]");
  const focus = document.activeElement;
  const group = (node) => node.dataset.target?.split(":")[0];
  if (focus === goal) return "Enter";
  const ahead = focus.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (group(goal) && group(goal) === group(focus)) return ahead ? "ArrowRight" : "ArrowLeft";
  return ahead ? "Tab" : "Shift+Tab";
}"""


def type_keys(page, name):
    """Tabs to the right group, goes along it with the arrow keys, and presses Enter."""
    for _ in range(100):
        page.keyboard.press(key := page.evaluate(_NEXT_KEY, _selector(name)))
        if key == "Enter":
            return
    raise AssertionError(f"The keyboard does not reach {name}.")
