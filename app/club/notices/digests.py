"""One message a day, in place of single notices."""

from datetime import timedelta

from app.club.mail_moves.tickets import to_move
from app.club.notices import wording
from app.club.notices.notice import Notice, addressee, due, with_full_stop
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.games import projections
from app.games.queries import lists
from app.platform import time_zones
from domain.phrases import chained, plural

MOST_NOTICES = 100
_CLOSES_MS = 60_000
"""A digest takes nothing more this long before it is sent, so no notice arrives while it is written."""


def takes(channel: Channel, kind: str) -> bool:
    """Whether the notice can wait for a digest. A reminder cannot, as it is of no use a day late."""
    return channel.digest and kind not in ("deadline_near", "vacation_ending")


def next_due(service: Service, player: str, channel: Channel, after: int | None = None) -> int:
    """When the player's clock next shows the channel's hour."""
    earliest = service.clock.now() + _CLOSES_MS if after is None else after
    today = time_zones.local(earliest, wording.zone_of(service, player))
    today = today.replace(hour=channel.digest_hour, minute=0, second=0, fold=0)
    # Adding a day keeps the hour on the clock, also where summer time begins or ends.
    times = (int((today + timedelta(days)).timestamp()) * 1000 for days in range(3))
    return next(time for time in times if time >= earliest)


def keep(service: Service, player: str, channel: Channel, game_id: str, kind: str, mark: int) -> int:
    """Keeps a notice for the channel's next digest. Returns when that is due."""
    time = next_due(service, player, channel)
    service.store.channels.put_in_digest(player, channel.id, f"{game_id} {kind} {mark}", time)
    return time


def waiting_turns(service: Service, player: str, channel: Channel) -> list[list[str]]:
    """The notices of the turns that wait for the player, if the channel's digest lists those."""
    if not (channel.digest and channel.status == "active" and "your_turn" in channel.notices):
        return []
    listed = service.store.listings.page([projections.inbox_of(player)], MOST_NOTICES, None)
    games = filter(None, (lists.readable(service, each.game) for each in listed))
    return [
        [game.id, "your_turn", str(turn.since)]
        for game in games
        if to_move(game, player) and (turn := game.table.turn_of(game.seat_of(player)))
    ]


def digest(service: Service, player: str, channel: Channel, time: int) -> Notice | None:
    """The day's notices that still hold and every waiting turn, the nearest deadline first, or None."""
    kept = [each.split() for each in service.store.channels.in_digest(player, channel.id, time)]
    kept += waiting_turns(service, player, channel)
    worded = {}
    for game_id, kind, mark in sorted(kept, key=lambda each: int(each[2])):
        if notice := wording.current(service, game_id, player, kind, int(mark), channel):
            # Of two missed turns, or two bursts of chat, in one game only the later is listed.
            worded[game_id, kind, mark if kind == "dispute_ruled" else ""] = notice
    if not worded:
        return None
    parts = sorted(worded.values(), key=lambda notice: (notice.deadline is None, notice.deadline))
    headline = plural("Your day in Turnbook: {n} notice", "Your day in Turnbook: {n} notices", len(parts))
    url = f"{service.settings.public_url.rstrip('/')}/#/games"
    parts = parts[:MOST_NOTICES]
    zone = wording.zone_of(service, player, channel)
    lines = (chained([with_full_stop(part.headline), *addressee(part), *due(part, zone)]) for part in parts)
    return Notice(player, headline, url, tuple(lines), notices=tuple(parts))
