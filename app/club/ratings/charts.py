"""Summaries, ratings and statistics as SVG charts."""

from itertools import groupby

from app.club.ratings.careers import PlayerStatistics, RatingHistory, RulesetResults
from app.club.ratings.estimates import Estimate, Spread
from app.club.ratings.plotting import Dot, Sheet, number
from app.club.ratings.ratings import ENOUGH_OPPONENTS
from app.club.ratings.results import GameResult
from app.club.ratings.rulesets import ComponentWorth, Leaderboard, RulesetStatistics, TableStatistics
from domain import registry
from domain.words import counted

_COMPANY = {"people": "among people", "mixed": "between people and bots", "bots": "among bots"}
_EXTREMES = 10
_FAIR_SAMPLE = 5


def _title(ruleset: str) -> str:
    return registry.find(ruleset).title


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _tenths(value: float, sign: str = "") -> str:
    return f"{round(value, 1) + 0:{sign}.1f}".replace("-", "−")


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{number(round(seconds / length, 1))} {unit}"
    return f"{number(round(seconds, 1))} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def _dot(label: str, estimate: Estimate, figure: str, note: str = "") -> Dot:
    return Dot(label, estimate.value or 0, estimate.low, estimate.high, figure, note)


def game(result: GameResult, sheet: Sheet) -> str:
    sheet.title(_title(result.ruleset))
    length = f"{counted(result.moves, 'move')} in {_duration((result.ended_at - result.started_at) / 1000)}"
    ending = {"resigned": "Ended early. ", "cancelled": "Called off. ", "voided": "Void. "}.get(
        result.ending, ""
    )
    sheet.note(f"{ending}{length}. {'Rated' if result.rated else 'Not rated'}.")
    dots = [
        Dot(
            f"{seat.place}. {seat.name}",
            seat.score,
            0,
            seat.score,
            number(seat.score),
            "resigned" if seat.resigned else "",
            seat.bot,
        )
        for seat in sorted(result.seats, key=lambda seat: seat.place)
    ]
    if dots:
        sheet.dots(dots)
    return sheet.svg()


def leaderboard(board: Leaderboard, sheet: Sheet) -> str:
    sheet.title(f"{_title(board.ruleset)} leaderboard")
    if not board.players:
        sheet.note("Nobody is this far down." if board.total else "No rated games yet.")
        return sheet.svg()
    sheet.note("A dot is a rating, and its bar reaches to the estimated skill. Squares are bots.")
    if any(each.provisional for each in board.players):
        sheet.note(f"* Provisional: fewer than {ENOUGH_OPPONENTS} different opponents.")
    sheet.dots(
        [
            Dot(
                f"{each.rank}. {each.name}",
                each.rating,
                each.rating,
                each.mu,
                _tenths(each.rating),
                counted(each.games, "game") + "*" * each.provisional,
                each.bot,
            )
            for each in board.players
        ]
    )
    return sheet.svg()


def history(ratings: RatingHistory, sheet: Sheet) -> str:
    sheet.title(ratings.name)
    sheet.note(
        "The rating after each game. The dashes are the estimated skill, and the band its uncertainty."
        if ratings.rulesets
        else "No rated games yet."
    )
    for each in ratings.rulesets:
        last = each.history[-1]
        about = f"{_tenths(last.rating)} after {counted(last.number, 'game')}"
        sheet.heading(_title(each.ruleset))
        sheet.note(about)
        sheet.band([(at.number, at.rating, at.mu, at.mu + 3 * at.sigma) for at in each.history], about)
    return sheet.svg()


def player(statistics: PlayerStatistics, sheet: Sheet) -> str:
    sheet.title(statistics.name)
    games = counted(statistics.games, "game")
    sheet.note(f"{games}. Bars show won, tied and lost." if statistics.games else "No finished games yet.")
    for each in statistics.rulesets:
        sheet.heading(_title(each.ruleset))
        sheet.note(_career(each))
        rows = [(f"v {met.name}", met.won, met.tied, met.lost) for met in each.head_to_head]
        sheet.splits([("All games", each.won, each.tied, each.lost), *rows])
    return sheet.svg()


def _career(results: RulesetResults) -> str:
    facts = [counted(results.games, "game")]
    if results.rating:
        facts.append(f"rating {_tenths(results.rating.rating)}")
    if results.score.value is not None:
        facts.append(f"mean score {_tenths(results.score.value)}")
    if results.seconds_a_move is not None:
        facts.append(f"{_duration(results.seconds_a_move)} a move")
    return " · ".join(facts)


def ruleset(statistics: RulesetStatistics, sheet: Sheet) -> str:
    sheet.title(_title(statistics.ruleset))
    table = max(statistics.tables, key=lambda table: table.played_out, default=None)
    if not (table and table.scores and table.moves and table.seconds):
        sheet.note("No game has been played to its end yet.")
        return sheet.svg()
    games = f"{counted(table.played_out, 'game')} with {counted(table.players, 'seat')}"
    sheet.note(f"{games} {_COMPANY[table.company]}, played to the end. Pale bars are 95% intervals.")
    sheet.heading("Wins by seat")
    sheet.note("The dashes mark an even share.")
    seats = [
        _dot(f"Seat {each.seat + 1}", each.win_share, _percent(each.win_share.value or 0))
        for each in table.seats
    ]
    sheet.dots(seats, _percent, level=sum(each.value for each in seats) / table.players)
    _spread(sheet, "Scores", table.scores, "points")
    _spread(
        sheet, "Game length", table.moves, f"moves. The median game took {_duration(table.seconds.median)}"
    )
    _components(sheet, table)
    return sheet.svg()


def _spread(sheet: Sheet, heading: str, spread: Spread, unit: str) -> None:
    sheet.heading(heading)
    middle = f"{number(spread.lower_quartile)} to {number(spread.upper_quartile)}"
    sheet.note(f"The median is {number(spread.median)}, and the middle half runs from {middle} {unit}.")
    sheet.columns([(each.least, each.most, each.count) for each in spread.histogram])


def _components(sheet: Sheet, table: TableStatistics) -> None:
    # The extremes of tiny samples are noise, and their intervals would squeeze the rest.
    known = [each for each in table.components if each.points.sample >= _FAIR_SAMPLE]
    if table.components and not known:
        sheet.heading("Worth of components")
        sheet.note(f"None has been compared in {_FAIR_SAMPLE} games yet.")
    for kind, of_kind in groupby(sorted(known, key=_kind), _kind):
        ranked = sorted(of_kind, key=lambda each: -(each.points.value or 0))
        about = "Points ahead of the seats without it in the same game, and the number of games."
        if len(ranked) > 2 * _EXTREMES:
            about += f" The best and worst {_EXTREMES} of {len(ranked)}."
            ranked = ranked[:_EXTREMES] + ranked[-_EXTREMES:]
        sheet.heading(f"Worth by {kind}")
        sheet.note(about)
        sheet.dots(list(map(_worth, ranked)), level=0)


def _kind(worth: ComponentWorth) -> str:
    return worth.component.partition(":")[0] if ":" in worth.component else "component"


def _worth(worth: ComponentWorth) -> Dot:
    name, points = worth.component.split(":", 1)[-1].replace("_", " "), worth.points
    return _dot(name[:1].upper() + name[1:], points, _tenths(points.value or 0, "+"), str(points.sample))
