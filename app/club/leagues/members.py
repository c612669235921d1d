"""Who plays in a league: entering, withdrawing, substitutes, and being forgotten."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from app.club.accounts import blocks, players
from app.club.leagues import replies, rounds, schedule
from app.club.leagues.league import Entrant, League, change, load, open_league, outcomes, store_of
from app.club.leagues.replies import LeagueSummary
from app.club.service import Service
from app.games.players import Player
from app.platform.errors import Refused
from app.platform.store.outbox import Task
from domain.messages import RuleBroken
from domain.ruleset import with_item
from replays.proof.league import Pairing, Round

WORKER_STEPS_IN_MS = 10_000
MOST_ENTRANTS = 200
"""With those who withdrew, and their substitutes."""


def check_can_enter(service: Service, organiser: Player, player_ids: Sequence[str]) -> None:
    if "" in player_ids:
        raise players.no_such_player("")
    blocks.check_reachable(service, organiser.id, player_ids)


def require_in_charge(league: League, caller: Player) -> None:
    """A referee who is not playing in it can act for an organiser who has vanished."""
    if caller.id != league.organiser and not (caller.referee and league.number_of(caller.id) is None):
        raise Refused("forbidden", "not_the_organiser", "Only the league's organiser can do that.")


def withdraw(
    service: Service, league_id: str, caller: Player, player_id: str, substitute: str | None
) -> League:
    """Withdrawing again changes nothing, so a retry is safe."""
    league = open_league(service, league_id, caller)
    if player_id != caller.id or substitute:
        require_in_charge(league, caller)
    number = league.number_of(player_id)
    if number is None:
        raise Refused("missing", "not_in_league", f"The player {player_id[:40]!r} is not in this league.")
    entrant = league.entrants[number]
    if entrant.withdrawn and (
        not substitute or league.number_of(substitute) == entrant.substitute is not None
    ):
        return settled(service, league_id)
    if league.is_over(outcomes(service, league.games)):
        raise Refused("conflict", "league_over", "This league is over, and its standings are final.")
    if substitute:
        check_can_enter(service, caller, [substitute])
        store_of(service).list_for([substitute], league_id, league.created_at)
    _withdraw(service, league_id, number, substitute)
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
    """Rounds that have begun stay as they are. The rest are planned again."""
    entrants, planned = league.entrants, league.rounds[league.begun :]
    if entrants[number].withdrawn and not substitute:
        return league
    heir = len(entrants) if substitute else None
    if substitute:
        _check_substitute(league, number, substitute)
        planned = tuple(_renumbered(each, number, len(entrants)) for each in planned)
        entrants += (Entrant(substitute),)
    entrants = with_item(entrants, number, replace(entrants[number], withdrawn=True, substitute=heir))
    left = [at for at, each in enumerate(entrants) if not each.withdrawn]
    terms = league.table_size, league.least_players, league.id
    # A substitute who steps straight into a place in the schedule leaves everyone else's as it is.
    if not substitute or league.entrants[number].withdrawn:
        planned = tuple(schedule.replan(league.played, planned, left, *terms))
    return replace(league, entrants=entrants, rounds=(*league.played, *planned))


def _check_substitute(league: League, number: int, substitute: str) -> None:
    if league.number_of(substitute) is not None:
        raise Refused("conflict", "already_in_league", "A substitute must be new to the league.")
    if league.entrants[number].substitute is not None:
        raise Refused("conflict", "already_substituted", "That player has a substitute already.")
    if len(league.entrants) >= MOST_ENTRANTS:
        detail = f"A league lists {MOST_ENTRANTS} players at most, with those who withdrew."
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


def _leagues(service: Service, player_id: str) -> list[League]:
    """Newest first. The list is written before the league, so it may name one that came to nothing."""
    found = []
    for league_id in store_of(service).listed_for(player_id):
        with suppress(Refused):
            found.append(load(service, league_id))
    return [each for each in found if player_id == each.organiser or each.number_of(player_id) is not None]


def leagues_of(service: Service, player_id: str) -> list[LeagueSummary]:
    """Those that the player organises or is listed in, newest first."""
    return [replies.summary(service, league) for league in _leagues(service, player_id)]


def check_leagues_of(service: Service, player_id: str) -> None:
    for league_id in store_of(service).listed_for(player_id):
        rounds.schedule_check(service, league_id, secrets.token_hex(4))


def forget(service: Service, player_id: str) -> None:
    """Withdraws the player from running leagues. A league holds no names, so finished ones need nothing."""
    for league in _leagues(service, player_id):
        number = league.number_of(player_id)
        if number is not None and not league.is_over(outcomes(service, league.games)):
            # A league whose game is no longer installed cannot go on, and must not keep anyone from leaving.
            with suppress(Refused, RuleBroken):
                _withdraw(service, league.id, number, None)
                rounds.advance(service, league.id)
    store_of(service).drop_list(player_id)
