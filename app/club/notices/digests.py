"""One message a day, in place of single notices."""

from app.club.notices import wording
from app.club.notices.notice import Notice, addressee, when
from app.club.notices.store.channels import Channel
from app.club.service import Service
from domain.table.state import DAY
from domain.words import counted

MOST_NOTICES = 100
_HOUR = DAY // 24
_CLOSES_MS = 60_000
"""A digest takes nothing more this long before it is sent, so no notice arrives while it is written."""


def takes(channel: Channel, kind: str) -> bool:
    """Whether the notice can wait for a digest. A reminder cannot, as it is of no use a day late."""
    return channel.digest and kind not in ("deadline_near", "vacation_ending")


def keep(service: Service, player: str, channel: Channel, game_id: str, kind: str, mark: int) -> int:
    """Keeps a notice for the channel's next digest. Returns when that is due."""
    earliest = service.clock.now() + _CLOSES_MS
    due = earliest + (channel.digest_hour * _HOUR - earliest) % DAY
    service.store.channels.put_in_digest(player, channel.id, f"{game_id} {kind} {mark}", due)
    return due


def digest(service: Service, player: str, channel: Channel, due: int) -> Notice | None:
    """The day's notices that still hold, the nearest deadline first. None if there are none."""
    kept = map(str.split, service.store.channels.in_digest(player, channel.id, due))
    worded = {}
    for game_id, kind, mark in sorted(kept, key=lambda each: int(each[2])):
        if notice := wording.current(service, game_id, player, kind, int(mark), channel):
            # Of two missed turns, or two bursts of chat, in one game only the later is listed.
            worded[game_id, kind, mark if kind == "dispute_ruled" else ""] = notice
    if not worded:
        return None
    parts = sorted(worded.values(), key=lambda notice: (notice.deadline is None, notice.deadline))
    headline = f"Your day in Turnbook: {counted(len(parts), 'notice')}"
    url = f"{service.settings.public_url.rstrip('/')}/#/games"
    parts = parts[:MOST_NOTICES]
    return Notice(player, headline, url, tuple(map(_line, parts)), notices=tuple(parts))


def _line(notice: Notice) -> str:
    due = [f"Move by {when(notice.deadline)}."] if notice.deadline else []
    return " ".join([f"{notice.headline}.", *addressee(notice), *due])
