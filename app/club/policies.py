"""The club's answers to the core's questions in `app.games.policies`."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from app.club.accounts import blocks, quotas, tokens
from app.club.chat import talk
from app.club.notices import causes
from app.club.service import Service
from app.games.game import Game
from app.games.players import Player, Quota
from app.platform.store.outbox import Task
from replays.log.record import Record


class ClubPolicies:
    def __init__(self, service: Service) -> None:
        self._service = service

    def authenticate(self, token: str) -> Player:
        return tokens.authenticate(self._service, token)

    def room_for(self, player: Player, game_id: str, *wanted: Quota) -> AbstractContextManager[None]:
        return quotas.room_for(self._service, player, game_id, wanted)

    def check_reachable(self, player_id: str, other_ids: Iterable[str | None]) -> None:
        blocks.check_reachable(self._service, player_id, other_ids)

    def keeps_apart(self, player_id: str, other_id: str) -> bool:
        return self._service.store.blocks.is_between(player_id, other_id)

    def check_reads_chat(self, game: Game, player: Player | None) -> None:
        talk.require_at_table(game, player)

    def chat_length(self, game_id: str) -> int:
        return self._service.store.chat.length(game_id)

    def standing_tasks(self, game: Game) -> dict[Task, int]:
        return causes.standing(game)

    def caused_tasks(self, game: Game, record: Record) -> Iterable[Task]:
        return causes.caused(game, record)
