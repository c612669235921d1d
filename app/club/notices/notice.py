"""A notice, as every kind of channel is given it."""

from datetime import UTC, datetime

from msgspec import Struct

from app.games.queries.replies import Result
from domain.messages import Seat

ROOMS = ("discord", "slack")
"""Channels that others may read too, opponents among them. They are told only what a spectator saw."""


class Notice(Struct, frozen=True):
    """A webhook's `data`. Players' own words are only ever in `names`, `title` and `story`."""

    player: str
    headline: str
    url: str
    story: tuple[str, ...] = ()
    game: str | None = None
    ruleset: str | None = None
    version: int | None = None
    seat: Seat | None = None
    names: tuple[str, ...] = ()
    deadline: int | None = None
    result: Result | None = None
    title: str = ""
    notices: tuple["Notice", ...] = ()
    """What a digest holds."""


def addressee(notice: Notice) -> list[str]:
    """Identifies the game and, in a shared room, the player whom the notice is for."""
    where = f' in "{notice.title}"' if notice.title else ""
    others = ", ".join(name for seat, name in enumerate(notice.names) if seat != notice.seat)
    if notice.seat is None:
        return [f"{others}{where}."] if others else []
    return [f"For {notice.names[notice.seat]}, playing {f'with {others}' if others else 'alone'}{where}."]


def when(milliseconds: int) -> str:
    return f"{datetime.fromtimestamp(milliseconds // 1000, UTC):%a %d %b %Y, %H:%M} UTC"
