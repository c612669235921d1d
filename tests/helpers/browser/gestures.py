"""Giving a command as a player would: what to point at, three ways of pointing, and seeing it arrive."""

import re
from collections import Counter
from contextlib import contextmanager

from playwright.sync_api import expect

# A field's name, a card's id, or a gap in the page's own words for a command.
_RAW = re.compile(r", (cards?|cave|host|animals?|spaces?|plant|starts?|parcel) |\bD\d{3}|undefined|_")


def shows(page, version):
    expect(page.locator("#game")).to_have_attribute("data-version", str(version))


@contextmanager
def away(page):
    """For a test that changes the store by hand. A page left open might ask for what has just gone."""
    address = page.url
    page.goto("about:blank")
    yield
    page.goto(address)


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
  const goal = document.querySelector(selector)?.closest("button, [role=button]");
  if (!goal?.checkVisibility() || goal.closest("[inert]")) return null;
  const focus = document.activeElement;
  const group = (node) => node.dataset.target?.split(":")[0];
  if (focus === goal) return "Enter";
  const ahead = focus.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (group(goal) && group(goal) === group(focus)) return ahead ? "ArrowRight" : "ArrowLeft";
  return ahead ? "Tab" : "Shift+Tab";
}"""


def type_keys(page, name):
    """Waits for it, as a click does. Then tabs to its group, goes along that, and presses Enter."""
    for _ in range(100):
        page.keyboard.press(key := page.wait_for_function(_NEXT_KEY, arg=_selector(name)).json_value())
        if key == "Enter":
            return
    raise AssertionError(f"The keyboard does not reach {name}.")


def choose(chance, commands):
    """The type comes first, so that rare commands get their share. Drawing hurries Dartmoor to its end."""
    kinds = sorted({command["type"] for command in commands})
    [kind] = chance.choices(kinds, [6 if kind in ("draw_card", "place_domino") else 1 for kind in kinds])
    return chance.choice([index for index, command in enumerate(commands) if command["type"] == kind])


def plan_turn(page, player, game, press, chance):
    """Points at random moves until there is something to confirm, and gives its commands."""
    legal = player.game(game, "/legal?describe=true")
    view, commands, words = player.game(game)["view"], legal["commands"], legal["descriptions"]
    planned, said = [], []
    while True:
        laid = planned and planned[-1]["type"] == "place_domino"
        open_to = [c for c in commands if not laid or c["type"] in ("place_plant", "skip_plant")]
        index = commands.index(command := open_to[choose(chance, open_to)])
        names = presses(view, command)
        if "slot" in command and sum(presses(view, other)[0] == names[0] for other in commands) == 1:
            # A half with only one slot goes there by itself.
            names.pop()
        for name in names:
            press(page, name)
            if laid:
                # The first pick of the planting fixes the domino, which the picture then has.
                expect(page.locator('[data-target^="space:"]')).to_have_count(0)
        while command["type"] == "place_domino" and words[index] not in page.text_content(".board-prompt"):
            press(page, "turn")
        planned.append(command)
        said.append(words[index])
        ahead = player.post(f"/v1/games/{game['id']}/preview", {"commands": planned})
        paying = ahead["view"].get("pending") and ahead["view"]["pending"]["kind"] == "pay"
        goes_on = command["type"] in ("place_domino", "change_joker", "buy_back") or command.get("hold")
        if not goes_on and not (paying and command["type"] == "play_card"):
            break
        if command["type"] != "place_domino":
            expect(page.locator("#board")).to_have_attribute("data-steps", str(len(planned)))
        view, commands, words = ahead["view"], ahead["legal"], ahead["descriptions"]
    if command["type"] in ("place_plant", "skip_plant", "discard_domino", "finish_planting"):
        planned.append({"type": "end_turn"})
        said.append("End the turn")
    expect(page.locator("#proposal")).to_have_text(re.compile(f"^{re.escape('. '.join(said))}\\.?$"))
    sent = page.text_content("#signing").removeprefix("You send: ").split("; ")
    assert len(sent) == len(planned)
    assert not [words for words in sent if _RAW.search(words)]
    return planned
