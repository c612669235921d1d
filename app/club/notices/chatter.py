"""The notices that a chat message calls for."""

from app.club.notices import causes
from app.club.service import Service
from app.games.game import Game

QUIET_MS = 600_000
_LOOKED_BACK = 30


def said(service: Service, game: Game, speaker: str, number: int) -> None:
    """A speaker's first message is told at once. Those that follow are told together, every ten minutes."""
    now = service.clock.now()
    recent = service.store.chat.of(game.id, max(0, number - _LOOKED_BACK))
    talking = any(
        at < number and each.player == speaker and each.time > now - QUIET_MS for at, each in recent.items()
    )
    due = now + -now % QUIET_MS if talking else now
    for player in game.players:
        if player and player != speaker:
            service.store.outbox.add(causes.notice(game, player, "chat_message", due), due)
