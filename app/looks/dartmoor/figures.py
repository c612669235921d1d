"""The illustrations of Dartmoor's guide, drawn from the real cards."""

from msgspec.structs import replace

from app.looks.dartmoor import fittings
from app.looks.dartmoor.forest import MEDIUM, Forest
from app.looks.dartmoor.picture import GLYPHS, GROUND, card_height, shown_card
from app.looks.dartmoor.worth import Worth
from app.web.pictures.figures import WIDTH, caption, figure
from app.web.pictures.svg import GOLD, Box
from domain.dartmoor.cards import STANDARD
from domain.dartmoor.components import Slot
from domain.dartmoor.ruleset import Dartmoor
from domain.dartmoor.state import Dweller, Host
from domain.shuffle import Dealer


def _card(id: str, x: float, y: float, w: float) -> tuple[str, float]:
    card = STANDARD.shown[id]
    height = card_height(STANDARD, card, w)
    return shown_card(STANDARD, card, Box(x, y, w, height)), y + height


def _card_parts() -> str:
    drawn, bottom = _card("D102", 10, 12, 168)
    notes = [
        caption(188, 26, "Top left: the cost in cards, and the tree symbol.", 126),
        caption(188, 84, "Below the name: what it does, how it scores, and its types.", 126),
    ]
    key, height = fittings.key(STANDARD, 8, max(bottom, 136) + 12, WIDTH - 24)
    return figure("A split card", max(bottom, 136) + height + 22, GROUND, [drawn, *notes, key], GLYPHS)


def _forest() -> str:
    def dweller(species: str, slot: Slot) -> Dweller:
        return Dweller(species, species, "ash", slot)

    around = dweller("buzzard", "top"), dweller("heather", "bottom"), dweller("shrew", "left")
    hosts = (Host("tree", "black_alder", "black_alder", (*around, dweller("field_vole", "right"))),)
    rules = Dartmoor()
    view = rules.view(rules.opening(2, Dealer("guide"))[1], 0)
    view = replace(view, players=(replace(view.players[0], forest=hosts), view.players[1]))
    drawn, height = Forest(STANDARD, Worth(STANDARD, view), 0, (), False).draw(
        hosts, Box(10, 12, 180, 0), MEDIUM
    )
    notes = [
        caption(190, 30, "The Buzzard scores 2 for each mouse. There are two, so it scores 4.", 124),
        caption(190, 130, "The Heather counts insects, and has none yet.", 124),
    ]
    return figure("A tree with its four slots filled", height + 14, GROUND, [drawn, *notes], GLYPHS)


def _paying() -> str:
    played, bottom = _card("D007", 10, 12, 148)
    first, _ = _card("D008", 10, bottom + 36, 148)
    second, end = _card("D009", 164, bottom + 36, 148)
    notes = [
        caption(170, 30, "The Ash costs 2 cards, and has a bonus.", 140),
        caption(12, bottom + 24, "Both show the ash symbol, so you get the bonus.", 290, GOLD),
    ]
    return figure("Paying for a bonus", end + 12, GROUND, [played, first, second, *notes], GLYPHS)


FIGURES = {"card": _card_parts, "forest": _forest, "paying": _paying}
