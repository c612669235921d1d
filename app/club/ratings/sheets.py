"""Results, ratings and statistics as rows of CSV."""

from collections.abc import Iterator

from app.club.ratings.careers import PlayerStatistics, RatingHistory
from app.club.ratings.estimates import Estimate
from app.club.ratings.results import GameResult
from app.club.ratings.rulesets import Leaderboard, RulesetStatistics, TableStatistics
from app.platform.sheets import Row, cells_of, time_cell


def game_rows(result: GameResult) -> Iterator[Row]:
    game = ("game", "ruleset", "ending", "counted", "rated")
    seat = ("seat", "player", "name", "bot", "place", "score", "resigned", "moves", "seconds_a_move")
    yield *game, "ended_at", *seat, "components", "team", "won"
    for each in result.seats:
        yield (
            *cells_of(result, game),
            time_cell(result.ended_at),
            *cells_of(each, seat),
            ", ".join(each.components),
            each.team,
            each.won,
        )


def leaderboard_rows(board: Leaderboard) -> Iterator[Row]:
    columns = ("rank", "player", "name", "bot", "rating", "mu", "sigma", "games")
    yield *columns, "last_played_at", "provisional"
    for ranked in board.players:
        yield *cells_of(ranked, columns), time_cell(ranked.last_played_at), ranked.provisional


def history_rows(ratings: RatingHistory) -> Iterator[Row]:
    columns = ("number", "game", "place", "players", "rating", "mu", "sigma")
    yield "ruleset", "time", *columns
    for ruleset in ratings.rulesets:
        for after in ruleset.history:
            yield ruleset.ruleset, time_cell(after.time), *cells_of(after, columns)


def player_rows(player: PlayerStatistics) -> Iterator[Row]:
    """For each ruleset, a row for all its games and then one for each opponent."""
    results, pace = ("games", "won", "tied", "lost"), ("resigned", "moves", "seconds_a_move")
    rest = (*pace, "win_share", "mean_score", "rating", "rank")
    yield "name", "ruleset", "opponent", "opponent_name", *results, *rest
    for each in player.rulesets:
        rating = cells_of(each.rating, ("rating", "rank")) if each.rating else (None, None)
        figures = (*cells_of(each, results + pace), each.win_share.value, each.score.value, *rating)
        yield player.name, each.ruleset, None, None, *figures
        for met in each.head_to_head:
            yield (
                player.name,
                each.ruleset,
                met.player,
                met.name,
                *cells_of(met, results),
                *[None] * len(rest),
            )


def ruleset_rows(statistics: RulesetStatistics) -> Iterator[Row]:
    """One figure a row, for a pivot table."""
    yield "company", "players", "measure", "subject", "sample", "value", "low", "high"
    for table in statistics.tables:
        for measure, subject, figure in _figures(table):
            cells = cells_of(figure, ("sample", "value", "low", "high"))
            yield table.company, table.players, measure, subject, *cells


def _figures(table: TableStatistics) -> Iterator[tuple[str, str | int | None, Estimate]]:
    def exact(sample: int, value: float | None) -> Estimate:
        return Estimate(sample, value, None, None)

    yield "games", None, exact(table.games, table.games)
    yield "played_out", None, exact(table.games, table.played_out)
    for seat in table.seats:
        yield "seat_win_share", seat.seat, seat.win_share
        yield "seat_score", seat.seat, seat.score
    for measure in ("moves", "seconds", "scores", "margins"):
        if spread := getattr(table, measure):
            yield measure, "mean", spread.mean
            for name in ("deviation", "least", "lower_quartile", "median", "upper_quartile", "most"):
                yield measure, name, exact(spread.mean.sample, getattr(spread, name))
    for each in table.components:
        yield "component_used", each.component, exact(table.played_out * table.players, each.used)
        yield "component_points", each.component, each.points
        yield "component_win_share", each.component, each.win_share
        yield "component_fair_share", each.component, exact(each.win_share.sample, each.fair_share)
