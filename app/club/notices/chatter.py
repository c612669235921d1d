"""The notices that a chat message calls for."""

from app.club.notices import causes
from app.club.service import Service
from app.games.game import Game
from app.platform.store.outbox import Task

QUIET_MS = 600_000
_LOOKED_BACK = 30


def notices(service: Service, game: Game, speaker: str, now: int) -> dict[Task, int]:
    """A speaker's first message is told at once. Those that follow are told together, every ten minutes."""
    chat = service.store.chat
    recent = chat.of(game.id, max(0, chat.length(game.id) - _LOOKED_BACK))
    talking = any(each.player == speaker and each.time > now - QUIET_MS for each in recent.values())
    due = now + -now % QUIET_MS if talking else now
    others = (player for player in game.players if player and player != speaker)
    return {causes.notice(game, player, "chat_message", due): due for player in others}
