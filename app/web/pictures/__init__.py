"""Board pictures: a view as one SVG file. They are drawn from the view alone, so nothing hidden can show."""

from collections.abc import Iterable, Sequence
from typing import Any

from app.looks import drawn, look_module
from app.web.pictures import plain
from app.web.pictures.svg import NARROW, WIDE
from domain.ruleset import AnyRuleset
from languages import ENGLISH, Language


def board_svg(
    rules: AnyRuleset,
    view: Any,
    names: Sequence[str],
    highlight: Iterable[str] = (),
    narrow: bool = False,
    width: int | None = None,
    language: Language = ENGLISH,
) -> str:
    """The view, or the empty table if it is None.

    `highlight` holds piece ids, as `Ruleset.placed` and `ScoreLine.pieces` give them. `narrow` lays the
    picture out for a phone, and `width` for that many pixels. A game with no picture of its own is
    shown as its `draw` text.
    """
    width = width - width % 20 if width else NARROW if narrow else WIDE
    # A bot's name, or that of an empty seat, is a phrase.
    names = [language.say(name) for name in names]
    if view is None:
        return plain.waiting(rules.title, names, width, language.say)
    if picture := look_module(rules.name, "picture"):
        return drawn(picture.draw, language.say, rules, view, names, frozenset(highlight), width)
    return plain.typed(rules.title, rules.draw_in(view, names, language.say), width)
