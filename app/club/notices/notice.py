"""A notice, as every kind of channel is given it."""

import re

from msgspec import Struct

from app.games.queries.replies import Result
from app.platform import time_zones
from domain.messages import Seat
from domain.phrases import chained, phrase, quantity

ROOMS = ("discord", "slack")
"""Channels that others may read too, opponents among them. They are told only what a spectator saw."""
WITH_POSITION = ("your_turn", "deadline_near", "game_started", "game_over", "timed_out", "answer")
"""The notices that show the board."""
_BREAKS = re.compile(r"[^\S\xa0\u202f]+")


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
    title = notice.title
    others = chained((name for seat, name in enumerate(notice.names) if seat != notice.seat), ", ")
    if notice.seat is None:
        if others and title:
            return [phrase('{others} in "{title}".', others=others, title=title)]
        return [with_full_stop(others)] if others else []
    if others and title:
        line = phrase('For {name}, playing with {others} in "{title}".')
    elif others:
        line = phrase("For {name}, playing with {others}.")
    elif title:
        line = phrase('For {name}, playing alone in "{title}".')
    else:
        line = phrase("For {name}, playing alone.")
    return [line.format(name=notice.names[notice.seat], others=others, title=title)]


def due(notice: Notice, zone: str) -> list[str]:
    return [phrase("Move by {time}.", time=when(notice.deadline, zone))] if notice.deadline else []


def when(milliseconds: int, zone: str = "") -> str:
    local = time_zones.local(milliseconds, zone)
    return chained([quantity(f"{local:%a %d %b %Y, %H:%M}", local), zone or "UTC"])


def with_full_stop(label: str) -> str:
    return chained([label, "."], "")


def one_line(said: str) -> str:
    """No-break spaces stay, as French sets them before some marks."""
    return _BREAKS.sub(" ", said).strip()
