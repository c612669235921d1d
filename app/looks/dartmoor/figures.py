"""The illustrations of Dartmoor's guide, drawn from the real cards."""

from msgspec.structs import replace

from app.looks.dartmoor import fittings
from app.looks.dartmoor.forest import MEDIUM, Forest
from app.looks.dartmoor.picture import GLYPHS, GROUND, card_height, shown_card
from app.looks.dartmoor.worth import Worth
from app.web.pictures.figures import WIDTH, caption, figure
from app.web.pictures.lettering import wrapped
from app.web.pictures.svg import CHALK, GOLD, Box
from domain.dartmoor.cards import STANDARD
from domain.dartmoor.components import Slot
from domain.dartmoor.ruleset import Dartmoor
from domain.dartmoor.state import Dweller, Host
from domain.phrases import Say, in_english, phrase
from domain.shuffle import Dealer


def _card(id: str, x: float, y: float, w: float, say: Say) -> tuple[str, float]:
    card = STANDARD.shown[id]
    height = card_height(STANDARD, card, w, say)
    return shown_card(STANDARD, card, Box(x, y, w, height), say), y + height


def _note(x: float, y: float, words: str, room: float, fill: str = CHALK) -> tuple[str, float]:
    """A caption, and the height at which its last line stands."""
    return caption(x, y, words, room, fill), y + 16 * (len(wrapped(words, room, 13)) - 1)


def _card_parts(say: Say = in_english) -> str:
    drawn, bottom = _card("D102", 10, 12, 168, say)
    corner, y = _note(188, 26, say(phrase("Top left: the cost in cards, and the tree symbol.")), 126)
    words = say(phrase("Below the name: what it does, how it scores, and its types."))
    rules, y = _note(188, y + 26, words, 126)
    bottom = max(bottom, y + 4)
    key, height = fittings.key(STANDARD, 8, bottom + 12, WIDTH - 24, say)
    title = say(phrase("A split card"))
    return figure(title, bottom + height + 22, GROUND, [drawn, corner, rules, key], GLYPHS)


def _forest(say: Say = in_english) -> str:
    def dweller(species: str, slot: Slot) -> Dweller:
        return Dweller(species, species, "ash", slot)

    around = dweller("buzzard", "top"), dweller("heather", "bottom"), dweller("shrew", "left")
    hosts = (Host("tree", "black_alder", "black_alder", (*around, dweller("field_vole", "right"))),)
    rules = Dartmoor()
    view = rules.view(rules.opening(2, Dealer("guide"))[1], 0)
    view = replace(view, players=(replace(view.players[0], forest=hosts), view.players[1]))
    drawn, height = Forest(STANDARD, Worth(STANDARD, view), 0, (), False, say).draw(
        hosts, Box(10, 12, 180, 0), MEDIUM
    )
    notes = [
        caption(
            190, 30, say(phrase("The Buzzard scores 2 for each mouse. There are two, so it scores 4.")), 124
        ),
        caption(190, 130, say(phrase("The Heather counts insects, and has none yet.")), 124),
    ]
    return figure(
        say(phrase("A tree with its four slots filled")), height + 14, GROUND, [drawn, *notes], GLYPHS
    )


def _paying(say: Say = in_english) -> str:
    played, bottom = _card("D007", 10, 12, 148, say)
    cost, _ = _note(170, 30, say(phrase("The Ash costs 2 cards, and has a bonus.")), 140)
    bonus, y = _note(
        12, bottom + 24, say(phrase("Both show the ash symbol, so you get the bonus.")), 290, GOLD
    )
    first, _ = _card("D008", 10, y + 12, 148, say)
    second, end = _card("D009", 164, y + 12, 148, say)
    return figure(
        say(phrase("Paying for a bonus")), end + 12, GROUND, [played, first, second, cost, bonus], GLYPHS
    )


FIGURES = {"card": _card_parts, "forest": _forest, "paying": _paying}
