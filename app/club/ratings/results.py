"""A finished game's summary, as it is served."""

from msgspec import Struct

from app.club.ratings.entries import stored_entry
from app.club.ratings.people import FORGOTTEN, Competitor, known_names
from app.club.ratings.rulesets import figures
from app.club.ratings.store.figures import Generation
from app.club.ratings.summary import BOT, Summary, result_version, summary_of
from app.club.service import Service
from app.games.game import Game
from app.games.queries import replies
from app.platform.errors import Refused
from domain.phrases import phrase
from domain.table.messages import Ending


class RatingChange(Struct):
    before: float
    after: float


class SeatResult(Competitor):
    """A substitute's result is shown as that of the player whose seat it was."""

    seat: int
    place: int
    score: int
    resigned: bool
    moves: int
    seconds_a_move: float | None
    components: tuple[str, ...]
    team: int
    """The seat's own number, in a game without teams."""
    won: bool
    rating: RatingChange | None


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
    ratings_pending: bool
    """The game is rated, but a worker has yet to give its seats their `rating`."""


def game_result(service: Service, game: Game) -> GameResult:
    if game.table.result is None:
        raise Refused("forbidden", "game_not_over", phrase("A game has a summary once it is over."))
    version = result_version(game)
    live = service.store.projections.live()
    entry = stored_entry(live.entries([game.id])[0])
    # Nobody has to wait for the job, and an import never gets one.
    summary = entry.summary if entry.summary and entry.version == version else summary_of(service, game)
    names, known = replies.names(service, game), known_names(service, summary.players)
    changes = _rating_changes(live, summary) if summary.rated and summary is entry.summary else {}
    seats = [
        SeatResult(
            seat.player if seat.player in known else None,
            known.get(seat.player, FORGOTTEN) if game.table.chairs[number].substituted else names[number],
            seat.player.startswith(BOT),
            number,
            seat.place,
            seat.score,
            seat.resigned,
            seat.moves,
            round(seat.milliseconds / seat.moves / 1000, 3) if seat.moves else None,
            seat.features,
            seat.team,
            seat.won,
            changes.get(seat.player),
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
        summary.rated and not changes,
    )


def _rating_changes(generation: Generation, summary: Summary) -> dict[str, RatingChange]:
    """Empty while the ratings up to this game are still being worked out."""
    ruleset, players, position = summary.ruleset, summary.players, summary.position
    if any(mark.position <= position for mark in generation.marks(ruleset, 1)):
        return {}
    before = generation.ratings(ruleset, players, before=position)
    return {
        player: RatingChange(figures(before[player])[0] if player in before else 0.0, figures(after)[0])
        for player, after in generation.ratings_after(ruleset, players, position).items()
    }
