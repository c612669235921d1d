"""Begins a league's rounds and starts their tables. Every step is safe to repeat, so a crash loses nothing.

The league names a table's game before that exists. Whoever comes next makes what is missing.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from app.club.leagues import schedule
from app.club.leagues.league import League, change, game_of, load, outcomes
from app.club.service import Service
from app.games.commands import moves, tables
from app.games.game import Game
from app.games.players import Player
from app.games.store.streams import Conflict
from app.platform import meter
from app.platform.errors import Refused
from app.platform.idempotency import Attempt
from app.platform.store.outbox import Task
from domain import registry
from domain.messages import RuleBroken
from domain.ruleset import with_item
from domain.table.messages import SERVER, CreateGame, StandIn
from domain.table.setup import Setup
from domain.table.state import OVERDUE_AFTER
from replays.proof.league import Pairing, Round

_WATCH, _WATCH_MS = "watch", 3_600_000


def check(league_id: str, cause: str) -> Task:
    """The task that starts whatever can start in a league."""
    return Task("projections", "league", league_id, (cause,))


def schedule_check(service: Service, league_id: str, cause: str) -> None:
    service.store.outbox.add(check(league_id, cause), service.clock.now())


def hourly_check(league_id: str) -> Task:
    """Repeats while the league runs, in case a restore or a failover lost a task."""
    return check(league_id, _WATCH)


def job(service: Service, task: Task) -> int | None:
    meter.bill(change(service, task.owner, evened).organiser)
    over = advance(service, task.owner)
    return service.clock.now() + _WATCH_MS if task.args == (_WATCH,) and not over else None


def advance(service: Service, league_id: str) -> bool:
    """Starts what can start. Returns whether the league is over."""
    while True:
        league = load(service, league_id)
        found = outcomes(service, league.games)
        for number, each in enumerate(league.played):
            for pairing in each.tables:
                outcome = found[pairing.game]
                if outcome is None or (
                    outcome.kind == "called_off" and _must_change(service, league, number, pairing)
                ):
                    _set_up(service, league, number, pairing)
                if outcome is None:
                    _stop_waiting(service, pairing.game)
        if load(service, league_id) != league:
            continue
        # Only the latest round is waited for: a game that a referee reopens holds nobody up.
        latest = [table.game for each in league.played[-1:] for table in each.tables]
        if league.begun == len(league.rounds) or not all(map(found.get, latest)):
            return league.is_over(found)
        change(service, league_id, partial(begin, service, number=league.begun))


def evened(league: League) -> League:
    """With the rounds that have not begun planned again, if a withdrawal has left them uneven."""
    if not league.uneven:
        return league
    left = [at for at, each in enumerate(league.entrants) if not each.withdrawn]
    terms = league.table_size, league.least_players, league.id
    planned = schedule.replan(league.played, league.rounds[league.begun :], left, *terms)
    return replace(league, rounds=(*league.played, *planned), uneven=False)


def begin(service: Service, league: League, number: int) -> League:
    """The league with this round, counted from 0, begun. Unchanged unless it is the next."""
    if number == league.begun:
        league = evened(league)
    if not number == league.begun < len(league.rounds):
        return league
    planned = league.rounds[number]
    named = tuple(_pairing(service, league, number, table.players) for table in planned.tables)
    return replace(
        league, begun=number + 1, rounds=with_item(league.rounds, number, Round(named, planned.byes))
    )


def _attempt(league: League, number: int, players: tuple[int, ...]) -> Attempt:
    return Attempt(f"league {league.id} {number} {players}", league.id)


def _pairing(service: Service, league: League, number: int, players: tuple[int, ...]) -> Pairing:
    return Pairing(tables.id_for(service, _attempt(league, number, players)), players)


def _must_change(service: Service, league: League, number: int, pairing: Pairing) -> bool:
    """Whether one of the table's players cannot sit down, and the round does not show that yet."""
    if set(pairing.players) & set(league.rounds[number].left_out):
        return False
    withdrawn = any(league.entrants[each].withdrawn for each in pairing.players)
    return withdrawn or bool(_suspended(service, league, pairing.players))


