"""A picture of each game in full swing, for someone who is choosing what to play."""

from functools import cache

from app.web.pictures import board_svg
from domain import registry
from domain.table.view import view
from replays.arena.selfplay import selfplay

_NAMES = ("Ada", "Bo", "Cy", "Di", "Eli")


@cache
def sample_svg(ruleset: str) -> str:
    rules = registry.find(ruleset)
    log, end = selfplay(rules, ["random"] * rules.min_players, "sample")
    middle = [table for table in list(log.tables())[end.version // 2 :] if table.started][:10]
    names = [_NAMES[seat % len(_NAMES)] for seat in range(rules.min_players)]
    # The longest picture has the most on the table.
    return max((board_svg(rules, view(table, 0), names, narrow=True) for table in middle), key=len)
