"""A picture of each game in full swing, for someone who is choosing what to play."""

from functools import cache
from typing import Any

from app.web.pictures import board_svg
from domain import registry
from domain.table.view import view
from languages import ENGLISH, Language
from replays.arena.selfplay import selfplay

_NAMES = ("Ada", "Bo", "Cy", "Di", "Eli")


@cache
def sample_svg(ruleset: str, language: Language = ENGLISH) -> str:
    seen, names = _fullest(ruleset)
    return board_svg(registry.find(ruleset), seen, names, narrow=True, language=language)


@cache
def _fullest(ruleset: str) -> tuple[Any, list[str]]:
    rules = registry.find(ruleset)
    log, end = selfplay(rules, ["random"] * rules.min_players, "sample")
    middle = [table for table in list(log.tables())[end.version // 2 :] if table.started][:10]
    names = [_NAMES[seat % len(_NAMES)] for seat in range(rules.min_players)]
    # The longest picture has the most on the table.
    views = (view(table, 0) for table in middle)
    return max(views, key=lambda seen: len(board_svg(rules, seen, names, narrow=True))), names
