"""A finished game's summary, as it is served."""

from msgspec import Struct

from app.service.analytics.people import Competitor, known_names
from app.service.analytics.summary import BOT, result_version, stored_entry, summary_of
from app.service.errors import Refused
from app.service.games import replies
from app.service.games.game import Game
from app.service.service import Service
from domain.table.messages import Ending


class SeatResult(Competitor):
    seat: int
    place: int
    score: int
    resigned: bool
    moves: int
    seconds_a_move: float | None
    components: tuple[str, ...]


class GameResult(Struct):
    game: str
    ruleset: str
    version: int
    """The version that gave the game this result."""
    ending: Ending
    counted: bool
    """Whether it is in the statistics."""
    rated: bool
    started_at: int
    ended_at: int
    moves: int
    seats: list[SeatResult]


def game_result(service: Service, game: Game) -> GameResult:
    if game.table.result is None:
        raise Refused("forbidden", "game_not_over", "A game has a summary once it is over.")
    version = result_version(game)
    entry = stored_entry(service.store.projections.live().entries([game.id])[0])
    # Nobody has to wait for the job, and an import never gets one.
    summary = entry.summary if entry.summary and entry.version == version else summary_of(service, game)
    names, known = replies.names(service, game), known_names(service, summary.players)
    seats = [
        SeatResult(
            seat.player if seat.player in known else None,
            names[number],
            seat.player.startswith(BOT),
            number,
            seat.place,
            seat.score,
            seat.resigned,
            seat.moves,
            round(seat.milliseconds / seat.moves / 1000, 3) if seat.moves else None,
            seat.features,
        )
        for number, seat in enumerate(summary.seats)
    ]
    return GameResult(
        game.id,
        summary.ruleset,
        version,
        summary.ending,
        summary.counted,
        summary.rated,
        summary.started_at,
        summary.ended_at,
        summary.moves,
        seats,
    )
