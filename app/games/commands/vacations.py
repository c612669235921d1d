"""One vacation for all of a player's games, also those that start during it."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from app.games.commands import absences, moves
from app.games.game import Game
from app.games.idempotency import Done, done_before
from app.games.players import Player
from app.games.queries import lists
from app.games.service import Core
from app.platform import follow_up
from app.platform.errors import Refused
from app.platform.idempotency import Attempt
from app.platform.store.outbox import Task
from domain.phrases import phrase
from domain.table.messages import TakeVacation
from domain.table.state import DAY
from replays.log.signing import Receipt


class GameVacation(Struct):
    game: str
    days: int
    """How many were taken. It is fewer than asked if the game's bank held fewer."""
    code: str | None = None
    """Why none were."""
    detail: str | None = None
    receipt: Receipt | None = None


class Away(Struct):
    away_until: int | None
    """Games that start before this time are covered. Null if you are not on vacation."""


class Vacation(Away):
    games: list[GameVacation]
    """The player's running games that have a clock."""


def shown(service: Core, player: Player) -> Away:
    return Away(player.away_until if player.away_until > service.clock.now() else None)


def end(service: Core, player: Player) -> None:
    """Ends the vacation. Days that games have already taken are not given back."""
    service.store.players.end_away(player.id)


def take(
    service: Core, player: Player, days: int, signatures: Mapping[str, tuple[int, str]], attempt: Attempt
) -> Vacation:
    """`signatures` holds, by game, the version that was signed and the signature.

    The games lie under many hash tags, so the one write records the plan. If the request then breaks off,
    a worker begins the vacation.
    """
    players = service.store.players
    if not (plan := service.store.answers.find(attempt.at(player.id))):
        until = max(service.clock.now(), player.away_until) + days * DAY
        running = [
            game.id for game in lists.all_games_of(service, player.id, "playing") if _timed(game, player)
        ]
        owed = follow_up.owing(service, _task(player.id, until))
        plan = players.plan_away(
            player.id, until, attempt.at(player.id), owed, " ".join((str(until), *running))
        )
    time, *running = plan.value.split()
    until = int(time)
    if players.is_away_planned(player.id, until):
        taken = [_take_in(service, game, player, days, signatures.get(game), attempt) for game in running]
    else:
        taken = [_taken_before(service, game, attempt) for game in running]
    # After the running games, or a job could spend the same days in one of them first.
    follow_up.do_now(service, _task(player.id, until), lambda: begin(service, player.id, until, running))
    return Vacation(until, taken)


def begin(service: Core, player_id: str, until: int, asked: Collection[str] = ()) -> None:
    """Starts a planned vacation, and carries it into each game but those that were `asked` already."""
    service.store.players.begin_away(player_id, until)
    for game in lists.all_games_of(service, player_id, "waiting", "playing"):
        if game.id not in asked:
            absences.cover(service, game.id)


def _task(player_id: str, until: int) -> Task:
    return Task("projections", "vacation", player_id, (str(until),))


def _timed(game: Game, player: Player) -> bool:
    return game.seat_of(player.id) in game.table.people and game.table.settings.clock is not None


def _take_in(
    service: Core, game_id: str, player: Player, days: int, signed: tuple[int, str] | None, attempt: Attempt
) -> GameVacation:
    version, signature = signed or (None, None)
    try:
        game = service.games.load(game_id)
        seat = game.seat_of(player.id)
        bank = 0 if seat is None else game.table.chairs[seat].vacation_days
        command = {"type": "take_vacation", "days": min(days, bank) or days}
        return _taken(service, moves.send(service, game_id, player, version, [command], attempt, signature))
    except Refused as refusal:
        return GameVacation(game_id, 0, refusal.code, refusal.detail)


def _taken_before(service: Core, game_id: str, attempt: Attempt) -> GameVacation:
    """For a retry that comes after the vacation has begun, and so must spend no more days."""
    try:
        if done := done_before(service, game_id, attempt):
            return _taken(service, done)
    except Refused as refusal:
        return GameVacation(game_id, 0, refusal.code, refusal.detail)
    detail = phrase("Your first request broke off before this game, so the server took over the vacation.")
    return GameVacation(game_id, 0, "taken_by_server", detail)


def _taken(service: Core, done: Done) -> GameVacation:
    [record] = done.records
    assert isinstance(record.command, TakeVacation)
    receipt = service.signer.receipt(done.game.id, record.version, record.hash)
    return GameVacation(done.game.id, record.command.days, receipt=receipt)
