"""A notice, as every kind of channel is given it."""

from msgspec import Struct

from app.games.queries.replies import Result
from app.platform import time_zones
from domain.messages import Seat

ROOMS = ("discord", "slack")
"""Channels that others may read too, opponents among them. They are told only what a spectator saw."""
WITH_POSITION = ("your_turn", "deadline_near", "game_started", "game_over", "timed_out", "answer")
"""The notices that show the board."""
_MOVE_BY = "Move by {time}."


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


def due(notice: Notice, zone: str) -> list[str]:
    return [_MOVE_BY.format(time=when(notice.deadline, zone))] if notice.deadline else []


def when(milliseconds: int, zone: str = "") -> str:
    return f"{time_zones.local(milliseconds, zone):%a %d %b %Y, %H:%M} {zone or 'UTC'}"