def _suspended(service: Service, league: League, numbers: tuple[int, ...]) -> tuple[int, ...]:
    people = service.store.players.find_all(league.entrants[each].player for each in numbers)
    suspended = {person.id for person in people.values() if person.suspended}
    return tuple(each for each in numbers if league.entrants[each].player in suspended)


def _host(league: League) -> Player:
    """The league hosts its games itself, so they count against nobody's quota and outlast its organiser."""
    return Player(league.id, league.title, league.created_at)


def _set_up(service: Service, league: League, number: int, pairing: Pairing) -> None:
    game = _game(service, league, number, pairing)
    if game.table.started:
        return
    if _must_change(service, league, number, pairing):
        # It may have started, or been called off, meanwhile.
        with suppress(RuleBroken):
            tables.cancel(service, game.id, _host(league))
        if not service.games.load(game.id).table.started:
            change(service, league.id, partial(_made_again, service, number, pairing))
    elif game.table.status == "waiting":
        for person in service.store.players.find_all(_to_seat(service, league, pairing)).values():
            # Someone who is being deleted cannot sit down. Their withdrawal makes the table again.
            with suppress(Refused):
                tables.join(service, game.id, person, None, "")


def _stop_waiting(service: Service, game_id: str) -> None:
    """A table's players can replace someone whose turn is overdue. They may all have vanished, though."""
    if (game := game_of(service, game_id)) is None:
        return
    for seat in game.table.acting:
        if (since := game.table.overdue_at(seat)) and service.clock.now() >= since + OVERDUE_AFTER:
            # Somebody may have come back meanwhile.
            with suppress(Conflict):
                game = moves.apply(service, game, SERVER, [StandIn(seat)]).game


def _to_seat(service: Service, league: League, pairing: Pairing) -> Iterator[str]:
    """The table's players whom the league seats. The others take their seats themselves."""
    if league.settings.signed_moves or league.settings.sealed_deal:
        return  # Only a player can make their key and their share.
    for entrant in pairing.players:
        player = league.entrants[entrant].player
        earlier = takewhile(
            lambda table: table != pairing, (t for each in league.played for t in each.tables)
        )
        theirs = (service.games.load(table.game) for table in earlier if entrant in table.players)
        # Anyone can name a stranger in a league. Taking a seat in it once is that player's consent.
        if (
            league.trusted
            or player == league.organiser
            or any(player in game.private.players for game in theirs)
        ):
            yield player


def _game(service: Service, league: League, number: int, pairing: Pairing) -> Game:
    try:
        return service.games.load(pairing.game)
    except Refused as refusal:
        if refusal.kind != "missing":
            raise
    command = CreateGame(("open",) * len(pairing.players), league.settings, Setup())
    invited = [league.entrants[each].player for each in pairing.players]
    attempt, rules = _attempt(league, number, pairing.players), registry.find(league.ruleset)
    title = f"{league.title}, round {number + 1}"
    return tables.create(service, _host(league), rules, command, attempt, invited, title, league.id).game


def _made_again(service: Service, number: int, old: Pairing, league: League) -> League:
    """With substitutes for those who withdrew, and without anyone who is suspended.

    If too few are left for a table, a withdrawal gives them a bye and a suspension a walkover.
    """

    def heir(entrant: int | None) -> int | None:
        while entrant is not None and league.entrants[entrant].withdrawn:
            entrant = league.entrants[entrant].substitute
        return entrant

    before = league.rounds[number]
    if old not in before.tables or set(old.players) & set(before.left_out):
        return league
    heirs = tuple(each for each in map(heir, old.players) if each is not None)
    suspended = _suspended(service, league, heirs)
    players = tuple(each for each in heirs if each not in suspended)
    after = replace(before, left_out=before.left_out + suspended)
    if len(players) >= league.least_players:
        new = _pairing(service, league, number, players)
        after = replace(after, tables=with_item(before.tables, before.tables.index(old), new))
    elif heirs != old.players:
        others = tuple(table for table in before.tables if table != old)
        after = replace(after, tables=others, byes=before.byes + players)
    return replace(league, rounds=with_item(league.rounds, number, after))
