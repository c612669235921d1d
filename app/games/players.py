"""What the core knows of players. Their accounts belong to the club."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Protocol, TypeAlias

from msgspec import Struct

from app.platform.idempotency import Answer, Attempt
from app.platform.store.outbox import Task

Quota: TypeAlias = Literal["table", "game", "import", "fork", "league"]
"""The things of which a player may have only so many."""
Scope: TypeAlias = Literal["read", "play"]


class Grant(Struct, frozen=True, omit_defaults=True):
    """The limits of a token that can do less than its player."""

    scope: Scope
    game: str | None = None
    expires_at: int | None = None
    mailed: bool = False
    """The server made it for a mail."""


class Player(Struct, frozen=True):
    id: str
    name: str
    created_at: int
    referee: bool = False
    operator: bool = False
    bot: bool = False
    """A program plays this account."""
    suspended: str = ""
    """The operator's reason, while the player is suspended."""
    leaving: bool = False
    """The player's deletion has begun."""
    away_until: int = 0
    """When the vacation that they took for all their games ends."""
    time_zone: str = ""
    """An IANA name, or empty if they have set none."""
    language: str = ""
    """A language's code, or empty if they have chosen none."""
    grant: Grant | None = None
    """Set if they act through a token with a scope."""


class Roster(Protocol):
    """Finds players by id. Deleted players are left out."""

    def find(self, player_id: str) -> Player | None: ...

    def find_all(self, player_ids: Iterable[str]) -> dict[str, Player]: ...

    def names(self, player_ids: Sequence[str]) -> dict[str, str]: ...

    def referees(self) -> list[str]:
        """The ids of the players who can rule on a dispute."""

    def plan_away(
        self, player_id: str, until: int, attempt: Attempt, tasks: Mapping[Task, int], value: str
    ) -> Answer:
        """Records that the player asked for a vacation up to this time."""

    def is_away_planned(self, player_id: str, until: int) -> bool:
        """Whether that vacation has yet to begin."""

    def begin_away(self, player_id: str, until: int) -> None:
        """Begins it, unless it has begun or was ended."""

    def end_away(self, player_id: str) -> None: ...
