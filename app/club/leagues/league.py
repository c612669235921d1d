"""A stored league: its terms, its players and its schedule. Results are in the games' logs alone."""

import re
from collections.abc import Callable, Iterable, Mapping

import msgspec

from app.club.leagues.store import Leagues
from app.club.ratings.entries import stored_entry
from app.club.service import Service
from app.games.game import Game
from app.games.players import Player
from app.platform.errors import Refused
from app.platform.store.outbox import Task
from domain.messages import Value
from domain.phrases import phrase
from domain.table.setup import Settings
from replays.proof.league import Outcome, Round, ScoringVersion, outcome_of


class Entrant(Value, frozen=True):
    player: str
    withdrawn: bool = False
    substitute: int | None = None
    """The number of the entrant who took their place."""


class League(Value, frozen=True):
    id: str
    title: str
    organiser: str
    created_at: int
    ruleset: str
    table_size: int
    least_players: int
    settings: Settings
    trusted: bool
    """A referee or an operator organises it, so its players are seated without being asked."""
    entrants: tuple[Entrant, ...]
    """Only ever added to, so an entrant's place in it is their number."""
    rounds: tuple[Round, ...]
    """The tables of those that have not begun have no game."""
    begun: int = 0
    request: str = ""
    """Unused. Leagues that release 1.1.0 stored have it."""
    scoring_version: ScoringVersion = 1
    uneven: bool = False
    """Someone was struck from the rounds that have not begun, which are yet to be planned again."""

    @property
    def played(self) -> tuple[Round, ...]:
        return self.rounds[: self.begun]

    @property
    def games(self) -> list[str]:
        return [table.game for each in self.played for table in each.tables]

    def number_of(self, player_id: str) -> int | None:
        return next((at for at, each in enumerate(self.entrants) if each.player == player_id), None)

    def is_over(self, outcomes: dict[str, Outcome | None]) -> bool:
        return self.begun == len(self.rounds) and all(outcomes.values())


def store_of(service: Service) -> Leagues:
    return Leagues(service.store.redis, service.settings.replicas)


def no_such_league(league_id: str) -> Refused:
    return Refused("missing", "no_such_league", phrase("There is no league {id}.", id=repr(league_id[:80])))


def load(service: Service, league_id: str) -> League:
    return msgspec.json.decode(_stored(service, league_id), type=League)


def _stored(service: Service, league_id: str) -> bytes:
    if raw := re.fullmatch("[0-9a-f]{16}", league_id) and store_of(service).read(league_id):
        return raw
    raise no_such_league(league_id)


def open_league(service: Service, league_id: str, caller: Player | None) -> League:
    """A private league is for its organiser, its players and referees."""
    league = load(service, league_id)
    inside = caller and (
        caller.referee or caller.id == league.organiser or league.number_of(caller.id) is not None
    )
    if league.settings.visibility == "private" and not inside:
        raise no_such_league(league_id)
    return league


def change(
    service: Service,
    league_id: str,
    edit: Callable[[League], League],
    tasks: Mapping[Task, int] | None = None,
) -> League:
    """Stores what `edit` makes of the league, with the tasks. After a rival change, it is asked again."""
    while True:
        old = _stored(service, league_id)
        before = msgspec.json.decode(old, type=League)
        after = edit(before)
        if after == before or store_of(service).replace(league_id, old, msgspec.json.encode(after), tasks):
            return after


def game_of(service: Service, game_id: str) -> Game | None:
    """None for a table that is still being made, or whose log cannot be read."""
    try:
        return service.games.load(game_id)
    except Refused:
        return None


def outcomes(service: Service, games: Iterable[str]) -> dict[str, Outcome | None]:
    """By game. Only the logs of games that a worker has not yet seen end are read."""
    wanted, found = list(games), {}
    for game_id, raw in zip(wanted, service.store.projections.live().entries(wanted), strict=True):
        outcome = stored_entry(raw).league
        if outcome is None and (game := game_of(service, game_id)):
            outcome = outcome_of(game.table)
        found[game_id] = outcome
    return found
