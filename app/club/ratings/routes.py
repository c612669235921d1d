"""Summaries, ratings and statistics. Each comes as JSON, as `.csv` and as an `.svg` chart."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from flask import Response
from marshmallow.validate import OneOf

from app.api.caching import CONDITIONAL, with_etag
from app.api.fields import Number, Query
from app.api.pictures import Written, picture_language, written_in
from app.api.routing import JSON, json_response, route
from app.api.schemas import switch, text
from app.club.ratings import careers, charts, results, rulesets, sheets
from app.club.ratings.plotting import THEMES, Sheet
from app.club.ratings.tallies import COMPANIES
from app.club.routing import ClubCall
from app.games.routes.rulesets import named_ruleset
from app.platform.sheets import Row, as_csv
from domain import registry

T = TypeVar("T")
_CSV, _SVG = "text/csv", "image/svg+xml"
_FURTHEST = 10**9


class Drawn(Written):
    theme = text("The chart's colours.", validate=OneOf(list(THEMES)), load_default="light")
    narrow = switch("Lay it out for a phone.")


class Places(Query):
    limit = Number(1, 500, "The most players.", 50)
    offset = Number(0, _FURTHEST, "How many of the best to skip.", 0)


class Tables(Query):
    company = text("Only games among people, among bots, or with both.", validate=OneOf(COMPANIES))
    players = Number(1, 99, "Only games with this many seats.")


class OneRuleset(Query):
    ruleset = text("Only this ruleset.")


class Career(OneRuleset):
    opponent = text("The head-to-head with this player, in place of the 20 most often met.")


class Latest(OneRuleset):
    limit = Number(1, 1000, "The most games for each ruleset.", 200)
    offset = Number(0, _FURTHEST, "How many of the newest to skip.", 0)


def _in_three_forms(
    path: str,
    reply: type[T],
    query: type[Query],
    rows: Callable[[T], Iterable[Row]],
    chart: Callable[[T, Sheet], str],
    **declaration: Any,
) -> Callable[[Callable[[ClubCall], T]], Callable[[ClubCall], T]]:
    def as_json(call: ClubCall, found: T) -> Response:
        return json_response(found, call.language)

    def as_sheet(call: ClubCall, found: T) -> Response:
        response = Response(as_csv(rows(found)), content_type=f"{_CSV}; charset=utf-8")
        # By now the path's parts are known to be ids and rulesets' names.
        name = "-".join((*call.path.values(), path.rpartition("/")[2])).replace(":", "-")
        response.headers["Content-Disposition"] = f'attachment; filename="{name}.csv"'
        return response

    def as_svg(call: ClubCall, found: T) -> Response:
        language = picture_language(call)
        drawn = chart(found, Sheet(THEMES[call.query["theme"]], call.query["narrow"], language))
        response = written_in(language, Response(drawn, content_type=f"{_SVG}; charset=utf-8"))
        response.headers["Content-Security-Policy"] = "default-src 'none'"
        return response

    def declare(find: Callable[[ClubCall], T]) -> Callable[[ClubCall], T]:
        def form(suffix: str, media: str, asked: type, write: Callable[[ClubCall, T], Response]) -> None:
            def handler(call: ClubCall) -> Response:
                return with_etag(call, write(call, find(call)))

            handler.__name__ = find.__name__ + suffix.replace(".", "_")
            handler.__doc__ = inspect.getdoc(find)
            options = {"query": asked(), "media": (media,), **CONDITIONAL, **declaration}
            route("GET", path + suffix, reply, **options)(handler)

        form("", JSON, query, as_json)
        form(".csv", _CSV, query, as_sheet)
        form(".svg", _SVG, type(f"{query.__name__}Drawn", (Drawn, query), {}), as_svg)
        return find

    return declare


def _rulesets(call: ClubCall) -> list[str]:
    return [named_ruleset(call.query["ruleset"]).name] if "ruleset" in call.query else registry.names()


@_in_three_forms(
    "/v1/games/{id}/summary", results.GameResult, Query, sheets.game_rows, charts.game, scope="read"
)
def game_summary(call: ClubCall) -> results.GameResult:
    """A finished game's places, scores and pace, and whether it counts."""
    return results.game_result(call.service, call.game())


@_in_three_forms(
    "/v1/rulesets/{name}/leaderboard",
    rulesets.Leaderboard,
    Places,
    sheets.leaderboard_rows,
    charts.leaderboard,
    token="none",
)
def leaderboard(call: ClubCall) -> rulesets.Leaderboard:
    """People and bots by their rating, best first."""
    name = named_ruleset(call.path["name"]).name
    return rulesets.leaderboard(call.service, name, call.query["offset"], call.query["limit"])


@_in_three_forms(
    "/v1/rulesets/{name}/statistics",
    rulesets.RulesetStatistics,
    Tables,
    sheets.ruleset_rows,
    charts.ruleset,
    token="none",
)
def ruleset_statistics(call: ClubCall) -> rulesets.RulesetStatistics:
    """Advantage by seat, game length, spread of scores and the worth of components.

    There is a table for each company and number of players. The chart draws the one with the most games.
    """
    rules = named_ruleset(call.path["name"])
    return rulesets.statistics(call.service, rules, call.query.get("company"), call.query["players"])


@_in_three_forms(
    "/v1/players/{player}/statistics",
    careers.PlayerStatistics,
    Career,
    sheets.player_rows,
    charts.player,
    scope="read",
)
def player_statistics(call: ClubCall) -> careers.PlayerStatistics:
    """Results, mean score, time a move and head-to-head, by ruleset.

    The player is a person's id or `bot:NAME`. A head-to-head has private games only if you are the player
    or the `opponent`.
    """
    opponent = call.query.get("opponent")
    return careers.statistics(call.service, call.path["player"], _rulesets(call), opponent, call.caller_id)


@_in_three_forms(
    "/v1/players/{player}/ratings",
    careers.RatingHistory,
    Latest,
    sheets.history_rows,
    charts.history,
    scope="read",
)
def rating_history(call: ClubCall) -> careers.RatingHistory:
    """The rating after each rated game, by ruleset.

    The player is a person's id or `bot:NAME`.
    """
    offset, limit = call.query["offset"], call.query["limit"]
    return careers.history(call.service, call.path["player"], call.caller_id, _rulesets(call), offset, limit)
