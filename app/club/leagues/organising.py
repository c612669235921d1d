"""What an organiser does: create a league, and begin a round early."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import msgspec

from app.club.accounts import quotas
from app.club.leagues import members, rounds, schedule
from app.club.leagues.league import Entrant, League, change, load, open_league, outcomes, store_of
from app.club.service import Service
from app.games.players import Player
from app.platform import text
from app.platform.errors import Refused
from app.platform.idempotency import Attempt, key_reused
from domain.phrases import phrase
from domain.ruleset import AnyRuleset
from domain.table.setup import Settings
from replays.proof.league import SCORING_VERSION

MOST_PLAYERS = 100
MOST_ROUNDS = 50
MOST_TABLES = 600
MOST_RUNNING = 10
MOST_ROUNDS_IN_PLAY = 3
"""So that nobody can bury a player under a whole season's games at once."""
LONGEST_TITLE = 60


def create(
    service: Service,
    organiser: Player,
    title: str,
    rules: AnyRuleset,
    players: Sequence[str],
    table_size: int,
    count: int,
    settings: Settings,
    attempt: Attempt,
) -> League:
    """Plans all `count` rounds, and starts the first."""
    store = store_of(service)
    league_id = attempt.new_id(service.derived, "league")
    attempt = attempt.at(league_id)
    if not service.store.answers.find(attempt):
        title = text.checked(title, "title", LONGEST_TITLE).strip()
        least = max(2, rules.min_players)
        _check_terms(rules, players, table_size, least, count, settings)
        members.check_can_enter(service, organiser, players)
        league = League(
            league_id,
            title,
            organiser.id,
            service.clock.now(),
            rules.name,
            table_size,
            least,
            settings,
            organiser.referee or organiser.operator,
            tuple(map(Entrant, players)),
            tuple(schedule.plan(len(players), table_size, least, count, league_id)),
            scoring_version=SCORING_VERSION,
        )
        owed = rounds.hourly_check(league_id), members.entrants_check(league_id, "created")
        tasks = dict.fromkeys(owed, league.created_at + members.WORKER_STEPS_IN_MS)
        running = partial(_running, service, organiser)
        with quotas.room_for_league(service, organiser.id, league_id, running, MOST_RUNNING):
            store.list_for((organiser.id, *players), league_id, league.created_at)
            if not store.replace(league_id, b"", msgspec.json.encode(league), tasks, attempt):
                raise key_reused()  # The key made a league over a day ago.
    return members.settled(service, league_id)


def _check_terms(
    rules: AnyRuleset, players: Sequence[str], size: int, least: int, count: int, settings: Settings
) -> None:
    if rules.max_players < least:
        raise Refused(
            "invalid",
            "player_count",
            phrase("{game} is played alone, so it can have no league.", game=rules.title),
        )
    if not least <= size <= rules.max_players:
        detail = phrase(
            "A league's table of {game} has {n_least} to {n_most} players, not {n}.",
            game=rules.title,
            n_least=least,
            n_most=rules.max_players,
            n=size,
        )
        raise Refused("invalid", "player_count", detail)
    if len(players) < size:
        raise Refused(
            "invalid",
            "player_count",
            phrase("Tables of {n} need {n} players, not {n_given}.", n=size, n_given=len(players)),
        )
    if twice := [player for player, times in Counter(players).items() if times > 1]:
        raise Refused(
            "invalid", "one_seat_each", phrase("The player {id} is named twice.", id=repr(twice[0][:40]))
        )
    if (tables := count * len(schedule.table_sizes(len(players), size, least))) > MOST_TABLES:
        detail = phrase(
            "That makes {n} games, and a league has {n_most} at most. Split it into divisions.",
            n=tables,
            n_most=MOST_TABLES,
        )
        raise Refused("invalid", "league_too_large", detail)
    if settings.random_seating:
        raise Refused(
            "invalid", "wrong_shape", phrase("options.random_seating: A league shares out the seats itself.")
        )
    rules.with_variant(settings.variant)


def _running(service: Service, organiser: Player) -> set[str]:
    leagues = members.leagues_of(service, organiser.id)
    return {each.id for each in leagues if each.organiser == organiser.id and each.status == "running"}


def begin_round(service: Service, league_id: str, caller: Player, number: int) -> League:
    """Without waiting for the round before. Beginning it again changes nothing, so a retry is safe."""
    league = open_league(service, league_id, caller)
    members.require_in_charge(league, caller)
    if number > min(league.begun + 1, len(league.rounds)):
        last = league.begun == len(league.rounds)
        detail = (
            phrase("Every round has begun.")
            if last
            else phrase("The next round is round {n}.", n=league.begun + 1)
        )
        raise Refused("conflict", "no_such_round", detail)
    found = outcomes(service, league.games)
    in_play = sum(not all(found[table.game] for table in each.tables) for each in league.played)
    if number > league.begun and in_play >= MOST_ROUNDS_IN_PLAY:
        detail = phrase(
            "{n} rounds are in play. Wait for one to finish, or ask a referee to end its games.", n=in_play
        )
        raise Refused("conflict", "too_many_rounds", detail)
    tasks = {rounds.check(league_id, f"round-{number}"): service.clock.now()}
    change(service, league_id, partial(rounds.begin, service, number=number - 1), tasks)
    rounds.advance(service, league_id)
    return load(service, league_id)
