"""Leagues: a season of games among named players, with its standings."""

from flask import Response
from marshmallow import fields
from marshmallow.validate import Length
from msgspec import Struct

from app.api.caching import CONDITIONAL, with_etag
from app.api.fields import Body, whole
from app.api.routing import IDEMPOTENT, json_response, route
from app.api.schemas import Paged, text
from app.club.leagues import archive, members, organising, replies, sheets
from app.club.leagues.league import League, open_league
from app.club.leagues.replies import LeagueShown, LeagueSummary
from app.club.routing import ClubCall
from app.games.routes import options
from app.platform.sheets import as_csv
from domain import registry

_CSV, _ZIP = "text/csv", "application/zip"


class NewLeague(Body):
    title = text("The league's name.", required=True)
    ruleset = text("One of the names from GET /v1/rulesets.", required=True)
    players = fields.List(
        fields.String(),
        required=True,
        validate=Length(2, organising.MOST_PLAYERS),
        metadata={"description": "The players' ids. The organiser plays only if listed."},
    )
    table_size = whole(2, 20, "The players at a full table.", required=True)
    rounds = whole(
        1, organising.MOST_ROUNDS, "How many rounds. A player has one game in each.", required=True
    )
    options = fields.Nested(options.TableOptions)


class Withdrawal(Body):
    player = text("Who withdraws, if not you. Only the organiser can name another.")
    substitute = text(
        "The player who takes their place in the games that have not started.", validate=Length(min=1)
    )


class NextRound(Body):
    number = whole(1, organising.MOST_ROUNDS, "The round to begin, from 1.", required=True)


class LeagueList(Struct):
    leagues: list[LeagueSummary]
    next: str | None
    """Send it as `cursor` for the next page."""


def _league(call: ClubCall) -> League:
    return open_league(call.service, call.path["league"], call.caller)


def _download(content: bytes, media: str, name: str) -> Response:
    return Response(
        content, content_type=media, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


@route(
    "POST",
    "/v1/leagues",
    LeagueShown,
    status=201,
    token="required",
    body=NewLeague(),
    headers=IDEMPOTENT,
)
def create_league(call: ClubCall) -> Response:
    """Create a league that you organise, and start its first round.

    Unless you are a referee or an operator, each player takes their first seat in it themselves.
    """
    body, service = call.body, call.service
    settings = options.settings_from(body.get("options", {}))
    terms = body["players"], body["table_size"], body["rounds"], settings
    rules = registry.find(body["ruleset"])
    league = organising.create(service, call.player, body["title"], rules, *terms, call.attempt())
    response = json_response(replies.show(service, league), call.language, 201)
    response.headers["Location"] = f"/v1/leagues/{league.id}"
    return response


@route("GET", "/v1/me/leagues", LeagueList, token="required", query=Paged())
def my_leagues(call: ClubCall) -> LeagueList:
    """The leagues that you organise or play in, newest first."""
    return LeagueList(
        *members.page_of(call.service, call.player.id, call.query["limit"], call.query["cursor"])
    )


@route("GET", "/v1/leagues/{league}", LeagueShown, **CONDITIONAL)
def get_league(call: ClubCall) -> Response:
    """A league's standings and its schedule, with each table's result."""
    return with_etag(call, json_response(replies.show(call.service, _league(call)), call.language))


@route("GET", "/v1/leagues/{league}/standings.csv", media=(_CSV,))
def league_standings(call: ClubCall) -> Response:
    """The standings, for a spreadsheet."""
    shown = replies.show(call.service, _league(call))
    return _download(as_csv(sheets.league_rows(shown)), f"{_CSV}; charset=utf-8", f"league-{shown.id}.csv")


@route("GET", "/v1/leagues/{league}/archive", media=(_ZIP,))
def league_archive(call: ClubCall) -> Response:
    """The logs of its finished games with its standings, as a zip that `turnbook verify` checks."""
    league = _league(call)
    return _download(archive.archive(call.service, league), _ZIP, f"league-{league.id}.zip")


@route("POST", "/v1/leagues/{league}/withdraw", LeagueShown, token="required", body=Withdrawal())
def withdraw_from_league(call: ClubCall) -> LeagueShown:
    """Take a player out of the games that have not started. Those that have go on, and count."""
    player, substitute = call.body.get("player", call.player.id), call.body.get("substitute")
    league = members.withdraw(call.service, call.path["league"], call.player, player, substitute)
    return replies.show(call.service, league)


@route("POST", "/v1/leagues/{league}/rounds", LeagueShown, token="required", body=NextRound())
def begin_round(call: ClubCall) -> LeagueShown:
    """For the organiser: begin the next round now, without waiting for slow tables."""
    league = organising.begin_round(call.service, call.path["league"], call.player, call.body["number"])
    return replies.show(call.service, league)
