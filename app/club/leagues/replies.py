"""A league as it is served."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict

from app.club.leagues.league import League, game_of, outcomes
from app.club.ratings.people import FORGOTTEN
from app.club.service import Service
from app.games.projections import waited_for
from domain.phrases import chained
from domain.table.setup import Settings
from replays.proof.league import (
    SCORING,
    TIEBREAKS,
    Outcome,
    Pairing,
    Round,
    StandingsRow,
    as_counted,
    points_of,
    rounded,
    standings,
    told_apart,
)


class LeagueSummary(Struct, kw_only=True):
    id: str
    title: str
    url: str
    organiser: str
    ruleset: str
    status: Literal["running", "finished"]
    round: int
    """The latest that has begun, from 1."""
    round_count: int
    player_count: int
    """Without those who withdrew."""
    table_size: int
    settings: Settings
    created_at: int


class LeagueStanding(StandingsRow, frozen=True, kw_only=True):
    player: str | None
    """Null for someone who has been forgotten."""
    name: str
    withdrawn: bool
    substitute: int | None
    """The `number` of whoever took their place."""


class LeagueTable(Struct):
    game: str | None
    """Null until its round begins."""
    status: Literal["planned", "waiting", "playing", "played", "walkover", "void", "called_off"]
    players: tuple[int, ...]
    """By seat, each player's `number`."""
    places: tuple[int, ...]
    scores: tuple[int, ...]
    points: tuple[float, ...]
    awaited: tuple[int, ...] = ()
    """The `number` of each player whom the game waits for."""


class LeagueRound(Struct):
    number: int
    tables: list[LeagueTable]
    byes: tuple[int, ...]
    left_out: tuple[int, ...]
    """Those who were not seated, as they were suspended."""


class LeagueShown(LeagueSummary, kw_only=True):
    organiser_name: str
    scoring: str
    tiebreaks: tuple[str, ...]
    """In the order in which they decide."""
    standings: list[LeagueStanding]
    rounds: list[LeagueRound]


def _summary_fields(service: Service, league: League, found: dict[str, Outcome | None]) -> dict[str, Any]:
    return {
        "id": league.id,
        "title": league.title,
        "url": f"{service.settings.public_url.rstrip('/')}/#/leagues/{league.id}",
        "organiser": league.organiser,
        "ruleset": league.ruleset,
        "status": "finished" if league.is_over(found) else "running",
        "round": league.begun,
        "round_count": len(league.rounds),
        "player_count": sum(not each.withdrawn for each in league.entrants),
        "table_size": league.table_size,
        "settings": league.settings,
        "created_at": league.created_at,
    }


def summary(service: Service, league: League) -> LeagueSummary:
    # While rounds remain it is running, whatever its games say.
    games = league.games if league.begun == len(league.rounds) else []
    return LeagueSummary(**_summary_fields(service, league, outcomes(service, games)))


def show(service: Service, league: League) -> LeagueShown:
    found, entrants, version = outcomes(service, league.games), league.entrants, league.scoring_version
    known = service.store.players.names([league.organiser, *(each.player for each in entrants)])
    plain = [known.get(each.player, FORGOTTEN) for each in entrants]
    numbered = zip(plain, told_apart(plain), strict=True)
    names = [chained([name, apart.removeprefix(name)], "") for name, apart in numbered]

    def row(standing: StandingsRow) -> LeagueStanding:
        entrant = entrants[standing.number]
        return LeagueStanding(
            **asdict(standing),
            player=entrant.player if entrant.player in known else None,
            name=names[standing.number],
            withdrawn=entrant.withdrawn,
            substitute=entrant.substitute,
        )

    def tables(each: Round) -> list[LeagueTable]:
        return [
            _table(
                service,
                league,
                table,
                (its := found.get(table.game)) and as_counted(its, each, table, version),
            )
            for table in each.tables
        ]

    ranked = standings([each.withdrawn for each in entrants], league.played, found, version)
    return LeagueShown(
        **_summary_fields(service, league, found),
        organiser_name=known.get(league.organiser, FORGOTTEN),
        scoring=SCORING[version],
        tiebreaks=TIEBREAKS[version],
        standings=list(map(row, ranked)),
        rounds=[
            LeagueRound(number, tables(each), each.byes, each.left_out)
            for number, each in enumerate(league.rounds, 1)
        ],
    )


def _table(service: Service, league: League, pairing: Pairing, outcome: Outcome | None) -> LeagueTable:
    if not pairing.game:
        return LeagueTable(None, "planned", pairing.players, (), (), ())
    if outcome is None:
        game = game_of(service, pairing.game)
        started = game is not None and game.table.started
        wanted = waited_for(game) if game else {}
        awaited = tuple(each for each in pairing.players if league.entrants[each].player in wanted)
        return LeagueTable(
            pairing.game, "playing" if started else "waiting", pairing.players, (), (), (), awaited
        )
    points = tuple(map(rounded, points_of(outcome, len(pairing.players)) or ()))
    return LeagueTable(pairing.game, outcome.kind, pairing.players, outcome.places, outcome.scores, points)
