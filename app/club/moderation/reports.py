"""Reporting a player, or one of their messages, to the operator."""

from msgspec import Struct
from msgspec.structs import replace

from app.club.accounts import players
from app.club.chat import talk
from app.club.moderation.store import Report
from app.club.service import Service
from app.games import access
from app.games.players import Player
from app.platform import allowances, text
from app.platform.errors import Refused
from app.platform.idempotency import Attempt
from app.platform.store import keys
from domain.phrases import phrase

LONGEST_REASON = 500


class ReportShown(Struct):
    id: str
    time: int
    by: str
    by_name: str | None
    player: str
    name: str | None
    reason: str
    game: str | None
    message: int | None
    text: str | None
    """What the reported message says."""


def checked_reason(reason: str) -> str:
    return text.checked(reason, "reason", LONGEST_REASON).strip()


def report(
    service: Service,
    by: Player,
    player_id: str,
    reason: str,
    game_id: str | None,
    message: int | None,
    attempt: Attempt,
) -> ReportShown:
    """Reporting the same thing again replaces the first report."""
    name = service.derived("report", by.id, player_id, game_id or "", str(message))[:16]
    made = Report(name, service.clock.now(), by.id, player_id, checked_reason(reason), game_id, message)
    attempt = attempt.at(keys.MODERATION)
    if (answer := service.store.answers.find(attempt)) is None:
        _check(service, by, made)
        allowances.spend(service, allowances.REPORTS, by.id)
        answer = service.store.moderation.add_report(made, attempt)
    return shown(service, [replace(made, time=int(answer.value))])[0]


def _check(service: Service, by: Player, report: Report) -> None:
    player, message = players.find(service, report.player), report.message
    if player.id == by.id:
        raise Refused("invalid", "that_is_you", phrase("You cannot report yourself."))
    game = None if report.game is None else access.open_game(service, report.game, by)
    if message is not None:
        if game is None:
            raise Refused("invalid", "wrong_shape", phrase("game: Needed with `message`."))
        talk.require_at_table(game, by)
        if talk.find_message(service, game.id, message).player != player.id:
            raise Refused(
                "invalid",
                "not_their_message",
                phrase("{name} did not write message {n}.", name=player.name, n=message),
            )


def shown(service: Service, reports: list[Report]) -> list[ReportShown]:
    names = service.store.players.names(list({each for r in reports for each in (r.by, r.player)}))
    return [
        ReportShown(
            each.id,
            each.time,
            each.by,
            names.get(each.by),
            each.player,
            names.get(each.player),
            each.reason,
            each.game,
            each.message,
            _text(service, each),
        )
        for each in reports
    ]


def _text(service: Service, report: Report) -> str | None:
    said = service.store.chat.find(report.game, report.message) if report.game and report.message else None
    return said.text if said else None


def forget(service: Service, player_id: str) -> None:
    for each in service.store.moderation.reports():
        if player_id in (each.by, each.player):
            service.store.moderation.close_report(each.id)
