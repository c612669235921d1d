"""A league's standings as rows of CSV."""

from collections.abc import Iterator

from app.club.leagues.replies import LeagueShown
from app.platform.sheets import Row, cells_of


def league_rows(league: LeagueShown) -> Iterator[Row]:
    merit = ("points", "games", "byes", "wins", "head_to_head", "opponents", "score")
    columns = ("rank", "player", "name", *merit, "withdrawn", "forfeits")
    yield columns
    yield from (cells_of(standing, columns) for standing in league.standings)
