"""Who plays in a league: entering, withdrawing, substitutes, and being forgotten."""

import secrets
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from app.club.accounts import blocks, players
from app.club.leagues import replies, rounds, schedule
from app.club.leagues.league import Entrant, League, change, load, open_league, outcomes, store_of
from app.club.leagues.replies import LeagueSummary
from app.club.service import Service
from app.games.players import Player
from app.games.store.listings import Listed
from app.platform.errors import Refused
from app.platform.store.outbox import Task
from domain.phrases import phrase
from domain.ruleset import with_item
from replays.proof.league import Pairing, Round

WORKER_STEPS_IN_MS = 10_000
MOST_ENTRANTS = 200
"""With those who withdrew, and their substitutes."""
_PLANNED_AT_ONCE = 12
"""After a withdrawal from a league with more entrants, a worker plans the rounds again."""


def check_can_enter(service: Service, organiser: Player, player_ids: Sequence[str]) -> None:
    if "" in player_ids:
        raise players.no_such_player("")
    blocks.check_reachable(service, organiser.id, player_ids)


def require_in_charge(league: League, caller: Player) -> None:
    """A referee who is not playing in it can act for an organiser who has vanished."""
    if caller.id != league.organiser and not (caller.referee and league.number_of(caller.id) is None):
        raise Refused("forbidden", "not_the_organiser", phrase("Only the league's organiser can do that."))


def withdraw(
    service: Service, league_id: str, caller: Player, player_id: str, substitute: str | None
) -> League:
    """Withdrawing again changes nothing, so a retry is safe."""
    league = open_league(service, league_id, caller)
    if player_id != caller.id or substitute:
        require_in_charge(league, caller)
    number = league.number_of(player_id)
    if number is None:
        raise Refused(
            "missing",
            "not_in_league",
            phrase("The player {id} is not in this league.", id=repr(player_id[:40])),
        )
    entrant = league.entrants[number]
    if entrant.withdrawn and (
        not substitute or league.number_of(substitute) == entrant.substitute is not None
    ):
        return settled(service, league_id)
    if league.is_over(outcomes(service, league.games)):
        raise Refused("conflict", "league_over", phrase("This league is over, and its standings are final."))
    if substitute:
        check_can_enter(service, caller, [substitute])
        store_of(service).list_for([substitute], league_id, league.created_at)
    _withdraw(service, league_id, number, substitute)
    if len(league.entrants) <= _PLANNED_AT_ONCE:
        change(service, league_id, rounds.evened)
    return settled(service, league_id)


def settled(service: Service, league_id: str) -> League:
    """Does at once what a change left to the outbox, so that the reply shows the new tables."""
    withdraw_the_gone(service, league_id)
    rounds.advance(service, league_id)
    return load(service, league_id)


def entrants_check(league_id: str, cause: str) -> Task:
    return Task("projections", "check_entrants", league_id, (cause,))


def _withdraw(service: Service, league_id: str, number: int, substitute: str | None) -> None:
    cause, now = secrets.token_hex(4), service.clock.now()
    tasks = {rounds.check(league_id, cause): now}
    if substitute:
        tasks[entrants_check(league_id, cause)] = now + WORKER_STEPS_IN_MS
    change(service, league_id, partial(_without, number=number, substitute=substitute), tasks)


def _without(league: League, number: int, substitute: str | None) -> League:
    """Rounds that have begun stay as they are. The player is struck from the rest."""
    entrants, planned = league.entrants, league.rounds[league.begun :]
    if entrants[number].withdrawn and not substitute:
        return league
    heir = len(entrants) if substitute else None
    if substitute:
        _check_substitute(league, number, substitute)
        planned = tuple(_renumbered(each, number, len(entrants)) for each in planned)
        entrants += (Entrant(substitute),)
    entrants = with_item(entrants, number, replace(entrants[number], withdrawn=True, substitute=heir))
    left = sum(not each.withdrawn for each in entrants)
    # A substitute who steps straight into a place in the schedule leaves everyone else's as it is.
    if not substitute or league.entrants[number].withdrawn:
        goes_on = schedule.table_sizes(left, league.table_size, league.least_players)
        planned = tuple(_struck(each, number, league.least_players) for each in planned) if goes_on else ()
        league = replace(league, uneven=bool(planned))
    return replace(league, entrants=entrants, rounds=(*league.played, *planned))


def _struck(planned: Round, number: int, least: int) -> Round:
    groups = [tuple(each for each in table.players if each != number) for table in planned.tables]
    resting = (*planned.byes, *(each for group in groups if len(group) < least for each in group))
    return Round(
        tuple(Pairing("", group) for group in groups if len(group) >= least),
        tuple(each for each in resting if each != number),
    )


def _check_substitute(league: League, number: int, substitute: str) -> None:
    if league.number_of(substitute) is not None:
        raise Refused("conflict", "already_in_league", phrase("A substitute must be new to the league."))
    if league.entrants[number].substitute is not None:
        raise Refused("conflict", "already_substituted", phrase("That player has a substitute already."))
    if len(league.entrants) >= MOST_ENTRANTS:
        detail = phrase("A league lists {n} players at most, with those who withdrew.", n=MOST_ENTRANTS)
        raise Refused("conflict", "league_too_large", detail)


def _renumbered(planned: Round, old: int, new: int) -> Round:
    def swapped(numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(new if number == old else number for number in numbers)

    return Round(
        tuple(Pairing("", swapped(table.players)) for table in planned.tables), swapped(planned.byes)
    )


def withdraw_the_gone(service: Service, league_id: str) -> None:
    """For anyone whose account was deleted just as they were being entered."""
    entrants = load(service, league_id).entrants
    here = service.store.players.find_all(each.player for each in entrants)
    for each in entrants:
        if not each.withdrawn and (each.player not in here or here[each.player].leaving):
            forget(service, each.player)


def _leagues(service: Service, player_id: str, after: Listed | None = None) -> Iterator[League]:
    """Newest first. The list is written before the league, so it may name one that came to nothing."""
    for league_id in store_of(service).listed_for(player_id, after):
        try:
            league = load(service, league_id)
        except Refused:
            continue
        if player_id == league.organiser or league.number_of(player_id) is not None:
            yield league


def leagues_of(service: Service, player_id: str) -> list[LeagueSummary]:
    """Those that the player organises or is listed in, newest first."""
    return [replies.summary(service, league) for league in _leagues(service, player_id)]


def page_of(
    service: Service, player_id: str, limit: int, after: Listed | None
) -> tuple[list[LeagueSummary], str | None]:
    """Some of `leagues_of`, and the cursor of the next page."""
    found = list(islice(_leagues(service, player_id, after), limit + 1))
    cursor = f"{found[limit - 1].created_at}.{found[limit - 1].id}" if len(found) > limit else None
    return [replies.summary(service, league) for league in found[:limit]], cursor


def check_leagues_of(service: Service, player_id: str) -> None:
    for league_id in store_of(service).listed_for(player_id):
        rounds.schedule_check(service, league_id, secrets.token_hex(4))


def forget(service: Service, player_id: str) -> None:
    """Withdraws the player from running leagues, and leaves their new plans and tables to a worker.

    A league holds no names, so finished ones need nothing.
    """
    for league in _leagues(service, player_id):
        number = league.number_of(player_id)
        if number is not None and replies.summary(service, league).status == "running":
            _withdraw(service, league.id, number, None)
    store_of(service).drop_list(player_id)
