"""Which of the counted games are private. A stranger is not told who met in those, nor when."""

from collections.abc import Sequence

from msgspec import Struct, json

from app.club.ratings.entries import stored_entry
from app.club.ratings.store.figures import Generation, StoredRating, game_at, time_at
from app.club.ratings.summary import Summary
from app.club.service import Service
from app.games.store.packed import BadPack
from domain.table.setup import Settings


class _Creation(Struct):
    settings: Settings = Settings()


class _FirstRecord(Struct):
    command: _Creation


def is_private(service: Service, summary: Summary) -> bool:
    """If an old summary does not say, this reads the log's first record, which needs no rules installed."""
    if summary.private is not None or summary.public:
        return bool(summary.private)
    try:
        [first] = service.store.logs.read(summary.game, 1, 1)
        return json.decode(first.record, type=_FirstRecord).command.settings.visibility == "private"
    except (BadPack, ValueError):
        return True


def public_times(
    service: Service, generation: Generation, stored: Sequence[StoredRating]
) -> list[int | None]:
    """When each one's game ended, unless it was private: two players with the same time have met."""
    games = list({game_at(each.position) for each in stored if not each.public})
    summaries = zip(games, (stored_entry(raw).summary for raw in generation.entries(games)), strict=True)
    private = {game for game, summary in summaries if summary is None or is_private(service, summary)}
    return [None if game_at(each.position) in private else time_at(each.position) for each in stored]
