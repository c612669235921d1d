"""One vacation for all of a player's games, also those that start during it."""

from collections.abc import Mapping

from msgspec import Struct

from app.games import absences, lists, moves
from app.games.idempotency import Attempt
from app.games.players import Player
from app.games.service import Core
from app.platform.errors import Refused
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
    service.store.players.set_away(player.id, 0, "")


def take(
    service: Core, player: Player, days: int, signatures: Mapping[str, tuple[int, str]], attempt: Attempt
) -> Vacation:
    """`signatures` holds, by game, the version that was signed and the signature."""
    until, taken = max(service.clock.now(), player.away_until) + days * DAY, []
    running = list(lists.every_game(service, lists.listings_of(player, "playing")))
    for game in running:
        seat = game.seat_of(player.id)
        if seat is None or seat not in game.table.people or game.table.settings.clock is None:
            continue
        command = {"type": "take_vacation", "days": min(days, game.table.chairs[seat].vacation_days) or days}
        version, signature = signatures.get(game.id, (None, None))
        try:
            [record] = moves.send(service, game.id, player, version, [command], attempt, signature).records
        except Refused as refusal:
            taken.append(GameVacation(game.id, 0, refusal.code, refusal.detail))
        else:
            assert isinstance(record.command, TakeVacation)
            receipt = service.signer.receipt(game.id, record.version, record.hash)
            taken.append(GameVacation(game.id, record.command.days, receipt=receipt))
    # After the running games, or a job could spend the same days in one of them first.
    until = service.store.players.set_away(player.id, until, attempt.key)
    for status in ("waiting", "playing"):
        listed = {game.id for game in lists.every_game(service, lists.listings_of(player, status))}
        for game_id in listed - {game.id for game in running}:
            absences.cover(service, game_id)
    return Vacation(until or None, taken)
