"""What the core asks of the club. A `check_` method raises `Refused` to say no."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Protocol

from app.games.game import Game
from app.games.players import Player, Quota
from app.platform.store.outbox import Task
from replays.log.record import Record


class Policies(Protocol):
    def authenticate(self, token: str) -> Player:
        """The token's player, with the roles that they have now."""

    def room_for(self, player: Player, game_id: str, *quotas: Quota) -> AbstractContextManager[None]:
        """Keeps room in these quotas while the game is stored or joined, or raises `Refused`."""

    def check_reachable(self, player_id: str, other_ids: Iterable[str | None]) -> None:
        """May the player invite or join these others?"""

    def keeps_apart(self, player_id: str, other_id: str) -> bool:
        """Whether the lobby hides each one's tables from the other."""

    def check_reads_chat(self, game: Game, player: Player | None) -> None:
        """May the player wait for this game's chat?"""

    def chat_length(self, game_id: str) -> int:
        """The number of the game's latest message."""

    def standing_tasks(self, game: Game) -> dict[Task, int]:
        """The club's tasks for this state of the game, with their due times. It must do no I/O."""

    def caused_tasks(self, game: Game, record: Record) -> Iterable[Task]:
        """The club's tasks for a new record, which are stored with it. It must do no I/O."""
