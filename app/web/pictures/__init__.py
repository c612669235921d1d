"""Board pictures: a view as one SVG file. They are drawn from the view alone, so nothing hidden can show."""

from collections.abc import Iterable, Sequence
from typing import Any

from app.web.pictures import dartmoor, plain, renature, shamazantha
from app.web.pictures.svg import NARROW, WIDE
from domain.dartmoor.ruleset import Dartmoor
from domain.renature.ruleset import Renature
from domain.ruleset import AnyRuleset
from domain.shamazantha.ruleset import Shamazantha

__all__ = ["board_svg"]


def board_svg(
    rules: AnyRuleset, view: Any, names: Sequence[str], highlight: Iterable[str] = (), narrow: bool = False
) -> str:
    """The view, or the empty table if it is None.

    `highlight` holds piece ids, as `Ruleset.placed` and `ScoreLine.pieces` give them. `narrow` lays the
    picture out for a phone. A game with no picture of its own is shown as its `draw` text.
    """
    width = NARROW if narrow else WIDE
    if view is None:
        return plain.waiting(rules.title, names, width)
    lit = frozenset(highlight)
    match rules:
        case Dartmoor():
            return dartmoor.draw(rules.cards, view, names, lit, narrow)
        case Renature():
            return renature.draw(view, names, lit, narrow)
        case Shamazantha():
            return shamazantha.draw(view, names, lit, narrow)
    return plain.typed(rules.title, rules.draw(view, names), width)
